//! The source around a finding. Only this side can give it: it unpacks archives and knows encodings.

use modlang::{Diagnostic, Span};
use serde::Serialize;

/// The lines that are shown on each side of a finding.
const LINES_AROUND: usize = 2;

/// The most bytes in each part, since a whole file may be one line.
const PART_BYTES: usize = 400;

#[derive(Serialize)]
pub(crate) struct Excerpt {
    /// The line on which `before` starts.
    line: usize,
    before: String,
    marked: String,
    after: String,
}

impl Excerpt {
    pub fn around(diagnostic: &Diagnostic) -> Option<Self> {
        let file = diagnostic.file.as_ref().filter(|file| !file.bytes().is_empty())?;
        let start = diagnostic.span.start().min(file.bytes().len());
        let end = diagnostic.span.end().min(start + PART_BYTES).min(file.bytes().len());

        let first_line = file.position(start).line.saturating_sub(LINES_AROUND).max(1);
        let from = file.line(first_line)?.start().clamp(start.saturating_sub(PART_BYTES), start);
        let last_line = file.line(file.position(end).line + LINES_AROUND);
        let to = last_line.map_or(file.bytes().len(), Span::end).clamp(end, end + PART_BYTES);

        let text = |start, end| file.text(Span::new(start, end)).replace('\r', "");
        Some(Self {
            line: file.position(from).line,
            before: text(from, start),
            marked: text(start, end),
            after: text(end, to),
        })
    }
}
