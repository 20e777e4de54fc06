//! Loading the file that a command is about, and finding the thing in it.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use modlang::base::names;
use modlang::base::paths::has_extension;
use modlang::base::text::quoted;
use modlang::decorate::{self, Class, Dialect, Game};
use modlang::{Diagnostic, Files, Source};
use modlang_check::{Folder, Language, Project, Settings};

use crate::input;
use crate::output::{Output, Status};

/// How many names an error lists.
const LISTED: usize = 12;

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

pub struct Loaded {
    pub file: Source,
    pub states: decorate::Mod,
    pub diagnostics: Vec<Diagnostic>,
    pub game_mod: modlang_check::Mod,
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
        let mut loaded =
            game_mod.load_states_of(&file, self.thing.as_deref(), game, self.dialect_of_block());
        loaded.diagnostics.extend(game_mod.take_unreadable());
        Loaded { file, states: loaded.tree, diagnostics: loaded.diagnostics, game_mod }
    }
}

impl Loaded {
    /// The classes with states that the file defines or, if it has none, that its mod does.
    pub fn classes(&self) -> Vec<Class<'_>> {
        let with_states = self.states.classes().filter(|class| class.labels().next().is_some());
        let (own, mut others): (Vec<_>, Vec<_>) =
            with_states.partition(|class| class.is_in(&self.file));
        let files: HashSet<_> = self.states.files().iter().map(Source::name).collect();
        let has_classes = self.states.classes().any(|class| class.is_in(&self.file));
        others.retain(|class| !has_classes && files.contains(class.file().name()));
        if own.is_empty() { others } else { own }
    }

    /// The class called `name`, or else the only one.
    pub fn class(&self, name: Option<&str>) -> Result<Class<'_>> {
        match (name, &self.classes()[..]) {
            (Some(name), own) => {
                let in_file = own.iter().find(|class| class.name().eq_ignore_ascii_case(name));
                let known = self.states.classes().map(Class::name);
                in_file
                    .copied()
                    .or_else(|| self.states.class(name))
                    .ok_or_else(|| unknown("thing", name, known))
            }
            (None, [only]) => Ok(*only),
            (None, []) => Err(anyhow!("nothing in {} has states", quoted(self.file.name()))),
            (None, several) => Err(anyhow!(
                "choose one with --thing: {}",
                listed(several.iter().map(|class| class.name()))
            )),
        }
    }

    /// The findings of loading that bear on `classes`: all but those in other things' definitions.
    pub fn diagnostics_of(&self, classes: &[Class<'_>]) -> Vec<Diagnostic> {
        let lineages = classes
            .iter()
            .flat_map(|&class| std::iter::successors(Some(class), |own| own.parent()));
        let concerned: HashSet<_> = lineages.collect();
        let bears = |found: &&Diagnostic| {
            let around = found
                .file
                .as_ref()
                .and_then(|file| self.states.class_around(file, found.span.start()));
            around.is_none_or(|class| concerned.contains(&class))
        };
        self.diagnostics.iter().filter(bears).cloned().collect()
    }

    /// Ends a command that found nothing to work on. If the file's errors explain that, they are the reply.
    pub fn give_up(
        &self,
        problem: anyhow::Error,
        class: Option<Class<'_>>,
        output: &Output,
    ) -> Result<Status> {
        let diagnostics = match class {
            Some(class) => self.diagnostics_of(&[class]),
            None if self.classes().is_empty() => self.diagnostics.clone(),
            None => Vec::new(),
        };
        if !diagnostics.iter().any(Diagnostic::is_error) {
            output.report(&diagnostics);
            return Err(problem);
        }
        output.reply(&diagnostics, || (), |_| Ok(()))
    }
}

/// The error for a `name` that is no `sort` among the `known` ones.
pub fn unknown<'k>(sort: &str, name: &str, known: impl Iterator<Item = &'k str>) -> anyhow::Error {
    let known: Vec<_> = known.collect();
    let help = match names::nearest(name, &known) {
        Some(near) => format!("; {}", names::did_you_mean(near)),
        None if known.is_empty() => String::new(),
        None => format!("; there are {}", listed(known.iter().copied())),
    };
    anyhow!("there is no {sort} {}{help}", quoted(name))
}

fn listed<'n>(names: impl ExactSizeIterator<Item = &'n str>) -> String {
    let more = names.len().saturating_sub(LISTED);
    let shown = names.take(LISTED).map(quoted).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
