//! A tree to the engine's state table.

pub(crate) mod action;
pub(crate) mod catalog;
pub(crate) mod draft;
pub(crate) mod frames;
pub(crate) mod label;
pub(crate) mod room;
pub(crate) mod state;

use indexmap::IndexMap;
use modlang_base::Parsed;
use modlang_base::report::Report;

use self::draft::{Base, Draft, Meaning};
use self::room::Room;
use self::state::{State, Target};
use crate::syntax::ast::Block;

/// States, numbered as the engine numbers them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The states, in text order.
    pub states: Vec<State>,
    /// Each label's state, by its name in lower case.
    pub labels: IndexMap<String, usize>,
    /// The labels that `stop` follows, in lower case. The owner loses them.
    pub removed: Vec<String>,
    /// The gotos to labels that are not in this table, in text order.
    pub outside_gotos: Vec<OutsideGoto>,
}

/// A `goto` to a label that the table's owner has to supply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutsideGoto {
    /// The state that takes it.
    pub state: usize,
    /// The label as written.
    pub label: String,
    /// How many states after the label.
    pub offset: i32,
}

impl Block<'_> {
    /// The block's table, on its own. The engine discards the block exactly when parsing or this gives
    /// an error. Mistakes that it lets pass are left to [`Mod::check`](crate::Mod::check).
    pub fn resolve(&self) -> Parsed<Table> {
        let mut report = Report::new();
        let mut draft = Draft::new(self.dialect, Room::new());
        draft.push(self, &mut report);
        draft.close();

        // After a lost line the states are miscounted, so offsets cannot be judged.
        let is_whole = !self.is_broken() && !draft.room.is_spent();
        let mut table = Table::default();
        let mut landed = Vec::with_capacity(draft.gotos.len());
        for (index, goto) in draft.gotos.iter().enumerate() {
            let landing = draft.landing(index);
            if is_whole {
                report.extend(draft.overrun(goto, landing));
            }
            let target = match landing.base {
                Base::Inside(base) => {
                    landing.after(base, draft.states.len()).map_or(Target::Null, Target::State)
                }
                Base::Outside(outside) => {
                    table.outside_gotos.extend(goto.from.map(|state| OutsideGoto {
                        state,
                        label: draft.gotos[outside].goto.label.text.into(),
                        offset: landing.offset as i32,
                    }));
                    Target::Unknown
                }
                Base::Endless => Target::Null,
            };
            if let Some(from) = goto.from {
                draft.states[from].next = target;
            }
            landed.push(target);
        }

        table.labels.reserve(draft.winners.len());
        for (key, index) in draft.winners {
            let state = match draft.labels[index].meaning {
                Meaning::State(state) => Some(state),
                Meaning::Alias(goto) => landed[goto].state(),
                Meaning::Removed | Meaning::Dangling => None,
            };
            table.labels.extend(state.map(|state| (key, state)));
        }
        let removed = draft.labels.iter().filter(|label| label.meaning == Meaning::Removed);
        table.removed = removed.map(|label| self.dialect.label_key(label.name.text)).collect();
        table.states = draft.states;
        report.finish(table)
    }
}
