//! Findings in expanded text: one for each rule and place, however many calls reach it.

use std::collections::hash_map::Entry;

use modlang_base::names::did_you_mean;
use modlang_base::report::{FINDINGS_LIMIT, Report};
use modlang_base::{Diagnostic, Rule, Severity, Source, Span};
use rustc_hash::FxHashMap;

use super::{Origin, Word};

#[derive(Default)]
pub(crate) struct Findings {
    list: Vec<Diagnostic>,
    indices: FxHashMap<(&'static str, Option<Source>, Span), usize>,
    /// Counts what is kept, so that a file with a million faults costs little.
    counts: FxHashMap<(&'static str, Severity, Option<Source>), usize>,
    full: Vec<(&'static Rule, Severity)>,
}

impl Findings {
    /// Adds `found` at `origin`, which `calls` lead to. `finish` completes it if it is new.
    pub fn add(
        &mut self,
        origin: &Origin,
        calls: &[Word],
        found: Diagnostic,
        finish: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        let severity = if origin.is_doubtful() { Severity::Note } else { found.severity };
        if self.is_full(found.rule, severity) {
            return;
        }
        let (file, span) = origin.place();
        let known = self.indices.get(&(found.code(), Some(file.clone()), span));
        let is_known = known.map(|&index| &self.list[index]).is_some_and(|known| {
            known.severity >= severity && (!known.related.is_empty() || origin.is_direct(calls))
        });
        if !is_known {
            self.push(finish(origin.locate(found, calls)));
        }
    }

    /// Whether such findings have passed their limit in some file, so that no more are worked out.
    pub fn is_full(&self, rule: &Rule, severity: Severity) -> bool {
        self.full.iter().any(|&(own, level)| std::ptr::eq(own, rule) && level == severity)
    }

    pub fn list(&self) -> &[Diagnostic] {
        &self.list
    }

    /// The severity of the finding of `rule` in this place, if there is one.
    pub fn severity_at(
        &self,
        rule: &'static Rule,
        file: Option<&Source>,
        span: Span,
    ) -> Option<Severity> {
        self.indices
            .get(&(rule.code(), file.cloned(), span))
            .map(|&index| self.list[index].severity)
    }

    /// Of two findings in one place, the graver stays, and else the one that shows a way there.
    pub fn push(&mut self, found: Diagnostic) {
        match self.indices.entry((found.code(), found.file.clone(), found.span)) {
            Entry::Vacant(new) => {
                let tally = (found.code(), found.severity, found.file.clone());
                let count = self.counts.entry(tally).or_default();
                *count += 1;
                // The report turns the first one past the limit into a word about the limit.
                if *count == FINDINGS_LIMIT + 1 {
                    self.full.push((found.rule, found.severity));
                }
                if *count <= FINDINGS_LIMIT + 1 {
                    new.insert(self.list.len());
                    self.list.push(found);
                }
            }
            Entry::Occupied(known) => {
                let known = &mut self.list[*known.get()];
                if found.severity > known.severity {
                    *known = found;
                } else if found.severity == known.severity {
                    known.fix = known.fix.take().or(found.fix);
                    if known.related.is_empty() {
                        known.related = found.related;
                    }
                }
            }
        }
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let mut report = Report::new();
        report.extend(self.list);
        report.into_diagnostics()
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, findings: I) {
        findings.into_iter().for_each(|found| self.push(found));
    }
}

/// Offers `near` for `written`: with a fix if the file has that very text at the finding's place.
pub(crate) fn offer(found: Diagnostic, written: &str, near: Option<&str>) -> Diagnostic {
    let is_spelt = found.file.as_ref().is_some_and(|file| file.text(found.span) == written);
    match near {
        // A note's name may well be right, and defined in the base game.
        Some(near) if !is_spelt || found.severity == Severity::Note => {
            found.with_help(did_you_mean(near))
        }
        _ => found.with_near_name(near),
    }
}
