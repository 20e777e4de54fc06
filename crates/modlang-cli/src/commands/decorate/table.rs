//! `modlang decorate table`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use modlang::base::text::printable;
use modlang::decorate::{self, BlockText, Dialect, LoadOptions, Options, State, Target, Tics};
use modlang::{Diagnostic, Parsed, Source};
use serde::Serialize;
use serde_json::{Value, json};

use super::subject::Subject;
use crate::input;
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct StateTable {
    #[command(flatten)]
    subject: Subject,
}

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

impl StateTable {
    pub fn run(self, output: &Output) -> Result<Status> {
        let text = input::read(&self.subject.file)?;
        let is_stdin = input::is_stdin(&self.subject.file);
        let is_named_a_file = !is_stdin && Dialect::of_path(text.path()).is_some();
        let has_definitions = is_named_a_file || Dialect::of_content(text.bytes()).is_some();
        if self.subject.thing.is_none() && (decorate::is_block(text.bytes()) || !has_definitions) {
            let table = of_block(&text, is_stdin, self.subject.dialect_of_block()).in_file(&text);
            let accepted = Some(&table.tree).filter(|_| !table.has_errors());
            return reply(accepted, &table.diagnostics, output);
        }
        let loaded = self.subject.load(&text)?;
        match loaded.class(self.subject.thing.as_deref()) {
            Ok(class) => reply(Some(&class.table()), &loaded.diagnostics_of(&[class]), output),
            Err(problem) => loaded.give_up(problem, None, output),
        }
    }
}

/// Standard input is a block as EDF hands it over, so only there is a CR kept.
fn of_block(file: &Source, is_stdin: bool, dialect: Dialect) -> Parsed<decorate::Table> {
    match str::from_utf8(file.bytes()) {
        Ok(text) if is_stdin => decorate::parse_with(text, &Options::new().with_dialect(dialect))
            .and_then(|block| block.resolve()),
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

fn reply(
    table: Option<&decorate::Table>,
    diagnostics: &[Diagnostic],
    output: &Output,
) -> Result<Status> {
    let text = |out: &mut dyn Write| table.map_or(Ok(()), |table| write_text(table, out));
    output.reply(diagnostics, || table.map(table_json), text)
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

fn write_text(table: &decorate::Table, out: &mut dyn Write) -> io::Result<()> {
    let mut labels = BTreeMap::<_, Vec<_>>::new();
    table
        .labels
        .iter()
        .for_each(|(name, &state)| labels.entry(state).or_default().push(name.as_str()));
    let outside: BTreeMap<_, _> =
        table.outside_gotos.iter().map(|goto| (goto.state, goto)).collect();
    let mut rows =
        Table::new(["label", "state", "sprite", "frame", "tics", "next", "flags", "action"]);
    for (index, state) in table.states.iter().enumerate() {
        let next = match (state.next, outside.get(&index)) {
            (Target::State(next), _) => next.to_string(),
            (Target::Null, _) => "removed".into(),
            (_, Some(goto)) if goto.offset == 0 => goto.label.clone(),
            (_, Some(goto)) => format!("{}+{}", goto.label, goto.offset),
            (_, None) => "?".into(),
        };
        rows.push([
            Cell::text(labels.get(&index).map(|names| names.join(" ")).unwrap_or_default()),
            Cell::number(index),
            Cell::text(state.sprite.as_ref().map_or("?", |sprite| sprite.as_str())),
            Cell::text(state.frame),
            Cell::number(state.tics),
            Cell::text(next),
            Cell::text(state.flags().join(" ")),
            Cell::text(state.action.as_ref().map(ToString::to_string).unwrap_or_default()),
        ]);
    }
    rows.write_text(out)?;
    if !table.removed.is_empty() {
        writeln!(out, "removed labels: {}", printable(&table.removed.join(", ")))?;
    }
    Ok(())
}
