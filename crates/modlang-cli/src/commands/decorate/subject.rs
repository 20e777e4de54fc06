//! Loading the file that a command is about, and finding the thing in it.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use modlang::base::paths::has_extension;
use modlang::decorate::{Class, Dialect, Game};
use modlang::{Diagnostic, Files, Source};
use modlang_check::{Folder, Language, Project, Settings};
use modlang_commands::decorate::Loaded;

use crate::input;
use crate::output::{Output, Status};

/// The arguments of every `decorate` command.
#[derive(clap::Args, Debug)]
pub struct Subject {
    /// An EDF, DECORATE or ZScript file, a WAD or a bare state block; `-` is standard input
    pub file: PathBuf,
    /// The thing, weapon or actor, anywhere in the file's mod [default: the file's own]
    #[arg(long, value_name = "NAME")]
    pub thing: Option<String>,
    /// Eternity's `base` folder, the engine's own pk3, or a game's WAD
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
    /// A mod or a WAD that this one builds on; repeat it in load order
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// The game that Eternity runs, which decides EDF's conditions and what a 0 in `offset` means [default: doom, unless only Heretic has the file or thing]
    #[arg(long, value_enum)]
    game: Option<GameName>,
    /// The dialect of a bare block [default: zdoom for a .dec file, else eternity]
    #[arg(long, value_enum)]
    dialect: Option<DialectName>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum GameName {
    Doom,
    Heretic,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum DialectName {
    Eternity,
    Zdoom,
}

impl Subject {
    pub fn dialect_of_block(&self) -> Dialect {
        match self.dialect {
            Some(DialectName::Eternity) => Dialect::Eternity,
            Some(DialectName::Zdoom) => Dialect::ZDoom,
            None => Dialect::of_path(&self.file.to_string_lossy()).unwrap_or_default(),
        }
    }

    /// Loads the mod around the file, or the whole mod if a folder or an archive was given.
    pub fn open(&self) -> Result<Loaded> {
        if Folder::open(&self.file).is_err() || has_extension(&self.file.to_string_lossy(), "wad") {
            return self.load(&input::read(&self.file)?);
        }
        let mods =
            Project::discover(std::slice::from_ref(&self.file), &self.settings())?.into_mods();
        let mut mods =
            mods.into_iter().filter(|game_mod| game_mod.language() == Language::Decorate);
        let found = mods.find_map(|game_mod| {
            let root = game_mod.selected().iter().find(|path| Dialect::of_root(path).is_some());
            Some((game_mod.files().read(root.or(game_mod.selected().first())?).ok()?, game_mod))
        });
        let (file, game_mod) =
            found.ok_or_else(|| anyhow!("{} holds no Doom mod", self.file.display()))?;
        Ok(self.load_in(file, game_mod))
    }

    /// Loads the mod around the file, whose bytes have been read already.
    pub fn load(&self, text: &Source) -> Result<Loaded> {
        let (file, game_mod) =
            input::place_in_mod(&self.file, text, Language::Decorate, self.settings())?;
        Ok(self.load_in(file, game_mod))
    }

    fn settings(&self) -> Settings {
        let mut settings = input::settings();
        settings.base.clone_from(&self.base);
        settings.mods.clone_from(&self.mods);
        settings
    }

    fn load_in(&self, file: Source, game_mod: modlang_check::Mod) -> Loaded {
        let game = self.game.map(|name| match name {
            GameName::Doom => Game::Doom,
            GameName::Heretic => Game::Heretic,
        });
        Loaded::new(file, game_mod, self.thing.as_deref(), game, self.dialect_of_block())
    }
}

/// Ends a command that found nothing to work on. If the file's errors explain that, they are the reply.
pub fn give_up(
    loaded: &Loaded,
    problem: impl Into<anyhow::Error>,
    class: Option<Class<'_>>,
    output: &Output,
) -> Result<Status> {
    let diagnostics = loaded.causes(class);
    if !diagnostics.iter().any(Diagnostic::is_error) {
        output.report(&diagnostics);
        return Err(problem.into());
    }
    output.reply(&diagnostics, || (), |_| Ok(()))
}
