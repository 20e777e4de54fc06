//! From the loaded files to definitions by name, with the winner of each name that is repeated.

use std::collections::HashMap;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Parsed};

use super::order::Loaded;
use crate::expand::{
    CallKind, Declaration, Expander, Findings, Library, Names, Role, Variables, Word,
};
use crate::{Script, rules};

/// Which of two definitions of a name the game keeps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Winner {
    First,
    Last,
}

/// Builds a [`Library`], and gathers what is wrong in the mods' definitions.
pub(super) struct Indexer<'l> {
    pub library: &'l mut Library,
    pub findings: Findings,
}

impl Indexer<'_> {
    pub fn add_inline_scripts(&mut self, files: &[Loaded]) {
        for Loaded { source, .. } in files {
            if let Some(name) = Library::inline_name(source.path()) {
                self.library.inline_scripts.insert(name.to_ascii_lowercase(), source.clone());
            }
        }
    }

    pub fn add_variables(&mut self, files: &[Loaded]) {
        let mut layers = HashMap::new();
        for file in files {
            let (_, variables) = read(self.library, file, &mut self.findings);
            for (name, variable) in variables.iter() {
                let first_layer = *layers.entry(name.clone()).or_insert(file.layer);
                match self.library.variables.get(name) {
                    None => self.library.variables.insert(name.clone(), variable.clone()),
                    Some(first) if is_wasted(self.library, file.layer, first_layer) => {
                        self.findings.push(first.redefined(&variable.name));
                    }
                    Some(_) => {}
                }
            }
        }
    }

    pub fn add_definitions(&mut self, kind: CallKind, files: &[Loaded]) {
        let what = kind.to_string();
        let parsed = index(self.library, files, &what, Winner::Last, |found| Some(&found.name));
        self.library.set_definitions(kind, parsed.tree);
        self.findings.extend(parsed.diagnostics);
    }
}

/// The events by their ids. The newer games write the id as the key.
pub(super) fn events(library: &Library, files: &[Loaded]) -> Parsed<Names<Declaration>> {
    let winner = if library.is_stellaris() { Winner::First } else { Winner::Last };
    let mut parsed = index(library, files, "event", winner, |event| {
        event.id.as_ref().or(Some(&event.name).filter(|name| name.text().contains('.')))
    });
    parsed.diagnostics.retain(|found| *found.rule == rules::DUPLICATE_DEFINITION);
    parsed
}

fn index(
    library: &Library,
    files: &[Loaded],
    what: &str,
    winner: Winner,
    name_of: fn(&Declaration) -> Option<&Word>,
) -> Parsed<Names<Declaration>> {
    let (mut names, mut findings) = (Names::<Declaration>::default(), Findings::default());
    let mut layers = HashMap::new();
    for file in files {
        for declaration in read(library, file, &mut findings).0 {
            let Some(word) = name_of(&declaration) else { continue };
            // Victoria 3 and EU5 say before the name that a repeat is meant: `REPLACE:name`.
            let (mode, name) = word.text().rsplit_once(':').unwrap_or(("", word.text()));
            if let Some(earlier) = names.get(name).and_then(name_of) {
                let (mut kept, mut lost) = ((word, file.layer), (earlier, layers[name]));
                if winner == Winner::First {
                    std::mem::swap(&mut kept, &mut lost);
                }
                if mode.is_empty() && is_wasted(library, lost.1, kept.1) {
                    findings.push(defined_twice(what, lost.0, kept.0, winner));
                }
                if winner == Winner::First || mode.contains("INJECT") {
                    continue;
                }
            }
            let name = name.to_owned();
            layers.insert(name.clone(), file.layer);
            names.insert(name, declaration);
        }
    }
    Parsed { tree: names, diagnostics: findings.into_diagnostics() }
}

/// The finding for two definitions of one name, at the later of them.
pub(crate) fn defined_twice(what: &str, lost: &Word, kept: &Word, winner: Winner) -> Diagnostic {
    let (later, earlier, outcome, label) = match winner {
        Winner::First => (lost, kept, "and the game keeps the first", "this one is used"),
        Winner::Last => (kept, lost, "which replaces the earlier one", "this one is not used"),
    };
    let message = format!("the {what} {} is defined again, {outcome}", quoted(later.text()));
    let (file, span) = earlier.origin().place();
    (later.origin().report(&rules::DUPLICATE_DEFINITION, message))
        .with_related_in(file, span, label)
        .with_help("remove one of the two, or rename it")
}

/// To lose against a later mod is what overriding means; to lose against anything else is a mistake.
fn is_wasted(library: &Library, loser: usize, winner: usize) -> bool {
    loser >= winner && !is_base(library, loser)
}

fn is_base(library: &Library, layer: usize) -> bool {
    library.has_base && layer == 0
}

fn read(
    library: &Library,
    file: &Loaded,
    findings: &mut Findings,
) -> (Vec<Declaration>, std::sync::Arc<Variables>) {
    let parsed = Script::parse(file.source.clone(), &library.options()).and_then(|script| {
        let role = Role::of(script.source().path());
        Expander::new(library, role).declarations(script.source(), script.root())
    });
    if !is_base(library, file.layer) {
        findings.extend(parsed.diagnostics);
    }
    parsed.tree
}
