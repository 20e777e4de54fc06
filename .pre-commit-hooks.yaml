# pre-commit cannot build a virtual workspace, so these run the installed command.
# A change to one file can break another, so they check the whole repository.
- id: modlang-check
  name: modlang check
  description: Report what is wrong in a mod
  entry: modlang check --output-format concise
  language: system
  pass_filenames: false

- id: modlang-format
  name: modlang format
  description: Lay out Paradox script and DECORATE state blocks
  entry: modlang format
  language: system
  pass_filenames: false
