//! `modlang gdl diff`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use modlang::gdl_math::{self, Difference, Type};
use modlang_commands::gdl::{Streamed, Tagged};
use serde_json::{Value, json};

use super::game::{self, Layout, Loading, Variant};
use super::property::cell;
use crate::input;
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

/// How many differences are listed.
const DIFFERENCES: usize = 1_000_000;

/// How many characters of a value the aligned text shows, so that one long list does not widen every row.
const SHOWN_CHARACTERS: usize = 24;

#[derive(clap::Args, Debug)]
pub struct Diff {
    /// The first game's module
    a: PathBuf,
    /// The second game's module [default: the first, to compare settings of its variants]
    b: Option<PathBuf>,
    /// Set a variant in the first game only
    #[arg(long, value_name = "ID=VALUE", value_parser = game::variant)]
    variant_a: Vec<Variant>,
    /// Set a variant in the second game only
    #[arg(long, value_name = "ID=VALUE", value_parser = game::variant)]
    variant_b: Vec<Variant>,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    layout: Layout,
}

impl Diff {
    pub fn run(self, output: &Output) -> Result<Status> {
        let other = self.b.as_ref().unwrap_or(&self.a);
        ensure!(
            !(input::is_stdin(&self.a) && input::is_stdin(other)),
            "only one game can come from standard input"
        );
        ensure!(
            self.b.is_some() || !self.variant_a.is_empty() || !self.variant_b.is_empty(),
            "name a second module, or a setting with --variant-a or --variant-b"
        );
        let (a, b) = (
            self.loading.load(&self.a, &self.variant_a)?,
            self.loading.load(other, &self.variant_b)?,
        );
        let differences: Vec<_> = gdl_math::diff(&a.tree, &b.tree).take(DIFFERENCES + 1).collect();
        ensure!(
            differences.len() <= DIFFERENCES,
            "the games differ in more places than the limit of {DIFFERENCES}"
        );
        let further = b.diagnostics.iter().filter(|found| !a.diagnostics.contains(found));
        let diagnostics: Vec<_> = a.diagnostics.iter().chain(further).cloned().collect();
        output.reply(
            &diagnostics,
            || Streamed(|| differences.iter().map(json)),
            |out| self.write(&differences, out),
        )
    }

    fn write(&self, differences: &[Difference<'_>], out: &mut dyn Write) -> io::Result<()> {
        if differences.is_empty() && !self.layout.csv {
            return writeln!(out, "no differences");
        }
        let mut table = Table::new(["what", "row", "column", "a", "b"]);
        differences
            .iter()
            .filter_map(|difference| self.row(difference))
            .for_each(|row| table.push(row));
        self.layout.write(&table, out)
    }

    fn shortened(&self, mut cell: Cell) -> Cell {
        if let Cell::Text(text) = &mut cell
            && !self.layout.csv
            && let Some((cut, _)) = text.char_indices().nth(SHOWN_CHARACTERS)
        {
            text.replace_range(cut.., "…");
        }
        cell
    }

    fn row(&self, difference: &Difference<'_>) -> Option<[Cell; 5]> {
        let name = |declared: &Type| declared.name().to_string();
        let presence = |declared: &Type, marks: [&str; 2]| {
            (
                [format!("{}-type", declared.kind()), name(declared), String::new()],
                marks.map(Cell::text),
            )
        };
        let shown = |values: [_; 2]| values.map(|value| self.shortened(cell(value, &self.layout)));
        let (place, [a, b]) = match *difference {
            Difference::Removed(declared) => presence(declared, ["present", "absent"]),
            Difference::Added(declared) => presence(declared, ["absent", "present"]),
            Difference::Global { name, values } => {
                ([name.into(), String::new(), String::new()], shown(values))
            }
            Difference::Property { name: property, owner, values } => {
                ([property.into(), name(owner), String::new()], shown(values))
            }
            Difference::Cell { table, row, column, values } => (
                [table.name.clone(), name(row), name(column)],
                values.map(|value| Cell::Number(table.show(value))),
            ),
            _ => return None,
        };
        let [what, row, column] = place.map(Cell::Text);
        Some([what, row, column, a, b])
    }
}

fn json(difference: &Difference<'_>) -> Value {
    let name = |declared: &Type| declared.name().to_string();
    let presence = |declared: &Type, in_a: bool| json!({ "type": name(declared), "kind": declared.kind().name(), "a": in_a, "b": !in_a });
    match *difference {
        Difference::Removed(declared) => presence(declared, true),
        Difference::Added(declared) => presence(declared, false),
        Difference::Global { name, values: [a, b] } => {
            json!({ "global": name, "a": Tagged(a), "b": Tagged(b) })
        }
        Difference::Property { name: property, owner, values: [a, b] } => json!({
            "property": property, "kind": owner.kind().name(), "type": name(owner), "a": Tagged(a), "b": Tagged(b),
        }),
        Difference::Cell { table, row, column, values: [a, b] } => {
            json!({ "table": table.name, "row": name(row), "column": name(column), "a": a, "b": b })
        }
        _ => Value::Null,
    }
}
