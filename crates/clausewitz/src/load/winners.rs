//! From the loaded files to definitions by name, with the winner of each name that is repeated.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Parsed, Source};

use super::order::{Loaded, order_key};
use crate::expand::{Declaration, Declared, Expander, Findings, Library, Names, Variable, Word};
use crate::profile::{Kind, Role, Winner};
use crate::{Script, parallel, rules};

/// A loaded file, with what it declares once that has been read.
#[derive(Clone)]
pub(super) struct Declaring {
    pub file: Loaded,
    pub role: Role,
    declared: OnceLock<Parsed<Declared>>,
}

/// Picks the winners among definitions, and gathers what is wrong in them.
pub(super) struct Indexer<'l> {
    pub library: &'l Library,
    pub findings: &'l mut Findings,
}

impl Declaring {
    pub fn new(file: Loaded, role: Role) -> Self {
        Self { file, role, declared: OnceLock::new() }
    }

    /// Has it read again, since variables or inline scripts have changed.
    pub fn forget(&mut self) {
        self.declared.take();
    }

    /// Whether what it declares was read with `script` in it.
    pub fn includes(&self, script: &Source) -> bool {
        self.declared.get().is_some_and(|own| own.tree.included.contains(script))
    }

    fn declared(&self, library: &Library) -> &Parsed<Declared> {
        self.declared.get_or_init(|| {
            Script::parse(self.file.source.clone(), &library.options()).and_then(|script| {
                Expander::new(library, self.role).declarations(script.source(), script.root())
            })
        })
    }
}

/// Adds the global variables to `library`, one file after the other, since each may use those before.
pub(super) fn add_variables(library: &mut Library, files: &[&Declaring], findings: &mut Findings) {
    let mut layers = HashMap::new();
    for declaring in files {
        let mut indexer = Indexer { library, findings };
        let (file, mut won) = (&declaring.file, Vec::<(Box<str>, Variable)>::new());
        for (name, variable) in indexer.read(declaring).variables.iter() {
            let first = indexer.library.variables.get(name);
            let layer = layers.get(name).copied();
            match first.filter(|first| layer.is_some() || indexer.is_before(&first.name, file)) {
                None => won.push((name.clone(), variable.clone())),
                Some(first) if indexer.is_wasted(file.layer, layer.unwrap_or(0)) => {
                    indexer.findings.push(first.redefined(&variable.name));
                }
                Some(_) => {}
            }
        }
        let variables = Arc::get_mut(&mut library.variables).expect("they are being built");
        for (name, variable) in won {
            layers.insert(name.clone(), file.layer);
            variables.insert(name, variable);
        }
    }
}

/// The events by their ids. The newer games write the id as the key.
pub(super) fn events(library: &Library, files: &[&Declaring]) -> Parsed<Names<Declaration>> {
    let winner = library.profile.kind_rules(&Kind::EVENT).and_then(|rules| rules.winner);
    let mut findings = Findings::default();
    let tree = Indexer { library, findings: &mut findings }.definitions(
        Names::default(),
        files,
        (&Kind::EVENT, winner.unwrap_or(Winner::Last)),
        |event| event.id.as_ref().or(Some(&event.name).filter(|name| name.text().contains('.'))),
    );
    let mut diagnostics = findings.into_diagnostics();
    diagnostics.retain(|found| *found.rule == rules::DUPLICATE_DEFINITION);
    Parsed { tree, diagnostics }
}

impl Indexer<'_> {
    /// `names`, which may lie over a base game's, with the definitions of `files`.
    pub fn definitions(
        &mut self,
        mut names: Names<Declaration>,
        files: &[&Declaring],
        (kind, winner): (&Kind, Winner),
        name_of: fn(&Declaration) -> Option<&Word>,
    ) -> Names<Declaration> {
        parallel::map(files, |_, file| _ = file.declared(self.library));
        let mut layers = HashMap::new();
        for declaring in files {
            let file = &declaring.file;
            for declaration in &self.read(declaring).declarations {
                let Some(word) = name_of(declaration) else { continue };
                let (mode, name) = split_mode(word.text());
                if let Some(known) = names.get(name).and_then(name_of) {
                    let layer = layers.get(name).copied();
                    let is_later = layer.is_some() || self.is_before(known, file);
                    let wins =
                        is_later == (winner == Winner::Last) || !is_later && !mode.is_empty();
                    let (mut kept, mut lost) = ((word, file.layer), (known, layer.unwrap_or(0)));
                    if !wins {
                        std::mem::swap(&mut kept, &mut lost);
                    }
                    if mode.is_empty() && self.is_wasted(lost.1, kept.1) {
                        self.findings.push(defined_twice(kind, lost.0, kept.0, winner));
                    }
                    if !wins || mode.contains("INJECT") {
                        continue;
                    }
                }
                layers.insert(name, file.layer);
                names.insert(name, declaration.clone());
            }
        }
        names
    }

    /// Whether the base game's `name` is read before `file`.
    fn is_before(&self, name: &Word, file: &Loaded) -> bool {
        let key = |path| order_key(self.library.profile, path);
        key(name.origin().place().0.path()) <= key(file.path())
    }

    /// To lose against a later mod is what overriding means; to lose against anything else is a mistake.
    fn is_wasted(&self, loser: usize, winner: usize) -> bool {
        loser >= winner && !self.is_base(loser)
    }

    fn is_base(&self, layer: usize) -> bool {
        self.library.has_base && layer == 0
    }

    fn read<'d>(&mut self, declaring: &'d Declaring) -> &'d Declared {
        let parsed = declaring.declared(self.library);
        if !self.is_base(declaring.file.layer) {
            self.findings.extend(parsed.diagnostics.iter().cloned());
        }
        &parsed.tree
    }
}

/// Victoria 3 and EU5 say before a name that a repeat is meant: `REPLACE:name`.
pub(crate) fn split_mode(written: &str) -> (&str, &str) {
    written.rsplit_once(':').unwrap_or(("", written))
}

/// The finding for two definitions of one name, at the later of them.
fn defined_twice(kind: &Kind, lost: &Word, kept: &Word, winner: Winner) -> Diagnostic {
    let (later, earlier) = if winner == Winner::First { (lost, kept) } else { (kept, lost) };
    let (message, label) = repeat_wording(kind, later.text(), winner);
    let (file, span) = earlier.origin().place();
    (later.origin().report(&rules::DUPLICATE_DEFINITION, message))
        .with_related_in(file, span, label)
        .with_help(REPEAT_HELP)
}

pub(crate) const REPEAT_HELP: &str = "remove one of the two, or rename it";

/// What to say at the later of two definitions, and at the earlier.
pub(crate) fn repeat_wording(kind: &Kind, name: &str, winner: Winner) -> (String, &'static str) {
    let (outcome, label) = match winner {
        Winner::First => ("and the game keeps the first", "this one is used"),
        Winner::Last => ("which replaces the earlier one", "this one is not used"),
    };
    (format!("the {kind} {} is defined again, {outcome}", quoted(name)), label)
}
