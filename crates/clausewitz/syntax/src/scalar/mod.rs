//! Words and strings, and what they can be read as.

mod color;
mod date;
mod fixed;
mod number;

use std::borrow::Cow;
use std::fmt;

use modlang_base::{Encoding, Span};

pub use color::{Color, ColorSpace};
pub use date::Date;
pub use fixed::Fixed;

/// A word or a quoted string, borrowed from its file and converted on request.
///
/// The conversions ignore quotes: `"7"` is the integer 7.
#[derive(Clone, Copy)]
pub struct Scalar<'t> {
    bytes: &'t [u8],
    span: Span,
    quoted: bool,
    encoding: Encoding,
}

impl<'t> Scalar<'t> {
    /// The scalar at `span`, whose `bytes` are without their quotes.
    #[inline]
    pub(crate) fn new(bytes: &'t [u8], quoted: bool, span: Span, encoding: Encoding) -> Self {
        Self { bytes, span, quoted, encoding }
    }

    /// The bytes as written, without the quotes around them and with their escapes.
    #[inline]
    pub fn bytes(self) -> &'t [u8] {
        self.bytes
    }

    /// The decoded text. In a string, `\"` and `\\` are undone and any other backslash stays.
    #[inline]
    pub fn text(self) -> Cow<'t, str> {
        let text = self.encoding.decode(self.bytes);
        if self.quoted && self.bytes.contains(&b'\\') { unescape(&text).into() } else { text }
    }

    /// Whether it is a string. The games tell `"@x"` from `@x`.
    #[inline]
    pub fn is_quoted(self) -> bool {
        self.quoted
    }

    /// Where it stands, quotes included.
    #[inline]
    pub fn span(self) -> Span {
        self.span
    }

    /// Reads `-3`, `+5` or `007`.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        number::integer(self.bytes)?.try_into().ok()
    }

    /// Reads an integer that is not negative.
    #[inline]
    pub fn to_u64(self) -> Option<u64> {
        number::integer(self.bytes)?.try_into().ok()
    }

    /// Reads an integer or a decimal such as `1.500`, `.25` or `3.` as the nearest float.
    #[inline]
    pub fn to_f64(self) -> Option<f64> {
        number::decimal(self.bytes)
    }

    /// Reads an integer or a decimal in the engine's fixed point.
    #[inline]
    pub fn to_fixed(self) -> Option<Fixed> {
        Fixed::parse(self.bytes)
    }

    /// Reads `12.5%` as 12.5.
    pub fn to_percent(self) -> Option<Fixed> {
        Fixed::parse(self.bytes.strip_suffix(b"%")?)
    }

    /// Reads `1444.11.11` or `1936.1.1.12`.
    #[inline]
    pub fn to_date(self) -> Option<Date> {
        Date::parse(self.bytes)
    }

    /// Reads `yes` or `no`, in any letter case.
    #[inline]
    pub fn to_bool(self) -> Option<bool> {
        let is = |word: &[u8]| self.bytes.eq_ignore_ascii_case(word);
        (is(b"yes") || is(b"no")).then(|| is(b"yes"))
    }

    /// Whether it is the word `none`, or EU4's `---` for no country.
    #[inline]
    pub fn is_none(self) -> bool {
        (!self.quoted && self.bytes.eq_ignore_ascii_case(b"none")) || self.bytes == b"---"
    }

    /// Whether its text is exactly `text`.
    #[inline]
    pub(crate) fn spells(self, text: &str) -> bool {
        if text.is_ascii() && !self.quoted {
            self.bytes == text.as_bytes()
        } else {
            self.text() == text
        }
    }
}

fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut copied = 0;
    let mut backslashes = memchr::memchr_iter(b'\\', text.as_bytes());
    while let Some(at) = backslashes.next() {
        let Some(&escaped @ (b'"' | b'\\')) = text.as_bytes().get(at + 1) else { continue };
        plain.push_str(&text[copied..at]);
        copied = at + 1;
        if escaped == b'\\' {
            backslashes.next();
        }
    }
    plain + &text[copied..]
}

/// Compares the [`text`](Scalar::text).
impl PartialEq<&str> for Scalar<'_> {
    #[inline]
    fn eq(&self, text: &&str) -> bool {
        self.spells(text)
    }
}

/// The [`text`](Scalar::text).
impl fmt::Display for Scalar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}

impl fmt::Debug for Scalar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.quoted {
            write!(f, "{:?}", self.text())
        } else {
            write!(f, "{}", self.text().escape_debug())
        }
    }
}
