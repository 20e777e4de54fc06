//! The lints.

mod names;
mod values;
mod whole_mod;

use std::collections::HashSet;

use modlang_base::{Diagnostic, Files, Source};

use self::names::ParamUses;
pub use self::whole_mod::{CheckOptions, check_mod, effects_through, is_fragment};
use crate::load::source_map::Findings;
use crate::load::{Branches, LoadOptions};

/// Everything that is wrong or suspicious in `file` and in what it includes from `files`.
///
/// The file is loaded with the flags of `options`, then with others until every side of each `%if`
/// has been read. Most callers will want to leave out `effect/unused-param`, which is common.
pub fn check(files: &dyn Files, file: &Source, options: &LoadOptions) -> Vec<Diagnostic> {
    examine(files, file, options).diagnostics
}

/// What checking one effect showed.
struct Examined {
    diagnostics: Vec<Diagnostic>,
    included: HashSet<Source>,
    /// The bytes that the preprocessor handled.
    cost: usize,
}

fn examine(files: &dyn Files, file: &Source, options: &LoadOptions) -> Examined {
    let mut included = HashSet::new();
    let mut findings = Findings::default();
    let mut uses = ParamUses::default();
    let mut branches = Branches::new(files, file, options);
    while let Some(effect) = branches.load_next(&mut findings) {
        let timeline = effect.timeline();
        findings.extend(timeline.diagnostics);
        names::check(&effect, &mut findings);
        values::check(&effect, &timeline.tree, &mut findings);
        uses.add(&effect);
        included.extend(effect.includes.iter().map(|include| include.file.clone()));
    }
    if !branches.is_cut_short {
        findings.extend(uses.unused());
    }
    Examined { diagnostics: findings.into_diagnostics(), included, cost: branches.cost }
}
