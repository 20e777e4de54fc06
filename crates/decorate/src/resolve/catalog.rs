//! The engines' actions, and what each can do to the flow of states.
//!
//! `eternity.tsv` lists every codepointer. `zdoom.tsv` lists only the actions that jump and some
//! common ones that do not; the names and arguments of all are in `data/functions.tsv`.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::syntax::ast::Dialect;

/// No action in either list has a longer name.
const LONGEST_NAME: usize = 32;

static ETERNITY: LazyLock<Catalog> = LazyLock::new(|| catalog(include_str!("eternity.tsv")));
static ZDOOM: LazyLock<Catalog> = LazyLock::new(|| catalog(include_str!("zdoom.tsv")));

type Catalog = FxHashMap<Vec<u8>, Entry>;

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: &'static str,
    pub flow: Flow,
    /// The positions of the arguments that name a state.
    pub state_args: Range<usize>,
    /// Whether a number there is a DeHackEd frame, and a name a global frame before it is a label.
    pub global: bool,
    pub moves: Moves,
}

/// Whether an action can take its caller out of a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    /// No, and it changes nothing that a jump tests.
    Cosmetic,
    /// No.
    Stays,
    /// Only when a player does something, which cannot happen within a tic.
    Waits,
    /// By a jump on a condition; it changes nothing.
    Tests,
    /// Perhaps.
    Leaves,
}

/// What goes to the state that an argument names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moves {
    Caller,
    /// Another layer of the same weapon.
    Flash,
    /// Another thing, or nothing at all.
    Other,
}

impl Dialect {
    /// The names of the actions that this crate knows, in no order: all of Eternity's, without their
    /// optional `A_`, and the commonest of ZDoom's.
    pub fn actions(self) -> impl Iterator<Item = &'static str> {
        self.catalog().values().map(|entry| entry.name)
    }

    pub(crate) fn action(self, written: &str) -> Option<&'static Entry> {
        let name = if self == Self::Eternity { without_prefix(written) } else { written };
        let mut buffer = [0; LONGEST_NAME];
        let lowered = buffer.get_mut(..name.len())?;
        lowered.copy_from_slice(name.as_bytes());
        lowered.make_ascii_lowercase();
        self.catalog().get(&*lowered)
    }

    fn catalog(self) -> &'static Catalog {
        match self {
            Self::Eternity => &ETERNITY,
            Self::ZDoom => &ZDOOM,
        }
    }
}

/// An action's name without its `A_`.
pub(crate) fn without_prefix(name: &str) -> &str {
    if matches!(name.as_bytes(), [b'A' | b'a', b'_', ..]) { &name[2..] } else { name }
}

fn catalog(table: &'static str) -> Catalog {
    let entries = table.lines().skip(1).map(entry);
    entries.map(|entry| (entry.name.to_ascii_lowercase().into_bytes(), entry)).collect()
}

fn entry(row: &'static str) -> Entry {
    let mut cells = row.split('\t');
    let mut cell = || cells.next().unwrap_or_default();
    Entry {
        name: cell(),
        flow: match cell() {
            "cosmetic" => Flow::Cosmetic,
            "stays" => Flow::Stays,
            "waits" => Flow::Waits,
            "tests" => Flow::Tests,
            _ => Flow::Leaves,
        },
        state_args: positions(cell()).unwrap_or_default(),
        global: cell() == "global",
        moves: match cell() {
            "flash" => Moves::Flash,
            "other" => Moves::Other,
            _ => Moves::Caller,
        },
    }
}

/// `2`, `0..2` or `1..`
fn positions(cell: &str) -> Option<Range<usize>> {
    match cell.split_once("..") {
        Some((first, end)) => Some(first.parse().ok()?..end.parse().unwrap_or(usize::MAX)),
        None => cell.parse().ok().map(|only| only..only + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_action_can_be_found() {
        assert_eq!(Dialect::Eternity.actions().count(), 297);
        for dialect in [Dialect::Eternity, Dialect::ZDoom] {
            for name in dialect.actions() {
                assert_eq!(
                    dialect.action(&name.to_uppercase()).map(|found| found.name),
                    Some(name)
                );
            }
        }
    }
}
