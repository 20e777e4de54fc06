//! Xconq game modules.

mod editor;
mod outline;

use modlang::Rule;
use modlang::base::paths;
use modlang::gdl_math::{self, CheckOptions, Options};

use super::{Candidate, Checked, Frontend, Layout};
use crate::{Analysis, Mod};

pub(super) struct Gdl;

impl Mod {
    /// The dialect of the settings, and their folders to search for GDL modules.
    pub fn gdl_options(&self) -> Options<'_> {
        let options =
            self.settings().dialect.into_iter().fold(Options::new(), Options::with_dialect);
        let folders = self.libraries().iter().chain(self.dependencies()).chain(self.base());
        folders.fold(options, |options, folder| options.with_library(folder))
    }
}

impl Frontend for Gdl {
    fn rules(&self) -> Vec<&'static Rule> {
        gdl_math::rules().collect()
    }

    fn layout(&self) -> &'static Layout {
        &Layout { marker_files: &[], marker_folders: &[], content_folders: &[], inner_folders: &[] }
    }

    fn claims(&self, file: Candidate<'_>) -> bool {
        paths::has_extension(file.path, "g")
    }

    fn comment_openers(&self, _path: &str) -> &'static [&'static str] {
        &[";", "#|"]
    }

    fn check(&self, game_mod: &Mod) -> Checked {
        let options = CheckOptions::new()
            .with_selection(game_mod.selected())
            .with_load_options(game_mod.gdl_options());
        let checked = gdl_math::check_mod(game_mod.files(), &options);
        let remarks = checked.misses_base.then(|| {
"Some GDL modules come from Xconq's library, so names could not be checked; give its folder with --library."
                .to_owned()
        });
        Checked { remarks: remarks.into_iter().collect(), ..checked.into() }
    }

    fn analysis(&self) -> Box<dyn Analysis> {
        Box::new(editor::Editor)
    }
}
