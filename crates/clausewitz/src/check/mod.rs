//! Everything that is wrong in a mod's files, once they are expanded.

mod branches;
mod docs;
mod names;
mod quoted_code;
mod schema;
mod spelling;
mod walk;

use std::collections::{HashMap, HashSet};

use modlang_base::{Diagnostic, Severity, Source, Span, paths};
#[cfg(feature = "rayon")]
use rayon::prelude::*;

pub use self::docs::ScriptDocs;
use self::walk::Walker;
use crate::expand::{Expander, Findings, Role, Word};
use crate::limits::{CHECKED_FILE_BYTES, EXPANDED_ITEMS};
use crate::load::{Winner, defined_twice};
use crate::{Game, Mods, Script, rules};

/// The folders of `common` whose top-level keys are names, of which the last definition wins.
const NAMED_OBJECTS: &[(&str, &str)] = &[
    ("common/buildings", "building"),
    ("common/districts", "district"),
    ("common/technology", "technology"),
    ("common/edicts", "edict"),
    ("common/decisions", "decision"),
    ("common/deposits", "deposit"),
    ("common/policies", "policy"),
    ("common/pop_jobs", "job"),
    ("common/traditions", "tradition"),
    ("common/ascension_perks", "ascension perk"),
    ("common/megastructures", "megastructure"),
    ("common/starbase_buildings", "starbase building"),
    ("common/starbase_modules", "starbase module"),
    ("common/governments/civics", "civic"),
    ("common/armies", "army"),
    ("common/relics", "relic"),
];

/// How to check.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions<'d> {
    script_docs: Option<&'d ScriptDocs>,
}

/// What one file came to.
struct Checked {
    diagnostics: Vec<Diagnostic>,
    /// What kind of object it defines, and their names.
    objects: Option<(&'static str, Vec<Word>)>,
}

impl<'d> CheckOptions<'d> {
    /// Without the game's logs, so its own triggers and effects are not judged.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also judges each trigger, effect and link, and the scope that it is used in.
    #[must_use]
    pub fn with_script_docs(self, docs: impl Into<Option<&'d ScriptDocs>>) -> Self {
        Self { script_docs: docs.into() }
    }
}

/// Expands and checks `files`, which are one mod's, with `mods` in view.
///
/// A fault inside a definition or inline script is reported once, where it is written, with one
/// chain of calls that leads there. With the `rayon` feature, files are checked on all cores.
pub fn check(mods: &Mods, files: &[Source], options: &CheckOptions<'_>) -> Vec<Diagnostic> {
    mods.library.forget_oversized_files();
    let mut ordered: Vec<_> = files.iter().collect();
    ordered.sort_by_key(|file| file.path());
    // The few files that take long lie side by side, so none may share a batch.
    #[cfg(feature = "rayon")]
    let each = ordered.par_iter().with_max_len(1);
    #[cfg(not(feature = "rayon"))]
    let each = ordered.iter();
    let checked: Vec<_> = each.map(|file| check_file(mods, file, options)).collect();

    let mut findings = Findings::default();
    let mut defined = HashMap::new();
    for Checked { diagnostics, objects } in checked {
        findings.extend(diagnostics);
        let Some((what, names)) = objects else { continue };
        for name in names {
            if let Some(earlier) = defined.insert((what, name.text().to_owned()), name.clone()) {
                let found = defined_twice(what, &earlier, &name, Winner::Last);
                // A file named to load first holds placeholders, which set the order in menus.
                let (file, _) = earlier.origin().place();
                let is_meant = paths::file_name(file.path()).starts_with('!')
                    && found.file.as_ref() != Some(file);
                findings.push(if is_meant { found.with_severity(Severity::Note) } else { found });
            }
        }
    }
    let is_checked: HashSet<_> = files.iter().collect();
    let has_events = files.iter().any(|file| Role::of(file.path()) == Role::Events);
    let of_events = if has_events { mods.events().diagnostics.as_slice() } else { &[] };
    let concerns_files = |found: &&Diagnostic| {
        let related = found.related.iter().map(|label| &label.file);
        related.chain([&found.file]).flatten().any(|file| is_checked.contains(file))
    };
    findings.extend(mods.diagnostics.iter().chain(of_events).filter(concerns_files).cloned());
    quoted_code::regroup(findings.into_diagnostics(), mods.library.game)
}

fn check_file(mods: &Mods, file: &Source, options: &CheckOptions<'_>) -> Checked {
    let (library, mut findings) = (&mods.library, Findings::default());
    let parsed = Script::parse(file.clone(), &library.options());
    let (script, file) = (&parsed.tree, parsed.tree.source());
    let is_sound = !parsed.has_errors();
    let is_read = is_sound || !script.root().is_empty();
    findings.extend(parsed.diagnostics);
    if file.bytes().len() > CHECKED_FILE_BYTES {
        let message = format!(
            "only the syntax is checked in a file above the limit of {} MiB",
            CHECKED_FILE_BYTES >> 20
        );
        findings.push(
            rules::LIMIT.at(Span::at(0), message).with_severity(Severity::Note).in_file(file),
        );
        return Checked { diagnostics: findings.into_diagnostics(), objects: None };
    }
    if let Some(game) = library.game.filter(|_| is_read) {
        findings.extend(spelling::check(script, game));
    }
    let expander = match Role::of(file.path()) {
        Role::InlineScript => Expander::new(library, Role::InlineScript).tentative(),
        role => Expander::new(library, role),
    };
    let expanded = expander.file(file, script.root());
    // A file can be too long to expand through no fault of its author.
    let is_long = file.bytes().len() > "a ".len() * EXPANDED_ITEMS;
    findings.extend(expanded.diagnostics.into_iter().map(|found| {
        if is_long && *found.rule == rules::LIMIT {
            found.with_severity(Severity::Note)
        } else {
            found
        }
    }));
    let docs = options.script_docs.filter(|_| library.is_stellaris());
    // After a lost brace or quote, no block holds what it seems to.
    if is_sound {
        Walker::new(mods, docs, &mut findings).file(file, &expanded.tree);
    }

    let has_names = library.game.is_some_and(|game| game == Game::Stellaris || game.is_newer());
    let folder = NAMED_OBJECTS
        .iter()
        .find(|(folder, _)| paths::folder(file.path()).eq_ignore_ascii_case(folder));
    let objects = folder.filter(|_| has_names).map(|&(_, what)| {
        let keys = expanded
            .tree
            .into_iter()
            .filter(|node| node.block().is_some())
            .filter_map(|node| node.key);
        (what, keys.filter(|key| !key.text().contains(':')).collect())
    });
    Checked { diagnostics: findings.into_diagnostics(), objects }
}
