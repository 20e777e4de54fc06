//! `modlang gdl table`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use modlang::gdl_math::{self, Game, Type};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::game::{self, Layout, Loading};
use super::json::Streamed;
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct Tables {
    /// The game's module, or `-` for standard input
    file: PathBuf,
    /// The tables to show [default: each that a `table` form touches]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    layout: Layout,
}

/// The tables that were asked for. Each is worked out when its turn comes.
#[derive(Clone, Copy)]
struct Chosen<'g> {
    game: &'g Game,
    names: &'g [String],
}

struct Json<'g>(gdl_math::Table<'g>, &'g Game);

impl Tables {
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.loading.load(&self.file, &[])?;
        for name in &self.names {
            game::table_spec(&loaded.tree, name)?;
        }
        let chosen = Chosen { game: &loaded.tree, names: &self.names };
        if !output.json && chosen.tables().next().is_none() {
            output.remark("this game fills no table");
        }
        output.reply(&loaded.diagnostics, || chosen, |out| self.write(chosen, out))
    }

    fn write(&self, chosen: Chosen<'_>, out: &mut dyn Write) -> io::Result<()> {
        for (index, table) in chosen.tables().enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            let columns =
                table.columns().iter().map(|column| chosen.game.name_of(column).to_string());
            let mut grid = Table::new(std::iter::once(table.spec().name.clone()).chain(columns));
            for (row, cells) in table.rows().iter().zip(table.cells()) {
                let cells = cells.iter().map(|&cell| Cell::Number(table.spec().show(cell)));
                grid.push(std::iter::once(Cell::text(chosen.game.name_of(row))).chain(cells));
            }
            self.layout.write(&grid, out)?;
        }
        Ok(())
    }
}

impl<'g> Chosen<'g> {
    fn tables(self) -> impl Iterator<Item = gdl_math::Table<'g>> {
        let touched = self.names.is_empty().then(|| self.game.tables());
        touched
            .into_iter()
            .flatten()
            .chain(self.names.iter().filter_map(|name| self.game.table(name)))
    }
}

impl Serialize for Chosen<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.tables().map(|table| (&table.spec().name, Json(table, self.game))))
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = |types: &[Type]| {
            Vec::from_iter(types.iter().map(|declared| self.1.name_of(declared).to_string()))
        };
        let mut object = serializer.serialize_map(Some(3))?;
        object.serialize_entry("rows", &names(self.0.rows()))?;
        object.serialize_entry("columns", &names(self.0.columns()))?;
        object.serialize_entry("cells", &Streamed(|| self.0.cells()))?;
        object.end()
    }
}
