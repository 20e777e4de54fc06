//! Checking a mod from its files alone.

use std::collections::HashSet;
use std::fmt;

use modlang_base::{CheckedMod, Diagnostic, Files, Source, paths};

use super::CheckOptions;
use crate::profile::Profile;
use crate::{BaseGame, Game, Index, Options, Script};

const SAVE_EXTENSIONS: &[&str] = &["ck2", "ck3", "eu4", "eu5", "hoi4", "rome", "sav", "v2", "v3"];

/// What a mod is checked with.
#[derive(Clone, Copy, Default)]
pub struct ModOptions<'a> {
    pub(crate) game: Option<Game>,
    pub(crate) base: Option<&'a BaseGame>,
    pub(crate) before: &'a [&'a dyn Files],
    pub(crate) after: &'a [&'a dyn Files],
    pub(crate) selection: Option<&'a [String]>,
    pub(crate) checks: CheckOptions<'a>,
}

impl<'a> ModOptions<'a> {
    /// The whole mod, alone, for the game that its folders point to.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks as `game` reads.
    #[must_use]
    pub fn with_game(self, game: impl Into<Option<Game>>) -> Self {
        Self { game: game.into(), ..self }
    }

    /// With the base game, a name that nothing defines is a warning. Without it, it is one only
    /// where the mod itself holds the evidence.
    #[must_use]
    pub fn with_base(self, base: impl Into<Option<&'a BaseGame>>) -> Self {
        Self { base: base.into(), ..self }
    }

    /// The mods that load `before` and `after` this one, each in the launcher's order.
    #[must_use]
    pub fn with_mods(self, before: &'a [&'a dyn Files], after: &'a [&'a dyn Files]) -> Self {
        Self { before, after, ..self }
    }

    /// Checks only the files at `paths`, wherever they lie, with the rest of the mod in view. A save is only parsed.
    #[must_use]
    pub fn with_selection(self, paths: &'a [String]) -> Self {
        Self { selection: Some(paths), ..self }
    }

    /// What else is known about the game.
    #[must_use]
    pub fn with_checks(self, checks: CheckOptions<'a>) -> Self {
        Self { checks, ..self }
    }
}

/// Checks the mod in `files`.
///
/// ```
/// use clausewitz::{Game, MemoryFiles, ModOptions};
///
/// let files = MemoryFiles::from_iter([(
///     "decisions/dikes.txt",
///     "country_decisions = { build_dikes = { allow = { set_country_flag = diked } } }\n",
/// )]);
/// let checked = clausewitz::check_mod(&files, &ModOptions::new().with_game(Game::Eu4));
/// assert_eq!(checked.diagnostics[0].code(), "clausewitz/misplaced-name");
/// ```
pub fn check_mod(files: &dyn Files, options: &ModOptions<'_>) -> CheckedMod {
    Index::new(files, options).check(files, options.selection)
}

impl Index {
    /// What [`check_mod`] gives for the mod in `files`, from which this index was made.
    pub fn check(&self, files: &dyn Files, selection: Option<&[String]>) -> CheckedMod {
        let game = self.mods().game();
        let selected: Option<HashSet<_>> =
            selection.map(|own| own.iter().map(String::as_str).collect());
        let is_selected = |path: &str| selected.as_ref().is_none_or(|paths| paths.contains(path));
        let (ids, mut checked): (Vec<_>, Vec<_>) = (self.own_files())
            .filter(|(_, file)| is_selected(file.loaded.path()))
            .map(|(id, file)| (id, file.loaded.source.clone()))
            .unzip();
        let texts: Vec<_> =
            self.own_texts().filter(|file| is_selected(file.loaded.path())).collect();
        checked.extend(texts.iter().map(|file| file.source().clone()));
        let mut diagnostics = self.findings_of(&ids, &texts, &|file| self.is_own(file));
        let saves = selection.unwrap_or_default().iter().filter(|path| is_save(path));
        for save in saves.filter_map(|path| files.read(path).ok()) {
            diagnostics.extend(check_save(&save, game));
            checked.push(save);
        }
        checked.sort_by(|a, b| a.path().cmp(b.path()));
        let is_unjudged =
            |found: &Diagnostic| found.help.as_deref() == Some(super::judge::ASK_FOR_BASE);
        let misses_base = diagnostics.iter().any(is_unjudged);
        CheckedMod::new(checked, diagnostics).with_missed_base(misses_base)
    }
}

/// Whether `game` reads the file at `path` of a mod as script. Where the game is not known, that
/// holds for the folders which have only script in every game.
pub fn is_script(path: &str, game: Option<Game>) -> bool {
    Profile::of(game).is_script(path)
}

/// Whether the file at `path` of a mod is localisation of `game`, or is meant to be.
pub fn is_localisation(path: &str, game: Option<Game>) -> bool {
    Profile::of(game).is_localisation(path)
}

pub(crate) fn is_save(path: &str) -> bool {
    SAVE_EXTENSIONS.iter().any(|extension| paths::has_extension(path, extension))
}

pub(crate) fn check_save(file: &Source, game: Option<Game>) -> Vec<Diagnostic> {
    match gamestate(file) {
        Ok(text) => Script::parse(text, &Options::new().with_game(game)).diagnostics,
        Err(errors) => errors.into_iter().map(|error| error.in_file(file)).collect(),
    }
}

#[cfg(feature = "zip")]
fn gamestate(file: &Source) -> Result<Source, crate::Errors> {
    let save = crate::Save::open(file.bytes())?;
    match save.gamestate_name() {
        Some(name) => Ok(Source::under(file.name(), name, save.gamestate()?)),
        None => Ok(file.clone()),
    }
}

#[cfg(not(feature = "zip"))]
fn gamestate(file: &Source) -> Result<Source, crate::Errors> {
    Ok(file.clone())
}

impl fmt::Debug for ModOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("ModOptions").field("game", &self.game).field("base", &self.base))
            .field("selection", &self.selection)
            .finish_non_exhaustive()
    }
}
