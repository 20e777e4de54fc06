//! The crate through its public face.

mod checking;
mod games;
mod limits;
mod properties;
mod published;

use gdl_math::{Diagnostic, Files, Game, MemoryFiles, Options, Parsed, Severity};

/// Loads the first of `modules`.
fn load(modules: &[(&str, &str)], options: &Options<'_>) -> Parsed<Game> {
    let files = MemoryFiles::from_iter(modules.iter().copied());
    gdl_math::load(&files, &files.read(modules[0].0).unwrap(), options)
}

/// The warnings and errors, as `file:line rule`, in order.
fn summary(diagnostics: &[Diagnostic]) -> Vec<String> {
    let line = |found: &Diagnostic| {
        let file = found.file.as_ref().unwrap();
        format!("{}:{} {}", file.path(), file.position(found.span.start()).line, &found.code()[4..])
    };
    let mut lines: Vec<_> =
        diagnostics.iter().filter(|found| found.severity > Severity::Note).map(line).collect();
    lines.sort();
    lines
}
