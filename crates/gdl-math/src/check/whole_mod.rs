//! Checking a folder of modules, with the folders that it builds on as libraries.

use std::fmt;

use modlang_base::{CheckedMod, Diagnostic, Files, Severity};

use super::check_modules;
use crate::load::{Options, module_name};
use crate::rules;

/// Which files of a mod to check, and what it builds on.
#[derive(Clone, Default)]
pub struct CheckOptions<'f> {
    selection: Option<&'f [String]>,
    dependencies: Vec<&'f dyn Files>,
    base: Option<&'f dyn Files>,
    load: Options<'f>,
}

impl<'f> CheckOptions<'f> {
    /// Checks the whole mod, which builds on nothing that is at hand.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks only the files at `paths`, and what they include. The rest of the mod stays in view.
    #[must_use]
    pub fn with_selection(self, paths: &'f [String]) -> Self {
        Self { selection: Some(paths), ..self }
    }

    /// Adds a mod that is loaded before this one, and after those that were added earlier.
    #[must_use]
    pub fn with_dependency(mut self, files: &'f dyn Files) -> Self {
        self.dependencies.push(files);
        self
    }

    /// Supplies the base game's files.
    #[must_use]
    pub fn with_base(self, files: &'f dyn Files) -> Self {
        Self { base: Some(files), ..self }
    }

    /// Loads each game as `options` say. Their libraries are searched before the dependencies and the base.
    #[must_use]
    pub fn with_load_options(self, options: Options<'f>) -> Self {
        Self { load: options, ..self }
    }
}

impl fmt::Debug for CheckOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheckOptions").field("selection", &self.selection).finish_non_exhaustive()
    }
}

/// Everything that is wrong in a mod's modules, as [`check_modules`] finds it.
///
/// ```
/// let files = gdl_math::MemoryFiles::from_iter([("game.g", "(include \"stdterr\")")]);
/// assert!(gdl_math::check_mod(&files, &gdl_math::CheckOptions::new()).misses_base);
/// ```
pub fn check_mod(files: &dyn Files, options: &CheckOptions<'_>) -> CheckedMod {
    let paths = options.selection.map_or_else(
        || files.list("").into_iter().filter(|path| module_name(path).is_some()).collect(),
        Vec::from,
    );
    let modules: Vec<_> = paths.iter().filter_map(|path| files.read(path).ok()).collect();
    let libraries = options.dependencies.iter().copied().chain(options.base);
    let diagnostics = check_modules(
        files,
        &modules,
        &libraries.fold(options.load.clone(), Options::with_library),
    );
    let misses_base = diagnostics.iter().any(names_absent_library);
    CheckedMod::new(modules, diagnostics).with_missed_base(misses_base)
}

fn names_absent_library(found: &Diagnostic) -> bool {
    found.severity == Severity::Note
        && [&rules::MISSING_MODULE, &rules::MODULE_NOT_FOUND].contains(&found.rule)
}
