//! Which files of a mod are script.

use modlang::base::paths;

use crate::languages::Candidate;

/// The folders whose `.txt` files are all script. Elsewhere they may be prose or tables.
const SCRIPT_FOLDERS: &[&str] = &[
    "common",
    "customizable_localization",
    "decisions",
    "events",
    "gfx/portraits",
    "history",
    "map/setup_scenarios",
    "map/strategicregions",
    "map/supplyareas",
    "map_data/state_regions",
    "missions",
    "prescripted_countries",
];

const INTERFACE_FOLDERS: &[&str] = &["gfx", "gui", "interface"];
const INTERFACE_EXTENSIONS: &[&str] = &["asset", "gfx", "gui"];
const SAVE_EXTENSIONS: &[&str] = &["ck2", "ck3", "eu4", "eu5", "hoi4", "rome", "sav", "v2", "v3"];

pub(super) fn is_claimed(Candidate { path, marked, forced }: Candidate<'_>) -> bool {
    let stages = ["in_game", "loading_screen", "main_menu"];
    let path = stages.iter().find_map(|stage| paths::under(stage, path)).unwrap_or(path);
    let is_in =
        |folders: &[&str]| folders.iter().any(|folder| paths::under(folder, path).is_some());
    let is_interface = has_extension(path, INTERFACE_EXTENSIONS);
    if forced {
        return is_interface || is_save(path) || has_extension(path, &["txt", "mod"]);
    }
    marked
        && (path.eq_ignore_ascii_case("descriptor.mod")
            || is_interface && is_in(INTERFACE_FOLDERS)
            || (paths::has_extension(path, "txt") || is_save(path))
                && is_in(SCRIPT_FOLDERS)
                && !is_prose(path))
}

pub(super) fn is_save(path: &str) -> bool {
    has_extension(path, SAVE_EXTENSIONS)
}

/// The games read only the folders in `common`, and a few files that they know by name.
fn is_prose(path: &str) -> bool {
    let name = paths::file_name(path).to_ascii_lowercase();
    paths::folder(path).eq_ignore_ascii_case("common")
        && ["readme", "how_to", "licen", "changelog"].iter().any(|word| name.contains(word))
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| paths::has_extension(path, extension))
}
