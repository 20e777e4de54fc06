//! Spring and Recoil effect files.

mod completion;
mod editor;

use std::time::Instant;

use modlang::base::paths::{has_extension, under};
use modlang::ceg_ops::{self, Game, LoadOptions, is_effect_file};
use modlang::{Diagnostic, Files, Parsed, Rule, Source};

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

const WEAPON_FOLDERS: &[&str] = &["units", "weapons"];

pub(super) struct Ceg;

impl Frontend for Ceg {
    fn rules(&self) -> Vec<&'static Rule> {
        ceg_ops::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["modinfo.lua"],
            marker_folders: &["effects", "gamedata"],
            content_folders: WEAPON_FOLDERS,
            inner_folders: &["gamedata", "effects"],
        }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        is_effect_file(file.path)
            || file.marked && is_weapon_file(file.path)
            || file.forced && (has_extension(file.path, "tdf") || has_extension(file.path, "lua"))
    }

    fn comment_openers(&self, path: &str) -> &'static [&'static str] {
        if has_extension(path, "lua") { &["--"] } else { &["//", "/*"] }
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        let loaded = load(game_mod);
        let read = |path: &String| game_mod.files().read(path).ok();
        let files = game_mod.selected().iter().filter_map(read).collect();
        Checked { files, diagnostics: findings(game_mod, &loaded), remarks: Vec::new() }
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::<editor::Editor>::default()
    }
}

fn load(game_mod: &Mod) -> Parsed<Game> {
    let whole_game = game_mod.base().is_some() || !game_mod.dependencies().is_empty();
    let options = LoadOptions::new().with_clock(Instant::now).with_whole_game(whole_game);
    let is_further = |path: &&String| game_mod.is_forced(path) && !is_weapon_file(path);
    let further = game_mod.selected().iter().filter(is_further);
    ceg_ops::load(&game_mod.layers(), &further.fold(options, LoadOptions::with_file))
}

/// The findings in the selected files, and in the mod's other files that Lua code includes.
fn findings(game_mod: &Mod, loaded: &Parsed<Game>) -> Vec<Diagnostic> {
    let is_wanted = |file: &Source| {
        let path = file.path();
        let is_selected =
            game_mod.selected().binary_search_by(|own| own.as_str().cmp(path)).is_ok();
        game_mod.files().holds(file)
            && (is_selected || !is_effect_file(path) && !is_weapon_file(path))
    };
    let all = loaded.diagnostics.iter().cloned().chain(ceg_ops::check(&loaded.tree));
    all.filter(|found| found.file.as_ref().is_some_and(is_wanted)).collect()
}

fn is_weapon_file(path: &str) -> bool {
    WEAPON_FOLDERS.iter().any(|folder| under(folder, path).is_some())
        && ["lua", "tdf", "fbi"].iter().any(|extension| has_extension(path, extension))
}
