//! Checking whole mods, apart from the editor's requests.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{FILE_NAME, LOCAL_FILE_NAME};
use crate::languages::KnownGames;
use crate::{Error, Mod, Project, Settings};

/// A workspace's folders with its unsaved text at one moment. It can be checked on another thread.
#[derive(Debug)]
pub struct Survey {
    pub(super) folders: Vec<PathBuf>,
    pub(super) settings: Settings,
    pub(super) known_games: Arc<KnownGames>,
    pub(super) changes: BTreeSet<PathBuf>,
}

impl Survey {
    /// The mods in the folders.
    pub fn discover(&self) -> Result<Project, Error> {
        let mut project = Project::discover(&self.folders, &self.settings)?;
        for game_mod in &mut project.mods {
            game_mod.known_games = Arc::clone(&self.known_games);
        }
        Ok(project)
    }

    /// Whether the findings of one of those mods may have changed since the last survey.
    pub fn affects(&self, game_mod: &Mod) -> bool {
        let governs = |path: &Path| {
            [FILE_NAME, LOCAL_FILE_NAME, ".gitignore", ".ignore"]
                .iter()
                .any(|name| path.ends_with(name))
        };
        self.changes.iter().any(|path| governs(path) || game_mod.is_touched_by(path))
    }
}
