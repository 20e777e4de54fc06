//! The lines of a file, and the directives among them.

use logos::Logos;
use modlang_base::{Source, Span, text};

use crate::load::source_map::Place;

/// A file as text with the same offsets as its bytes.
pub(super) struct Text {
    pub file: Source,
    text: String,
}

/// A line whose first mark is `%`.
pub(super) struct Directive<'t> {
    pub keyword: &'t str,
    /// What follows the keyword.
    pub rest: &'t str,
    pub place: Place,
}

/// What a directive or `%replace` sees in a line.
#[derive(Logos, Clone, Copy, PartialEq)]
pub(super) enum Word {
    #[regex("[A-Za-z0-9_]+")]
    Plain,
    #[regex("%%[A-Za-z0-9_]{1,64}%%")]
    Parameter,
}

impl Text {
    /// Each byte that is not UTF-8 becomes one substitute character, so that spans stay true.
    pub fn new(file: Source) -> Self {
        let mut text = String::with_capacity(file.bytes().len());
        for chunk in file.bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| '\x1a'));
        }
        Self { file, text }
    }

    /// All but a byte-order mark.
    pub fn whole(&self) -> Span {
        Span::new(text::bom_len(self.file.bytes()), self.text.len())
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The lines in `span`, each with its line end.
    pub fn lines(&self, span: Span) -> impl Iterator<Item = Span> {
        self.slice(span).split_inclusive('\n').scan(span.start(), |start, line| {
            *start += line.len();
            Some(Span::new(*start - line.len(), *start))
        })
    }

    pub fn directive(&self, line: Span) -> Option<Directive<'_>> {
        let written = self.slice(line).trim_ascii_start();
        // A block's parameter may start a line.
        let body = written.strip_prefix('%').filter(|body| !body.starts_with('%'))?;
        let keyword_length = match body.starts_with("//") {
            true => 2,
            false => body.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(body.len()),
        };
        let (keyword, rest) = body.split_at(keyword_length);
        let span = Span::new(0, written.trim_ascii_end().len()).shifted(line.end() - written.len());
        Some(Directive { keyword, rest: rest.trim_ascii(), place: Place::new(&self.file, span) })
    }
}

/// `text` up to a comment that is outside quotes.
pub(super) fn before_comment(text: &str) -> &str {
    let mut is_quoted = false;
    let comment = text.char_indices().find(|&(at, character)| {
        is_quoted ^= character == '"';
        !is_quoted && ["<!--", "%//", "//"].iter().any(|mark| text[at..].starts_with(mark))
    });
    text[..comment.map_or(text.len(), |(at, _)| at)].trim_ascii_end()
}

/// Splits at blanks. Quotes keep an argument together, and are not part of it.
pub(super) fn arguments(text: &str) -> Vec<&str> {
    let stretches = before_comment(text).split('"').enumerate();
    let split = stretches.flat_map(|(index, stretch)| match index % 2 {
        0 => stretch.split_ascii_whitespace().collect(),
        _ => vec![stretch],
    });
    split.collect()
}
