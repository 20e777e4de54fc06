//! Hammerwatch effect files.

use modlang::Rule;

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

pub(super) struct Effect;

impl Frontend for Effect {
    fn rules(&self) -> Vec<&'static Rule> {
        Vec::new()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &[],
            marker_folders: &["effects"],
            content_folders: &["actors", "doodads", "items", "players", "prefabs"],
            inner_folders: &["actors", "doodads", "effects", "items", "players", "prefabs"],
        }
    }

    fn claims(&self, _file: Candidate<'_>) -> bool {
        false
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["<!--", "%//"]
    }

    fn check(&self, _game_mod: &Mod) -> Checked {
        Checked::default()
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        unimplemented!()
    }
}
