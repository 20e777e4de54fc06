//! The paths that a user gave, split into mods.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::discovery::Discovery;
use crate::{Error, Findings, Mod, Settings};

/// The mods under some paths.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) mods: Vec<Mod>,
    pub(crate) preface: Findings,
}

impl Project {
    /// Finds the files under `paths` that are not hidden, ignored by Git or excluded, and their mods.
    pub fn discover(paths: &[PathBuf], settings: &Settings) -> Result<Self, Error> {
        let mut discovery = Discovery::new(settings)?;
        discovery.add_paths(paths)?;
        Ok(discovery.finish())
    }

    /// The mods around one file that has these `bytes`, whether or not it is stored at `path`.
    pub fn unsaved(path: &Path, bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        let mut discovery = Discovery::new(settings)?;
        discovery.add_file(path)?;
        let mut project = discovery.finish();
        for game_mod in &mut project.mods {
            for path in &game_mod.selected {
                game_mod.files.set_unsaved(path, bytes);
            }
        }
        Ok(project)
    }

    /// The mods, one for each root and language.
    pub fn mods(&self) -> &[Mod] {
        &self.mods
    }

    /// The same, to keep.
    pub fn into_mods(self) -> Vec<Mod> {
        self.mods
    }

    /// What was found on the way to the mods, such as a damaged archive.
    pub fn preface(&self) -> &Findings {
        &self.preface
    }

    /// Checks every mod, on all cores.
    pub fn check(&self) -> Findings {
        self.prepare();
        self.gather(self.mods.par_iter().map(Mod::check).collect())
    }

    /// Reads each base game once. Mods that are checked side by side without this may each read it.
    pub fn prepare(&self) {
        self.mods.iter().for_each(|game_mod| game_mod.language.frontend().prepare(game_mod));
    }

    /// The findings of each mod as those of the project, in a stable order.
    pub fn gather(&self, of_mods: Vec<Findings>) -> Findings {
        Findings::merge(std::iter::once(self.preface.clone()).chain(of_mods))
    }
}
