//! `modlang decorate table` and `run`.

mod loaded;
mod playing;

use modlang::decorate::{self, BlockText, Dialect, LoadOptions, Options, State, Tics};
use modlang::{Parsed, Source};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

pub use self::loaded::Loaded;
pub use self::playing::{first_label, play, summary, tics_json};
use crate::Reply;

/// States with their labels, as the engine holds them.
#[derive(Clone, Debug)]
pub struct Resolved(pub decorate::Table);

#[derive(Serialize)]
struct TableJson<'t> {
    states: Vec<StateJson<'t>>,
    labels: Value,
    removed: &'t [String],
    outside_gotos: Value,
}

#[derive(Serialize)]
struct StateJson<'t> {
    sprite: Option<&'t str>,
    frame: char,
    /// A number, or the least and the most of ZDoom's `random`.
    tics: Value,
    bright: bool,
    fast: bool,
    offset: [i32; 2],
    interpolate: bool,
    action: Option<&'t str>,
    args: &'t [String],
    next: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    slow: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    canraise: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    nodelay: bool,
}

/// Whether `file` is only states, with no definition of a thing around them.
pub fn is_bare_block(file: &Source) -> bool {
    let has_definitions =
        Dialect::of_path(file.path()).or_else(|| Dialect::of_content(file.bytes())).is_some();
    decorate::is_block(file.bytes()) || !has_definitions
}

/// The table of a bare block, unless the engine discards it. `is_handed_over` takes the text as EDF
/// hands it over, where a CR is an error; otherwise it is a file as people save it.
pub fn block_table(
    file: &Source,
    is_handed_over: bool,
    dialect: Dialect,
) -> Reply<Option<Resolved>> {
    let table = of_block(file, is_handed_over, dialect).in_file(file);
    let is_accepted = !table.has_errors();
    Reply { result: is_accepted.then_some(Resolved(table.tree)), diagnostics: table.diagnostics }
}

impl Serialize for Resolved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        table_json(&self.0).serialize(serializer)
    }
}

fn of_block(file: &Source, is_handed_over: bool, dialect: Dialect) -> Parsed<decorate::Table> {
    match str::from_utf8(file.bytes()) {
        Ok(text) if is_handed_over => {
            decorate::parse_with(text, &Options::new().with_dialect(dialect))
                .and_then(|block| block.resolve())
        }
        _ => {
            let mut table = BlockText::whole_file(file.bytes(), dialect)
                .parse()
                .and_then(|block| block.resolve());
            if table.has_errors() {
                // Loading finds the same errors, or else names an encoding as their cause.
                table.diagnostics =
                    decorate::load_block(file, &LoadOptions::new().with_dialect(dialect))
                        .diagnostics;
            }
            table
        }
    }
}

fn table_json(table: &decorate::Table) -> TableJson<'_> {
    let outside_gotos = table.outside_gotos.iter();
    TableJson {
        states: table.states.iter().map(state_json).collect(),
        labels: table.labels.iter().map(|(name, &state)| (name.clone(), state)).collect(),
        removed: &table.removed,
        outside_gotos: outside_gotos
            .map(|goto| json!({ "state": goto.state, "label": goto.label, "offset": goto.offset }))
            .collect(),
    }
}

fn state_json(state: &State) -> StateJson<'_> {
    StateJson {
        sprite: state.sprite.as_ref().map(|sprite| sprite.as_str()),
        frame: state.frame,
        tics: match state.tics {
            Tics::Fixed(tics) => json!(tics),
            Tics::Random(least, most) => json!([least, most]),
            other => json!(other.to_string()),
        },
        bright: state.bright,
        fast: state.fast,
        offset: [state.offset.x, state.offset.y],
        interpolate: state.offset.interpolate,
        action: state
            .action
            .as_ref()
            .filter(|action| !action.is_null())
            .map(|action| &*action.name),
        args: state.action.as_ref().map_or(&[], |action| &action.args),
        next: state.next.state(),
        slow: state.slow,
        canraise: state.can_raise,
        nodelay: state.no_delay,
    }
}
