//! Collecting diagnostics, up to a limit.

use std::collections::{HashMap, HashSet};

use crate::{Diagnostic, Parsed, Rule, Severity, Source, Span};

/// How many findings of one rule and severity are reported for one file.
pub const FINDINGS_LIMIT: usize = 1000;

/// Diagnostics in the order found. Past [`FINDINGS_LIMIT`], one more says that the rest are left out.
#[derive(Debug, Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    /// Kept only once there are so many findings that some may pass the limit.
    counts: Option<HashMap<Tally, usize>>,
    /// Lazy, so that a clean parse never pays for seeding a hasher.
    places: Option<HashSet<Place>>,
}

type Tally = (&'static str, Severity, Option<Source>);
type Place = (&'static str, Option<Source>, Span);

impl Report {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a finding.
    pub fn push(&mut self, found: Diagnostic) {
        if self.diagnostics.len() < FINDINGS_LIMIT {
            return self.diagnostics.push(found);
        }
        let tally = |found: &Diagnostic| (found.code(), found.severity, found.file.clone());
        let counts = self.counts.get_or_insert_with(|| {
            let mut counts = HashMap::new();
            self.diagnostics.iter().for_each(|own| *counts.entry(tally(own)).or_default() += 1);
            counts
        });
        let count = counts.entry(tally(&found)).or_default();
        *count += 1;
        if *count <= FINDINGS_LIMIT {
            self.diagnostics.push(found);
        } else if *count == FINDINGS_LIMIT + 1 {
            let message = format!(
                "the limit of {FINDINGS_LIMIT} findings of this rule in a file is reached; later ones are not shown"
            );
            let last = found.rule.at(found.span, message).with_severity(found.severity);
            self.diagnostics.push(Diagnostic { file: found.file, is_cutoff: true, ..last });
        }
    }

    /// Adds a finding, unless this method was given one of the same rule, file and span before.
    /// That happens when many files include one, or many calls reach one definition.
    pub fn push_once(&mut self, found: Diagnostic) {
        let is_dropped = found.severity == found.rule.severity()
            && self.is_full(found.rule, found.file.as_ref());
        let place = || (found.code(), found.file.clone(), found.span);
        if !is_dropped && self.places.get_or_insert_default().insert(place()) {
            self.push(found);
        }
    }

    /// Whether further findings of `rule` in `file` would be dropped, so need not be worked out.
    pub fn is_full(&self, rule: &Rule, file: Option<&Source>) -> bool {
        self.diagnostics.len() > FINDINGS_LIMIT
            && (self.counts.as_ref())
                .and_then(|counts| counts.get(&(rule.code(), rule.severity(), file.cloned())))
                .is_some_and(|&count| count > FINDINGS_LIMIT)
    }

    /// Takes over the findings of an earlier stage, and gives its tree.
    pub fn absorb<T>(&mut self, parsed: Parsed<T>) -> T {
        self.extend(parsed.diagnostics);
        parsed.tree
    }

    /// The findings so far.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The findings.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// `tree` with the findings.
    pub fn finish<T>(self, tree: T) -> Parsed<T> {
        Parsed { tree, diagnostics: self.diagnostics }
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, findings: I) {
        findings.into_iter().for_each(|found| self.push(found));
    }
}
