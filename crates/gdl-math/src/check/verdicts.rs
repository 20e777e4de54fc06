//! The findings of many loads as one list, with each finding once and its context said.

use indexmap::IndexMap;
use modlang_base::text::counted;
use modlang_base::{Diagnostic, Source};

use crate::eval::{Place, Text};
use crate::load::{Flip, Inclusion};

/// By rule and place.
#[derive(Default)]
pub(super) struct Verdicts(IndexMap<(&'static str, Place), Diagnostic>);

impl Verdicts {
    pub(super) fn contains(&self, found: &Diagnostic) -> bool {
        self.0.contains_key(&(found.code(), Place::of(found)))
    }

    /// Keeps the first of the most severe findings of a rule at a place.
    pub(super) fn add(&mut self, found: Diagnostic) {
        let key = (found.code(), Place::of(&found));
        if self.0.get(&key).is_none_or(|earlier| earlier.severity < found.severity) {
            self.0.insert(key, found);
        }
    }

    pub(super) fn into_diagnostics(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_values()
    }
}

impl Extend<Diagnostic> for Verdicts {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, findings: I) {
        findings.into_iter().for_each(|found| self.add(found));
    }
}

/// Says how the game `root` came to load the file of finding number `index`.
pub(super) fn in_game(
    found: Diagnostic,
    index: usize,
    root: &Source,
    inclusions: &[Inclusion],
) -> Diagnostic {
    let file = found.file.as_ref().filter(|&file| file != root);
    let leads_there = |inclusion: &&Inclusion| {
        inclusion.place.file == *root
            && (inclusion.diagnostics.contains(&index) || Some(&inclusion.module) == file)
    };
    match file.and_then(|_| inclusions.iter().find(leads_there)) {
        Some(inclusion) => inclusion.place.explaining(found, "in the game that loads it here"),
        None => found,
    }
}

pub(super) fn with_flip(mut found: Diagnostic, flip: &Flip) -> Diagnostic {
    let setting = match flip.value {
        0 => "off".to_owned(),
        1 => "on".to_owned(),
        other => format!("at {other}"),
    };
    found.message += &format!(" (with variant {} {setting})", flip.id.quoted());
    found
}

/// One finding for each rule at the `inclusion`, in place of the many that it causes in a sound module.
pub(super) fn blamed_on(inclusion: &Inclusion, findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut by_rule: IndexMap<_, Vec<_>> = IndexMap::new();
    for found in findings {
        by_rule.entry((found.code(), found.severity)).or_default().push(found);
    }
    let module = Text::from(inclusion.module.path()).quoted();
    let summary = |group: Vec<Diagnostic>| {
        let first = group.first()?;
        let message = format!(
            "loading {module} here causes {} that it does not have by itself; the first: {}",
            counted(group.len(), "finding"),
            first.message
        );
        let found =
            (inclusion.place.finding(first.rule, message)).with_severity(first.severity).with_help(
                "that module brings types of its own, so load it before any table, or not at all",
            );
        Some(Place::of(first).explaining(found, "the first"))
    };
    by_rule.into_values().filter_map(summary).collect()
}
