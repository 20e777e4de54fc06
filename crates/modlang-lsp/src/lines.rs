//! A file's bytes against the editor's lines and UTF-16 columns.

use lsp_types::{Position, Range};
use modlang::base::text::bom_len;
use modlang::{Encoding, Source, Span};

/// A long line has a mark after about this many bytes, so that a place in it costs little.
const MARK_DISTANCE: usize = 256;

/// For an editor, LF, CRLF and a lone CR each end a line.
#[derive(Debug)]
pub(crate) struct Lines {
    file: Source,
    /// Offsets whose position is known. The first is where the editor's text starts.
    marks: Vec<(usize, Position)>,
}

impl Lines {
    pub(crate) fn new(file: Source, shows_bom: bool) -> Self {
        let start = if shows_bom { 0 } else { bom_len(file.bytes()) };
        let mut lines = Self { file, marks: Vec::new() };
        let mut marks = vec![(start, Position::new(0, 0))];
        for (offset, position) in lines.places_from(marks[0]) {
            let (marked, at) = marks[marks.len() - 1];
            if position.line > at.line || offset - marked >= MARK_DISTANCE {
                marks.push((offset, position));
            }
        }
        lines.marks = marks;
        lines
    }

    /// A file that is not open, as an editor would show it.
    pub(crate) fn of_stored(file: &Source) -> Self {
        let is_utf8 = str::from_utf8(file.bytes()).is_ok();
        let encoding = if is_utf8 { Encoding::Utf8 } else { Encoding::Windows1252 };
        Self::new(file.clone().with_encoding(encoding), false)
    }

    /// Part of the file, or text for it, as the editor would have it.
    pub(crate) fn decode(&self, bytes: &[u8]) -> String {
        self.file.encoding().decode(bytes).into()
    }

    /// Whether `span` takes in a byte-order mark that the editor hides, and so cannot edit.
    pub(crate) fn hides(&self, span: Span) -> bool {
        span.start() < self.marks[0].0
    }

    /// The edit that turns the file into `bytes`.
    pub(crate) fn replaced_by(&self, bytes: &[u8]) -> lsp_types::TextEdit {
        let hidden = &self.file.bytes()[..self.marks[0].0];
        let whole = self.range(Span::new(0, self.file.bytes().len()));
        lsp_types::TextEdit::new(whole, self.decode(bytes.strip_prefix(hidden).unwrap_or(bytes)))
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    /// A position past the end of its line, or of the text, means that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let mark = self.marks[self.marks.partition_point(|&(_, at)| at <= position) - 1];
        let before = self.places_from(mark).take_while(|&(_, at)| at <= position);
        before.last().unwrap_or(mark).0
    }

    fn position(&self, offset: usize) -> Position {
        let mark =
            self.marks[self.marks.partition_point(|&(at, _)| at <= offset).saturating_sub(1)];
        self.places_from(mark).take_while(|&(at, _)| at <= offset).last().unwrap_or(mark).1
    }

    /// The place after each character and line end that follows `mark`.
    fn places_from(&self, mark: (usize, Position)) -> impl Iterator<Item = (usize, Position)> {
        let is_utf8 = self.file.encoding() == Encoding::Utf8;
        let next = move |&(offset, Position { line, character }): &(usize, Position)| {
            let (length, units) = match self.file.bytes().get(offset..)? {
                [] => return None,
                [b'\r', b'\n', ..] => return Some((offset + 2, Position::new(line + 1, 0))),
                [b'\r' | b'\n', ..] => return Some((offset + 1, Position::new(line + 1, 0))),
                [0xf0..=0xff, ..] if is_utf8 => (4, 2),
                [0xe0..=0xff, ..] if is_utf8 => (3, 1),
                [0xc0..=0xff, ..] if is_utf8 => (2, 1),
                _ => (1, 1),
            };
            Some((offset + length, Position::new(line, character + units)))
        };
        std::iter::successors(Some(mark), next).skip(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_after_a_hidden_bom() {
        let lines = Lines::new(Source::new("a", "\u{feff}é😀x\r\ny"), false);
        let x = Span::new(9, 10);
        assert_eq!(lines.range(x), Range::new(Position::new(0, 3), Position::new(0, 4)));
        assert_eq!(lines.offset(Position::new(0, 3)), 9);
        assert_eq!(lines.offset(Position::new(0, 99)), 10);
        assert_eq!(lines.offset(Position::new(7, 0)), 13);
    }

    #[test]
    fn a_lone_cr_ends_a_line_however_long() {
        let text = format!("{}\rb\r", "é".repeat(1000));
        let lines = Lines::new(Source::new("a", text), false);
        assert_eq!(lines.position(1998), Position::new(0, 999));
        assert_eq!(lines.position(2002), Position::new(1, 1));
        assert_eq!(lines.offset(Position::new(1, 9)), 2002);
        assert_eq!(lines.offset(Position::new(2, 0)), 2003);
    }
}
