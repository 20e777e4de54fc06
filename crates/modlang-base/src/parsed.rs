use std::fmt;

use crate::{Diagnostic, Source};

/// What was read, always, and everything found wrong with it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Parsed<T> {
    /// The result. After an error it holds what could be recovered.
    pub tree: T,
    /// The findings.
    pub diagnostics: Vec<Diagnostic>,
}

/// The errors that made [`Parsed::into_result`] fail; there is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors(Vec<Diagnostic>);

impl<T> Parsed<T> {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The tree if there was no error. Warnings and notes are dropped.
    pub fn into_result(mut self) -> Result<T, Errors> {
        self.diagnostics.retain(Diagnostic::is_error);
        if self.diagnostics.is_empty() { Ok(self.tree) } else { Err(Errors(self.diagnostics)) }
    }

    /// Changes the tree and keeps the diagnostics.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed { tree: change(self.tree), diagnostics: self.diagnostics }
    }

    /// Runs a later stage on the tree, and keeps the diagnostics of both.
    pub fn and_then<U>(mut self, stage: impl FnOnce(T) -> Parsed<U>) -> Parsed<U> {
        let mut next = stage(self.tree);
        self.diagnostics.append(&mut next.diagnostics);
        Parsed { tree: next.tree, diagnostics: self.diagnostics }
    }

    /// Says which file the input was, so that the diagnostics can show lines and columns.
    pub fn in_file(self, file: &Source) -> Self {
        let diagnostics = self.diagnostics.into_iter().map(|found| found.in_file(file)).collect();
        Self { diagnostics, ..self }
    }
}

impl Errors {
    /// The errors.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Errors {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

impl IntoIterator for Errors {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Errors {}
