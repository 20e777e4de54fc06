//! `any_`, `all_`, `count_`, `every_`, `random_` and `ordered_`.

use std::cmp::Reverse;

use super::World;
use super::arithmetic::pick;
use super::leaf::passes;
use super::machine::{Machine, Run};
use super::operands::whole;
use super::statements::{body, field, is_any, is_yes, operator, text};
use crate::Fixed;
use crate::expand::Node;

/// Whether a `count_` block counts a list. With fields of its own, as `count_deposits` has, it is a leaf.
pub(super) fn is_count(node: &Node) -> bool {
    body(node).iter().all(|entry| is_any(entry, &["limit", "count"]))
}

impl<W: World> Machine<'_, '_, W> {
    /// Whether an `any_`, `all_` or `count_` block holds. `None` for any other.
    pub(super) fn iterator_trigger(&mut self, name: &str, node: &Node) -> Run<Option<bool>> {
        let Some((prefix, list)) = name.split_once('_') else { return Ok(None) };
        let is_count = prefix == "count" && is_count(node);
        if !is_count && prefix != "any" && prefix != "all" {
            return Ok(None);
        }
        let (triggers, fields): (_, &[_]) = if is_count {
            (node.get("limit").map(body).unwrap_or_default(), &[])
        } else {
            (body(node), &["count", "percent", "filter"])
        };
        let test = field(node, &["count", "percent"]);
        let needs_one = prefix != "all" && test.is_none();

        let members = self.members(list, node)?;
        let mut count = 0;
        for &member in &members {
            let holds = self.as_member(member, node, |machine| machine.all(triggers, fields))?;
            count += usize::from(holds);
            if holds && needs_one {
                return Ok(Some(true));
            }
        }
        let holds = match test {
            Some(test) if test.is("percent") => {
                let share = whole(count) / whole(members.len().max(1));
                self.satisfies(share, test)?
            }
            Some(test) if text(test).eq_ignore_ascii_case("all") => {
                passes(operator(test), count.cmp(&members.len()))
            }
            Some(test) => self.satisfies(whole(count), test)?,
            None => !needs_one && count == members.len(),
        };
        self.remark(|_| Some(format!("{count} of {}", members.len())));
        Ok(Some(holds))
    }

    /// The members that an `every_`, `random_` or `ordered_` block runs for. `None` for any other.
    pub(super) fn chosen(&mut self, name: &str, node: &Node) -> Run<Option<Vec<W::Object>>> {
        let Some((prefix @ ("every" | "random" | "ordered"), list)) = name.split_once('_') else {
            return Ok(None);
        };
        let members = self.members(list, node)?;
        let members = self.passing(members, node)?;
        Ok(Some(match prefix {
            "every" => members,
            "random" => Vec::from_iter(self.drawn(&members, node)?),
            _ => self.ordered(members, node)?,
        }))
    }

    pub(super) fn members(&mut self, list: &str, at: &Node) -> Run<Vec<W::Object>> {
        let members = self.world.list(self.context.this, list);
        self.doubt_iterator(list, at, members.is_empty());
        self.spend(members.len(), at)?;
        Ok(members)
    }

    /// The `members` that pass the `limit` of `node`.
    pub(super) fn passing(&mut self, members: Vec<W::Object>, node: &Node) -> Run<Vec<W::Object>> {
        let Some(limit) = node.get("limit") else { return Ok(members) };
        let mut passing = Vec::new();
        for member in members {
            if self.as_member(member, limit, |machine| machine.all(body(limit), &[]))? {
                passing.push(member);
            }
        }
        Ok(passing)
    }

    /// Tests one member, which an explanation shows under its own name.
    fn as_member(
        &mut self,
        member: W::Object,
        node: &Node,
        test: impl FnOnce(&mut Self) -> Run<bool>,
    ) -> Run<bool> {
        let title = |machine: &Self| Some(machine.name(member));
        self.traced_as(title, node, |machine| machine.within(member, test))
    }

    fn drawn(&mut self, members: &[W::Object], node: &Node) -> Run<Option<W::Object>> {
        let weights = match field(node, &["weights", "weight"]) {
            Some(block) => {
                self.each(members, block, |inner| inner.weight(body(block), Fixed::ONE))?
            }
            None => vec![Fixed::ONE; members.len()],
        };
        Ok(pick(&weights, self.rng.next_u64()).map(|index| members[index]))
    }

    fn ordered(&mut self, mut members: Vec<W::Object>, node: &Node) -> Run<Vec<W::Object>> {
        if let Some(order) = node.get("order_by") {
            let numbers = self.each(&members, order, |machine| machine.number(order))?;
            let mut ranked: Vec<_> = numbers.into_iter().zip(members).collect();
            if node.get("inverse").is_some_and(is_yes) {
                ranked.sort_by_key(|&(number, _)| number);
            } else {
                ranked.sort_by_key(|&(number, _)| Reverse(number));
            }
            members = ranked.into_iter().map(|(_, member)| member).collect();
        }
        let index = |number: Fixed| usize::try_from(number.to_i64()).unwrap_or(usize::MAX);
        let first = self.number_of(node, &["position", "min"])?.map_or(0, index);
        let end = self.number_of(node, &["max"])?.map_or(first.saturating_add(1), index);
        Ok(members.into_iter().take(end).skip(first).collect())
    }

    fn each(
        &mut self,
        members: &[W::Object],
        at: &Node,
        measure: impl Fn(&mut Self) -> Run<Fixed>,
    ) -> Run<Vec<Fixed>> {
        let measure = |&member| self.inside(at, |machine| machine.within(member, &measure));
        members.iter().map(measure).collect()
    }
}
