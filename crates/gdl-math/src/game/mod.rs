//! What loading a game leaves behind.

mod diff;
mod history;
mod schema;
mod table;

use std::collections::HashMap;

use indexmap::IndexMap;
use modlang_base::Source;

pub use self::diff::{Difference, diff};
pub use self::history::{Cause, Write};
pub(crate) use self::history::{Effect, Entry, History, Stroke, Values};
pub(crate) use self::schema::{ENGINE, is_internal};
pub use self::schema::{Property, TableSpec};
pub use self::table::Table;
use crate::Dialect;
use crate::eval::{Kind, Place, Scope, Text, Type, Value};

/// A loaded game: its types, tables, properties and symbols.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) scope: Scope,
    pub(crate) dialect: Dialect,
    pub(crate) settings: Settings,
    pub(crate) modules: Vec<Source>,
}

/// All that a game's forms set, apart from symbols.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    /// The tables that the caller declared.
    pub(crate) own_tables: IndexMap<Text, TableSpec>,
    pub(crate) tables: IndexMap<Text, History>,
    /// By kind, type index and name.
    pub(crate) properties: HashMap<(Kind, u16, &'static str), Value>,
    pub(crate) globals: HashMap<&'static str, Value>,
}

impl Game {
    /// The types of `kind`, in the order of their indexes.
    pub fn types(&self, kind: Kind) -> &[Type] {
        self.scope.types(kind)
    }

    /// What the engine calls a type in its tables: a unit type's `name-internal`, or any other type's `name`.
    /// Both start as the type's symbol.
    pub fn name_of<'g>(&'g self, declared: &'g Type) -> &'g Text {
        let property = if declared.kind == Kind::Unit { "name-internal" } else { "name" };
        match self.settings.properties.get(&(declared.kind, declared.index, property)) {
            Some(Value::String(name)) => name,
            _ => &declared.name,
        }
    }

    /// The table called `name`. One that no form touched holds its default.
    pub fn table(&self, name: &str) -> Option<Table<'_>> {
        let spec = self.settings.table_spec(name.as_bytes())?;
        Some(Table::new(spec, self.settings.tables.get(name.as_bytes()), &self.scope))
    }

    /// Each table that a `table` form touched, in the order of their first forms.
    pub fn tables(&self) -> impl Iterator<Item = Table<'_>> {
        let histories = self.settings.tables.values();
        histories.map(|history| Table::new(&history.spec, Some(history), &self.scope))
    }

    /// Every table that the game could fill: the engine's, and those of the [`Options`](crate::Options).
    pub fn table_specs(&self) -> impl Iterator<Item = &TableSpec> {
        self.settings.table_specs()
    }

    /// The property called `name` for each type of `kind`, if that kind has it.
    pub fn property(&self, kind: Kind, name: &str) -> Option<Vec<&Value>> {
        let property = ENGINE.properties(kind).get(name.as_bytes())?;
        Some(self.types(kind).iter().map(|owner| self.property_of(owner, property)).collect())
    }

    /// The value of the global called `name`.
    pub fn global(&self, name: &str) -> Option<&Value> {
        let global = ENGINE.globals.get(name.as_bytes())?;
        Some(self.settings.globals.get(global.name).unwrap_or(&global.default))
    }

    /// The value of the symbol `name`.
    pub fn symbol(&self, name: impl AsRef<[u8]>) -> Option<Value> {
        self.scope.get(name.as_ref(), &Place::nowhere()).map(|term| term.value)
    }

    /// Every symbol that has a value, the engine's constants included.
    pub fn symbols(&self) -> impl Iterator<Item = &Text> {
        self.scope.names()
    }

    /// Where the symbol `name` was last given its value.
    pub fn definition(&self, name: impl AsRef<[u8]>) -> Option<&Place> {
        self.scope.definition(name.as_ref())
    }

    /// The files that were loaded, in the order in which they were opened.
    pub fn modules(&self) -> &[Source] {
        &self.modules
    }

    fn property_of(&self, owner: &Type, property: &'static Property) -> &Value {
        let set = self.settings.properties.get(&(owner.kind, owner.index, property.name));
        set.unwrap_or(&property.default)
    }
}

impl Settings {
    pub(crate) fn table_spec(&self, name: &[u8]) -> Option<&TableSpec> {
        self.own_tables.get(name).or_else(|| ENGINE.tables.get(name))
    }

    pub(crate) fn table_specs(&self) -> impl Iterator<Item = &TableSpec> {
        let kept = |spec: &&TableSpec| !self.own_tables.contains_key(spec.name.as_bytes());
        ENGINE.tables.values().filter(kept).chain(self.own_tables.values())
    }
}
