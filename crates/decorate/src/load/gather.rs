//! Following includes and conditions, to list a mod's definitions in the engine's order.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;

use modlang_base::report::Report;
use modlang_base::{Diagnostic, Files, Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::conditions::Switches;
use super::includes::unreadable;
use super::{Game, LoadOptions};
use crate::read::{Item, Name, Section, loses_text, read_with};
use crate::syntax::Options;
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
}

#[derive(Debug)]
pub(super) struct Definition {
    pub section: Section,
    pub file: Source,
    pub from_base: bool,
    /// Which of the paths given to `load` led to it. Two of them may never be loaded together.
    pub entry: usize,
}

pub(super) struct Gatherer<'a> {
    pub own: &'a dyn Files,
    pub base: Option<&'a dyn Files>,
    pub gathered: Gathered,
    report: &'a mut Report,
    /// The mod's own, then the base's.
    switches: [Switches; 2],
    /// Whether reading began at the mod's root, so that every include must be there.
    pub is_rooted: bool,
    /// How many loose files reading has begun at.
    entry: usize,
    seen_paths: FxHashSet<(bool, String)>,
    seen_contents: FxHashSet<u64>,
    /// The files being read, outermost first.
    pub open: Vec<Source>,
    /// The mod's paths by lump name, once one is asked for.
    pub lumps: Option<FxHashMap<String, String>>,
}

/// The file being read, and what an included file takes over from it.
#[derive(Clone)]
pub(super) struct Includer {
    pub file: Source,
    pub from_base: bool,
    /// Whether EDF's dialect allows a colon in a header.
    pub is_alfheim: bool,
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
        gathered: Gathered::new(options),
        report,
        switches: [Switches::new(options.game), Switches::of_base(options.game)],
        is_rooted: false,
        entry: 0,
        seen_paths: FxHashSet::default(),
        seen_contents: FxHashSet::default(),
        open: Vec::new(),
        lumps: None,
    };
    for &path in entries {
        gatherer.is_rooted = is_root(path);
        gatherer.entry += usize::from(!is_root(path));
        // A loose file's dialect is set by an includer that is not known.
        if let Err(error) = gatherer.enter(path, false, !is_root(path)) {
            let found = unreadable(&Name::new(path, Span::at(0)), &error);
            gatherer.report.push(found.in_file(&Source::new(path, [])));
        }
    }
    gatherer.add_base();
    gatherer.gathered
}

impl Gathered {
    pub fn new(options: &LoadOptions<'_>) -> Self {
        let (definitions, files, has_base, has_gaps, asks_for_game) = Default::default();
        let LoadOptions { dialect, game, .. } = *options;
        Self { dialect, game, definitions, files, has_base, has_gaps, asks_for_game }
    }
}

impl Gatherer<'_> {
    /// Puts the base's definitions first, unless the mod has included them itself.
    fn add_base(&mut self) {
        let Some(base) = self.base else { return };
        let mut roots = base.list("");
        roots.retain(|path| match self.gathered.dialect {
            Dialect::Eternity if path.eq_ignore_ascii_case(BASE_ROOT) => true,
            dialect => Dialect::of_root(path) == Some(dialect),
        });
        let own = self.gathered.definitions.len();
        for root in roots {
            self.gathered.has_base |= self.enter(&root, true, false).is_ok();
        }
        self.gathered.definitions.rotate_left(own);
    }

    pub fn enter(&mut self, path: &str, from_base: bool, is_alfheim: bool) -> io::Result<()> {
        let key = (from_base, path.to_ascii_lowercase());
        if self.seen_paths.contains(&key) {
            return Ok(());
        }
        let files = if from_base { self.base } else { Some(self.own) };
        let file = files.ok_or(io::ErrorKind::NotFound)?.read(path)?;
        self.seen_paths.insert(key);
        self.gathered.files.extend((!from_base).then(|| file.clone()));
        // Eternity reads the same content only once, whatever its name.
        let content = BuildHasherDefault::<DefaultHasher>::default().hash_one(file.bytes());
        if self.seen_contents.insert(content) || self.gathered.dialect == Dialect::ZDoom {
            self.open.push(file.clone());
            self.read(Includer { file, from_base, is_alfheim });
            self.open.pop();
        }
        Ok(())
    }

    fn read(&mut self, mut here: Includer) {
        let parsed =
            read_with(here.file.bytes(), &Options::new().with_dialect(self.gathered.dialect));
        self.gathered.has_gaps |= parsed.diagnostics.iter().any(loses_text);
        parsed.diagnostics.into_iter().for_each(|found| self.tell(&here, found));
        // How many conditions are open, from the one that failed inwards.
        let mut skipping = 0_usize;
        for item in parsed.tree.items {
            match item {
                Item::Directive(name, args) => {
                    let function = name.key();
                    let holds = self.switches[usize::from(here.from_base)].test(&function, &args);
                    let asks = holds.is_some() || function == "includeifenabled";
                    self.gathered.asks_for_game |= asks && !here.from_base;
                    match holds {
                        Some(holds) => skipping += usize::from(skipping > 0 || !holds),
                        None if function == "endif" => skipping = skipping.saturating_sub(1),
                        None if skipping == 0 => self.call(&function, &args, &mut here),
                        None => {}
                    }
                }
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
        if let Some(colon) = section.colon.filter(|_| !here.is_alfheim) {
            let found = rules::EDF_DIALECT.at(colon, "a header with `:` needs the Alfheim dialect");
            self.tell(
                here,
                found.with_help("put `setdialect(\"Alfheim\")` at the top of the file"),
            );
            here.is_alfheim = true;
        }
        let (file, from_base) = (here.file.clone(), here.from_base);
        self.gathered.definitions.push(Definition { section, file, from_base, entry: self.entry });
    }

    fn call(&mut self, function: &str, args: &[Name], here: &mut Includer) {
        let switches = &mut self.switches[usize::from(here.from_base)];
        match (function, args) {
            ("setdialect", [dialect]) => here.is_alfheim = dialect.is("alfheim"),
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
        if !here.from_base {
            self.report.push(found.in_file(&here.file));
        }
    }
}
