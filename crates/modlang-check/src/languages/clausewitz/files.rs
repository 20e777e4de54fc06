//! Which files of a mod are script.

use modlang::base::paths;
use modlang::clausewitz::{self, Game, Mods};
use modlang::{Files, Source};

use crate::Folder;
use crate::languages::Candidate;

const INTERFACE_EXTENSIONS: &[&str] = &["asset", "gfx", "gui"];
const SAVE_EXTENSIONS: &[&str] = &["ck2", "ck3", "eu4", "eu5", "hoi4", "rome", "sav", "v2", "v3"];

/// The game is not known yet, so this takes what any game reads as script.
pub(super) fn is_claimed(Candidate { path, marked, forced }: Candidate<'_>) -> bool {
    // A mod that has only texts has no other mark.
    if is_localisation(path) {
        return true;
    }
    if forced {
        let is_text =
            has_extension(path, INTERFACE_EXTENSIONS) || has_extension(path, &["txt", "mod"]);
        return is_text || is_save(path);
    }
    let is_script = || Game::ALL.iter().any(|&game| clausewitz::is_script(path, Some(game)));
    marked && (is_script() || is_save(path) && paths::under("common", path).is_some())
}

/// Whether any game takes the file for localisation.
pub(super) fn is_localisation(path: &str) -> bool {
    Game::ALL.iter().any(|&game| clausewitz::is_localisation(path, Some(game)))
}

pub(super) fn is_save(path: &str) -> bool {
    has_extension(path, SAVE_EXTENSIONS)
}

/// The script and localisation that the game reads from `folder`.
pub(super) fn read_files(folder: &Folder, mods: &Mods) -> Vec<Source> {
    let is_read = |path: &String| {
        clausewitz::is_script(path, mods.game()) || clausewitz::is_localisation(path, mods.game())
    };
    folder.list("").into_iter().filter(is_read).filter_map(|path| folder.read(&path).ok()).collect()
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| paths::has_extension(path, extension))
}
