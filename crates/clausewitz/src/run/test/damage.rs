//! Which tests lost script to an error, and so could pass by having nothing to check.

use modlang_base::{Diagnostic, Source};

use crate::expand::Node;
use crate::rules;

pub(super) struct Damage<'f> {
    file: &'f Source,
    /// The offsets of the calls that lead to an error, in order. `None` if an error can touch any test.
    calls: Option<Vec<usize>>,
}

impl<'f> Damage<'f> {
    /// The damage that the findings of expanding `file` tell of.
    pub fn of(findings: &[Diagnostic], file: &'f Source) -> Self {
        let call = |error: &Diagnostic| {
            let is_contained = error.file.as_ref() != Some(file) && *error.rule != rules::LIMIT;
            let call = error.related.iter().rfind(|label| label.file.as_ref() == Some(file));
            call.filter(|_| is_contained).map(|label| label.span.start())
        };
        let mut calls: Option<Vec<_>> =
            findings.iter().filter(|found| found.is_error()).map(call).collect();
        calls.iter_mut().for_each(|calls| calls.sort_unstable());
        Self { file, calls }
    }

    /// Whether it touches `test`, which ends where the `next` one starts.
    pub fn touches(&self, test: &Node, next: Option<&Node>) -> bool {
        let Some(calls) = &self.calls else { return true };
        let start_of = |node: &Node| {
            let (file, span) = node.origin()?.place();
            (file == self.file).then(|| span.start())
        };
        let (start, end) =
            (start_of(test).unwrap_or(0), next.and_then(start_of).unwrap_or(usize::MAX));
        calls.get(calls.partition_point(|&call| call < start)).is_some_and(|&call| call < end)
    }
}
