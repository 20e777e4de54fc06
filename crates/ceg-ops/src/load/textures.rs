//! The particle textures that a game lists among its resources.

use std::collections::HashSet;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Files, Severity, names, paths};

use super::Text;
use super::table::Table;
use crate::rules;

pub(super) const TDF_LIST: &str = "gamedata/resources.tdf";

const FOLDER: &str = "bitmaps";
const GROUPS: [&str; 2] = ["projectiletextures", "groundfx"];

/// Each search for a near name goes through all bitmaps, so only the first missing ones get one.
const NEAR_SEARCHES: usize = 50;

/// A finding for each texture of `resources` that has no file.
pub(super) fn missing(resources: Table, files: &dyn Files, whole_game: bool) -> Vec<Diagnostic> {
    let Some(mut graphics) = resources.into_inner("graphics") else { return Vec::new() };
    let stored = files.list(FOLDER);
    let stored: Vec<_> = stored.iter().filter_map(|path| paths::under(FOLDER, path)).collect();
    let known: HashSet<_> = stored.iter().map(|path| path.to_ascii_lowercase()).collect();
    let is_missing = |texture: &Text| {
        let path = paths::join("", &texture.as_str().to_ascii_lowercase());
        path.is_some_and(|path| !path.is_empty() && !known.contains(&path))
    };
    let groups = GROUPS.into_iter().filter_map(|group| graphics.take_table(group));
    let textures = groups.flat_map(|(_, group)| group.into_entries());
    let textures = textures.filter_map(|entry| entry.value.text().cloned());
    let finding = |(count, texture): (usize, Text)| {
        let path = texture.as_str();
        let near = (count < NEAR_SEARCHES).then(|| names::within(2, path, &stored)).flatten();
        let message = format!("there is no file {} in `{FOLDER}`", quoted(path));
        // A near name in a folder of the game's own shows that the file was meant to be there.
        let is_slip = path.contains('/') && near.is_some_and(|near| !differs_in_digits(path, near));
        let severity = if whole_game || is_slip { Severity::Warning } else { Severity::Note };
        let found = rules::MISSING_TEXTURE.at(texture.whole(), message);
        texture.locate(found.with_severity(severity).with_near_name(near))
    };
    textures.filter(is_missing).enumerate().map(finding).collect()
}

fn differs_in_digits(a: &str, b: &str) -> bool {
    let letters = |path: &str| path.to_ascii_lowercase().replace(|c: char| c.is_ascii_digit(), "");
    letters(a) == letters(b)
}
