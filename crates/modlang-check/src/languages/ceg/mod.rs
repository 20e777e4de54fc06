//! Spring and Recoil effect files.

use modlang::Rule;

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

pub(super) struct Ceg;

impl Frontend for Ceg {
    fn rules(&self) -> Vec<&'static Rule> {
        Vec::new()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["modinfo.lua"],
            marker_folders: &["effects", "gamedata"],
            content_folders: &["units", "weapons"],
            inner_folders: &["gamedata"],
        }
    }

    fn claims(&self, _file: Candidate<'_>) -> bool {
        false
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["//", "/*", "--"]
    }

    fn check(&self, _game_mod: &Mod) -> Checked {
        Checked::default()
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        unimplemented!()
    }
}
