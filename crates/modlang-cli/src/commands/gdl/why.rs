//! `modlang gdl why`.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use modlang::base::text::printable;
use modlang::gdl_math::{Cause, Game, Kind, Step, TableSpec, Value, Write};
use modlang_commands::gdl::{Location, Streamed, Tagged};
use modlang_commands::gdl::{table_spec, unknown};
use serde_json::json;

use super::game::{self, Loading};
use crate::output::{Output, Status};

/// How many characters of a clause or a step are shown.
const LINE: usize = 200;

#[derive(clap::Args, Debug)]
pub struct Why {
    /// The game's module, or `-` for standard input
    file: PathBuf,
    /// The table
    table: String,
    /// The type of the cell's row
    row: String,
    /// The type of the cell's column
    column: String,
    #[command(flatten)]
    loading: Loading,
}

#[derive(serde::Serialize)]
struct Json<W> {
    value: i16,
    default: i16,
    writes: W,
}

impl Why {
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.loading.load(&self.file, &[])?;
        let spec = table_spec(&loaded.tree, &self.table)?;
        let index = |kind, name| {
            game::or_explain(index(&loaded.tree, kind, name), &loaded.diagnostics, output)
        };
        let (row, column) = (index(spec.rows, &self.row)?, index(spec.columns, &self.column)?);
        let table = loaded.tree.table(&self.table).context("the table cannot be worked out")?;
        let writes = table.why(row, column);
        let value = table.cell(row, column).unwrap_or(spec.default);
        output.reply(
            &loaded.diagnostics,
            || Json { value, default: spec.default, writes: Streamed(|| writes.iter().map(json)) },
            |out| {
                let (row, column) = (printable(&self.row), printable(&self.column));
                let origin =
                    if writes.is_empty() { ", the default; nothing wrote to it" } else { "" };
                writeln!(
                    out,
                    "{} for {row} and {column} is {}{origin}",
                    spec.name,
                    spec.show(value)
                )?;
                writes.iter().try_for_each(|write| show(write, spec, out))
            },
        )
    }
}

/// The index of the type that was declared as `name`, is shown as `name`, or that the symbol `name` stands for.
fn index(game: &Game, kind: Kind, name: &str) -> Result<usize> {
    let types = game.types(kind);
    let declared = types.iter().rposition(|declared| declared.name().as_bytes() == name.as_bytes());
    let shown =
        || types.iter().rposition(|declared| game.name_of(declared).as_bytes() == name.as_bytes());
    let bound = || match game.symbol(name)? {
        Value::Type(declared) if declared.kind() == kind => Some(declared.index()),
        _ => None,
    };
    declared
        .or_else(shown)
        .or_else(bound)
        .ok_or_else(|| {
            unknown(
                &format!("{kind} type"),
                name,
                types.iter().map(|declared| declared.name().to_str()),
            )
        })
        .map_err(Into::into)
}

fn show(write: &Write, spec: &TableSpec, out: &mut dyn io::Write) -> io::Result<()> {
    let action = match write.cause {
        Cause::Reset => "has no `add`, and resets the table to",
        Cause::Fill => "fills the table with",
        _ => "writes",
    };
    writeln!(out, "\n{} {action} {}", write.place, spec.show(write.value))?;
    writeln!(out, "  {}", one_line(&write.place.file.text(write.place.span)))?;
    for step in &write.steps {
        let origin = step.definition.as_ref().map(|place| format!(", from {place}"));
        let worked = format!("{:.LINE$} = {:.LINE$}", step.expression, step.value);
        writeln!(out, "    {}{}", printable(&worked), origin.unwrap_or_default())?;
    }
    Ok(())
}

fn one_line(text: &str) -> String {
    let mut line = text.split_whitespace().take(LINE).collect::<Vec<_>>().join(" ");
    if let Some((cut, _)) = line.char_indices().nth(LINE) {
        line.replace_range(cut.., "…");
    }
    printable(&line).into_owned()
}

fn json(write: &Write) -> serde_json::Value {
    let step = |step: &Step| {
        json!({
            "expression": step.expression.to_string(),
            "value": Tagged(&step.value),
            "definition": step.definition.as_ref().map(Location::from),
        })
    };
    let mut object = json!(Location::from(&write.place));
    object["cause"] = json!(match write.cause {
        Cause::Reset => "reset",
        Cause::Fill => "fill",
        _ => "clause",
    });
    object["text"] = json!(write.place.file.text(write.place.span));
    object["value"] = json!(write.value);
    object["steps"] = write.steps.iter().map(step).collect();
    object
}
