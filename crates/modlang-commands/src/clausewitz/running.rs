//! Running script, for `modlang clausewitz test` and `weight`.

use std::collections::HashSet;

use modlang::clausewitz::Mods;
use modlang::clausewitz::run::{self, Verdict};
use modlang::{Diagnostic, Source};
use rayon::prelude::*;

/// Runs the tests of `file` whose name holds `name`, and adds what is wrong in them to `diagnostics`.
pub fn run_tests(
    mods: &Mods,
    file: &Source,
    name: Option<&str>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Verdict> {
    let mut tests = run::tests(mods, file);
    diagnostics.append(&mut tests.diagnostics);
    tests.tree.retain(|test| name.is_none_or(|name| test.name().contains(name)));
    let runs: Vec<_> = tests.tree.par_iter().map(run::Test::run).collect();
    let verdicts = runs.into_iter().map(|run| {
        diagnostics.extend(run.diagnostics);
        run.tree
    });
    verdicts.collect()
}

/// Each finding once, however many tests or calls reach it.
pub fn distinct(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    diagnostics.retain(|found| seen.insert((found.code(), found.file.clone(), found.span)));
    diagnostics
}
