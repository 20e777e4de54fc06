//! Hammerwatch effect files.

mod editor;

use modlang::base::paths;
use modlang::effect_expr::{self, CheckOptions, LoadOptions, is_fragment};
use modlang::{Parsed, Rule, Source};

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

pub(super) struct Effect;

impl Frontend for Effect {
    fn rules(&self) -> Vec<&'static Rule> {
        effect_expr::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &[],
            marker_folders: &["effects"],
            content_folders: &["actors", "doodads", "items", "players", "prefabs"],
            inner_folders: &["actors", "doodads", "effects", "items", "players", "prefabs"],
        }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        paths::has_extension(file.path, "effect") || file.forced && is_fragment(file.path)
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["<!--", "%//"]
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        effect_expr::check_mod(game_mod.files(), &options(game_mod)).into()
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::new(editor::Editor)
    }
}

impl Mod {
    /// Loads an effect, with its includes from this mod, those that it depends on, or the base game.
    pub fn load_effect(&self, file: &Source, options: &LoadOptions) -> Parsed<effect_expr::Effect> {
        effect_expr::load(&self.layers(), file, options)
    }
}

fn options(game_mod: &Mod) -> CheckOptions<'_> {
    let options = CheckOptions::new().with_selection(game_mod.selected());
    let options =
        game_mod.base().into_iter().fold(options, |options, base| options.with_base(base));
    game_mod.dependencies().iter().fold(options, |options, other| options.with_dependency(other))
}
