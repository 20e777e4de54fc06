//! A table as the game will see it.

use super::{History, TableSpec, Write};
use crate::Dice;
use crate::eval::{Scope, Type};

/// The final cells of one table of a [`Game`](crate::Game).
#[derive(Clone, Debug)]
pub struct Table<'g> {
    spec: &'g TableSpec,
    history: Option<&'g History>,
    rows: &'g [Type],
    columns: &'g [Type],
    cells: Vec<i16>,
}

impl<'g> Table<'g> {
    /// Its name, indexes and range.
    pub fn spec(&self) -> &'g TableSpec {
        self.spec
    }

    /// The type of each row.
    pub fn rows(&self) -> &'g [Type] {
        self.rows
    }

    /// The type of each column.
    pub fn columns(&self) -> &'g [Type] {
        self.columns
    }

    /// The cells, a row at a time.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &[i16]> {
        let width = self.columns.len();
        (0..self.rows.len()).map(move |row| &self.cells[row * width..][..width])
    }

    /// The cell at these indexes.
    pub fn cell(&self, row: usize, column: usize) -> Option<i16> {
        (row < self.rows.len() && column < self.columns.len())
            .then(|| self.cells[row * self.columns.len() + column])
    }

    /// The cell for the types that these symbols declared.
    pub fn get(&self, row: &str, column: &str) -> Option<i16> {
        let index = |types: &[Type], name: &str| {
            types.iter().rposition(|declared| declared.name.as_bytes() == name.as_bytes())
        };
        self.cell(index(self.rows, row)?, index(self.columns, column)?)
    }

    /// Everything that set the cell at these indexes, in order. The last one gave it its value.
    pub fn why(&self, row: usize, column: usize) -> Vec<Write> {
        let history = self.history.filter(|_| self.cell(row, column).is_some());
        history.map(|history| history.writes(row, column)).unwrap_or_default()
    }

    pub(super) fn new(spec: &'g TableSpec, history: Option<&'g History>, scope: &'g Scope) -> Self {
        let (rows, columns) = (scope.types(spec.rows), scope.types(spec.columns));
        let cells = match history {
            Some(history) => history.replay(rows.len(), columns.len()),
            None => vec![spec.default; rows.len() * columns.len()],
        };
        Self { spec, history, rows, columns, cells }
    }
}

impl TableSpec {
    /// A cell as a designer would write it: as dice where the table rolls them. The default stays a
    /// number, since the -1 of `fire-damage` is a mark and not a roll.
    pub fn show(&self, cell: i16) -> String {
        let dice = Dice::decode(cell).filter(|_| self.dice && cell != self.default);
        dice.map_or_else(|| cell.to_string(), |dice| dice.to_string())
    }
}
