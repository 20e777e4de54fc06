//! A block's text as the engine's parser gets it, and the way back to the file.

use std::borrow::Cow;

use modlang_base::text::{bom_len, line_ending};
use modlang_base::{Diagnostic, Parsed, Span};

use super::ast::{Block, Dialect};

/// The text of a state block, cut out of its file. Spans from [`parse`](Self::parse) index that file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockText {
    dialect: Dialect,
    is_zscript: bool,
    text: String,
    span: Span,
    /// Each offset in `text` from which it runs in step with the file again, and the file's offset.
    pieces: Vec<(u32, u32)>,
    /// The file's line end, or `None` if the block is an ordinary string, which edits could break.
    line_ending: Option<&'static str>,
}

impl BlockText {
    /// A file that holds one block and nothing else. A byte-order mark and CRs are dropped.
    pub fn whole_file(bytes: &[u8], dialect: Dialect) -> Self {
        let file = decode(bytes);
        Self::literal(&file, Span::new(bom_len(bytes), bytes.len()), dialect, line_ending(bytes))
    }

    /// The text that the engine parses.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where the block lies in its file, without the quotes or braces around it.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Reads the block.
    pub fn parse(&self) -> Parsed<Block<'_>> {
        let mut piece = 0;
        let in_file = |span: Span| {
            // Tokens come in order, so the pieces are walked once.
            let mut moved = |offset: usize| {
                while self.pieces.get(piece + 1).is_some_and(|next| next.0 as usize <= offset) {
                    piece += 1;
                }
                let (in_text, in_file) = self.pieces[piece];
                in_file as usize + offset - in_text as usize
            };
            Span::new(moved(span.start()), moved(span.end() - 1) + 1)
        };
        let mut parsed =
            super::block(&self.text, self.dialect, self.is_zscript, self.span, in_file);
        parsed.diagnostics =
            parsed.diagnostics.into_iter().map(|found| self.finish(found)).collect();
        parsed
    }

    /// `span` of `file` as it stands. EDF drops every CR; to ZDoom one is blank space.
    pub(crate) fn literal(file: &str, span: Span, dialect: Dialect, ending: &'static str) -> Self {
        let mut block = Self { line_ending: Some(ending), ..Self::joined(span, dialect) };
        let mut offset = span.start();
        for piece in file[span.range()].split(|next| next == '\r' && dialect == Dialect::Eternity) {
            block.push(piece, offset);
            offset += piece.len() + 1;
        }
        block
    }

    /// `span` of a ZScript `file`.
    pub(crate) fn zscript(file: &str, span: Span, ending: &'static str) -> Self {
        Self { is_zscript: true, ..Self::literal(file, span, Dialect::ZDoom, ending) }
    }

    pub(crate) fn is_zscript(&self) -> bool {
        self.is_zscript
    }

    /// An empty block to [`push`](Self::push) the pieces of ordinary strings onto.
    pub(crate) fn joined(span: Span, dialect: Dialect) -> Self {
        Self {
            dialect,
            is_zscript: false,
            text: String::new(),
            span,
            pieces: Vec::new(),
            line_ending: None,
        }
    }

    /// Appends text that stands at `offset` in the file.
    pub(crate) fn push(&mut self, piece: &str, offset: usize) {
        if !piece.is_empty() {
            self.pieces.push((self.text.len() as u32, offset as u32));
            self.text.push_str(piece);
        }
    }

    /// Whether the file holds the text as it is, so that it can be edited there.
    pub(crate) fn is_literal(&self) -> bool {
        self.line_ending.is_some()
    }

    /// Gives a finding's fix the file's line ends, or drops it where it would break a string.
    pub(crate) fn finish(&self, mut found: Diagnostic) -> Diagnostic {
        found.fix.take_if(|_| !self.is_literal());
        for edit in found.fix.iter_mut().flat_map(|fix| &mut fix.edits) {
            if let (b"\n", Some(ending)) = (&edit.replacement[..], self.line_ending) {
                edit.replacement = ending.into();
            }
        }
        found
    }
}

/// A file as text with every offset kept. The engines read bytes, and give those above 127 no
/// meaning, so each one that is not UTF-8 becomes the one-byte substitute character.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| SUBSTITUTE));
    }
    text.into()
}

pub(super) const SUBSTITUTE: char = '\u{1a}';
