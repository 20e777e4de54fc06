//! What differs between two games.

use std::collections::{BTreeSet, HashMap};

use super::{Game, Property, TableSpec};
use crate::eval::{Kind, Text, Type, Value};

/// One way in which a second game differs from a first. Types are those of the first, where it has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference<'g> {
    /// Only the first game has this type.
    Removed(&'g Type),
    /// Only the second game has this type.
    Added(&'g Type),
    /// A global has another value.
    Global {
        /// Its name.
        name: &'static str,
        /// Its value in each game.
        values: [&'g Value; 2],
    },
    /// A type has another value for a property.
    Property {
        /// The property's name.
        name: &'static str,
        /// The type.
        owner: &'g Type,
        /// The value in each game.
        values: [&'g Value; 2],
    },
    /// A cell has another value.
    Cell {
        /// The table.
        table: &'g TableSpec,
        /// The type of the row.
        row: &'g Type,
        /// The type of the column.
        column: &'g Type,
        /// The cell in each game.
        values: [i16; 2],
    },
}

/// The types, globals, properties and cells that differ. Types are matched by name, not by index.
pub fn diff<'g>(first: &'g Game, second: &'g Game) -> impl Iterator<Item = Difference<'g>> {
    let kinds = || Kind::ALL.iter().copied();
    let types = kinds().flat_map(move |kind| {
        let removed = unmatched(first, second, kind).map(Difference::Removed);
        removed.chain(unmatched(second, first, kind).map(Difference::Added))
    });
    let globals = Property::globals().filter_map(move |&Property { name, .. }| {
        let values = [first.global(name)?, second.global(name)?];
        (!is_alike(values)).then_some(Difference::Global { name, values })
    });
    let touched = [first, second].into_iter().flat_map(|game| game.settings.tables.values());
    let tables: BTreeSet<_> = touched.map(|history| history.spec.name.as_str()).collect();
    types
        .chain(globals)
        .chain(kinds().flat_map(move |kind| properties(first, second, kind)))
        .chain(tables.into_iter().filter_map(move |name| cells(first, second, name)).flatten())
}

fn properties<'g>(first: &'g Game, second: &'g Game, kind: Kind) -> Vec<Difference<'g>> {
    let mut differences = Vec::new();
    for (owner, twin) in matched(first.types(kind), second.types(kind)) {
        for property in Property::of(kind) {
            let values = [first.property_of(owner, property), second.property_of(twin, property)];
            if !is_alike(values) {
                differences.push(Difference::Property { name: property.name, owner, values });
            }
        }
    }
    differences
}

fn cells<'g>(
    first: &'g Game,
    second: &'g Game,
    name: &str,
) -> Option<impl Iterator<Item = Difference<'g>> + use<'g>> {
    let (ours, theirs) = (first.table(name)?, second.table(name)?);
    let columns = matched(ours.columns(), theirs.columns());
    Some(matched(ours.rows(), theirs.rows()).into_iter().flat_map(move |(row, twin_row)| {
        let differing = columns.iter().filter_map(|&(column, twin_column)| {
            let values = [
                ours.cell(row.index(), column.index())?,
                theirs.cell(twin_row.index(), twin_column.index())?,
            ];
            (values[0] != values[1]).then_some(Difference::Cell {
                table: ours.spec(),
                row,
                column,
                values,
            })
        });
        differing.collect::<Vec<_>>()
    }))
}

/// Types of one name are paired in the order of their declarations.
fn matched<'g>(ours: &'g [Type], theirs: &'g [Type]) -> Vec<(&'g Type, &'g Type)> {
    let mut by_name: HashMap<&Text, Vec<&Type>> = HashMap::new();
    for declared in theirs.iter().rev() {
        by_name.entry(&declared.name).or_default().push(declared);
    }
    ours.iter().filter_map(|own| Some((own, by_name.get_mut(&own.name)?.pop()?))).collect()
}

fn unmatched<'g>(game: &'g Game, other: &'g Game, kind: Kind) -> impl Iterator<Item = &'g Type> {
    let pairs = matched(game.types(kind), other.types(kind));
    let paired: BTreeSet<_> = pairs.iter().map(|(own, _)| own.index).collect();
    game.types(kind).iter().filter(move |declared| !paired.contains(&declared.index))
}

fn is_alike(values: [&Value; 2]) -> bool {
    match values {
        [Value::Type(a), Value::Type(b)] => (a.kind, &a.name) == (b.kind, &b.name),
        [Value::List(a), Value::List(b)] => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_alike([a, b]))
        }
        [a, b] => a == b,
    }
}
