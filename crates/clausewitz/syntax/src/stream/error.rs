//! Why a stream cannot be read further.

use std::{fmt, io};

use modlang_base::Rule;

/// What stopped a [`Reader`](crate::Reader).
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    Io(io::Error),
    /// The text has an error, or passes a limit.
    #[non_exhaustive]
    Text {
        /// The rule that [`parse`](crate::parse) would raise.
        rule: &'static Rule,
        /// What is wrong.
        message: String,
        /// Where, in bytes from the start of the stream.
        offset: u64,
    },
}

impl ReadError {
    pub(super) fn text(rule: &'static Rule, offset: u64, message: impl Into<String>) -> Self {
        Self::Text { rule, message: message.into(), offset }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Text { rule, message, offset } => {
                write!(f, "byte {offset}: error[{}]: {message}", rule.code())
            }
        }
    }
}

impl std::error::Error for ReadError {}
