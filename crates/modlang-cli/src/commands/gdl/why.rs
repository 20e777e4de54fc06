//! `modlang gdl why`.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use modlang::base::text::printable;
use modlang::gdl_math::{Cause, TableSpec, Write};
use modlang_commands::gdl::{History, table_spec, type_index};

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

impl Why {
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.loading.load(&self.file, &[])?;
        let spec = table_spec(&loaded.tree, &self.table)?;
        let index = |kind, name| {
            game::or_explain(
                type_index(&loaded.tree, kind, name).map_err(Into::into),
                &loaded.diagnostics,
                output,
            )
        };
        let (row, column) = (index(spec.rows, &self.row)?, index(spec.columns, &self.column)?);
        let table = loaded.tree.table(&self.table).context("the table cannot be worked out")?;
        let history = History::of(&table, row, column);
        let History { value, writes, .. } = &history;
        output.reply(
            &loaded.diagnostics,
            || &history,
            |out| {
                let (row, column) = (printable(&self.row), printable(&self.column));
                let origin =
                    if writes.is_empty() { ", the default; nothing wrote to it" } else { "" };
                writeln!(
                    out,
                    "{} for {row} and {column} is {}{origin}",
                    spec.name,
                    spec.show(*value)
                )?;
                writes.iter().try_for_each(|write| show(write, spec, out))
            },
        )
    }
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
