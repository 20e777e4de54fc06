//! From the preprocessor's output back to the files as written.

use std::collections::HashSet;

use modlang_base::report::Report;
use modlang_base::{Diagnostic, Fix, Source, Span};

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The file, which may be an included one.
    pub file: Source,
    /// The bytes in that file.
    pub span: Span,
}

/// Where each stretch of the expanded text came from.
#[derive(Debug)]
pub(crate) struct SourceMap {
    /// Never empty, and in the order of the expanded text.
    pieces: Vec<Piece>,
}

#[derive(Debug)]
struct Piece {
    expanded: Span,
    written: Place,
    /// Otherwise the piece took the place of a name that is written there.
    is_copy: bool,
}

/// Findings in the files as written. A block or a flag may bring the same text twice; it is reported once.
#[derive(Default)]
pub(crate) struct Findings {
    report: Report,
    seen: HashSet<(&'static str, Option<Source>, Span)>,
}

impl Place {
    pub(crate) fn new(file: &Source, span: Span) -> Self {
        Self { file: file.clone(), span }
    }

    pub(crate) fn finding(
        &self,
        rule: &'static modlang_base::Rule,
        message: impl Into<String>,
    ) -> Diagnostic {
        rule.at(self.span, message).in_file(&self.file)
    }
}

impl SourceMap {
    pub fn new(file: &Source) -> Self {
        let written = Place::new(file, Span::at(0));
        Self { pieces: vec![Piece { expanded: Span::at(0), written, is_copy: true }] }
    }

    /// Records that the next `length` bytes are a copy of `span`, or stand for it.
    pub fn push(&mut self, length: usize, file: &Source, span: Span, is_copy: bool) {
        let Some(last) = self.pieces.last_mut().filter(|_| length > 0) else { return };
        let expanded = Span::new(0, length).shifted(last.expanded.end());
        if is_copy
            && last.is_copy
            && last.written.span.end() == span.start()
            && last.written.file == *file
        {
            last.expanded = last.expanded.cover(expanded);
            last.written.span = last.written.span.cover(span);
        } else {
            self.pieces.push(Piece { expanded, written: Place::new(file, span), is_copy });
        }
    }

    /// Where `span` was written. If it runs on into another file, the part before that.
    pub fn place(&self, span: Span) -> Place {
        let (first, last) = self.ends(span);
        let start = first.written_at(span.start(), first.written.span.start());
        let end = last.written_at(span.end(), last.written.span.end());
        let span = match last.written.file == first.written.file && start <= end {
            _ if span.is_empty() => Span::at(end),
            true => Span::new(start, end),
            false => Span::new(start, first.written.span.end()),
        };
        Place::new(&first.written.file, span)
    }

    /// Whether `span` is just as it was written, with nothing put in or left out.
    pub fn is_copy(&self, span: Span) -> bool {
        let (first, last) = self.ends(span);
        first.is_copy && std::ptr::eq(first, last)
    }

    /// Moves a finding to the file as written. It loses a fix that cannot be made there.
    pub fn locate(&self, mut found: Diagnostic) -> Diagnostic {
        let place = self.place(found.span);
        for label in &mut found.related {
            let place = self.place(label.span);
            (label.file, label.span) = (Some(place.file), place.span);
        }
        found.fix = found.fix.and_then(|fix| self.locate_fix(fix, &place.file));
        found.span = place.span;
        found.in_file(&place.file)
    }

    fn locate_fix(&self, mut fix: Fix, file: &Source) -> Option<Fix> {
        for edit in &mut fix.edits {
            let follows_piece =
                edit.span.is_empty() && self.ends(edit.span).0.expanded.end() == edit.span.end();
            let place = self.place(edit.span);
            if place.file != *file || !(follows_piece || self.is_copy(edit.span)) {
                return None;
            }
            edit.span = place.span;
        }
        Some(fix)
    }

    /// The pieces with the first and last byte of `span`. An empty span goes with the byte before it.
    fn ends(&self, span: Span) -> (&Piece, &Piece) {
        let reaching = |end: usize| {
            let index = self.pieces.partition_point(|piece| piece.expanded.end() < end);
            &self.pieces[index.min(self.pieces.len() - 1)]
        };
        (reaching(span.end().min(span.start() + 1)), reaching(span.end()))
    }
}

impl Piece {
    fn written_at(&self, offset: usize, if_replaced: usize) -> usize {
        let inside =
            offset.clamp(self.expanded.start(), self.expanded.end()) - self.expanded.start();
        if self.is_copy { self.written.span.start() + inside } else { if_replaced }
    }
}

impl Findings {
    pub fn push(&mut self, found: Diagnostic) {
        if !self.report.is_full(found.rule, found.file.as_ref())
            && self.seen.insert((found.code(), found.file.clone(), found.span))
        {
            self.report.push(found);
        }
    }

    /// The findings, by file and place.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let mut found = self.report.into_diagnostics();
        found.sort_by(|a, b| {
            let [a, b] =
                [a, b].map(|found| (found.file.as_ref().map(Source::name), found.span.start()));
            a.cmp(&b)
        });
        found
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, findings: I) {
        findings.into_iter().for_each(|found| self.push(found));
    }
}
