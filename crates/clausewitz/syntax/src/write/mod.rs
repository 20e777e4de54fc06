//! Back to text: edits that change only the bytes asked for, new script, and formatting.

mod display;
mod editor;
mod format;
mod lines;
mod literal;
mod writer;

use std::fmt;

pub use editor::Editor;
pub use format::{format, format_with};
pub use literal::Literal;
pub use writer::Writer;

/// Why something cannot be written as script, or an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WriteError(String);

impl WriteError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WriteError {}
