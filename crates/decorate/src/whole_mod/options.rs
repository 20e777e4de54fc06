//! What the caller of a check can choose.

use std::fmt;

use modlang_base::Files;

use crate::{Dialect, Game, LoadOptions, Port};

/// Which files of a mod to check, and what it builds on.
#[derive(Clone, Default)]
pub struct CheckOptions<'f> {
    pub(super) selection: Option<&'f [String]>,
    pub(super) dependencies: Vec<&'f dyn Files>,
    pub(super) base: Option<&'f dyn Files>,
    pub(super) game: Option<Game>,
    pub(super) bare_blocks: bool,
    pub(super) port: Option<Port>,
    pub(super) is_packed: bool,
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

    /// Loads an Eternity mod for this game only, and not for Doom and then for Heretic.
    #[must_use]
    pub fn with_game(self, game: Game) -> Self {
        Self { game: Some(game), ..self }
    }

    /// Accepts only what this port has. Otherwise a ZDoom mod may use the names of any.
    #[must_use]
    pub fn with_port(self, port: Port) -> Self {
        Self { port: Some(port), ..self }
    }

    /// Says that the files are one pk3, so that the WADs at its top belong together. In a folder they
    /// do only beside a root such as `DECORATE`, and are otherwise each a mod of its own.
    #[must_use]
    pub fn with_packed(self, is_packed: bool) -> Self {
        Self { is_packed, ..self }
    }

    /// Says that the selected files hold states whatever their names, so that any may be a bare block.
    #[must_use]
    pub fn with_bare_blocks(self, bare_blocks: bool) -> Self {
        Self { bare_blocks, ..self }
    }

    /// The same game and port, for one load in `dialect`.
    pub fn for_loading(&self, dialect: Dialect) -> LoadOptions<'f> {
        let options =
            LoadOptions::new().with_dialect(dialect).with_game(self.game.unwrap_or_default());
        self.port.into_iter().fold(options, LoadOptions::with_port)
    }
}

impl fmt::Debug for CheckOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheckOptions").field("selection", &self.selection).finish_non_exhaustive()
    }
}
