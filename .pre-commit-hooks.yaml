# pre-commit cannot build a virtual workspace, so these run the installed command.
# Changing or deleting one file can break another, so the check always covers all that Git tracks.
- id: modlang-check
  name: modlang check
  description: Report what is wrong in a mod
  entry: modlang check --tracked --output-format concise
  language: system
  pass_filenames: false
  always_run: true

- id: modlang-format
  name: modlang format
  description: Lay out Paradox script and DECORATE state blocks
  entry: modlang format --tracked
  language: system
  pass_filenames: false
  always_run: true
