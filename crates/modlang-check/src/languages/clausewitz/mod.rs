//! Paradox script and saves.

mod completion;
mod documentation;
mod editor;
mod files;
mod format;
mod names;
mod outline;
mod surroundings;
mod unindexed;
mod variable_uses;
mod variables;

use modlang::Rule;
use modlang::clausewitz;

pub(crate) use self::surroundings::KnownGames;
use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Formatted, Mod};

pub(super) struct Clausewitz;

impl Frontend for Clausewitz {
    fn rules(&self) -> Vec<&'static Rule> {
        clausewitz::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["descriptor.mod"],
            marker_folders: &[
                "common",
                "events",
                ".metadata",
                "in_game",
                "loading_screen",
                "main_menu",
            ],
            content_folders: &[
                "culture_decisions",
                "customizable_localization",
                "decisions",
                "flags",
                "gfx",
                "gui",
                "history",
                "interface",
                "inventions",
                "localisation",
                "localization",
                "map",
                "map_data",
                "missions",
                "music",
                "news",
                "poptypes",
                "portraits",
                "prescripted_countries",
                "reader_export",
                "setup",
                "sound",
                "technologies",
                "tests",
                "units",
            ],
            inner_folders: &[
                "common/inline_scripts",
                "gfx",
                "in_game",
                "loading_screen",
                "main_menu",
            ],
        }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        files::is_claimed(file)
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["#"]
    }

    fn prepare(&self, game_mod: &Mod) {
        if game_mod.base().or(game_mod.script_docs()).or(game_mod.schemas()).is_some() {
            game_mod.knowledge();
        }
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        let known = game_mod.knowledge();
        let checked = game_mod
            .with_options(&known, |options| clausewitz::check_mod(game_mod.files(), &options));
        let (files, diagnostics) = (checked.files, checked.diagnostics);

        let mut remarks = known.remarks(game_mod);
        if known.game.is_none() && files.iter().any(|file| !files::is_save(file.path())) {
            remarks.push(
                "The Paradox game is not known, so no game's own rules apply; name it with --game."
                    .into(),
            );
        }
        Checked { files, diagnostics, remarks }
    }

    fn format(&self, game_mod: &Mod) -> Vec<Formatted> {
        format::format(game_mod)
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::new(editor::Editor::default())
    }
}
