//! Checking a game, with those that it builds on behind it.

use std::collections::{HashMap, HashSet};
use std::fmt;

use modlang_base::{CheckedMod, Diagnostic, Files, Layers, Parsed, Source};

use crate::load::is_weapon_file;
use crate::{Game, LoadOptions, check, is_effect_file, load};

/// Which files of a mod to check, and what it builds on.
#[derive(Clone, Default)]
pub struct CheckOptions<'f> {
    selection: Option<&'f [String]>,
    dependencies: Vec<&'f dyn Files>,
    base: Option<&'f dyn Files>,
    load: LoadOptions,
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

    /// Loads the game as `options` say, such as with a clock.
    #[must_use]
    pub fn with_load_options(self, options: LoadOptions) -> Self {
        Self { load: options, ..self }
    }

    fn layers(&self, own: &'f dyn Files) -> Layers<'f> {
        let behind = self.dependencies.iter().rev().copied().chain(self.base);
        Layers::new(std::iter::once(own).chain(behind))
    }
}

impl fmt::Debug for CheckOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheckOptions").field("selection", &self.selection).finish_non_exhaustive()
    }
}

/// Everything that is wrong in a game's effects and in its references to them.
///
/// ```
/// let files = ceg_ops::MemoryFiles::from_iter([("effects/puff.tdf", "[puff] { };")]);
/// let checked = ceg_ops::check_mod(&files, &ceg_ops::CheckOptions::new());
/// assert_eq!(checked.diagnostics[0].message, "this `;` ends no value");
/// ```
pub fn check_mod(files: &dyn Files, options: &CheckOptions<'_>) -> CheckedMod {
    check_loaded(files, &load_mod(files, options), options)
}

/// The game with its dependencies and its base. A selected file counts wherever it lies.
pub fn load_mod(files: &dyn Files, options: &CheckOptions<'_>) -> Parsed<Game> {
    let mut settings = options.load.clone();
    if options.base.is_some() || !options.dependencies.is_empty() {
        settings = settings.with_whole_game(true);
    }
    let selected = options.selection.unwrap_or_default().iter();
    let further = selected.filter(|path| !is_game_file(path));
    load(&options.layers(files), &further.fold(settings, LoadOptions::with_file))
}

/// The same as [`check_mod`], for a caller that keeps what [`load_mod`] gave.
pub fn check_loaded(
    files: &dyn Files,
    loaded: &Parsed<Game>,
    options: &CheckOptions<'_>,
) -> CheckedMod {
    let paths = options.selection.map_or_else(
        || files.list("").into_iter().filter(|path| is_game_file(path)).collect(),
        Vec::from,
    );
    let checked: Vec<_> = paths.iter().filter_map(|path| files.read(path).ok()).collect();
    let selected: HashSet<_> = checked.iter().collect();
    let mut wanted = HashMap::<Source, bool>::new();
    let is_wanted = |found: &Diagnostic| {
        let Some(file) = &found.file else { return false };
        let is_included =
            || !is_game_file(file.path()) && files.read(file.path()).is_ok_and(|own| own == *file);
        *wanted.entry(file.clone()).or_insert_with(|| selected.contains(file) || is_included())
    };
    let all = loaded.diagnostics.iter().cloned().chain(check(&loaded.tree));
    let diagnostics = all.filter(is_wanted).collect();
    CheckedMod::new(checked, diagnostics)
}

/// Whether the file at `path` in a game defines effects or may refer to them.
pub fn is_game_file(path: &str) -> bool {
    is_effect_file(path) || is_weapon_file(path)
}
