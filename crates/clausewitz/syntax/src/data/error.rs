//! What went wrong, and where.

use std::fmt;

use modlang_base::text::printable;
use modlang_base::{Diagnostic, Encoding, Position, Source, Span};

use crate::Scalar;

/// Script that does not fit a type, or a value that script cannot hold.
///
/// It is shown as ``line 3, country/7/size: expected a number, found `big` ``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    /// From the innermost key outwards.
    keys: Vec<String>,
    span: Option<Span>,
    position: Option<Position>,
}

impl Error {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The keys that lead to the place, joined by `/`.
    pub fn path(&self) -> String {
        self.0.keys.iter().rev().map(String::as_str).collect::<Vec<_>>().join("/")
    }

    /// The place in the text that was read.
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// The line and column of that place.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    #[cold]
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), ..Details::default() }))
    }

    pub(super) fn of_syntax(found: &Diagnostic) -> Self {
        Self::new(&found.message).at(found.span)
    }

    /// Gives it a place, unless it has a closer one.
    #[cold]
    pub(super) fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    #[cold]
    pub(super) fn under(mut self, key: Scalar<'_>) -> Self {
        self.0.keys.push(key.text().into());
        self.at(key.span())
    }

    pub(super) fn locate(mut self, text: &[u8], encoding: Encoding) -> Self {
        self.0.position = self.0.span.map(|span| {
            Source::new("", &text[..span.start()]).with_encoding(encoding).position(span.start())
        });
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.position().map(|position| format!("line {}", position.line));
        let path = Some(self.path()).filter(|path| !path.is_empty());
        let place = line.into_iter().chain(path).collect::<Vec<_>>().join(", ");
        let separator = if place.is_empty() { "" } else { ": " };
        write!(f, "{}{separator}{}", printable(&place), printable(self.message()))
    }
}

impl std::error::Error for Error {}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new(format!("`{field}` is given more than once, so its field has to be a `Vec`"))
    }
}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}
