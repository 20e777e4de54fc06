//! `modlang check`.

use std::path::PathBuf;

use modlang_check::{Findings, Mod, Project, Settings};
use serde::Serialize;

use crate::{Error, Reply};

/// What was checked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The number of files.
    pub files: usize,
    /// What each mod was taken for.
    pub mods: Vec<CheckedMod>,
    /// What the user should know about the run itself, such as a folder that was passed over.
    #[serde(skip)]
    pub remarks: Vec<String>,
}

/// What a mod was taken for.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckedMod {
    /// Its folder, as the user would write it.
    pub root: String,
    /// The prefix of its language's rules.
    pub language: &'static str,
    /// Its Paradox game, as `--game` spells it.
    pub game: Option<&'static str>,
}

/// Checks the mods under `paths`.
pub fn check(paths: &[PathBuf], settings: &Settings) -> Result<Reply<Checked>, Error> {
    let project = Project::discover(paths, settings)?;
    let findings = project.check();
    Ok(Reply { result: Checked::new(project.mods(), &findings), diagnostics: findings.diagnostics })
}

impl Checked {
    /// The result for `mods` that gave these `findings`.
    pub fn new(mods: &[Mod], findings: &Findings) -> Self {
        let describe = |game_mod: &Mod| CheckedMod {
            root: game_mod.files().name().into(),
            language: game_mod.language().prefix(),
            game: game_mod.game(),
        };
        Self {
            files: findings.files.len(),
            mods: mods.iter().map(describe).collect(),
            remarks: findings.remarks.iter().cloned().collect(),
        }
    }
}
