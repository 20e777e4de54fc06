use crate::{Diagnostic, Source};

/// What a language's `check_mod` found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckedMod {
    /// The mod's files that were checked.
    pub files: Vec<Source>,
    /// The findings, each with its file.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether some names could not be checked, since the mod builds on files that were not supplied.
    pub misses_base: bool,
}

impl CheckedMod {
    /// The outcome of a check that missed nothing.
    pub fn new(files: Vec<Source>, diagnostics: Vec<Diagnostic>) -> Self {
        Self { files, diagnostics, misses_base: false }
    }

    /// Sets [`misses_base`](Self::misses_base).
    #[must_use]
    pub fn with_missed_base(self, misses_base: bool) -> Self {
        Self { misses_base, ..self }
    }
}
