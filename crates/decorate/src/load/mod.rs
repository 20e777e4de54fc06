//! A whole mod to one table of states, as its engine loads it.

mod actors;
pub(crate) mod ancestry;
pub(crate) mod class;
mod conditions;
mod gather;
mod global_frames;
pub(crate) mod hints;
mod includes;
mod inherit;
mod link;
pub(crate) mod lookup;
pub(crate) mod model;
mod place;

use std::fmt;

use modlang_base::report::Report;
use modlang_base::{Files, Parsed, Source, Span};

use self::gather::{Definition, Gathered};
use self::model::Mod;
use crate::engine::Port;
use crate::read::{Name, Section, SectionKind};
use crate::syntax::ast::Dialect;
use crate::syntax::text::BlockText;

/// How to load a mod.
#[derive(Clone, Copy, Default)]
pub struct LoadOptions<'f> {
    dialect: Dialect,
    base: Option<&'f dyn Files>,
    dependencies: &'f [&'f dyn Files],
    game: Game,
    port: Option<Port>,
}

/// The game that Eternity runs, which decides EDF's conditions and what a zero in `offset` means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Doom.
    #[default]
    Doom,
    /// Heretic.
    Heretic,
}

impl<'f> LoadOptions<'f> {
    /// Loads an Eternity mod for Doom, without the engine's own definitions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads a mod in this dialect.
    #[must_use]
    pub fn with_dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Supplies what the mod builds on: Eternity's `base` folder, or another ZDoom mod.
    #[must_use]
    pub fn with_base(self, base: &'f dyn Files) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Supplies the mods that are loaded after the base and before this one, in that order.
    #[must_use]
    pub fn with_dependencies(self, dependencies: &'f [&'f dyn Files]) -> Self {
        Self { dependencies, ..self }
    }

    /// Accepts only what this port has. Otherwise a ZDoom mod may use the names of any.
    #[must_use]
    pub fn with_port(self, port: Port) -> Self {
        Self { port: Some(port), ..self }
    }

    /// Loads an Eternity mod for this game.
    #[must_use]
    pub fn with_game(self, game: Game) -> Self {
        Self { game, ..self }
    }
}

impl fmt::Debug for LoadOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = f.debug_struct("LoadOptions");
        options.field("dialect", &self.dialect).field("game", &self.game).finish_non_exhaustive()
    }
}

/// Loads the files at `paths`, in order, and all that they include. A mod's root is one such path;
/// see [`Dialect::of_root`]. The diagnostics are those of loading; [`Mod::check`] has the lints.
pub fn load(files: &dyn Files, paths: &[&str], options: &LoadOptions<'_>) -> Parsed<Mod> {
    let mut report = Report::new();
    let gathered = gather::gather(files, paths, options, &mut report);
    let loaded = link::link(gathered, &mut report);
    report.finish(loaded)
}

/// Loads a file that holds one bare state block, as a mod whose one class has the file's name.
pub fn load_block(file: &Source, options: &LoadOptions<'_>) -> Parsed<Mod> {
    let mut report = Report::new();
    let mut gathered = Gathered::new(options);
    if let Some(refusal) = crate::read::refusal(file.bytes()) {
        report.push(refusal.in_file(file));
    } else {
        let block = BlockText::whole_file(file.bytes(), options.dialect);
        let is_weapon = block.text().lines().any(|line| {
            line.trim_start().get(..6).is_some_and(|start| start.eq_ignore_ascii_case("Ready:"))
        });
        let kind = match options.dialect {
            Dialect::ZDoom => SectionKind::Actor,
            Dialect::Eternity if is_weapon => SectionKind::Weapon,
            Dialect::Eternity => SectionKind::Thing,
        };
        let mut section = Section::new(kind, block.span());
        section.name = Some(Name::new(file.path(), Span::at(block.span().start())));
        section.blocks.push(block);
        gathered.definitions.push(Definition {
            section,
            file: file.clone(),
            from_base: false,
            entry: 0,
            is_rooted: false,
        });
        gathered.files.push(file.clone());
    }
    let loaded = link::link(gathered, &mut report);
    report.finish(loaded)
}
