//! What ZDoom's ports and the games bring themselves. Each table is read when it is first needed.

mod actors;
mod names;
mod port;

use rustc_hash::FxHashMap;

pub(crate) use self::actors::{ACTORS, BuiltInActor, BuiltInLabel};
pub(crate) use self::names::*;
pub(crate) use self::port::Ports;
pub use self::port::{Port, UnknownPort};

/// Rows by name, in any case. A name has several where classes or ports differ.
pub(crate) struct Table<Row>(FxHashMap<String, Vec<Row>>);

impl<Row> Table<Row> {
    /// Reads a file of `data/`, whose first cell in each row is the name.
    fn read<const CELLS: usize>(text: &'static str, row: fn([&'static str; CELLS]) -> Row) -> Self {
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        for line in text.lines().filter(|line| !line.starts_with('#')).skip(1) {
            let mut cells = line.split('\t').map(|cell| if cell == "-" { "" } else { cell });
            let cells: [_; CELLS] = std::array::from_fn(|_| cells.next().unwrap_or_default());
            rows.entry(cells[0].to_ascii_lowercase()).or_default().push(row(cells));
        }
        Self(rows)
    }

    pub fn get(&self, name: &str) -> &[Row] {
        self.0.get(&name.to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// Every row, in no order.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.0.values().flatten()
    }
}
