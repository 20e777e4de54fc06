//! `modlang gdl property`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use modlang::gdl_math::{self, Kind, Value};
use modlang_commands::gdl::{Streamed, Tagged, unknown};

use super::game::{Layout, Loading};
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

#[derive(clap::Args, Debug)]
pub struct Property {
    /// The game's module, or `-` for standard input
    file: PathBuf,
    /// `unit`, `material`, `terrain` or `advance`
    #[arg(value_parser = kind)]
    kind: Kind,
    /// The property, such as `hp-max`
    name: String,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    layout: Layout,
}

impl Property {
    pub fn run(self, output: &Output) -> Result<Status> {
        let loaded = self.loading.load(&self.file, &[])?;
        let values = loaded.tree.property(self.kind, &self.name).ok_or_else(|| {
            let known = gdl_math::Property::of(self.kind).map(|property| property.name);
            unknown(&format!("{} property", self.kind), &self.name, known)
        })?;
        output.reply(
            &loaded.diagnostics,
            || Streamed(|| values.iter().copied().map(Tagged)),
            |out| {
                let mut table = Table::new([self.kind.name(), &self.name]);
                for (owner, value) in loaded.tree.types(self.kind).iter().zip(&values) {
                    table.push([Cell::text(loaded.tree.name_of(owner)), cell(value, &self.layout)]);
                }
                self.layout.write(&table, out)
            },
        )
    }
}

/// A value as GDL, except that CSV has its own quotes for a string.
pub fn cell(value: &Value, layout: &Layout) -> Cell {
    match value {
        Value::Number(number) => Cell::number(number),
        Value::String(text) if layout.csv => Cell::text(text),
        other => Cell::text(other),
    }
}

fn kind(name: &str) -> Result<Kind> {
    Kind::named(name).context("the kinds are `unit`, `material`, `terrain` and `advance`")
}
