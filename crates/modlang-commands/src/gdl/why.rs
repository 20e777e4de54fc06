//! `modlang gdl why`.

use modlang::gdl_math::{Cause, Game, Kind, Step, Table, Value, Write};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Location, Streamed, Tagged, unknown};
use crate::Error;

/// How one cell of a table came by its value.
#[derive(Debug)]
#[non_exhaustive]
pub struct History {
    /// The value in the end.
    pub value: i16,
    /// The value before anything wrote to it.
    pub default: i16,
    /// What wrote to it, in order.
    pub writes: Vec<Write>,
}

impl History {
    /// That of the cell at `row` and `column`.
    pub fn of(table: &Table<'_>, row: usize, column: usize) -> Self {
        let default = table.spec().default;
        Self {
            value: table.cell(row, column).unwrap_or(default),
            default,
            writes: table.why(row, column),
        }
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(3))?;
        object.serialize_entry("value", &self.value)?;
        object.serialize_entry("default", &self.default)?;
        object.serialize_entry("writes", &Streamed(|| self.writes.iter().map(json)))?;
        object.end()
    }
}

/// The index of the type that was declared as `name`, is shown as `name`, or that the symbol `name` stands for.
pub fn type_index(game: &Game, kind: Kind, name: &str) -> Result<usize, Error> {
    let types = game.types(kind);
    let declared = types.iter().rposition(|declared| declared.name().as_bytes() == name.as_bytes());
    let shown =
        || types.iter().rposition(|declared| game.name_of(declared).as_bytes() == name.as_bytes());
    let bound = || match game.symbol(name)? {
        Value::Type(declared) if declared.kind() == kind => Some(declared.index()),
        _ => None,
    };
    declared.or_else(shown).or_else(bound).ok_or_else(|| {
        unknown(
            &format!("{kind} type"),
            name,
            types.iter().map(|declared| declared.name().to_str()),
        )
    })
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
