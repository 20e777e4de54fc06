//! What the corpus and the conformance cases need from each language.

#[cfg(feature = "ceg")]
mod ceg;
#[cfg(feature = "clausewitz")]
mod clausewitz;
#[cfg(feature = "decorate")]
mod decorate;
#[cfg(feature = "effect")]
mod effect;
#[cfg(feature = "gdl")]
mod gdl;

use anyhow::Result;
use modlang::{Diagnostic, Source};
use modlang_check::Mod;
use serde_json::Value;

pub(crate) static SUBJECTS: &[Subject] = &[
    #[cfg(feature = "ceg")]
    ceg::SUBJECT,
    #[cfg(feature = "clausewitz")]
    clausewitz::SUBJECT,
    #[cfg(feature = "decorate")]
    decorate::SUBJECT,
    #[cfg(feature = "effect")]
    effect::SUBJECT,
    #[cfg(feature = "gdl")]
    gdl::SUBJECT,
];

pub(crate) struct Subject {
    /// The crate's name, which is also its folder in the corpus.
    pub name: &'static str,
    /// Describes a case that is one file.
    pub describe_file: fn(&Source) -> Snapshot,
    /// The values of a case that is a folder. Its diagnostics are those of `modlang check --notes`.
    pub describe_mod: fn(&Mod) -> String,
    /// Runs one line of a conformance file.
    pub conform: fn(&Value) -> Result<()>,
}

/// What a reviewer judges a case by: compact text, not a debug dump. Empty parts are left out.
#[derive(Default)]
pub(crate) struct Snapshot {
    pub tree: String,
    /// Those without a file are in the case itself.
    pub diagnostics: Vec<Diagnostic>,
    pub values: String,
}
