use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::Span;
use crate::text::bom_len;

/// Columns are counted from the nearest multiple of this, so a place in a huge line costs little.
const BLOCK: usize = 1024;

/// A file's name and bytes. Clones share the bytes.
#[derive(Clone)]
pub struct Source {
    file: Arc<File>,
    encoding: Encoding,
}

/// How a game turns bytes into characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    #[default]
    Utf8,
    /// Windows-1252, which also covers the printable part of Latin-1.
    Windows1252,
}

/// A line and a column, both counted from 1. Only LF ends a line, and a column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

struct File {
    name: String,
    /// Where the path inside the mod starts in `name`.
    path_start: usize,
    bytes: Vec<u8>,
    line_starts: OnceLock<Vec<usize>>,
    characters_before_block: OnceLock<Vec<usize>>,
}

impl Source {
    /// A file at `path`, which is relative to its mod and uses `/`.
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::under("", &path.into(), bytes)
    }

    /// A file at `path` in the mod at `root`. The root only shows in [`name`](Self::name).
    pub fn under(root: &str, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let separator = if root.is_empty() || root.ends_with('/') { "" } else { "/" };
        let file = File {
            name: [root, separator, path].concat(),
            path_start: root.len() + separator.len(),
            bytes: bytes.into(),
            line_starts: OnceLock::new(),
            characters_before_block: OnceLock::new(),
        };
        Self { file: Arc::new(file), encoding: Encoding::Utf8 }
    }

    /// The same file, shown in its game's encoding. A file with a UTF-8 byte-order mark stays UTF-8.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding: encoding.of(self.bytes()), ..self }
    }

    /// What messages call the file. It tells apart files that have the same path in two mods.
    #[inline]
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The path inside the mod, spelt as it is stored.
    #[inline]
    pub fn path(&self) -> &str {
        &self.file.name[self.file.path_start..]
    }

    /// The whole file as stored.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    /// The encoding in which the file is shown.
    #[inline]
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The decoded text of `span`, or of the part of it that lies inside the file.
    pub fn text(&self, span: Span) -> Cow<'_, str> {
        let end = span.end().min(self.bytes().len());
        self.encoding.decode(&self.bytes()[span.start().min(end)..end])
    }

    /// The line and column of the byte at `offset`.
    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.clamp(bom_len(self.bytes()), self.bytes().len());
        let line = self.line_starts().partition_point(|&start| start <= offset);
        let start = self.line_starts()[line - 1];
        let before = match self.encoding {
            Encoding::Windows1252 => offset - start,
            Encoding::Utf8 if offset - start < BLOCK => {
                self.text(Span::new(start, offset)).chars().count()
            }
            Encoding::Utf8 => self.characters_before(offset) - self.characters_before(start),
        };
        Position { line, column: before + 1 }
    }

    /// Line `number`, counted from 1, without its line end or a byte-order mark.
    pub fn line(&self, number: usize) -> Option<Span> {
        let start = *self.line_starts().get(number.checked_sub(1)?)?;
        let end = self.line_starts().get(number).map_or(self.bytes().len(), |next| next - 1);
        let text = &self.bytes()[start..end];
        Some(Span::new(start, start + text.strip_suffix(b"\r").unwrap_or(text).len()))
    }

    fn line_starts(&self) -> &[usize] {
        self.file.line_starts.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', self.bytes()).map(|newline| newline + 1);
            std::iter::once(bom_len(self.bytes())).chain(later).collect()
        })
    }

    fn characters_before(&self, offset: usize) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let blocks = self.file.characters_before_block.get_or_init(|| {
            let totals = self.bytes().chunks(BLOCK).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        blocks[offset / BLOCK] + count(&self.bytes()[offset - offset % BLOCK..offset])
    }
}

/// Two sources are the same file when they have the same name.
impl PartialEq for Source {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) || self.name() == other.name()
    }
}

impl Eq for Source {}

impl std::hash::Hash for Source {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

impl Encoding {
    /// The encoding of a whole `file` of a game that uses this one: a byte-order mark makes it UTF-8.
    #[must_use]
    pub fn of(self, file: &[u8]) -> Self {
        if bom_len(file) > 0 { Self::Utf8 } else { self }
    }

    /// Decodes part of a file. Bytes that are not valid become U+FFFD.
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.codec().decode_without_bom_handling(bytes).0
    }

    /// Encodes text, or gives `None` if this encoding lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        let (bytes, _, lossy) = self.codec().encode(text);
        (!lossy).then_some(bytes)
    }

    fn codec(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Utf8 => encoding_rs::UTF_8,
            Self::Windows1252 => encoding_rs::WINDOWS_1252,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bom_and_crlf_move_no_position() {
        let source = Source::new("a", "\u{feff}é = 1\r\nb");
        assert_eq!(source.position(0).to_string(), "1:1");
        assert_eq!(source.position(6).to_string(), "1:3");
        assert_eq!(source.position(11).to_string(), "2:1");
        assert_eq!(source.text(source.line(1).unwrap()), "é = 1");
        assert_eq!(source.line(3), None);
    }

    #[test]
    fn columns_count_characters_far_into_a_line() {
        let source = Source::new("a", format!("é\n{}x", "é".repeat(5000)));
        assert_eq!(source.position(10_003), Position { line: 2, column: 5001 });
    }

    #[test]
    fn a_bom_overrides_the_games_encoding() {
        let shown = |bytes: &[u8], span| {
            Source::new("a", bytes).with_encoding(Encoding::Windows1252).text(span).into_owned()
        };
        assert_eq!(shown(b"\xe9", Span::new(0, 1)), "é");
        assert_eq!(shown("\u{feff}é".as_bytes(), Span::new(3, 5)), "é");
    }
}
