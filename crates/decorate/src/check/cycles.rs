//! Cycles of states that take no time.

use modlang_base::text::counted;
use modlang_base::{Diagnostic, Severity};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;

use super::Checker;
use crate::load::class::{Class, ClassKind};
use crate::load::model::Placed;
use crate::resolve::catalog::{Flow, Moves};
use crate::resolve::state::{Link, State, Target};
use crate::rules;
use crate::syntax::ast::{Keyword, Tics};

/// The actions of things that can end a cycle in its first round without naming a state.
const LEAVE_AT_ONCE: [&str; 7] =
    ["CPosRefire", "Die", "FadeOut", "RandomJump", "SelfDestruct", "SetTics", "SpidRefire"];

impl<'m> Checker<'m> {
    pub fn check_cycles(&mut self) {
        let within = self.within;
        let is_instant: Vec<_> = within.states.iter().map(is_instant).collect();
        let mut graph = DiGraph::<(), ()>::default();
        for state in (0..within.states.len()).filter(|&state| is_instant[state]) {
            let onward = self.successors(state).filter_map(Target::state);
            let edges = onward.filter(|&to| is_instant[to]).map(|to| (state as u32, to as u32));
            graph.extend_with_edges(edges);
        }
        for component in kosaraju_scc(&graph) {
            if component.len() > 1 || graph.contains_edge(component[0], component[0]) {
                let mut cycle: Vec<_> = component.into_iter().map(NodeIndex::index).collect();
                cycle.sort_unstable();
                if let Some((placed, found)) = self.judge(&cycle) {
                    self.tell(placed, found);
                }
            }
        }
    }

    /// Where a state can go. A label that a descendant defines anew may lead anywhere.
    fn successors(&self, index: usize) -> impl Iterator<Item = Target> {
        let state = &self.within.states[index];
        let class = self.within.placed_of(index).map(|placed| self.within.class_at(placed.class));
        let jumps = state.action.iter().flat_map(|action| &action.jumps);
        let jumps = jumps.filter(|jump| jump.moves == Moves::Caller).filter_map(move |jump| {
            let is_fixed = |&class: &Class<'_>| {
                !jump.to.name().is_some_and(|name| self.families.is_defined_below(class, name))
            };
            let Some(class) = class.filter(is_fixed) else { return Some(Target::Unknown) };
            class.jump(index, jump).target().or(state.always_jumps().then_some(Target::Unknown))
        });
        jumps.chain((!state.always_jumps()).then_some(state.next))
    }

    /// The finding for a cycle, unless something can leave it.
    fn judge(&self, cycle: &[usize]) -> Option<(&'m Placed, Diagnostic)> {
        let within = self.within;
        let members: FxHashSet<_> = cycle.iter().map(|&state| Target::State(state)).collect();
        let own =
            |&state: &usize| Some((state, within.placed_of(state).filter(|at| !at.from_base)?));
        let (first, placed) = cycle.iter().find_map(own)?;
        let (state, class) = (&within.states[first], within.class_at(placed.class));
        let can_leave = |&index: &usize| {
            let action = within.states[index].action.as_deref();
            let by_itself = action.is_some_and(|action| {
                // An Eternity thing is stopped after one round, too soon for the likes of `A_Chase`.
                let is_in_time = class.kind() != ClassKind::Thing
                    || LEAVE_AT_ONCE.contains(&action.short_name());
                action.flow == Flow::Leaves && action.short_name() != "Jump" && is_in_time
            });
            by_itself || self.successors(index).any(|to| !members.contains(&to))
        };
        if cycle.iter().any(can_leave) {
            return None;
        }
        if cycle.len() == 1 && ends_an_items_chain(class, first) {
            return None;
        }
        let (severity, outcome) = match class.kind() {
            ClassKind::Weapon => (Severity::Error, "the game hangs here"),
            ClassKind::Actor => (Severity::Error, "the engine stalls, then destroys the actor"),
            _ => (Severity::Warning, "the thing is stuck here, with a message in every tic"),
        };
        let states = counted(cycle.len(), "state");
        let message = format!("a cycle of {states} takes no time, and no jump leaves it");
        let found = rules::ZERO_TIC_CYCLE.at(state.span, message).with_severity(severity);
        Some((
            placed,
            found.with_label(outcome).with_help("show one of its frames for at least 1 tic"),
        ))
    }
}

fn is_instant(state: &State) -> bool {
    matches!(state.tics, Tics::Fixed(0) | Tics::Random(0, 0)) || state.always_jumps()
}

/// In a ZDoom item's `Pickup` or `Use`, a state that points at itself ends the chain.
fn ends_an_items_chain(class: Class<'_>, state: usize) -> bool {
    let within = class.within;
    let spawn = class.label("Spawn").and_then(|spawn| within.sequence(spawn.target.state()?));
    let is_item = ["Pickup", "Use", "Drop"].iter().any(|label| class.label(label).is_some());
    within.states[state].link == Link::Keyword(Keyword::Fail)
        || class.kind() == ClassKind::Actor
            && is_item
            && !spawn.is_some_and(|spawn| spawn.states.contains(&state))
}
