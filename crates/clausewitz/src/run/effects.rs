//! Effects.

use super::arithmetic::{below, pick};
use super::machine::{Machine, Run, cost};
use super::statements::{body, called, is_yes, key, lowercase, text};
use super::{Link, World};
use crate::Fixed;
use crate::expand::Node;
use crate::profile::{Fields, Keyword};

/// The game ends a `while` after this many passes.
const WHILE_PASSES: i64 = 1000;

/// Whether the effects that follow in this scope run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Break,
}

impl<W: World> Machine<'_, '_, W> {
    /// Runs the effects of `block`, its `fields` aside.
    pub(super) fn effects(&mut self, block: &[Node], fields: &[&str]) -> Run<Flow> {
        for statement in self.statements(block, fields) {
            if self.inside(&statement[0], |machine| machine.effect(statement))? == Flow::Break {
                return Ok(Flow::Break);
            }
        }
        Ok(Flow::Next)
    }

    pub(super) fn save_target(&mut self, node: &Node) {
        if let Some(name) = self.name_in(text(node), node) {
            self.context.targets.insert(name.into_owned(), self.context.this);
        }
    }

    fn effect(&mut self, statement: &[Node]) -> Run<Flow> {
        let node = &statement[0];
        if let Some(call) = called(node) {
            let body = if call.is_negated { &[] } else { &*call.body };
            return self.calling(&call.name, |machine| machine.effects(body, &[]));
        }
        let (taken, fields): (_, &[_]) = match self.keyword_of(node) {
            Some(Keyword::If) => (self.branch(statement)?, &["limit"]),
            Some(Keyword::Switch | Keyword::InvertedSwitch) => (self.case(node)?, &[]),
            Some(Keyword::Hidden) => (Some(node), &[]),
            Some(Keyword::CustomTooltip) if node.block().is_some() => {
                (Some(node), self.fields(Fields::Text))
            }
            Some(Keyword::Shown) => (None, &[]),
            Some(Keyword::Random) => {
                (self.is_lucky(node)?.then_some(node), self.fields(Fields::Chance))
            }
            Some(Keyword::RandomList) => (self.random_branch(node)?, self.fields(Fields::Chance)),
            Some(Keyword::While) => return self.repeat(node),
            Some(Keyword::Break) => return Ok(if is_yes(node) { Flow::Break } else { Flow::Next }),
            // The later branches of a chain are taken with its `if`, and the rest are no effects.
            Some(
                Keyword::ElseIf
                | Keyword::Else
                | Keyword::CustomTooltip
                | Keyword::Limit
                | Keyword::And
                | Keyword::Or
                | Keyword::Not
                | Keyword::Nor
                | Keyword::Nand
                | Keyword::CalcTrueIf,
            )
            | None => return self.other_effect(&lowercase(key(node)), node).map(|()| Flow::Next),
        };
        self.effects(taken.map(body).unwrap_or_default(), fields)
    }

    fn other_effect(&mut self, name: &str, node: &Node) -> Run<()> {
        if self.target_effect(name, node)
            || self.flag_effect(name, node)?
            || self.variable_effect(name, node)?
        {
            return Ok(());
        }
        let Some(block) = node.block() else { return self.leaf_effect(name, node) };
        let (scopes, fields): (_, &[_]) = match self.chosen(name, node)? {
            Some(members) => (members, self.fields(Fields::Iterator)),
            None => match self.scope_of(node) {
                Link::Unknown => {
                    self.doubt_leaf_block(node);
                    return self.leaf_effect(name, node);
                }
                link => (Vec::from_iter(link.object()), &[]),
            },
        };
        for scope in scopes {
            self.spend(cost(node), node)?;
            self.within(scope, |machine| machine.effects(block, fields))?;
        }
        Ok(())
    }

    fn leaf_effect(&mut self, name: &str, node: &Node) -> Run<()> {
        let leaf = self.leaf(node)?;
        self.world.apply(self.context.this, leaf);
        self.event_effect(name, node)
    }

    /// Runs the node if it saves or clears an event target, and says whether it does.
    fn target_effect(&mut self, name: &str, node: &Node) -> bool {
        match name {
            "save_event_target_as" | "save_scope_as" | "save_temporary_scope_as" => {
                self.save_target(node);
            }
            "save_global_event_target_as" => {
                if let Some(name) = self.name_in(text(node), node) {
                    self.memory.set_target(name, self.context.this);
                }
            }
            "clear_global_event_target" => {
                if let Some(name) = self.name_in(text(node), node) {
                    self.memory.targets.remove(&*name);
                }
            }
            "clear_saved_scope" => drop(self.context.targets.remove(text(node))),
            "clear_global_event_targets" => self.memory.targets.clear(),
            _ => return false,
        }
        true
    }

    fn repeat(&mut self, node: &Node) -> Run<Flow> {
        let count = self.number_of(node, &["count"])?.map(Fixed::to_i64);
        for pass in 0.. {
            self.spend(cost(node), node)?;
            if count.is_some_and(|count| pass >= count) || !self.passes(node, "limit")? {
                break;
            }
            if pass == WHILE_PASSES {
                self.warn(node, |_| format!("the game ends this loop after {pass} passes"));
                break;
            }
            if self.effects(body(node), self.fields(Fields::Count))? == Flow::Break {
                return Ok(Flow::Break);
            }
        }
        Ok(Flow::Next)
    }

    fn is_lucky(&mut self, node: &Node) -> Run<bool> {
        let Some(chance) = self.number_of(node, &["chance"])? else {
            self.lacks(node, "chance");
            return Ok(false);
        };
        let percent = self.modified(chance, body(node))?;
        let draw = below(Fixed::from(100).raw().unsigned_abs(), self.rng.next_u64());
        Ok(Fixed::from_raw(draw as i64) < percent)
    }

    fn random_branch<'n>(&mut self, list: &'n Node) -> Run<Option<&'n Node>> {
        let branches: Vec<_> = body(list).iter().filter(|entry| entry.block().is_some()).collect();
        let weigh = |&branch: &&Node| {
            self.inside(branch, |machine| {
                if !machine.passes(branch, "trigger")? {
                    return Ok(Fixed::ZERO);
                }
                let base = machine.number_in(key(branch), branch)?;
                machine.modified(base, body(branch))
            })
        };
        let weights = branches.iter().map(weigh).collect::<Run<Vec<_>>>()?;
        let draw = if list.is("locked_random_list") {
            *self.context.locked_draw.get_or_insert_with(|| self.rng.next_u64())
        } else {
            self.rng.next_u64()
        };
        Ok(pick(&weights, draw).map(|index| branches[index]))
    }
}
