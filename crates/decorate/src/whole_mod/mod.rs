//! A mod as its engine finds it: where reading starts, and which files are left over.

mod options;
mod plan;

use std::collections::HashSet;

use modlang_base::{CheckedMod, Diagnostic, Errors, Files, Parsed, Severity, Source};

pub use self::options::CheckOptions;
use self::plan::Load;
pub use self::plan::may_be_included;
use crate::{Mod, Options, format_block, format_with, rules};

/// Everything that is wrong in a mod of either dialect.
///
/// ```
/// let files = decorate::MemoryFiles::from_iter([("EDFROOT", "thingtype Guard { mas 5 }")]);
/// let checked = decorate::check_mod(&files, &decorate::CheckOptions::new());
/// assert_eq!(checked.diagnostics[0].help.as_deref(), Some("did you mean `mass`?"));
/// ```
pub fn check_mod(files: &dyn Files, options: &CheckOptions<'_>) -> CheckedMod {
    let loads = plan::loads(files, options);
    let repeated = |index: usize| loads[index].is_repeat.then(|| &loads[index - 1]);
    let found = loads.iter().enumerate().flat_map(|(index, load)| check(load, repeated(index)));
    let diagnostics: Vec<_> = found.collect();
    let mut seen = HashSet::new();
    let checked = loads.iter().flat_map(|load| &load.reported).filter(|file| seen.insert(*file));
    let names_base = |found: &Diagnostic| {
        found.severity == Severity::Note && found.rule == &rules::INCLUDE && found.help.is_some()
    };
    let misses_base = diagnostics.iter().any(names_base);
    CheckedMod::new(checked.cloned().collect(), diagnostics).with_missed_base(misses_base)
}

/// Each selected file that holds states, with its bytes after [`format()`](crate::format()).
pub fn format_mod(
    files: &dyn Files,
    options: &CheckOptions<'_>,
) -> Vec<(Source, Result<Vec<u8>, Errors>)> {
    let selected =
        options.selection.map(|paths| paths.iter().map(String::as_str).collect::<HashSet<_>>());
    let (mut formatted, mut seen) = (Vec::new(), HashSet::new());
    for load in plan::loads(files, options) {
        let dialect = Options::new().with_dialect(load.loaded.tree.dialect());
        let format = if load.is_block { format_block } else { format_with };
        for file in load.reported {
            if selected.as_ref().is_none_or(|paths| paths.contains(file.path()))
                && seen.insert(file.clone())
            {
                let result = format(file.bytes(), &dialect).map_err(|errors| {
                    let unplaced = Parsed { tree: (), diagnostics: errors.diagnostics().into() };
                    unplaced.in_file(&file).into_result().err().unwrap_or(errors)
                });
                formatted.push((file, result));
            }
        }
    }
    formatted
}

/// The states among which the selected `file` is read, or `None` if it has no definitions.
///
/// With no game chosen it is Doom, unless only Heretic has the file or the class called `wanted`.
pub fn load_around(
    files: &dyn Files,
    file: &Source,
    wanted: Option<&str>,
    options: &CheckOptions<'_>,
) -> Option<Parsed<Mod>> {
    let mut loads =
        plan::loads(files, options).into_iter().filter(|load| load.reported.contains(file));
    let first = loads.next().filter(|load| !load.is_block)?;
    let has_class = |load: &Load| wanted.is_none_or(|name| load.loaded.tree.class(name).is_some());
    Some(if has_class(&first) { first } else { loads.find(has_class).unwrap_or(first) }.loaded)
}

/// The findings of one load in the files that the user asked about. Text that it shares with the
/// load that it repeats has been judged already, by Doom's rules.
fn check(load: &Load, repeated: Option<&Load>) -> Vec<Diagnostic> {
    let reported: HashSet<_> = load.reported.iter().collect();
    let judged = repeated.map(|first| {
        (&first.loaded.tree, first.loaded.tree.files().iter().collect::<HashSet<_>>())
    });
    let is_new = |file: &Source, at: usize| {
        judged.as_ref().is_none_or(|(first, files)| {
            !files.contains(file)
                || first.class_around(file, at).is_none()
                    && load.loaded.tree.class_around(file, at).is_some()
        })
    };
    let mut diagnostics = [&load.loaded.diagnostics[..], &load.loaded.tree.check()].concat();
    diagnostics.retain(|found| {
        found
            .file
            .as_ref()
            .is_some_and(|file| reported.contains(file) && is_new(file, found.span.start()))
    });
    diagnostics
}
