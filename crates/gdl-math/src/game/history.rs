//! Everything that was written to a table. Both its cells and the reasons for them come from this.

use std::sync::Arc;

use super::TableSpec;
use crate::eval::{Place, Step, Working};

/// One thing that set a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Write {
    /// What sort of thing it was.
    pub cause: Cause,
    /// Where it stands.
    pub place: Place,
    /// What it put in the cell.
    pub value: i16,
    /// The symbols and calls in its value, innermost first.
    pub steps: Vec<Step>,
}

/// What can set a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A `table` form without `add`, which puts the default back.
    Reset,
    /// A value on its own, which fills the table.
    Fill,
    /// A `(rows columns values)` clause.
    Clause,
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    pub(crate) spec: TableSpec,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) place: Place,
    pub(crate) effect: Effect,
    pub(crate) working: Working,
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Reset,
    Fill(i16),
    Clause(Vec<Stroke>),
}

/// What a clause wrote in one row.
#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    pub(crate) row: u16,
    pub(crate) columns: Arc<[u16]>,
    pub(crate) values: Values,
}

#[derive(Clone, Debug)]
pub(crate) enum Values {
    Same(i16),
    /// One for each column, up to the first fault.
    Each(Box<[i16]>),
}

impl History {
    /// The cells, row after row.
    pub(super) fn replay(&self, height: usize, width: usize) -> Vec<i16> {
        let mut since_fill = Vec::new();
        let mut ground = self.spec.default;
        for entry in &self.entries {
            match &entry.effect {
                Effect::Reset => (ground, since_fill) = (self.spec.default, Vec::new()),
                Effect::Fill(value) => (ground, since_fill) = (*value, Vec::new()),
                Effect::Clause(strokes) => since_fill.extend(strokes),
            }
        }
        let mut cells = vec![ground; height * width];
        for stroke in since_fill {
            let row = &mut cells[usize::from(stroke.row) * width..][..width];
            stroke.cells().for_each(|(column, value)| row[column] = value);
        }
        cells
    }

    /// What set a cell, in order. A reset counts only once there is something to discard.
    pub(super) fn writes(&self, row: usize, column: usize) -> Vec<Write> {
        let write = |entry: &Entry| {
            let (cause, value) = match &entry.effect {
                Effect::Reset => (Cause::Reset, self.spec.default),
                Effect::Fill(value) => (Cause::Fill, *value),
                Effect::Clause(strokes) => {
                    let in_row = strokes.iter().filter(|stroke| usize::from(stroke.row) == row);
                    let (_, value) =
                        in_row.flat_map(Stroke::cells).filter(|&(own, _)| own == column).last()?;
                    (Cause::Clause, value)
                }
            };
            Some(Write { cause, place: entry.place.clone(), value, steps: entry.working.steps() })
        };
        let all = self.entries.iter().filter_map(write);
        let mut writes: Vec<_> = all.skip_while(|write| write.cause == Cause::Reset).collect();
        writes.dedup_by(|later, earlier| {
            later.cause == Cause::Reset && earlier.cause == Cause::Reset
        });
        writes
    }
}

impl Stroke {
    fn cells(&self) -> impl Iterator<Item = (usize, i16)> {
        self.columns.iter().enumerate().map_while(|(index, &column)| {
            let value = match &self.values {
                Values::Same(value) => value,
                Values::Each(values) => values.get(index)?,
            };
            Some((column.into(), *value))
        })
    }
}
