//! What stands around an item on its line.

use modlang_base::Span;

/// The part of a file that may be edited: all but its byte-order mark and header.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub text: &'a [u8],
    pub start: usize,
}

impl<'a> Lines<'a> {
    /// The spaces and tabs that end at `offset`.
    pub fn blanks_before(self, offset: usize) -> Span {
        let before = self.text[self.start..offset].iter().rev();
        Span::new(offset - before.take_while(|byte| b" \t".contains(byte)).count(), offset)
    }

    /// The spaces and tabs that start at `offset`.
    pub fn blanks_after(self, offset: usize) -> Span {
        let after = self.text[offset..].iter();
        Span::new(offset, offset + after.take_while(|byte| b" \t".contains(byte)).count())
    }

    /// The indentation of what starts at `offset`, if that is the first thing on its line.
    pub fn indentation(self, offset: usize) -> Option<&'a [u8]> {
        let blanks = self.blanks_before(offset);
        let is_first = blanks.start() == self.start || self.text[blanks.start() - 1] == b'\n';
        is_first.then(|| &self.text[blanks.range()])
    }

    /// The line end that follows `offset`, if only blanks and a comment lie between. It is empty at the end of the file.
    pub fn line_end(self, offset: usize) -> Option<Span> {
        let start = self.blanks_after(offset).end();
        let rest = &self.text[start..];
        if !matches!(rest, [] | [b'#' | b'\n', ..] | [b'\r', b'\n', ..]) {
            return None;
        }
        Some(match memchr::memchr(b'\n', rest) {
            Some(at) => {
                Span::new(at - usize::from(rest[..at].ends_with(b"\r")), at + 1).shifted(start)
            }
            None => Span::at(self.text.len()),
        })
    }
}
