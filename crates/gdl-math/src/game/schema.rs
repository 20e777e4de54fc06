//! The tables, properties and globals that the engine has.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use indexmap::IndexMap;

use crate::eval::{Kind, Value};

/// Dumped from Xconq 7.5, without its internal `zz-` names.
pub(crate) static ENGINE: LazyLock<Schema> = LazyLock::new(|| {
    let mut schema = Schema::default();
    for line in include_str!("../../data/engine.tsv").lines() {
        schema.add_row(line);
    }
    schema
});

/// What a table is indexed by and may hold.
///
/// ```
/// use gdl_math::{Kind, Options, TableSpec};
///
/// let morale = TableSpec::new("morale-in", Kind::Unit, Kind::Terrain).with_default(50).with_range(0..=100);
/// let options = Options::new().with_table(morale);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSpec {
    /// Its name in a `table` form.
    pub name: String,
    /// The kind of its first index.
    pub rows: Kind,
    /// The kind of its second index.
    pub columns: Kind,
    /// What a cell holds until it is written.
    pub default: i16,
    /// What a cell may hold.
    pub range: RangeInclusive<i16>,
    /// Whether the game rolls its cells as [`Dice`](crate::Dice).
    pub dice: bool,
}

/// A property of types, or a global.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Property {
    /// Its name.
    pub name: &'static str,
    /// Its value until it is set.
    pub default: Value,
    /// What it may be, if it is a number.
    pub range: Option<RangeInclusive<i32>>,
}

#[derive(Debug, Default)]
pub(crate) struct Schema {
    pub(crate) tables: IndexMap<&'static [u8], TableSpec>,
    pub(crate) globals: Properties,
    /// Indexed by [`Kind`].
    properties: [Properties; 4],
}

type Properties = IndexMap<&'static [u8], Property>;

impl TableSpec {
    /// A table of plain numbers that start as 0, and may be any that fit in 16 bits.
    pub fn new(name: impl Into<String>, rows: Kind, columns: Kind) -> Self {
        let range = i16::MIN..=i16::MAX;
        Self { name: name.into(), rows, columns, default: 0, range, dice: false }
    }

    /// Sets [`default`](Self::default).
    #[must_use]
    pub fn with_default(self, default: i16) -> Self {
        Self { default, ..self }
    }

    /// Sets [`range`](Self::range).
    #[must_use]
    pub fn with_range(self, range: RangeInclusive<i16>) -> Self {
        Self { range, ..self }
    }

    /// Sets [`dice`](Self::dice).
    #[must_use]
    pub fn with_dice(self, dice: bool) -> Self {
        Self { dice, ..self }
    }
}

impl Property {
    /// The properties that types of `kind` have.
    pub fn of(kind: Kind) -> impl Iterator<Item = &'static Self> {
        ENGINE.properties(kind).values()
    }

    /// The globals, which `set` changes.
    pub fn globals() -> impl Iterator<Item = &'static Self> {
        ENGINE.globals.values()
    }

    /// Whether it keeps whatever it is given, unevaluated.
    pub(crate) fn takes_anything(&self) -> bool {
        self.default.is_nil()
    }
}

impl Schema {
    pub(crate) fn properties(&self, kind: Kind) -> &Properties {
        &self.properties[kind as usize]
    }

    /// Gives `None` for a line that describes nothing, as the heading does.
    fn add_row(&mut self, line: &'static str) -> Option<()> {
        let fields: Vec<_> = line.split('\t').collect();
        let [name, first, second, default, min, max, dice, form, sort] = fields[..] else {
            return None;
        };
        if form == "table" {
            let table = TableSpec::new(name, Kind::named(first)?, Kind::named(second)?)
                .with_default(default.parse().ok()?)
                .with_range(min.parse().ok()?..=max.parse().ok()?)
                .with_dice(dice == "yes");
            self.tables.insert(name.as_bytes(), table);
            return Some(());
        }
        let (default, range) = match sort {
            "int" => {
                (Value::Number(default.parse().ok()?), Some(min.parse().ok()?..=max.parse().ok()?))
            }
            "string" => (Value::String("".into()), None),
            "any" => (Value::nil(), None),
            _ => return None,
        };
        let owner = Kind::named(first)
            .map_or(&mut self.globals, |kind| &mut self.properties[kind as usize]);
        owner.insert(name.as_bytes(), Property { name, default, range });
        Some(())
    }
}

/// The engine's own bookkeeping, which saved games hold.
pub(crate) fn is_internal(name: &[u8]) -> bool {
    name.starts_with(b"zz-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_dump_is_read() {
        let properties: usize = ENGINE.properties.iter().map(IndexMap::len).sum();
        assert_eq!((ENGINE.tables.len(), properties, ENGINE.globals.len()), (317, 202, 114));
    }
}
