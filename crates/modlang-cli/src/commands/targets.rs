//! The arguments that say which files `check` and `format` work on.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use modlang_check::{Language, Project, Settings};

use crate::{git, input};

#[derive(clap::Args, Debug)]
pub struct Targets {
    /// Files, folders or packed mods; `-` is standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read standard input as the file at this path, with the rest of its mod in view
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
    /// Read the files as ceg, clausewitz, decorate, effect or gdl, whatever their names
    #[arg(long)]
    language: Option<Language>,
    /// The Paradox game [default: from modlang.toml, else from the mod's layout]
    #[arg(long)]
    game: Option<modlang::clausewitz::Game>,
    /// Leave out the files that Git does not track
    #[arg(long)]
    tracked: bool,
}

impl Targets {
    pub fn is_stdin(&self) -> bool {
        self.stdin_filename.is_some() || self.paths.iter().any(|path| input::is_stdin(path))
    }

    /// The mods, and what came on standard input if that is the target.
    pub fn discover(&self, mut settings: Settings) -> Result<(Project, Option<Vec<u8>>)> {
        settings.language = self.language;
        settings.game = self.game;
        if self.tracked {
            settings.only = Some(Arc::new(git::tracked_files()?));
        }
        if !self.is_stdin() {
            let here = [PathBuf::from(".")];
            let paths = if self.paths.is_empty() { &here } else { self.paths.as_slice() };
            return Ok((Project::discover(paths, &settings)?, None));
        }
        ensure!(
            self.paths.iter().all(|path| input::is_stdin(path)),
            "standard input cannot be mixed with paths"
        );
        ensure!(
            self.stdin_filename.is_some() || self.language.is_some(),
            "standard input needs --stdin-filename or --language"
        );
        let path = self.stdin_filename.as_deref().unwrap_or(input::STDIN.as_ref());
        let text = input::read("-".as_ref())?;
        Ok((Project::unsaved(path, text.bytes(), &settings)?, Some(text.bytes().into())))
    }
}
