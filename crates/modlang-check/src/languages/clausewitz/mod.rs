//! Paradox script and saves.

use modlang::Rule;

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

pub(super) struct Clausewitz;

impl Frontend for Clausewitz {
    fn rules(&self) -> Vec<&'static Rule> {
        Vec::new()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["descriptor.mod"],
            marker_folders: &["common", "events", ".metadata"],
            content_folders: &[
                "decisions",
                "gfx",
                "gui",
                "history",
                "interface",
                "map",
                "missions",
            ],
            inner_folders: &["common/inline_scripts", "gfx"],
        }
    }

    fn claims(&self, _file: Candidate<'_>) -> bool {
        false
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["#"]
    }

    fn check(&self, _game_mod: &Mod) -> Checked {
        Checked::default()
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        unimplemented!()
    }
}
