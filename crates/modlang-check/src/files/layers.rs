//! A mod in front of those that it builds on.

use std::io;

use modlang::{Files, Source};

use crate::{Folder, Mod};

/// Folders as one, the foremost first. A file hides those of the same path behind it.
pub(crate) struct Layers<'m>(Vec<&'m Folder>);

impl<'m> Layers<'m> {
    /// The mod, then its dependencies from the last loaded, then the base game.
    pub(crate) fn of(game_mod: &'m Mod) -> Self {
        let behind = game_mod.dependencies().iter().rev().chain(game_mod.base());
        Self(std::iter::once(game_mod.files()).chain(behind).collect())
    }
}

impl Files for Layers<'_> {
    fn read(&self, path: &str) -> io::Result<Source> {
        let is_absent = |read: &io::Result<_>| matches!(read, Err(cause) if cause.kind() == io::ErrorKind::NotFound);
        let first = self.0.iter().map(|folder| folder.read(path)).find(|read| !is_absent(read));
        first.unwrap_or_else(|| Err(io::ErrorKind::NotFound.into()))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut paths: Vec<_> = self.0.iter().flat_map(|files| files.list(folder)).collect();
        paths.sort_by_cached_key(|path| path.to_ascii_lowercase());
        paths.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
        paths.sort_unstable();
        paths
    }
}
