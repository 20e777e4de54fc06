//! Names in a test that are valid as leaves, but very likely not meant as such.

use modlang_base::Severity;
use modlang_base::names::within;
use modlang_base::text::quoted;
use rustc_hash::FxHashSet;

use super::case::Case;
use super::faults::Faults;
use crate::Mods;
use crate::expand::{CallKind, Node};
use crate::run::statements::{body, called, key, lowercase, text};

/// Shorter names are one slip away from too many others.
const SHORTEST_NAME: usize = 6;

/// A world with more facts than this is not searched for near ones.
const MOST_FACTS: usize = 500;

/// Warns of each leaf that is one slip away from a definition or from a fact of the world.
pub(super) fn check(case: &Case, mods: &Mods, faults: &mut Faults) {
    let objects = case.setting.objects.named.values();
    let facts: FxHashSet<_> =
        objects.flat_map(|object| object.facts.keys()).map(String::as_str).collect();
    let expect = case.expect.as_ref().map(body).unwrap_or_default();
    for (kind, block) in [(CallKind::Effect, &*case.effect), (CallKind::Trigger, expect)] {
        let mut waiting: Vec<_> = block.iter().rev().collect();
        while let Some(node) = waiting.pop() {
            let name = lowercase(key(node));
            if name == "ran" {
                check_ran(node, mods, faults);
                continue;
            }
            waiting.extend(body(node).iter().rev());
            let is_known = called(node).is_some() || facts.contains(&*name) || name.contains(':');
            if is_known || name.len() < SHORTEST_NAME {
                continue;
            }
            let near_fact = || {
                let is_searched = kind == CallKind::Trigger && facts.len() <= MOST_FACTS;
                is_searched.then(|| within(1, &name, facts.iter().copied())).flatten()
            };
            if let Some(near) =
                mods.library.definitions(kind).within(1, key(node)).or_else(near_fact)
            {
                let message =
                    format!("{} is neither scripted nor a fact of this world", quoted(key(node)));
                let found = faults.at(node, message).with_near_name(Some(near));
                faults.push(found.with_severity(Severity::Warning));
            }
        }
    }
}

fn check_ran(ran: &Node, mods: &Mods, faults: &mut Faults) {
    let effect = ran.get("effect").unwrap_or(ran);
    if mods.defines(CallKind::Effect, text(effect)) {
        let message =
            format!("{} is scripted, and only leaf effects are recorded", quoted(text(effect)));
        let found = faults.at(effect, message).with_help("name an effect that it runs");
        faults.push(found.with_severity(Severity::Warning));
    }
}
