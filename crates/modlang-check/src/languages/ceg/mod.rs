//! Spring and Recoil effect files.

mod completion;
mod editor;

use modlang::base::paths::has_extension;
use modlang::ceg_ops::{self, CheckOptions, Game, is_effect_file, is_game_file};
use modlang::{Diagnostic, Parsed, Rule};

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

pub(super) struct Ceg;

impl Frontend for Ceg {
    fn rules(&self) -> Vec<&'static Rule> {
        ceg_ops::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["modinfo.lua"],
            marker_folders: &["effects", "gamedata"],
            content_folders: &["units", "weapons"],
            inner_folders: &["gamedata", "effects"],
        }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        is_effect_file(file.path)
            || file.marked && is_game_file(file.path)
            || file.forced && (has_extension(file.path, "tdf") || has_extension(file.path, "lua"))
    }

    fn comment_openers(&self, path: &str) -> &'static [&'static str] {
        if has_extension(path, "lua") { &["--"] } else { &["//", "/*"] }
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        ceg_ops::check_mod(game_mod.files(), &options(game_mod)).into()
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::<editor::Editor>::default()
    }
}

impl Mod {
    /// Loads the game's explosion generators, with those of its dependencies and its base.
    pub fn load_explosions(&self) -> Parsed<Game> {
        ceg_ops::load_mod(self.files(), &options(self))
    }
}

fn findings(game_mod: &Mod, loaded: &Parsed<Game>) -> Vec<Diagnostic> {
    ceg_ops::check_loaded(game_mod.files(), loaded, &options(game_mod)).diagnostics
}

fn options(game_mod: &Mod) -> CheckOptions<'_> {
    let options = CheckOptions::new().with_selection(game_mod.selected());
    #[cfg(feature = "lua")]
    let options =
        options.with_load_options(ceg_ops::LoadOptions::new().with_clock(std::time::Instant::now));
    let options =
        game_mod.base().into_iter().fold(options, |options, base| options.with_base(base));
    game_mod.dependencies().iter().fold(options, |options, other| options.with_dependency(other))
}
