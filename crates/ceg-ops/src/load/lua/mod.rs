//! Lua effect files, run in a sandbox.

mod compiling;
mod failure;
mod globals;
mod host;
mod lexer;
mod literal;
mod meter;
mod outline;
mod pattern;
mod result;
mod sandbox;
mod vfs;

use std::collections::HashSet;
use std::rc::Rc;
use std::time::Instant;

use modlang_base::{Files, Parsed, Source, Span};

use self::globals::Extent;
use self::host::Host;
pub(super) use self::literal::whole_strings;
use self::meter::Meter;
use self::sandbox::Sandbox;
use super::LoadOptions;
use super::table::{Table, Value};
use crate::rules;

/// Run before the effect files, to fill `Shared`.
const PREPARATION: &str = "gamedata/explosions_pre.lua";
const ALIASES: &str = "gamedata/explosion_alias.lua";
const RESOURCES: &str = "gamedata/resources.lua";
const MOD_INFO: &str = "modinfo.lua";

/// The engine's own archives, none of which holds an effect. A game names them among its dependencies.
const BASE_CONTENT: [&str; 4] =
    ["spring content", "spring bitmaps", "spring cursors", "cursors.sdz"];

pub(super) type Clock = Option<fn() -> Instant>;

/// What a game's Lua files say.
#[derive(Default)]
pub(super) struct Outcome {
    /// For each effect file, its effects if it ran to its end.
    pub(super) tables: Vec<Option<Table>>,
    pub(super) aliases: Option<Table>,
    pub(super) resources: Option<Table>,
    pub(super) depends_on_other_games: bool,
}

pub(super) fn run(files: &dyn Files, scripts: &[Source], options: &LoadOptions) -> Parsed<Outcome> {
    let host = Host::new(files, Rc::new(Meter::new(options.clock)));
    let outcome =
        Sandbox::with(&host, |sandbox| run_all(&host, sandbox, scripts, options.whole_game));
    let mut report = host.report.take();
    let mut outcome = outcome.unwrap_or_else(|error| {
        let found = rules::LIMIT.at(Span::at(0), format!("Lua cannot be started: {error}"));
        report.extend(scripts.iter().map(|file| found.clone().in_file(file)));
        Outcome::default()
    });
    outcome.tables.resize_with(scripts.len(), || None);
    report.finish(outcome)
}

fn run_all(
    host: &Host<'_>,
    sandbox: &mut Sandbox<'_>,
    scripts: &[Source],
    whole_game: bool,
) -> Outcome {
    let dependencies = host.files.read(MOD_INFO).map(|file| sandbox.dependencies(&file));
    let is_game = dependencies.is_ok();
    let depends_on_other_games =
        dependencies.is_ok_and(|names| !names.iter().all(|name| is_base_content(name)));
    host.extent.set(match (whole_game, depends_on_other_games) {
        (false, true) => Extent::Dependent,
        (false, false) if !is_game => Extent::Loose,
        _ => Extent::Whole,
    });
    let aliases = host.files.read(ALIASES).ok().and_then(|file| sandbox.effects(&file).ok());
    if let Ok(file) = host.files.read(PREPARATION) {
        let failure = sandbox.run(&file).err().flatten();
        host.report.borrow_mut().extend(failure.map(|found| *found));
    }
    let (mut results, mut included) = (Vec::new(), HashSet::new());
    for file in scripts {
        let result = sandbox.effects(file);
        if result.is_ok() {
            included.extend(host.trace.take().included);
        }
        results.push(result);
    }
    let tables = scripts.iter().zip(results).map(|(file, result)| {
        // The engine also runs a file that is only meant to be included. That does no harm.
        let is_broken = matches!(&result, Err(Some(found)) if found.rule == &rules::SYNTAX);
        if !is_broken && included.contains(&file.path().to_ascii_lowercase()) {
            return Some(result.ok().filter(has_spawners).unwrap_or_default());
        }
        result.map_err(|found| host.report.borrow_mut().extend(found.map(|found| *found))).ok()
    });
    let tables = tables.collect();
    let resources = host.files.read(RESOURCES).ok().and_then(|file| sandbox.effects(&file).ok());
    Outcome { tables, aliases, resources, depends_on_other_games }
}

fn has_spawners(effects: &Table) -> bool {
    let mut spawners = tables(effects).flat_map(tables);
    spawners.any(|spawner| spawner.entries().iter().any(|entry| entry.name == "properties"))
}

fn tables(table: &Table) -> impl Iterator<Item = &Table> {
    table.entries().iter().filter_map(|entry| match &entry.value {
        Value::Table(inner) => Some(inner),
        Value::Text(_) => None,
    })
}

fn is_base_content(archive: &str) -> bool {
    BASE_CONTENT.iter().any(|base| archive.to_ascii_lowercase().starts_with(base))
}
