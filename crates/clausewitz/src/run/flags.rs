//! Flags.

use super::World;
use super::machine::{Machine, Run};
use super::statements::{is_yes, text};
use crate::Fixed;
use crate::expand::Node;

/// What stands before `_flag` in the names of leaves that are about something else.
const OTHER_FLAGS: &[&str] = &["policy", "empire"];

/// The scope type in a name such as `has_country_flag`, after one of `verbs`.
pub(super) fn flag_kind<'n>(name: &'n str, verbs: &[&str]) -> Option<&'n str> {
    let kind = verbs.iter().find_map(|verb| name.strip_prefix(verb))?.strip_suffix("_flag")?;
    (!OTHER_FLAGS.contains(&kind)).then_some(kind)
}

/// One flag of one holder.
struct Flag<O> {
    holder: Option<O>,
    name: String,
}

impl<W: World> Machine<'_, '_, W> {
    /// Whether the node holds, if it asks for a flag.
    pub(super) fn flag_trigger(&mut self, name: &str, node: &Node) -> Option<bool> {
        let kind = flag_kind(name, &["has_", "reverse_has_"])?;
        let (this, today) = (self.context.this, self.world.today());
        if kind == "any" {
            let mut flags = self.memory.of(Some(this)).into_iter().flat_map(|own| own.flags.keys());
            return Some(
                flags.any(|flag| self.memory.has_flag(Some(this), flag, today)) == is_yes(node),
            );
        }
        let flag = self.flag(kind, node, name.starts_with("reverse_"));
        Some(flag.is_some_and(|flag| self.memory.has_flag(flag.holder, &flag.name, today)))
    }

    /// Runs the node if it sets or removes a flag, and says whether it does.
    pub(super) fn flag_effect(&mut self, name: &str, node: &Node) -> Run<bool> {
        if let Some(kind) = flag_kind(name, &["set_timed_", "set_", "add_"]) {
            let expiry = self.days(node)?.map(|days| self.world.today().saturating_add(days));
            if let Some(flag) = self.flag(kind, node, false) {
                self.memory.of_mut(flag.holder).flags.insert(flag.name, expiry);
            }
        } else if let Some(kind) = flag_kind(name, &["remove_", "clr_"]) {
            if let Some(flag) = self.flag(kind, node, false) {
                self.memory.remove_flag(flag.holder, &flag.name);
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// How long the timed flag that `node` names still lasts.
    pub(super) fn days_left(&mut self, node: &Node) -> Fixed {
        let flag = self.flag("", node, false);
        let expiry = flag.and_then(|flag| *self.memory.of(flag.holder)?.flags.get(&flag.name)?);
        let days = expiry.map_or(0, |day| day.saturating_sub(self.world.today()).max(0));
        Fixed::from_raw(days.saturating_mul(Fixed::ONE.raw()))
    }

    /// The `days`, `months` and `years` of `node` together, if they come to a duration.
    pub(super) fn days(&mut self, node: &Node) -> Run<Option<i64>> {
        let year = self.profile.running.days_in_year;
        let mut days = None;
        for (unit, length) in [("days", 1), ("months", 30), ("years", year)] {
            if let Some(count) = self.number_of(node, &[unit])? {
                days = Some(days.unwrap_or(Fixed::ZERO) + count * length.into());
            }
        }
        // Script writes `days = -1` for no time limit and no delay.
        Ok(days.map(Fixed::to_i64).filter(|&days| days >= 0))
    }

    /// The flag that `node` names, unless a scope is missing or of the wrong type.
    fn flag(&mut self, kind: &str, node: &Node, is_reversed: bool) -> Option<Flag<W::Object>> {
        if node.block().is_some() && node.get("flag").is_none() {
            self.lacks(node, "flag");
            return None;
        }
        let name = self.name_in(text(node.get("flag").unwrap_or(node)), node)?.into_owned();
        let this = self.context.this;
        match kind {
            "global" => Some(Flag { holder: None, name }),
            "relation" => {
                let other = self.follow(text(node.get("who")?)).object()?;
                let (holder, towards) = if is_reversed { (other, this) } else { (this, other) };
                Some(Flag { holder: Some(holder), name: relation_flag(&name, &self.name(towards)) })
            }
            _ => self.is_in_kind(kind, node).then_some(Flag { holder: Some(this), name }),
        }
    }
}

/// What a relation flag is stored as. No plain flag has an `@` left in its name.
pub(super) fn relation_flag(name: &str, towards: &str) -> String {
    format!("{name}@{towards}")
}
