//! Following includes and conditions, to list a mod's definitions in the engine's order.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;

use modlang_base::report::Report;
use modlang_base::text::bom_len;
use modlang_base::{Diagnostic, Files, Severity, Source, Span, paths};
use rustc_hash::{FxHashMap, FxHashSet};

use super::conditions::Switches;
use super::includes::unreadable;
use super::{Game, LoadOptions};
use crate::engine::Port;
use crate::read::{
    Item, Name, Section, byte_order_mark, is_zscript, loses_text, read_as, zdoom_lump_name,
};
use crate::syntax::ast::Dialect;
use crate::{limits, rules};

/// The file at which Eternity starts to read its own definitions.
const BASE_ROOT: &str = "root.edf";

#[derive(Debug)]
pub(super) struct Gathered {
    pub dialect: Dialect,
    pub game: Game,
    pub definitions: Vec<Definition>,
    /// The mod's own files that were read.
    pub files: Vec<Source>,
    pub has_base: bool,
    /// Whether some of the mod's own text could not be read.
    pub has_gaps: bool,
    /// Whether the mod asks which game runs.
    pub asks_for_game: bool,
    pub port: Option<Port>,
    /// ZDoom's global constants, by key.
    pub constants: FxHashMap<String, String>,
    /// The keys of ZDoom's classes that have no states to read.
    pub other_classes: FxHashSet<String>,
}

#[derive(Debug)]
pub(super) struct Definition {
    pub section: Section,
    pub file: Source,
    pub from_base: bool,
    /// Which of the paths given to `load` led to it. Two of them may never be loaded together.
    pub entry: usize,
    /// Whether reading began at a root, so that all that it may name has been read.
    pub is_rooted: bool,
}

pub(super) struct Gatherer<'a> {
    pub own: &'a dyn Files,
    pub base: Option<&'a dyn Files>,
    pub dependencies: &'a [&'a dyn Files],
    pub gathered: Gathered,
    report: &'a mut Report,
    /// The mod's own, then the base's.
    switches: [Switches; 2],
    /// Whether reading began at the mod's root, so that every include must be there.
    pub is_rooted: bool,
    /// What the definitions being read get as their [`Definition::entry`].
    pub entry: usize,
    seen_paths: FxHashSet<(Origin, String)>,
    seen_contents: FxHashSet<u64>,
    /// The files being read, outermost first.
    pub open: Vec<Source>,
    /// Each archive's paths by lump name, once one is asked for.
    pub lumps: FxHashMap<Origin, FxHashMap<String, String>>,
}

/// Whose file it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    Own,
    Base,
    Dependency(usize),
}

/// The file being read, and what an included file takes over from it.
#[derive(Clone)]
pub(super) struct Includer {
    pub file: Source,
    pub origin: Origin,
    pub syntax: Syntax,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// DECORATE, or EDF that allows no colon in a header.
    Plain,
    Alfheim,
    ZScript,
    /// That of a loose file, whose includer is not known.
    Unknown,
}

pub(super) fn gather(
    own: &dyn Files,
    entries: &[&str],
    options: &LoadOptions<'_>,
    report: &mut Report,
) -> Gathered {
    let is_root = |path: &str| Dialect::of_root(path) == Some(options.dialect);
    let mut gatherer = Gatherer {
        own,
        base: options.base,
        dependencies: options.dependencies,
        gathered: Gathered::new(options),
        report,
        switches: [Switches::new(options.game), Switches::of_base(options.game)],
        is_rooted: false,
        entry: 0,
        seen_paths: FxHashSet::default(),
        seen_contents: FxHashSet::default(),
        open: Vec::new(),
        lumps: FxHashMap::default(),
    };
    let mut filters = FxHashMap::default();
    for (count, &path) in (1..).zip(entries) {
        gatherer.is_rooted = is_root(path);
        gatherer.entry = match paths::under("filter", path).map(paths::folder) {
            _ if !is_root(path) => count,
            Some(game) => *filters.entry(game.to_ascii_lowercase()).or_insert(count),
            None => 0,
        };
        let syntax = if is_root(path) { Syntax::of_root(path) } else { Syntax::Unknown };
        if let Err(error) = gatherer.enter(path, Origin::Own, syntax) {
            let found = unreadable(&Name::new(path, Span::at(0)), &error);
            gatherer.report.push(found.in_file(&Source::new(path, [])));
        }
    }
    gatherer.add_base();
    gatherer.gathered
}

impl Gathered {
    pub fn new(options: &LoadOptions<'_>) -> Self {
        let (definitions, files, has_base, has_gaps, asks_for_game, constants, other_classes) =
            Default::default();
        let LoadOptions { dialect, game, port, .. } = *options;
        Self {
            dialect,
            game,
            definitions,
            files,
            has_base,
            has_gaps,
            asks_for_game,
            port,
            constants,
            other_classes,
        }
    }
}

impl Includer {
    /// Whether it is a file of the base or of a dependency.
    pub fn is_foreign(&self) -> bool {
        self.origin != Origin::Own
    }
}

impl Syntax {
    fn of_root(path: &str) -> Self {
        if zdoom_lump_name(path) == "zscript" { Self::ZScript } else { Self::Plain }
    }
}

impl<'a> Gatherer<'a> {
    /// Puts the definitions of the base and the dependencies first, unless the mod has included them itself.
    fn add_base(&mut self) {
        let own = self.gathered.definitions.len();
        self.is_rooted = true;
        let dependencies = (0..self.dependencies.len()).map(Origin::Dependency);
        for origin in std::iter::once(Origin::Base).chain(dependencies) {
            let mut roots = self.files_of(origin).map(|files| files.list("")).unwrap_or_default();
            roots.retain(|path| match self.gathered.dialect {
                Dialect::Eternity if path.eq_ignore_ascii_case(BASE_ROOT) => true,
                dialect => Dialect::of_root(path) == Some(dialect),
            });
            for root in roots {
                let is_read = self.enter(&root, origin, Syntax::of_root(&root)).is_ok();
                self.gathered.has_base |= is_read && origin == Origin::Base;
            }
        }
        self.gathered.definitions.rotate_left(own);
    }

    pub fn files_of(&self, origin: Origin) -> Option<&'a dyn Files> {
        match origin {
            Origin::Own => Some(self.own),
            Origin::Base => self.base,
            Origin::Dependency(index) => self.dependencies.get(index).copied(),
        }
    }

    pub fn has_read(&self, path: &str, origin: Origin) -> bool {
        self.seen_paths.contains(&(origin, path.to_ascii_lowercase()))
    }

    pub fn enter(&mut self, path: &str, origin: Origin, syntax: Syntax) -> io::Result<()> {
        let key = (origin, path.to_ascii_lowercase());
        if self.seen_paths.contains(&key) {
            return Ok(());
        }
        let file = self.files_of(origin).ok_or(io::ErrorKind::NotFound)?.read(path)?;
        self.seen_paths.insert(key);
        self.gathered.files.extend((origin == Origin::Own).then(|| file.clone()));
        // Eternity reads the same content only once, whatever its name.
        let content = BuildHasherDefault::<DefaultHasher>::default().hash_one(file.bytes());
        if self.seen_contents.insert(content) || self.gathered.dialect == Dialect::ZDoom {
            self.open.push(file.clone());
            let syntax = match (syntax, self.gathered.dialect) {
                (Syntax::Unknown, Dialect::Eternity) => Syntax::Alfheim,
                (Syntax::Unknown, _) if is_zscript(file.bytes()) => Syntax::ZScript,
                (Syntax::Unknown, _) => Syntax::Plain,
                (known, _) => known,
            };
            self.read(Includer { file, origin, syntax });
            self.open.pop();
        }
        Ok(())
    }

    fn read(&mut self, mut here: Includer) {
        if let Some(port) = self
            .gathered
            .port
            .filter(|port| port.is_old() && self.gathered.dialect == Dialect::ZDoom)
        {
            if here.syntax == Syntax::ZScript {
                let found =
                    rules::NOT_INCLUDED.at(Span::at(0), format!("{port} does not read ZScript"));
                return self.tell(&here, found.with_severity(Severity::Note));
            } else if bom_len(here.file.bytes()) > 0 {
                self.tell(&here, byte_order_mark(port.name()));
            }
        }
        let parsed =
            read_as(here.file.bytes(), self.gathered.dialect, here.syntax == Syntax::ZScript);
        self.gathered.has_gaps |= parsed.diagnostics.iter().any(loses_text);
        parsed.diagnostics.into_iter().for_each(|found| self.tell(&here, found));
        // How many conditions are open, from the one that failed inwards.
        let mut skipping = 0_usize;
        for item in parsed.tree.items {
            match item {
                Item::Directive(name, args) => {
                    let function = name.key();
                    let holds =
                        self.switches[usize::from(here.is_foreign())].test(&function, &args);
                    let asks = holds.is_some() || function == "includeifenabled";
                    self.gathered.asks_for_game |= asks && !here.is_foreign();
                    match holds {
                        Some(holds) => skipping += usize::from(skipping > 0 || !holds),
                        None if function == "endif" => skipping = skipping.saturating_sub(1),
                        None if skipping == 0 => self.call(&function, &args, &mut here),
                        None => {}
                    }
                }
                Item::Constants(names) => self
                    .gathered
                    .constants
                    .extend(names.into_iter().map(|name| (name.key(), name.text))),
                Item::ClassName(name) => drop(self.gathered.other_classes.insert(name.key())),
                Item::Section(_) if skipping > 0 => {}
                Item::Section(section) if self.gathered.definitions.len() < limits::DEFINITIONS => {
                    self.define(section, &mut here);
                }
                Item::Section(section) => {
                    self.gathered.has_gaps = true;
                    let found = rules::limit(section.span, limits::DEFINITIONS, "definitions");
                    return self.tell(&here, found);
                }
            }
        }
    }

    fn define(&mut self, section: Section, here: &mut Includer) {
        if let Some(colon) = section.colon.filter(|_| here.syntax != Syntax::Alfheim) {
            let found = rules::EDF_DIALECT.at(colon, "a header with `:` needs the Alfheim dialect");
            self.tell(
                here,
                found.with_help("put `setdialect(\"Alfheim\")` at the top of the file"),
            );
            here.syntax = Syntax::Alfheim;
        }
        let (file, from_base) = (here.file.clone(), here.is_foreign());
        self.gathered.definitions.push(Definition {
            section,
            file,
            from_base,
            entry: self.entry,
            is_rooted: self.is_rooted,
        });
    }

    fn call(&mut self, function: &str, args: &[Name], here: &mut Includer) {
        let switches = &mut self.switches[usize::from(here.is_foreign())];
        match (function, args) {
            ("setdialect", [dialect]) => {
                here.syntax = if dialect.is("alfheim") { Syntax::Alfheim } else { Syntax::Plain }
            }
            ("enable" | "disable", _) => switches.set(args, function == "enable"),
            ("includeifenabled", [_, any @ ..]) if !any.iter().any(|on| switches.is_on(on)) => {}
            ("include_prev", _) => self.gathered.has_gaps |= self.base.is_none(),
            (
                "include" | "includeifenabled" | "stdinclude" | "userinclude" | "lumpinclude",
                [name, ..],
            ) => {
                if let Some(found) = self.include(function, name, here) {
                    self.tell(here, found);
                }
            }
            _ => {}
        }
    }

    /// Reports a finding, unless it is the base's affair.
    fn tell(&mut self, here: &Includer, found: Diagnostic) {
        if !here.is_foreign() {
            self.report.push(found.in_file(&here.file));
        }
    }
}
