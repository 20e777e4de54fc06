//! The commands of `modlang` as functions, from files and options to a [`Reply`]. The command line
//! and the Python and npm packages convert their arguments for these, and show what comes back.
//!
//! Nothing here prints or writes, and with [`modlang_check::Storage::memory`] nothing needs a disk.
//!
//! ```
//! let reply = modlang_commands::gdl::eval("(+ 1 (10 20))", modlang::gdl_math::Dialect::Announced);
//! assert_eq!(reply.to_json()?, "{\"result\":[11,21],\"diagnostics\":[]}\n");
//! # Ok::<(), std::io::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod ceg;
pub mod check;
pub mod clausewitz;
pub mod decorate;
pub mod effect;
pub mod explain;
pub mod format;
pub mod gdl;
pub mod json;
pub mod names;

use std::io;
use std::path::Path;

use modlang::{Diagnostic, Files, Source};
use modlang_check::{Language, Mod, Project, Settings};
use serde::Serialize;

/// What a command gives. Its JSON is that of `--json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply<T> {
    /// The answer. Where errors can prevent one, it is an `Option`.
    pub result: T,
    /// The findings, each with its file.
    pub diagnostics: Vec<Diagnostic>,
}

/// Why a command could not run. What is wrong with its input is a diagnostic instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A path, a configuration or a baseline is faulty.
    #[error(transparent)]
    Files(#[from] modlang_check::Error),
    /// The options ask for what there is not, or for too much.
    #[error("{0}")]
    Usage(String),
}

impl<T: Serialize> Reply<T> {
    /// One line of JSON.
    pub fn to_json(&self) -> io::Result<String> {
        let mut bytes = Vec::new();
        json::write_reply(&mut bytes, &self.result, &self.diagnostics)?;
        String::from_utf8(bytes).map_err(io::Error::other)
    }
}

/// Text that was given as an argument, as a file for diagnostics to point into.
pub fn argument(text: &str) -> Source {
    Source::new("<argument>", text)
}

/// The file at `path` with these `bytes`, and the mod around it, read as `language`.
pub fn place_in_mod(
    path: &Path,
    bytes: &[u8],
    language: Language,
    mut settings: Settings,
) -> Result<(Source, Mod), Error> {
    settings.language = Some(language);
    let mods = Project::unsaved(path, bytes, &settings)?.into_mods();
    let excluded = || Error::Usage(format!("{} is excluded by modlang.toml", path.display()));
    let game_mod = mods.into_iter().next().ok_or_else(excluded)?;
    let file = game_mod.files().read(&game_mod.selected()[0]);
    Ok((file.map_err(|cause| modlang_check::Error::Read(path.into(), cause))?, game_mod))
}
