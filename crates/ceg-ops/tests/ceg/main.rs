//! The crate, through its public face.

mod files;
mod properties;
#[cfg(feature = "lua")]
mod real;
#[cfg(feature = "lua")]
mod sandbox;
mod spawn;
mod strings;

use ceg_ops::{Diagnostic, LoadOptions, MemoryFiles};

/// Everything that loading and checking these files reports.
fn findings<B: Into<Vec<u8>>>(
    files: impl IntoIterator<Item = (&'static str, B)>,
) -> Vec<Diagnostic> {
    let mut loaded = ceg_ops::load(&MemoryFiles::from_iter(files), &LoadOptions::new());
    loaded.diagnostics.extend(ceg_ops::check(&loaded.tree));
    loaded.diagnostics
}

fn codes(findings: &[Diagnostic]) -> Vec<&'static str> {
    findings.iter().map(Diagnostic::code).collect()
}

/// The text that a finding points at.
fn marked(found: &Diagnostic) -> String {
    found.file.as_ref().unwrap().text(found.span).into_owned()
}
