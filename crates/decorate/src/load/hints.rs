//! Near names, at a bounded cost.

use modlang_base::{Diagnostic, Severity, names};

/// How many names one load or check compares in all. Past that, findings come without a near name.
const COMPARISONS: usize = 2_000_000;

#[derive(Debug)]
pub(crate) struct Hints {
    left: usize,
}

impl Hints {
    pub fn new() -> Self {
        Self { left: COMPARISONS }
    }

    /// The candidate that `name` is probably a slip for. `candidates` is not called once the budget is spent.
    pub fn nearest<'c, I: Iterator<Item = &'c str>>(
        &mut self,
        name: &str,
        candidates: impl FnOnce() -> I,
    ) -> Option<String> {
        // Comparing long names costs more.
        let cost = 1 + name.len() * name.len() / 256;
        let affordable = (self.left >= cost).then(candidates)?.take(self.left / cost);
        let others = affordable
            .inspect(|_| self.left -= cost)
            .filter(|candidate| !candidate.eq_ignore_ascii_case(name));
        names::nearest(name, others).map(String::from)
    }
}

/// A finding about a name that may be defined in what was not supplied: a note, and with no fix.
pub(crate) fn unproven(found: Diagnostic, near: Option<String>) -> Diagnostic {
    let note = found.with_severity(Severity::Note);
    near.into_iter().fold(note, |note, near| note.with_help(names::did_you_mean(&near)))
}
