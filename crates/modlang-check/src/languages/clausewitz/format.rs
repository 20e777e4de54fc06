//! Laying out a mod's script.

use modlang::Files;
use modlang::clausewitz::{self, Options};
use rayon::prelude::*;

use super::files::{is_localisation, is_save};
use crate::{Formatted, Mod};

/// Saves are left alone: the games lay them out, and some count their bytes.
pub(super) fn format(game_mod: &Mod) -> Vec<Formatted> {
    let game = game_mod.clausewitz_game();
    let options = Options::new().with_game(game).with_line_width(game_mod.settings().line_width);
    let scripts: Vec<_> = game_mod
        .selected_for(game)
        .filter(|path| !is_save(path) && !is_localisation(path))
        .collect();
    scripts
        .into_par_iter()
        .filter_map(|path| game_mod.files().read(path).ok())
        .map(|file| Formatted {
            result: clausewitz::format_with(file.bytes(), &options),
            file: file.with_encoding(game.map(|game| game.encoding()).unwrap_or_default()),
        })
        .collect()
}
