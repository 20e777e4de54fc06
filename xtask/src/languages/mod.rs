//! What the corpus and the conformance cases need from each language.

mod ceg;
mod clausewitz;
mod decorate;
mod effect;
mod gdl;

use anyhow::Result;
use modlang::{Diagnostic, Source};
use modlang_check::Mod;
use serde_json::Value;

pub(crate) use self::clausewitz::script_test_findings;

pub(crate) static SUBJECTS: &[Subject] =
    &[ceg::SUBJECT, clausewitz::SUBJECT, decorate::SUBJECT, effect::SUBJECT, gdl::SUBJECT];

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
