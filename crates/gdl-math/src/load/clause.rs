//! Which cells one `(rows columns values)` clause writes. Its first fault ends it, and what was written stays.

use std::sync::Arc;

use crate::eval::{Kind, Term, Value};
use crate::game::{Stroke, TableSpec, Values};

/// The three parts, evaluated.
pub(super) struct Clause {
    pub(super) rows: Term,
    pub(super) columns: Term,
    pub(super) values: Term,
}

#[derive(Default)]
pub(super) struct Outcome<'c> {
    pub(super) strokes: Vec<Stroke>,
    pub(super) fault: Option<Fault<'c>>,
    /// The first value written that is dice.
    pub(super) dice: Option<&'c Term>,
}

pub(super) enum Fault<'c> {
    Row(&'c Term),
    Column(&'c Term),
    Length { types: &'c Term, values: &'c Term },
    NotANumber(&'c Term),
    OutOfRange(&'c Term, i32),
}

/// The columns up to the first that is not a type of the right kind, and that one.
struct Columns<'c> {
    indexes: Arc<[u16]>,
    stray: Option<&'c Term>,
}

impl Clause {
    /// What it costs to work out, keep and replay the clause, in steps.
    pub(super) fn cost(&self) -> usize {
        let (height, width) = (self.rows.spread().len(), self.columns.spread().len());
        let nested_values: usize = self.values.items().iter().map(|row| row.items().len()).sum();
        height + width + self.values.items().len() + nested_values + height * width / 128
    }

    pub(super) fn outcome(&self, spec: &TableSpec) -> Outcome<'_> {
        let mut outcome = Outcome::default();
        outcome.fault = self.write(spec, &mut outcome).err();
        outcome
    }

    fn write<'c>(&'c self, spec: &TableSpec, outcome: &mut Outcome<'c>) -> Result<(), Fault<'c>> {
        if self.rows.value.is_nil() || self.columns.value.is_nil() {
            return Ok(());
        }
        let named = self.columns.spread();
        let indexes: Arc<[_]> =
            named.iter().map_while(|column| index(column, spec.columns)).collect();
        let columns = Columns { stray: named.get(indexes.len()), indexes };

        let by_row = self.rows.list().is_some() && !self.values.items().is_empty();
        if by_row {
            same_length(&self.rows, &self.values)?;
        }
        for (position, row) in self.rows.spread().iter().enumerate() {
            let row = index(row, spec.rows).ok_or(Fault::Row(row))?;
            let values = if by_row { &self.values.items()[position] } else { &self.values };
            self.write_row(spec, (row, &columns), values, outcome)?;
            columns.stray.map(Fault::Column).map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn write_row<'c>(
        &'c self,
        spec: &TableSpec,
        (row, columns): (u16, &Columns<'c>),
        values: &'c Term,
        outcome: &mut Outcome<'c>,
    ) -> Result<(), Fault<'c>> {
        let by_column = self.columns.list().is_some() && !values.items().is_empty();
        let mut fault = None;
        let written = if by_column {
            same_length(&self.columns, values)?;
            let cells = values.items()[..columns.indexes.len()].iter().map_while(|value| {
                outcome.accept(spec, value).map_err(|found| fault = Some(found)).ok()
            });
            Values::Each(cells.collect())
        } else if columns.indexes.is_empty() {
            return Ok(());
        } else {
            Values::Same(outcome.accept(spec, values)?)
        };
        outcome.strokes.push(Stroke { row, columns: columns.indexes.clone(), values: written });
        fault.map_or(Ok(()), Err)
    }
}

impl<'c> Outcome<'c> {
    /// The cell that `value` makes.
    pub(super) fn accept(&mut self, spec: &TableSpec, value: &'c Term) -> Result<i16, Fault<'c>> {
        let number = value.value.as_stored_number().ok_or(Fault::NotANumber(value))?;
        let cell = i16::try_from(number).ok().filter(|cell| spec.range.contains(cell));
        if value.is_dice && cell.is_some() {
            self.dice.get_or_insert(value);
        }
        cell.ok_or(Fault::OutOfRange(value, number))
    }
}

fn index(term: &Term, kind: Kind) -> Option<u16> {
    match &term.value {
        Value::Type(declared) if declared.kind == kind => Some(declared.index),
        _ => None,
    }
}

fn same_length<'c>(types: &'c Term, values: &'c Term) -> Result<(), Fault<'c>> {
    if types.items().len() == values.items().len() {
        Ok(())
    } else {
        Err(Fault::Length { types, values })
    }
}
