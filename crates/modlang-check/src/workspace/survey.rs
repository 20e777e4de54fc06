//! Checking whole mods, apart from the editor's requests.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::analyses::Analyses;
use crate::config::{FILE_NAME, LOCAL_FILE_NAME};
use crate::languages::KnownGames;
use crate::{Error, Findings, Mod, Project, Settings, findings};

/// A workspace's folders with its unsaved text. It can be checked on another thread.
#[derive(Debug)]
pub struct Survey {
    pub(super) folders: Vec<PathBuf>,
    pub(super) settings: Settings,
    pub(super) known_games: Arc<KnownGames>,
    pub(super) analyses: Arc<Analyses>,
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

    /// The findings of one of those mods. What the workspace keeps of it is used, and not worked out twice.
    pub fn check(&self, game_mod: &Mod) -> Findings {
        match self.analyses.check(game_mod) {
            Some(checked) => findings::sift(game_mod, checked.into()),
            None => game_mod.check(),
        }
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
