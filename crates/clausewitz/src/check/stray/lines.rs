//! Sets of lines, by their bytes.

use modlang_base::Span;

#[derive(Default)]
pub(super) struct Lines(Vec<Span>);

impl Lines {
    /// The lines that `spans` touch.
    pub fn of(text: &[u8], spans: impl Iterator<Item = Span>) -> Self {
        let mut lines = Self::default();
        spans.for_each(|span| lines.add(text, span));
        lines.sort();
        lines
    }

    pub fn add(&mut self, text: &[u8], span: Span) {
        if self.0.last().is_some_and(|last| last.cover(span) == *last) {
            return;
        }
        let start = memchr::memrchr(b'\n', &text[..span.start()]).map_or(0, |newline| newline + 1);
        let rest = &text[span.end()..];
        self.0
            .push(Span::new(start, span.end() + memchr::memchr(b'\n', rest).unwrap_or(rest.len())));
    }

    pub fn sort(&mut self) {
        self.0.sort_by_key(|line| line.start());
    }

    /// Whether `span` starts on one of them. They must be sorted.
    pub fn hold(&self, span: Span) -> bool {
        let before = &self.0[..self.0.partition_point(|line| line.start() <= span.start())];
        before.last().is_some_and(|line| line.touches(span.start()))
    }
}

/// Whether no line break lies between `left` and `right`.
pub(super) fn share_a_line(text: &[u8], left: Span, right: Span) -> bool {
    memchr::memchr(b'\n', &text[left.end()..right.start()]).is_none()
}
