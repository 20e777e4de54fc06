//! A mod as its engine finds it: where reading starts, and which files are left over.

mod options;
mod plan;
pub(crate) mod setup;

use std::collections::HashSet;

use indexmap::IndexSet;
use modlang_base::text::quoted;
use modlang_base::{CheckedMod, Diagnostic, Errors, Files, Parsed, Severity, Source, paths};

pub use self::options::CheckOptions;
use self::plan::Load;
pub use self::plan::may_be_included;
use self::setup::{Foundation, Subject, is_in_wad};
use crate::resources::Resources;
use crate::{Dialect, Mod, Options, format_block, format_with, rules};

/// Everything that is wrong in a mod of either dialect.
///
/// ```
/// let files = decorate::MemoryFiles::from_iter([("EDFROOT", "thingtype Guard { mas 5 }")]);
/// let checked = decorate::check_mod(&files, &decorate::CheckOptions::new());
/// assert_eq!(checked.diagnostics[0].help.as_deref(), Some("did you mean `mass`?"));
/// ```
pub fn check_mod(files: &dyn Files, options: &CheckOptions<'_>) -> CheckedMod {
    let foundation = Foundation::new(options);
    let (mut checked, mut diagnostics) = (IndexSet::new(), Vec::new());
    diagnostics.extend(foundation.archives().flat_map(|archive| archive.faults.clone()));
    for subject in Subject::all(files, options) {
        let mut loads = plan::loads(&subject, &foundation, options);
        let resources =
            loads.iter().any(|load| load.is_rooted).then(|| foundation.resources(&subject.archive));
        diagnostics.extend_from_slice(&subject.archive.faults);
        if let Some(resources) = &resources {
            add_sound_files(&mut loads, &resources.sounds.files, &subject.selection);
        }
        for (index, load) in loads.iter().enumerate() {
            let repeated = load.is_repeat.then(|| &loads[index - 1]);
            diagnostics.extend(check(
                load,
                repeated,
                resources.as_ref().filter(|_| load.is_rooted),
            ));
            checked.extend(load.reported.iter().cloned());
        }
    }
    for found in &mut diagnostics {
        found.fix.take_if(|_| found.file.as_ref().is_some_and(|file| is_in_wad(file.path())));
    }
    let names_base = |found: &Diagnostic| {
        found.severity == Severity::Note && found.rule == &rules::INCLUDE && found.help.is_some()
    };
    let misses_base = diagnostics.iter().any(names_base);
    CheckedMod::new(checked.into_iter().collect(), diagnostics).with_missed_base(misses_base)
}

/// Each selected file that holds states, with its bytes after [`format()`](crate::format()).
pub fn format_mod(
    files: &dyn Files,
    options: &CheckOptions<'_>,
) -> Vec<(Source, Result<Vec<u8>, Errors>)> {
    let selected =
        options.selection.map(|paths| paths.iter().map(String::as_str).collect::<HashSet<_>>());
    let (mut formatted, mut seen) = (Vec::new(), HashSet::new());
    for load in own_loads(files, options) {
        let dialect = Options::new().with_dialect(load.loaded.tree.dialect());
        let format = if load.is_block { format_block } else { format_with };
        for file in load.reported.into_iter().filter(|file| !is_in_wad(file.path())) {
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
    let foundation = Foundation::new(options);
    let loads = Subject::all(files, options)
        .flat_map(|subject| plan::loads(&subject, &foundation, options));
    let is_wanted = |own: &Source| own == file || paths::under(file.path(), own.path()).is_some();
    let mut loads = loads.filter(|load| load.reported.iter().any(is_wanted));
    let first = loads.next().filter(|load| !load.is_block)?;
    let has_class = |load: &Load| wanted.is_none_or(|name| load.loaded.tree.class(name).is_some());
    Some(if has_class(&first) { first } else { loads.find(has_class).unwrap_or(first) }.loaded)
}

/// SNDINFO is checked along with the roots, or if it is selected itself.
fn add_sound_files(loads: &mut [Load], files: &[Source], selection: &[String]) {
    let selected: HashSet<_> = selection.iter().map(String::as_str).collect();
    for load in loads
        .iter_mut()
        .filter(|load| load.is_rooted && load.loaded.tree.dialect() == Dialect::ZDoom)
    {
        let is_whole = load.reported.len() == load.loaded.tree.files().len();
        load.reported.extend(
            files.iter().filter(|file| is_whole || selected.contains(file.path())).cloned(),
        );
    }
}

fn own_loads(files: &dyn Files, options: &CheckOptions<'_>) -> Vec<Load> {
    let own = Subject::all(files, options).next();
    own.map(|own| plan::loads(&own, &Foundation::new(options), options)).unwrap_or_default()
}

/// A finding for each file of actors that the roots do not lead to.
fn left_out(load: &Load) -> impl Iterator<Item = Diagnostic> {
    let loaded = &load.loaded.tree;
    let mut seen = HashSet::new();
    let bodies = loaded.bodies.iter().filter(|_| load.is_left_out && !loaded.has_gaps);
    let firsts = bodies.filter(move |body| !body.is_rooted && seen.insert(body.entry));
    firsts.filter(|body| loaded.class_at(body.class).file() == &body.file).map(|body| {
        let class = loaded.class_at(body.class);
        let message = format!(
            "nothing includes this file, so the game has no {} from it",
            quoted(class.name())
        );
        let help =
            format!("add `#include \"{}\"`", modlang_base::text::printable(body.file.path()));
        rules::NOT_INCLUDED.at(class.name_span(), message).with_help(help).in_file(&body.file)
    })
}

/// The findings of one load in the files that the user asked about. Text that it shares with the
/// load that it repeats has been judged already, by Doom's rules.
fn check(
    load: &Load,
    repeated: Option<&Load>,
    resources: Option<&Resources<'_>>,
) -> Vec<Diagnostic> {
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
    let mut diagnostics =
        [&load.loaded.diagnostics[..], &load.loaded.tree.check_with(resources)].concat();
    diagnostics.extend(left_out(load));
    diagnostics.retain(|found| {
        found
            .file
            .as_ref()
            .is_some_and(|file| reported.contains(file) && is_new(file, found.span.start()))
    });
    diagnostics
}
