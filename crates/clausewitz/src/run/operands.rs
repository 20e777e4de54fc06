//! What a word stands for: a number, a scope, or only itself.

use modlang_base::text::quoted;

use super::leaf::passes;
use super::machine::{Machine, Run};
use super::scopes::split_last;
use super::statements::{after, body, called, field, key, lowercase, operator, text};
use super::{Argument, Leaf, Operand, World};
use crate::expand::{Call, CallKind, Content, Node};
use crate::{Fixed, Operator};

impl<W: World> Machine<'_, '_, W> {
    /// The node as the world gets it.
    pub(super) fn leaf(&mut self, node: &Node) -> Run<Leaf<W::Object>> {
        let argument = match (node.block(), called(node)) {
            (Some(block), _) => Argument::Parameters(self.leaves(block)?),
            (_, Some(call)) => Argument::Operand((!call.is_negated).into()),
            _ => Argument::Operand(self.operand(node)?),
        };
        Ok(Leaf { name: lowercase(key(node)).into_owned(), operator: operator(node), argument })
    }

    /// Every reading of the node's value.
    pub(super) fn operand(&mut self, node: &Node) -> Run<Operand<W::Object>> {
        match &node.content {
            Content::Word(word) => self.read(word.text(), node),
            Content::Missing => Ok("".into()),
            _ => Ok(self.number(node)?.into()),
        }
    }

    /// Every reading of `word`, which stands in the node `at`.
    pub(super) fn read(&mut self, word: &str, at: &Node) -> Run<Operand<W::Object>> {
        let mut operand = Operand::from(&*self.keyword(word).unwrap_or(word.into()));
        if operand.to_bool().is_some() {
            return Ok(operand);
        } else if operand.number.is_some() {
            operand.object = self.world.numbered(word);
            return Ok(operand);
        }
        operand.object = self.follow(word).object();
        let (scopes, last) = split_last(word);
        if let Some(stored) = self.bare_variable(scopes, last) {
            return Ok(Operand { number: stored.number, ..operand });
        }
        let Some(scope) = self.holder(scopes) else { return Ok(operand) };
        if let Some(name) = after("trigger:", last) {
            operand.number = Some(self.within(scope, |inner| inner.measure(name, None, at))?);
        } else if let Some(name) = after("modifier:", last) {
            operand.number = Some(self.world.modifier(scope, &lowercase(name)));
        } else if let Some((home, name)) = Self::prefixed_variable(scope, last) {
            operand = self.stored(home, name).cloned().unwrap_or(operand);
        } else if self.profile.expansion.has_word_values {
            operand.number = self.named_number(scope, last, at)?;
        }
        Ok(operand)
    }

    /// The node's value as a number. What is none is logged and reads as 0.
    pub(super) fn number(&mut self, node: &Node) -> Run<Fixed> {
        self.untraced(|machine| machine.worked_number(node))
    }

    /// The same as [`number`](Self::number), with the steps of a script value in the trace.
    pub(super) fn worked_number(&mut self, node: &Node) -> Run<Fixed> {
        match &node.content {
            Content::Call(call) => self.inside(node, |machine| machine.script_value(call, node)),
            Content::Block(block) => {
                self.inside(node, |machine| machine.weight(block, Fixed::ZERO))
            }
            _ => self.number_in(text(node), node),
        }
    }

    pub(super) fn number_in(&mut self, word: &str, at: &Node) -> Run<Fixed> {
        if let Some(literal) = Fixed::parse(word) {
            return Ok(literal);
        }
        let number = self.read(word, at)?.quantity();
        if number.is_none() {
            self.warn(at, |machine| {
                let this = quoted(&machine.name(machine.context.this));
                format!("{} has no value in {this}, and reads as 0", quoted(word))
            });
        }
        Ok(number.unwrap_or_default())
    }

    /// The number in a field of the node's block, if it has that field.
    pub(super) fn number_of(&mut self, node: &Node, keywords: &[&str]) -> Run<Option<Fixed>> {
        field(node, keywords).map(|field| self.number(field)).transpose()
    }

    /// Whether `actual` passes a `test` such as `value > 3`.
    pub(super) fn satisfies(&mut self, actual: Fixed, test: &Node) -> Run<bool> {
        let wanted = self.number(test)?;
        Ok(passes(self.numeric(operator(test)), actual.cmp(&wanted)))
    }

    /// What `operator` means between two numbers.
    pub(super) fn numeric(&self, operator: Operator) -> Operator {
        let is_at_least = operator == Operator::Equal && self.profile.running.equal_is_at_least;
        if is_at_least { Operator::GreaterOrEqual } else { operator }
    }

    /// The number behind the `trigger` of `node`, with its `parameters`.
    pub(super) fn exported(&mut self, node: &Node) -> Run<Fixed> {
        let Some(trigger) = node.get("trigger") else {
            self.lacks(node, "trigger");
            return Ok(Fixed::ZERO);
        };
        self.untraced(|machine| machine.measure(text(trigger), node.get("parameters"), trigger))
    }

    /// The number behind the trigger `name` in this scope, or 0.
    pub(super) fn measure(
        &mut self,
        name: &str,
        parameters: Option<&Node>,
        at: &Node,
    ) -> Run<Fixed> {
        let name = lowercase(name);
        if let Some(parameters) = parameters
            && let Some(number) = self.own_measure(&name, parameters)?
        {
            return Ok(number);
        }
        let leaves = self.leaves(parameters.map(body).unwrap_or_default())?;
        if let Some(number) = self.world.number(self.context.this, &name, &leaves) {
            return Ok(number);
        }
        if let Some(list) = name.strip_prefix("count_") {
            return Ok(whole(self.members(list, at)?.len()));
        }
        self.warn(at, |machine| {
            let this = quoted(&machine.name(machine.context.this));
            format!("the trigger {} has no number in {this}, and reads as 0", quoted(&name))
        });
        Ok(Fixed::ZERO)
    }

    /// The number behind a trigger that the interpreter owns, whose fields are those of `node`.
    pub(super) fn own_measure(&mut self, name: &str, node: &Node) -> Run<Option<Fixed>> {
        Ok(Some(match (name, name.strip_prefix("count_")) {
            ("check_variable" | "check_variable_arithmetic", _) => self.checked_variable(node)?,
            ("check_modifier_value", _) => self.modifier_of(node),
            ("timed_flag_days_left", _) => self.days_left(node),
            (_, Some(list)) if super::iterators::is_count(node) => {
                let members = self.members(list, node)?;
                whole(self.passing(members, node)?.len())
            }
            _ => return Ok(None),
        }))
    }

    /// The total of the modifier that `node` names.
    pub(super) fn modifier_of(&self, node: &Node) -> Fixed {
        self.world.modifier(self.context.this, &lowercase(node.get("modifier").map_or("", text)))
    }

    /// Games other than Stellaris read a script value, or a trigger's number, by its bare name.
    fn named_number(&mut self, scope: W::Object, name: &str, at: &Node) -> Run<Option<Fixed>> {
        let Some(block) = self.definition(CallKind::Value, name) else {
            return Ok(self.world.number(scope, &lowercase(name), &[]));
        };
        let value = |machine: &mut Self| match &*block {
            [word] if word.key.is_none() => machine.number(word),
            steps => machine.weight(steps, Fixed::ZERO),
        };
        self.untraced(|machine| machine.inside(at, |inner| inner.within(scope, value))).map(Some)
    }

    fn leaves(&mut self, block: &[Node]) -> Run<Vec<Leaf<W::Object>>> {
        block.iter().map(|node| self.inside(node, |machine| machine.leaf(node))).collect()
    }

    fn script_value(&mut self, call: &Call, at: &Node) -> Run<Fixed> {
        let value = |machine: &mut Self| {
            machine.calling(&call.name, |machine| machine.weight(&call.body, Fixed::ZERO))
        };
        let Some(scopes) = call.scopes() else { return value(self) };
        if let Some(scope) = self.follow(scopes).object() {
            return self.within(scope, value);
        }
        self.warn(at, |_| format!("{} leads nowhere, so the value reads as 0", quoted(scopes)));
        Ok(Fixed::ZERO)
    }
}

pub(super) fn whole(count: usize) -> Fixed {
    i32::try_from(count).unwrap_or(i32::MAX).into()
}
