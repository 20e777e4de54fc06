//! `modlang gdl table`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use modlang_commands::gdl::Chosen;

use super::game::{Layout, Loading};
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

impl Tables {
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.loading.load(&self.file, &[])?;
        let chosen = Chosen::new(&loaded.tree, &self.names)?;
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
