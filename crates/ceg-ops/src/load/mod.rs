//! Effect files and whole games.

mod aliases;
mod effect;
mod game;
#[cfg(feature = "lua")]
mod lua;
mod references;
pub(crate) mod table;
mod tdf;
mod text;
mod textures;

use std::time::Instant;

use modlang_base::paths::{has_extension, under};
use modlang_base::report::Report;
use modlang_base::text::{bom_len, quoted, utf16};
use modlang_base::{Diagnostic, Edit, Files, Fix, Parsed, Source, Span};

pub(crate) use self::aliases::Aliases;
pub(crate) use self::effect::effect_name;
pub use self::effect::{Effect, Property, Spawner, Status};
pub use self::game::Game;
pub(crate) use self::references::is_weapon_file;
use self::table::Table;
pub use self::text::Text;
use crate::{limits, rules};

const FOLDERS: [&str; 2] = ["gamedata/explosions", "effects"];

/// With one of these, the game's own code has the last word on which effects there are.
const OWN_LOADERS: [&str; 2] = ["gamedata/explosions.lua", "gamedata/explosions_post.lua"];

/// How to load a game.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    #[cfg_attr(not(feature = "lua"), expect(dead_code, reason = "only Lua files need it"))]
    clock: Option<fn() -> Instant>,
    further_files: Vec<String>,
    whole_game: bool,
}

impl LoadOptions {
    /// Loads what the engine loads, and limits Lua by its steps and its memory alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also stops a Lua file after [`limits::LUA_SECONDS`]. Pass `Instant::now` for untrusted games:
    /// one step, such as comparing two huge strings, can be made slow.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Instant) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Says that the files include those of every game that this one depends on, so that an effect
    /// that is not among them is certainly missing.
    #[must_use]
    pub fn with_whole_game(self, whole_game: bool) -> Self {
        Self { whole_game, ..self }
    }

    /// Also loads the file at `path`, wherever it lies: as Lua if its name says so, else as TDF.
    #[must_use]
    pub fn with_file(mut self, path: impl Into<String>) -> Self {
        self.further_files.push(path.into());
        self
    }
}

/// Whether the engine loads effects from the file at `path` in a game.
pub fn is_effect_file(path: &str) -> bool {
    FOLDERS.iter().any(|folder| under(folder, path).is_some())
        && (has_extension(path, "tdf") || has_extension(path, "lua"))
}

/// Reads one TDF effect file, as part of a game whose other files are not known.
pub fn read(bytes: &[u8]) -> Parsed<Game> {
    let mut loader = Loader::default();
    loader.game.is_partial = true;
    loader.add_tdf(Source::new("effects.tdf", bytes));
    loader.report.finish(loader.game)
}

/// Loads a game's effects: its TDF files, then its Lua files. Without the `lua` feature, each of
/// those gets a note and is left out.
pub fn load(files: &dyn Files, options: &LoadOptions) -> Parsed<Game> {
    let listed = FOLDERS.iter().flat_map(|folder| files.list(folder));
    let further = options.further_files.iter().filter(|path| !is_effect_file(path));
    let further: Vec<_> = further.cloned().collect();
    let mut loader = Loader::default();
    loader.game.is_partial =
        !further.is_empty() || OWN_LOADERS.iter().any(|path| files.read(path).is_ok());
    let (scripts, tables): (Vec<_>, Vec<_>) = (listed.filter(|path| is_effect_file(path)))
        .chain(further)
        .filter_map(|path| loader.open(files, &path))
        .partition(|file| has_extension(file.path(), "lua"));

    let mut resources =
        loader.read_table(files, textures::TDF_LIST).and_then(|it| it.into_inner("resources"));
    if let Some(aliases) = loader.read_table(files, aliases::TDF_LIST) {
        loader.game.aliases = Aliases::listed(aliases);
    }
    let scripts = loader.run(files, scripts, options, &mut resources);
    loader.report.extend(textures::missing(
        resources.unwrap_or_default(),
        files,
        options.whole_game,
    ));
    tables.into_iter().for_each(|file| loader.add_tdf(file));
    for (file, table) in scripts {
        loader.game.is_partial |= table.is_none();
        loader.add(file, table.unwrap_or_default(), Status::Active);
    }
    loader.game.is_partial |= loader.game.files.is_empty();
    loader.game.references = references::find(files);
    loader.report.finish(loader.game)
}

#[derive(Default)]
struct Loader {
    game: Game,
    report: Report,
}

/// A Lua file, and what it returned if it ran to its end.
type Script = (Source, Option<Table>);

impl Loader {
    fn open(&mut self, files: &dyn Files, path: &str) -> Option<Source> {
        let file = files.read(path).map_err(|error| {
            let message = format!("{} cannot be read: {error}", quoted(path));
            rules::MISSING_FILE.at(Span::at(0), message).in_file(&Source::new(path, []))
        });
        self.game.is_partial |= file.is_err();
        file.map_err(|found| self.report.push(found)).ok()
    }

    fn read_tdf(&mut self, file: &Source) -> (Table, Status) {
        let parsed = match refusal(file) {
            Some(found) => Parsed { tree: Table::default(), diagnostics: vec![found] },
            None => tdf::read(file),
        };
        let discards =
            |found: &Diagnostic| found.is_error() && found.rule != &rules::STRAY_SEMICOLON;
        let is_discarded = parsed.diagnostics.iter().any(discards);
        self.report.extend(byte_order_mark(file));
        (self.report.absorb(parsed), if is_discarded { Status::Discarded } else { Status::Active })
    }

    /// The TDF file at `path`, if the game has it and the engine can read it.
    fn read_table(&mut self, files: &dyn Files, path: &str) -> Option<Table> {
        let (table, status) = self.read_tdf(&files.read(path).ok()?);
        (status == Status::Active).then_some(table)
    }

    fn add_tdf(&mut self, file: Source) {
        let (table, status) = self.read_tdf(&file);
        self.game.is_partial |= status == Status::Discarded;
        if status == Status::Active {
            let keys = table.entries().iter().filter(|entry| entry.value.text().is_some());
            self.report.extend(keys.map(|entry| top_level_key(&entry.key)));
        }
        self.add(file, table, status);
    }

    fn add(&mut self, file: Source, table: Table, status: Status) {
        self.game.files.push(file);
        let entries = table.into_entries().into_iter();
        let effects = entries.filter_map(|entry| Effect::new(entry, status, &self.game.aliases));
        for effect in effects.collect::<Vec<_>>() {
            self.game.add(effect);
        }
    }

    #[cfg(feature = "lua")]
    fn run(
        &mut self,
        files: &dyn Files,
        scripts: Vec<Source>,
        options: &LoadOptions,
        resources: &mut Option<Table>,
    ) -> Vec<Script> {
        let outcome = self.report.absorb(lua::run(files, &scripts, options));
        if let Some(aliases) = outcome.aliases {
            self.game.aliases = Aliases::listed(aliases);
        }
        *resources = outcome.resources.or(resources.take());
        self.game.is_partial |= outcome.depends_on_other_games && !options.whole_game;
        scripts.into_iter().zip(outcome.tables).collect()
    }

    #[cfg(not(feature = "lua"))]
    fn run(
        &mut self,
        _: &dyn Files,
        scripts: Vec<Source>,
        _: &LoadOptions,
        _: &mut Option<Table>,
    ) -> Vec<Script> {
        let note =
            rules::NO_EFFECTS.at(Span::at(0), "this file is not run without the `lua` feature");
        let note = note.with_severity(modlang_base::Severity::Note);
        self.report.extend(scripts.iter().map(|file| note.clone().in_file(file)));
        scripts.into_iter().map(|file| (file, None)).collect()
    }
}

/// The one finding for a file that is not read at all.
fn refusal(file: &Source) -> Option<Diagnostic> {
    let limit = limits::FILE_BYTES;
    let too_large = (file.bytes().len() > limit).then(|| {
        let message = format!("this file is larger than the limit of {} MiB", limit >> 20);
        rules::LIMIT.at(Span::at(0), message)
    });
    too_large.or_else(|| utf16(file.bytes(), &rules::ENCODING)).map(|found| found.in_file(file))
}

/// The finding for a file that the engine discards for its first three bytes. The rest is still read.
fn byte_order_mark(file: &Source) -> Option<Diagnostic> {
    let mark = Span::new(0, bom_len(file.bytes()));
    (!mark.is_empty()).then(|| {
        (rules::ENCODING
            .at(mark, "this file starts with a byte-order mark, so the engine discards it"))
        .with_help("save it as UTF-8 without the mark")
        .with_fix(Fix::safe("remove the mark", [Edit::delete(mark)]))
        .in_file(file)
    })
}

fn top_level_key(key: &Text) -> Diagnostic {
    let message = format!("{} stands outside every section", quoted(key.as_str()));
    (key.finding(&rules::TOP_LEVEL_KEY, message))
        .with_label("the engine then loads none of the game's effects")
        .with_help("remove it, or move it into its effect")
}
