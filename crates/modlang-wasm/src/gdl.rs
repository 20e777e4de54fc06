//! `gdl.eval`, `gdl.table` and `gdl.why`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result};
use modlang::Parsed;
use modlang::gdl_math::{Dialect, Game, Table};
use modlang_check::{Language, Settings};
use modlang_commands::gdl::{self, Chosen, History};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::Host;
use crate::named::Named;
use crate::reply::{Reply, reply};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Eval {
    text: String,
    dialect: Option<Named<Dialect>>,
}

#[derive(Deserialize)]
pub(crate) struct Tables {
    module: Module,
    #[serde(default)]
    names: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Why {
    module: Module,
    table: String,
    row: String,
    column: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Module {
    path: PathBuf,
    dialect: Option<Named<Dialect>>,
    variants: BTreeMap<String, i32>,
    libraries: Vec<PathBuf>,
}

impl Eval {
    pub fn run(self) -> Result<String> {
        let evaluated =
            gdl::eval(&self.text, self.dialect.map_or(Dialect::Announced, Named::value));
        reply(&evaluated.result, &evaluated.diagnostics)
    }
}

impl Tables {
    pub fn run(self, host: &Host) -> Result<String> {
        let loaded = self.module.load(host)?;
        let chosen = Chosen::new(&loaded.tree, &self.names)?;
        let dice: Value =
            chosen.tables().map(|table| (table.spec().name.clone(), dice_of(&table))).collect();
        Reply::new(chosen, &loaded.diagnostics).with(json!({ "dice": dice })).to_json()
    }
}

/// How a table's values are written, for those that stand for dice.
fn dice_of(table: &Table<'_>) -> Value {
    if !table.spec().dice {
        return json!({});
    }
    let values: BTreeSet<i16> = table.cells().flat_map(|row| row.to_vec()).collect();
    let written = values.into_iter().map(|value| (value.to_string(), table.spec().show(value)));
    written.filter(|(number, shown)| number != shown).collect()
}

impl Why {
    pub fn run(self, host: &Host) -> Result<String> {
        let loaded = self.module.load(host)?;
        let game = &loaded.tree;
        let spec = gdl::table_spec(game, &self.table)?;
        let row = gdl::type_index(game, spec.rows, &self.row)?;
        let column = gdl::type_index(game, spec.columns, &self.column)?;
        let table = game.table(&self.table).context("the table cannot be worked out")?;
        reply(&History::of(&table, row, column), &loaded.diagnostics)
    }
}

impl Module {
    fn load(self, host: &Host) -> Result<Parsed<Game>> {
        let mut settings = Settings::default();
        settings.dialect = self.dialect.map(Named::value);
        settings.libraries = self.libraries;
        let (root, game_mod) = host.open_in_mod(&self.path, Language::Gdl, settings)?;
        Ok(gdl::load(&root, &game_mod, &Vec::from_iter(self.variants)))
    }
}
