//! The first line of a newer game's save: `SAV`, version, kind, a number, and the length of the metadata.

use std::ops::Range;

const VERSION: Range<usize> = 3..5;
/// The second digit of the kind. The first is 0.
const KIND: usize = 6;
const METADATA_LENGTH: Range<usize> = 15..23;
const LONGEST: usize = 31 + "\r\n".len();

/// With its line end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a>(pub &'a [u8]);

impl<'a> Line<'a> {
    pub fn read(file: &'a [u8]) -> Option<Self> {
        let start = &file[..LONGEST.min(file.len())];
        let line = &start[..memchr::memchr(b'\n', start).map_or(start.len(), |end| end + 1)];
        let is_whole = line.get(..METADATA_LENGTH.end)?.iter().all(u8::is_ascii_alphanumeric);
        (line.starts_with(b"SAV") && is_whole).then_some(Self(line))
    }

    pub fn is_binary(self) -> bool {
        matches!(self.0[KIND], b'1' | b'3' | b'5')
    }

    pub fn may_be_zipped(self) -> bool {
        !matches!(self.0[KIND], b'0' | b'1')
    }

    /// Whether it has the version that came with EU5's strings by index.
    pub fn has_lookup(self) -> bool {
        self.0[VERSION] >= b"02"[..]
    }

    pub fn metadata_len(self) -> usize {
        let digits = str::from_utf8(&self.0[METADATA_LENGTH]).unwrap_or_default();
        usize::from_str_radix(digits, 16).unwrap_or_default()
    }

    /// What follows the line in `file`: the metadata, as far as the file goes, and the rest.
    pub fn split(self, file: &[u8]) -> (&[u8], &[u8]) {
        let body = &file[self.0.len()..];
        body.split_at(self.metadata_len().min(body.len()))
    }

    pub fn with_metadata_len(self, length: usize) -> Vec<u8> {
        let mut line = self.0.to_vec();
        line.splice(METADATA_LENGTH, format!("{length:08x}").bytes());
        line
    }

    /// The line of the same save as plain text.
    pub fn of_text(self, metadata_len: usize) -> Vec<u8> {
        let mut line = self.with_metadata_len(metadata_len);
        line[KIND] = b'0';
        line
    }
}
