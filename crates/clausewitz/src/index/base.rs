//! A base game, read once for all the mods that build on it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use modlang_base::{Files, paths};

use super::{Table, Texts};
use crate::check::Survey;
use crate::load::{Cover, Stack};
use crate::profile::{Profile, Role};
use crate::{CheckOptions, Game, Mods};

/// The names that a base game defines and uses. Clones are cheap.
#[derive(Clone)]
pub struct BaseGame(Arc<Contents>);

struct Contents {
    mods: Arc<Mods>,
    table: Table,
    texts: Texts,
    survey: OnceLock<Survey>,
}

impl BaseGame {
    /// Reads `files` as those of `game`, or else of the game that their folders point to.
    pub fn load(
        files: &dyn Files,
        game: impl Into<Option<Game>>,
        options: &CheckOptions<'_>,
    ) -> Self {
        let game = game.into().or_else(|| Game::of_mod(files));
        let profile = Profile::of(game);
        // Graphics are most of a game's text, and script names nothing in them.
        let has_names = |path: &str| {
            profile.role(path) == Role::Interface
                || paths::has_extension(path, "txt")
                    && paths::under("gfx", profile.inner_path(path)).is_none()
        };
        let stack = Stack { profile, mods: &[files], first_layer: 0 };
        let (loaded, _) =
            stack.read(profile.script_places(), |path| profile.is_script(path) && has_names(path));
        let mods = Mods::of_files(game, true, &loaded);
        let table = Table::gather(&mods, loaded, &Cover::default(), None, options);
        let texts = Texts::of_base(&stack);
        Self(Arc::new(Contents { mods: Arc::new(mods), table, texts, survey: OnceLock::new() }))
    }

    /// The game that was given, or else the one that the folders point to.
    pub fn game(&self) -> Option<Game> {
        self.0.mods.game()
    }

    pub(crate) fn mods(&self) -> &Arc<Mods> {
        &self.0.mods
    }

    pub(crate) fn survey(&self) -> &Survey {
        self.0.survey.get_or_init(|| Survey::of(&self.0.table))
    }

    pub(crate) fn texts(&self) -> &Texts {
        &self.0.texts
    }

    pub(crate) fn table(&self) -> &Table {
        &self.0.table
    }
}

impl fmt::Debug for BaseGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BaseGame").field("game", &self.game()).finish_non_exhaustive()
    }
}
