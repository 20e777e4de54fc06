//! A word of expanded script. Most words only point into the text that they were read from.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use clausewitz_syntax::internal;
use modlang_base::Span;

use super::passage::Passage;
use super::text::Text;
use super::{Marks, Origin};
use crate::{Fixed, Scalar};

/// A word or a string, with variables, math and parameters worked out.
#[derive(Clone)]
pub struct Word {
    /// The text, unless it is just what stands at `origin`. An `Arc<str>` would make every word larger.
    respelt: Option<Arc<String>>,
    marks: Marks,
    is_quoted: bool,
    pub(super) is_unresolved: bool,
    pub(super) follows_gap: bool,
    pub(super) holds_gap: bool,
    pub(super) origin: Origin,
}

impl Word {
    /// The `scalar` of `passage`, as it stands.
    #[inline]
    pub(crate) fn read(passage: &Arc<Passage>, scalar: Scalar<'_>) -> Self {
        let (is_quoted, span) = (scalar.is_quoted(), scalar.span());
        let marks = Marks::of(scalar.bytes());
        let is_plain = !marks.has(Marks::ENCODED) && !is_unclosed(scalar) && passage.text.is_some();
        Self {
            respelt: if is_plain { None } else { decoded(passage, scalar) },
            marks,
            is_quoted,
            is_unresolved: passage.is_unresolved(span),
            follows_gap: false,
            holds_gap: false,
            origin: passage.at(span),
        }
    }

    /// `text`, which comes from outside any script and is all of `passage`.
    pub(super) fn given(passage: &Arc<Passage>, text: &str) -> Self {
        Self {
            respelt: None,
            marks: Marks::of(text.as_bytes()),
            is_quoted: false,
            is_unresolved: false,
            follows_gap: false,
            holds_gap: false,
            origin: passage.at(Span::new(0, text.len())),
        }
    }

    /// The bytes `range` of its text, as a word of their own.
    pub(crate) fn part(&self, range: Range<usize>) -> Self {
        let origin = self.origin_of(range.clone());
        let text = &self.text()[range];
        let respelt = self.respelt.as_ref().map(|whole| {
            if text.len() == whole.len() { Arc::clone(whole) } else { Arc::new(text.into()) }
        });
        Self { marks: Marks::of(text.as_bytes()), respelt, is_quoted: false, origin, ..*self }
    }

    /// Where the bytes `range` of its text were written.
    pub(crate) fn origin_of(&self, range: Range<usize>) -> Origin {
        let quote = usize::from(self.is_quoted);
        self.origin.part(range.start + quote..range.end + quote)
    }

    /// A word without quotes in the same place, which has another text.
    pub(super) fn with_text(self, text: Arc<String>) -> Self {
        let marks = Marks::of(text.as_bytes());
        Self { marks, respelt: Some(text), is_quoted: false, ..self }
    }

    /// The same word, as if it stood at `origin`. That copies its text unless it was moved before.
    pub(super) fn moved_to(&self, origin: Origin) -> Self {
        let text = self.respelt.clone().unwrap_or_else(|| Arc::new(self.text().into()));
        Self { respelt: Some(text), origin, ..*self }
    }

    /// The same word, of which it is not known what the game makes.
    pub(super) fn unresolved(self) -> Self {
        Self { is_unresolved: true, ..self }
    }

    pub(crate) fn has(&self, any: Marks) -> bool {
        self.marks.has(any)
    }

    /// Whether it is a key that comes after an inline script whose text is not known.
    pub(crate) fn follows_gap(&self) -> bool {
        self.follows_gap
    }

    /// Whether it is a key whose block has such a script in it.
    pub(crate) fn holds_gap(&self) -> bool {
        self.holds_gap
    }

    /// The text, without quotes or escapes.
    #[inline]
    pub fn text(&self) -> &str {
        match (&self.respelt, &self.origin.passage.text) {
            (Some(text), _) => text,
            (None, Some(text)) => {
                let (span, quote) = (self.origin.span, usize::from(self.is_quoted));
                text.cut(Span::new(span.start() + quote, span.end() - quote))
            }
            (None, None) => unreachable!("a word has its own text where its passage has none"),
        }
    }

    /// Whether it is a string.
    pub fn is_quoted(&self) -> bool {
        self.is_quoted
    }

    /// Whether it comes from a variable or parameter whose value is not known, so the game may see other text.
    pub fn is_unresolved(&self) -> bool {
        self.is_unresolved
    }

    /// Where it was written.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Whether it is `keyword`, in any ASCII case.
    #[inline]
    pub fn is(&self, keyword: &str) -> bool {
        self.text().eq_ignore_ascii_case(keyword)
    }

    /// Reads it as a number.
    pub fn to_fixed(&self) -> Option<Fixed> {
        Fixed::parse(self.text())
    }

    /// Reads `yes` or `no`.
    pub fn to_bool(&self) -> Option<bool> {
        (self.is("yes") || self.is("no")).then(|| self.is("yes"))
    }
}

/// As script: a string has its quotes and escapes.
impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_quoted {
            write!(f, "\"{}\"", self.text().replace('\\', "\\\\").replace('"', "\\\""))
        } else {
            f.write_str(self.text())
        }
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn is_unclosed(scalar: Scalar<'_>) -> bool {
    scalar.is_quoted() && scalar.span().len() < scalar.bytes().len() + 2
}

/// The text of `scalar`, unless it can be cut from `passage`.
#[inline(never)]
fn decoded(passage: &Passage, scalar: Scalar<'_>) -> Option<Arc<String>> {
    // A rewritten text has lost the byte-order mark that decided its file's encoding.
    let encoding = passage.file().encoding();
    let is_utf8 = passage.text.as_ref().is_some_and(Text::is_utf8);
    match internal::scalar(scalar.bytes(), scalar.is_quoted(), scalar.span(), encoding).text() {
        Cow::Borrowed(_) if is_utf8 && !is_unclosed(scalar) => None,
        text => Some(Arc::new(text.into_owned())),
    }
}
