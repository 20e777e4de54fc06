//! What ran during a test, and the triggers `ran` and `fired` that ask about it.

use std::iter::once;

use indexmap::IndexSet;
use modlang_base::text::counted;

use super::facts::{Id, satisfy};
use crate::run::operands::whole;
use crate::run::{Leaf, Operand};

/// The keys in the block of `ran`.
pub(super) const RAN_KEYS: &[&str] = &["effect", "count", "scope", "value"];

#[derive(Debug, Default)]
pub(super) struct Record {
    /// Each leaf effect and its scope, in order.
    pub effects: Vec<(Id, Leaf<Id>)>,
    /// The ids of the events that fired.
    pub events: IndexSet<String>,
}

impl Record {
    /// Whether `trigger` holds, if it is `ran` or `fired`.
    pub fn holds(&self, trigger: &Leaf<Id>) -> Option<bool> {
        match trigger.name.as_str() {
            "ran" => {
                let count = self.count(trigger);
                Some(trigger.get("count").map_or(count > 0, |test| test.accepts(whole(count))))
            }
            "fired" => Some(match trigger.operand()? {
                wanted if wanted.to_bool().is_some() => trigger.accepts(!self.events.is_empty()),
                wanted => self.events.contains(wanted.text()),
            }),
            _ => None,
        }
    }

    pub fn describe(&self, trigger: &Leaf<Id>) -> Option<String> {
        match trigger.name.as_str() {
            "ran" => Some(format!("it ran {}", counted(self.count(trigger), "time"))),
            "fired" if self.events.is_empty() => Some("no event fired".to_owned()),
            "fired" => {
                let ids: Vec<_> = self.events.iter().map(String::as_str).collect();
                Some(format!("{} fired", ids.join(", ")))
            }
            _ => None,
        }
    }

    /// How many of the effects are as `ran` describes them.
    fn count(&self, ran: &Leaf<Id>) -> usize {
        let name = ran.get("effect").unwrap_or(ran).operand().map_or("", Operand::text);
        let (scope, value) = (ran.get("scope"), ran.get("value"));
        let is_meant = |(object, effect): &&(Id, Leaf<Id>)| {
            effect.name.eq_ignore_ascii_case(name)
                && scope.is_none_or(|scope| scope.accepts(Operand::of(*object)))
                && value.is_none_or(|value| satisfy(once(&effect.argument), value))
        };
        self.effects.iter().filter(is_meant).count()
    }
}
