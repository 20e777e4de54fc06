//! Which modules of a folder name which, as far as can be told without running them.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use modlang_base::{Diagnostic, Files, Source, paths};

use crate::Form;
use crate::eval::{Place, Text};
use crate::load::{Library, Need, module_name, not_found};

pub(super) struct Survey {
    pub(super) modules: IndexSet<Source>,
    /// For each module, the modules that it names.
    named: Vec<Vec<usize>>,
    /// For each module, the modules that name it.
    naming: Vec<Vec<usize>>,
    /// The base modules that are not found from the folder of the module that names them.
    missing_bases: Vec<Reference>,
}

struct Reference {
    need: Need,
    name: Text,
    place: Place,
}

impl Survey {
    /// Surveys `targets`, which come first among the modules, and every other `.g` file.
    pub(super) fn of(files: &dyn Files, targets: &[Source], library: &mut Library<'_>) -> Self {
        let mut modules: IndexSet<_> = targets.iter().cloned().collect();
        let known: BTreeSet<_> = targets.iter().map(Source::path).collect();
        let others = files
            .list("")
            .into_iter()
            .filter(|path| module_name(path).is_some() && !known.contains(path.as_str()));
        modules.extend(others.filter_map(|path| files.read(&path).ok()));

        let (mut named, mut naming) =
            (vec![Vec::new(); modules.len()], vec![Vec::new(); modules.len()]);
        let mut missing_bases = Vec::new();
        for (index, module) in modules.iter().enumerate() {
            for reference in references(module) {
                let found = library.find(paths::folder(module.path()), &reference.name);
                match found.map(|found| modules.get_index_of(&found)) {
                    Some(Some(other)) if other != index => {
                        named[index].push(other);
                        naming[other].push(index);
                    }
                    None if reference.need != Need::Include => missing_bases.push(reference),
                    _ => {}
                }
            }
        }
        Self { modules, named, naming, missing_bases }
    }

    /// Whether no other module names this one, so that it can only be played by itself.
    pub(super) fn is_root(&self, module: usize) -> bool {
        self.naming[module].is_empty()
    }

    /// The first `count` modules, and all that lead to them.
    pub(super) fn leading_to(&self, count: usize) -> BTreeSet<usize> {
        closure(count, &self.naming)
    }

    /// The first `count` modules, and all that they lead to.
    pub(super) fn reached_from(&self, count: usize) -> BTreeSet<usize> {
        closure(count, &self.named)
    }

    /// A game may have loaded a base module already, from a folder that the module which names it cannot see.
    pub(super) fn missing_bases(&self, library: &mut Library<'_>) -> Vec<Diagnostic> {
        let report = |Reference { need, name, place }: &Reference| {
            not_found(place, name, *need, library.near_module(name))
        };
        self.missing_bases.iter().map(report).collect()
    }
}

fn closure(count: usize, edges: &[Vec<usize>]) -> BTreeSet<usize> {
    let (mut seen, mut pending) = (BTreeSet::new(), Vec::from_iter(0..count));
    while let Some(module) = pending.pop() {
        if seen.insert(module) {
            pending.extend(&edges[module]);
        }
    }
    seen
}

/// The modules that `module` names, at its top level and in its variants.
fn references(module: &Source) -> Vec<Reference> {
    let tree = crate::parse(module.bytes()).tree;
    let mut references = Vec::new();
    let mut pending: Vec<&Form<'_>> = tree.all_forms().collect();
    while let Some(form) = pending.pop() {
        let mut refer = |need, list: &Form<'_>| {
            references.extend(list.items().get(1).and_then(|name| {
                Some(Reference {
                    need,
                    name: name.text().filter(|name| !name.is_empty())?.into(),
                    place: Place::new(module, name.span),
                })
            }));
        };
        if form.head() == Some(b"include") {
            refer(Need::Include, form);
        }
        for binding in form.items().iter().filter(|_| form.head() == Some(b"game-module")) {
            match binding.head() {
                Some(b"base-module") => refer(Need::Base, binding),
                Some(b"default-base-module") => refer(Need::DefaultBase, binding),
                Some(b"variants") => {
                    pending
                        .extend(binding.items().iter().flat_map(Form::items).flat_map(Form::items));
                }
                _ => {}
            }
        }
    }
    references
}
