//! A file as its lines. Together with the byte-order mark, they cover every byte of it.

use std::borrow::Cow;

use modlang_base::{Encoding, Span};

/// A parsed file, which borrows its text.
#[derive(Clone, Debug)]
pub struct Document<'t> {
    pub(crate) text: &'t [u8],
    pub(crate) lines: Vec<Line<'t>>,
}

/// One line of a file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Line<'t> {
    /// Where it stands, with its line end.
    pub span: Span,
    /// What it holds.
    pub kind: LineKind<'t>,
}

/// What a [`Line`] holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum LineKind<'t> {
    /// Only blanks, or a comment.
    Empty,
    /// `l_english:`, with the place of `english`.
    Header(Span),
    /// A key and its text, even if the line has a fault.
    Entry(Entry<'t>),
    /// Anything else.
    Broken,
}

/// A key and its text.
#[derive(Clone, Copy)]
pub struct Entry<'t> {
    pub(crate) file: &'t [u8],
    pub(crate) encoding: Encoding,
    pub(crate) language: Option<&'t str>,
    pub(crate) key: Span,
    pub(crate) text: Span,
    /// Whether its line has no fault.
    pub(crate) is_sound: bool,
}

impl<'t> Document<'t> {
    /// A file that cannot be read at all, as one broken line.
    pub(crate) fn unread(text: &'t [u8]) -> Self {
        Self { text, lines: vec![Line { span: Span::new(0, text.len()), kind: LineKind::Broken }] }
    }

    /// The whole file, which every span indexes.
    pub fn bytes(&self) -> &'t [u8] {
        self.text
    }

    /// Every line, in order.
    pub fn lines(&self) -> &[Line<'t>] {
        &self.lines
    }

    /// Every entry, in order and with every repeat of a key.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'t>> {
        (self.lines.iter()).filter_map(|line| {
            if let LineKind::Entry(entry) = line.kind { Some(entry) } else { None }
        })
    }
}

impl<'t> Entry<'t> {
    /// The key. Letter case counts.
    pub fn key(self) -> Cow<'t, str> {
        self.encoding.decode(&self.file[self.key.range()])
    }

    /// The text as it is written, with its escapes and markup.
    pub fn text(self) -> Cow<'t, str> {
        self.encoding.decode(&self.file[self.text.range()])
    }

    /// The language of the header above it, such as `english`.
    pub fn language(self) -> Option<&'t str> {
        self.language
    }

    /// Where the key stands.
    pub fn key_span(self) -> Span {
        self.key
    }

    /// Where the text stands, without its quotes.
    pub fn text_span(self) -> Span {
        self.text
    }

    /// The place of the name in each `$name$` or `$name|format$`: another key, or a value of the engine's.
    pub fn references(self) -> impl Iterator<Item = Span> {
        crate::markup::references(&self.file[self.text.range()])
            .map(move |name| name.shifted(self.text.start()))
    }
}

impl std::fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {:?}", self.key().escape_debug(), self.text())
    }
}

/// Each line from the offset `start`: all of it, and what is left without the blanks around it.
pub(crate) fn split_lines(text: &[u8], mut start: usize) -> impl Iterator<Item = (Span, Span)> {
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |newline| newline + 1);
        let line = Span::new(start, start + length);
        start += length;
        Some((line, trimmed(text, line)))
    })
}

pub(crate) fn trimmed(text: &[u8], span: Span) -> Span {
    let start = span.end() - text[span.range()].trim_ascii_start().len();
    Span::new(start, start + text[start..span.end()].trim_ascii_end().len())
}
