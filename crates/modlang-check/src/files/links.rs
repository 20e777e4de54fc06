//! Which links to folders a walk enters.

use std::path::{Path, PathBuf};

use crate::limits::FOLDER_LINKS;

pub(crate) const LEADS_OUT: &str = "it is a link that leads out of the mod";

/// The links that a walk has passed through to reach a folder, as the folders that hold them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail(Vec<PathBuf>);

impl Trail {
    /// The trail through a link in `folder` to `target`, or `None` if that would go in a circle.
    /// Both paths are whole. `entered` counts the links of the walk, since each can repeat many files.
    pub(crate) fn through(
        &self,
        folder: &Path,
        target: &Path,
        entered: &mut usize,
    ) -> Result<Option<Self>, String> {
        let mut passed = self.0.clone();
        passed.push(folder.into());
        if passed.iter().any(|folder| folder.starts_with(target)) {
            return Ok(None);
        }
        *entered += 1;
        if *entered > FOLDER_LINKS {
            return Err(format!("it passes the limit of {FOLDER_LINKS} links to folders"));
        }
        Ok(Some(Self(passed)))
    }
}
