//! The game and mods that a command loads.

use std::path::{Path, PathBuf};

use anyhow::Result;
use modlang::clausewitz::{Game, Mods};
use modlang::{Parsed, Source};
use modlang_check::{Language, Settings};

use crate::input;

#[derive(clap::Args, Debug)]
pub struct ModArgs {
    /// A mod to load; repeat it in load order. The file's own mod is loaded last unless it is among them
    #[arg(long = "mod", value_name = "DIR")]
    pub mods: Vec<PathBuf>,
    /// The base game's files
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
    /// The Paradox game [default: from modlang.toml, else from the mod's layout]
    #[arg(long)]
    game: Option<Game>,
}

impl ModArgs {
    /// The file at `path`, and the mods with what is wrong in their definitions.
    pub fn open(&self, path: &Path) -> Result<(Source, Parsed<Mods>)> {
        let (file, game_mod) = input::open_in_mod(path, Language::Clausewitz, self.settings())?;
        let mut mods = game_mod.load_clausewitz();
        mods.diagnostics.extend(game_mod.take_unreadable());
        Ok((file, mods))
    }

    pub fn settings(&self) -> Settings {
        let mut settings = input::settings();
        settings.mods.clone_from(&self.mods);
        settings.base.clone_from(&self.base);
        settings.game = self.game;
        settings
    }
}
