//! Eternity and ZDoom states.

use modlang::Rule;

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

pub(super) struct Decorate;

impl Frontend for Decorate {
    fn rules(&self) -> Vec<&'static Rule> {
        Vec::new()
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            marker_files: &["EDFROOT.*", "DECORATE.*", "root.edf"],
            marker_folders: &[],
            content_folders: &[],
            inner_folders: &[],
        }
    }

    fn claims(&self, _file: Candidate<'_>) -> bool {
        false
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &["//", "/*", "#"]
    }

    fn check(&self, _game_mod: &Mod) -> Checked {
        Checked::default()
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        unimplemented!()
    }
}
