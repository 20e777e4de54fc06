//! Triggers.

use super::leaf::is_ordering;
use super::machine::{Machine, Run};
use super::operands::whole;
use super::scopes::split_last;
use super::statements::{body, called, field, is_yes, key, lowercase, operator, text};
use super::{Link, World};
use crate::expand::{CallKind, Node};
use crate::profile::{Fields, Keyword};
use crate::{Fixed, Operator};

impl<W: World> Machine<'_, '_, W> {
    /// Whether every trigger of `block` holds, its `fields` aside.
    pub(super) fn all(&mut self, block: &[Node], fields: &[&str]) -> Run<bool> {
        Ok(!self.any_is(false, self.statements(block, fields))?)
    }

    /// Whether the triggers in one field of `node` hold. They do if it has no such field.
    pub(super) fn passes(&mut self, node: &Node, keyword: &str) -> Run<bool> {
        let Some(field) = node.get(keyword) else { return Ok(true) };
        self.traced(field, |machine| machine.all(body(field), &[]))
    }

    /// Whether any of `triggers` comes out as `wanted`.
    pub(super) fn any_is<'n>(
        &mut self,
        wanted: bool,
        mut triggers: impl Iterator<Item = &'n [Node]>,
    ) -> Run<bool> {
        while let Some(trigger) = triggers.next() {
            if self.trigger(trigger)? == wanted {
                // The game stops here, but an explanation shows the rest too.
                if self.is_explaining() {
                    self.muted(|inner| {
                        triggers.try_for_each(|rest| inner.trigger(rest).map(drop))
                    })?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn trigger(&mut self, statement: &[Node]) -> Run<bool> {
        let node = &statement[0];
        self.traced(node, |machine| {
            if machine.keyword_of(node) == Some(Keyword::If) {
                let taken = machine.branch(statement)?;
                machine.holds_in(taken)
            } else if let Some(call) = called(node) {
                Ok(machine.calling(&call.name, |inner| inner.all(&call.body, &[]))?
                    != call.is_negated)
            } else if let Some(block) = node.block() {
                machine.block_trigger(node, block)
            } else {
                machine.word_trigger(node)
            }
        })
    }

    /// Whether the branch or case that was `taken` holds. Where none was, nothing is asked for.
    fn holds_in(&mut self, taken: Option<&Node>) -> Run<bool> {
        let holds = self.all(taken.map(body).unwrap_or_default(), &["limit"])?;
        self.remark(|_| Some(format!("takes {}", taken.map_or("no branch", key))));
        Ok(holds)
    }

    fn block_trigger(&mut self, node: &Node, block: &[Node]) -> Run<bool> {
        match self.keyword_of(node) {
            Some(Keyword::And | Keyword::Hidden) => self.all(block, &[]),
            Some(Keyword::Or) => self.any_is(true, self.statements(block, &[])),
            Some(Keyword::Not | Keyword::Nor) => {
                Ok(!self.any_is(true, self.statements(block, &[]))?)
            }
            Some(Keyword::Nand) => Ok(!self.all(block, &[])?),
            Some(Keyword::CustomTooltip) => self.all(block, self.fields(Fields::Text)),
            Some(Keyword::Switch | Keyword::InvertedSwitch) => {
                let taken = self.case(node)?;
                self.holds_in(taken)
            }
            Some(Keyword::CalcTrueIf) => self.calc_true_if(node),
            None if node.is("conditional_tooltip") => {
                Ok(!self.passes(node, "trigger")? || self.all(block, &["trigger"])?)
            }
            // Chains of branches are taken before, and the rest are no triggers.
            Some(
                Keyword::If
                | Keyword::ElseIf
                | Keyword::Else
                | Keyword::Limit
                | Keyword::Shown
                | Keyword::While
                | Keyword::Random
                | Keyword::RandomList
                | Keyword::Break,
            )
            | None => self.other_block_trigger(&lowercase(key(node)), node),
        }
    }

    fn other_block_trigger(&mut self, name: &str, node: &Node) -> Run<bool> {
        if let Some(holds) = self.iterator_trigger(name, node)? {
            return Ok(holds);
        }
        if let Some(holds) = self.variable_trigger(name, node)? {
            return Ok(holds);
        }
        if let Some(holds) = self.flag_trigger(name, node) {
            return Ok(holds);
        }
        if let Some(number) = self.own_measure(name, node)? {
            return self.measures_up(number, node, "value");
        }
        match self.scope_of(node) {
            Link::To(scope) => {
                let holds = self.within(scope, |machine| machine.all(body(node), &[]))?;
                self.remark(|machine| Some(machine.name(scope)));
                Ok(holds)
            }
            Link::Missing => Ok(false),
            Link::Unknown => {
                self.doubt_leaf_block(node);
                self.leaf_trigger(self.context.this, name, node)
            }
        }
    }

    fn word_trigger(&mut self, node: &Node) -> Run<bool> {
        let (name, this) = (lowercase(key(node)), self.context.this);
        let holds = match &*name {
            "always" | "is_scope_valid" => is_yes(node),
            "exists" if node.word().is_some_and(|word| word.to_bool().is_some()) => is_yes(node),
            "exists" => self.exists(text(node)),
            "is_same_value" => self.follow(text(node)) == Link::To(this),
            "is_scope_type" => self.world.kind(this).eq_ignore_ascii_case(text(node)),
            "text" | "custom_tooltip" => true,
            "save_temporary_scope_as" => {
                self.save_target(node);
                true
            }
            name => match (self.flag_trigger(name, node), self.variable_trigger(name, node)?) {
                (Some(holds), _) | (_, Some(holds)) => holds,
                // The name in a `switch` has not been expanded.
                (None, None) => match self.definition(CallKind::Trigger, key(node)) {
                    Some(block) => self.all(&block, &[])? == is_yes(node),
                    None => return self.comparison(node),
                },
            },
        };
        Ok(holds != (operator(node) == Operator::NotEqual))
    }

    fn exists(&self, chain: &str) -> bool {
        let (scopes, last) = split_last(chain);
        let variable = self.holder(scopes).and_then(|scope| Self::prefixed_variable(scope, last));
        variable.is_some_and(|(home, name)| self.stored(home, name).is_some())
            || self.follow(chain).object().is_some()
    }

    /// `owner = root`, `var:count > 2`, or a leaf, which may stand at the end of a chain.
    fn comparison(&mut self, node: &Node) -> Run<bool> {
        let chain = key(node).trim_end_matches('?');
        let (scopes, last) = split_last(chain);
        let is_leaf = !last.contains(':')
            && Fixed::parse(chain).is_none()
            && (!self.profile.expansion.has_word_values
                || self.definition(CallKind::Value, last).is_none());
        if let (true, Link::Unknown, Some(scope)) =
            (is_leaf, self.follow(chain), self.holder(scopes))
        {
            return self.leaf_trigger(scope, &lowercase(last), node);
        }
        let (left, right) = (self.read(chain, node)?, self.operand(node)?);
        let exists = left.object.is_some() || left.number.is_some() || self.exists(chain);
        self.remark(|machine| {
            Some(match left.object {
                Some(object) => format!("{chain} is {}", machine.name(object)),
                None if exists => format!("{chain} is {left}"),
                None => format!("{chain} does not exist"),
            })
        });
        if exists && is_ordering(operator(node)) && left.order(&right).is_none() {
            self.doubt_comparison(node);
        }
        Ok(exists && left.compare(operator(node), &right))
    }

    fn leaf_trigger(&mut self, scope: W::Object, name: &str, node: &Node) -> Run<bool> {
        let mut leaf = self.leaf(node)?;
        name.clone_into(&mut leaf.name);
        if leaf.operand().is_some_and(|operand| operand.number.is_some()) {
            leaf.operator = self.numeric(leaf.operator);
        }
        if !self.world.can_judge(scope, &leaf) {
            self.doubt_comparison(node);
        }
        self.remark(|machine| machine.world.describe(scope, &leaf));
        Ok(self.world.holds(scope, &leaf))
    }

    fn calc_true_if(&mut self, node: &Node) -> Run<bool> {
        let mut count = 0;
        for trigger in self.statements(body(node), &["amount"]) {
            count += usize::from(self.trigger(trigger)?);
        }
        self.measures_up(whole(count), node, "amount")
    }

    /// Whether `number` passes the test in one field of `node`.
    pub(super) fn measures_up(&mut self, number: Fixed, node: &Node, keyword: &str) -> Run<bool> {
        let Some(test) = field(node, &[keyword]) else {
            self.lacks(node, keyword);
            return Ok(false);
        };
        let holds = self.satisfies(number, test)?;
        self.remark(|_| Some(format!("the {keyword} is {number}")));
        Ok(holds)
    }
}
