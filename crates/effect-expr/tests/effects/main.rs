//! The crate, through its public face.

mod evaluation;
mod files;
mod hostile;
mod properties;
mod real;
mod timeline;

use effect_expr::{Diagnostic, LoadOptions, MemoryFiles, Program, Scope, Source};

fn compile(text: &str, scope: &Scope) -> Program {
    effect_expr::parse(text).and_then(|parsed| parsed.compile(scope)).into_result().unwrap()
}

/// The findings in a file that stands alone.
fn check(text: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    let file = Source::new("effects/a.effect", text.as_ref());
    effect_expr::check(&MemoryFiles::new(), &file, &LoadOptions::new())
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(|found| found.code().trim_start_matches("effect/")).collect()
}
