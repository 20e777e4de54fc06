//! A file's bytes against the editor's lines and UTF-16 columns.

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, Range};
use modlang::Span;

const BOM: &str = "\u{feff}";

/// Text as the editor has it.
#[derive(Debug)]
pub(crate) struct Text {
    shown: String,
    /// The stored file's byte-order mark, if the editor hides it. Some games want one.
    hidden: &'static str,
    lines: LineIndex,
}

impl Text {
    pub(crate) fn new(shown: String, stored_with_bom: bool) -> Self {
        let hidden = if stored_with_bom && !shown.starts_with(BOM) { BOM } else { "" };
        Self { lines: LineIndex::new(&shown), shown, hidden }
    }

    /// The file as it would be saved, which is what spans count.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        [self.hidden, &self.shown].concat().into()
    }

    /// The edit that turns this text into the file `bytes`.
    pub(crate) fn replaced_by(&self, bytes: &[u8]) -> lsp_types::TextEdit {
        let shown = bytes.strip_prefix(self.hidden.as_bytes()).unwrap_or(bytes);
        let whole = self.range(Span::new(0, self.hidden.len() + self.shown.len()));
        lsp_types::TextEdit::new(whole, String::from_utf8_lossy(shown).into())
    }

    /// Replaces `range`, or else everything, by `new`.
    pub(crate) fn change(&mut self, range: Option<Range>, new: &str) {
        let range = range.map_or(0..self.shown.len(), |range| {
            let start = self.shown_offset(range.start);
            start..self.shown_offset(range.end).max(start)
        });
        self.shown.replace_range(range, new);
        *self = Self::new(std::mem::take(&mut self.shown), !self.hidden.is_empty());
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    pub(crate) fn offset(&self, position: Position) -> usize {
        self.hidden.len() + self.shown_offset(position)
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.shown.floor_char_boundary(offset.saturating_sub(self.hidden.len()));
        let place = self.lines.line_col(TextSize::new(offset as u32));
        let wide = self.lines.to_wide(WideEncoding::Utf16, place);
        Position::new(place.line, wide.map_or(place.col, |wide| wide.col))
    }

    /// A position past the end of its line, or of the text, means that end.
    fn shown_offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line) else { return self.shown.len() };
        let length = self.shown[line].trim_end_matches(['\r', '\n']).len() as u32;
        let wide = WideLineCol { line: position.line, col: position.character.min(length) };
        let column =
            self.lines.to_utf8(WideEncoding::Utf16, wide).map_or(length, |place| place.col);
        self.shown.floor_char_boundary(usize::from(line.start()) + column.min(length) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_after_a_hidden_bom() {
        let text = Text::new("é😀x\r\ny".into(), true);
        let x = Span::new(9, 10);
        assert_eq!(&text.bytes()[x.range()], b"x");
        assert_eq!(text.range(x), Range::new(Position::new(0, 3), Position::new(0, 4)));
        assert_eq!(text.offset(Position::new(0, 3)), 9);
        assert_eq!(text.offset(Position::new(0, 99)), 10);
        assert_eq!(text.offset(Position::new(7, 0)), 13);
    }
}
