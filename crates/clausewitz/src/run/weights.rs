//! Weights and script values.

use modlang_base::text::quoted;

use super::arithmetic::Operation;
use super::machine::{Machine, Run};
use super::statements::{body, is_any, is_yes, key, lowercase, text};
use super::{Link, Outcome, World};
use crate::Fixed;
use crate::expand::Node;
use crate::profile::{Fields, Keyword};

/// The entries of a weight block that are no steps.
const WEIGHT_FIELDS: &[&str] = &["base", "days", "months", "years", "limit", "desc", "format"];

/// The entries that a weight starts at. That of a `mean_time_to_happen` is a time.
const BASE_FIELDS: &[&str] = &["base", "days", "months", "years"];

/// The running value after a step, and whether the step applied.
#[derive(Clone, Copy)]
struct Step {
    value: Fixed,
    applied: bool,
}

impl From<Step> for Outcome {
    fn from(step: Step) -> Self {
        if step.applied { Self::Value(step.value) } else { Self::Failed }
    }
}

impl<W: World> Machine<'_, '_, W> {
    /// The value of `block`, which starts at its `base`, or else at `start`.
    pub(super) fn weight(&mut self, block: &[Node], start: Fixed) -> Run<Fixed> {
        let base = match block.iter().rfind(|entry| is_any(entry, BASE_FIELDS)) {
            Some(base) => self.traced(base, |machine| machine.worked_number(base))?,
            None => start,
        };
        self.steps(base, block, WEIGHT_FIELDS)
    }

    /// `value` after the modifiers that stand among the effects of `block`.
    pub(super) fn modified(&mut self, value: Fixed, block: &[Node]) -> Run<Fixed> {
        let fields = self.fields(Fields::Chance);
        let is_modifier =
            |entry: &&Node| is_any(entry, fields) && lowercase(key(entry)).ends_with("modifier");
        let mut modifiers = block.iter().filter(is_modifier).map(std::slice::from_ref);
        modifiers.try_fold(value, |value, modifier| self.weight_step(value, modifier))
    }

    fn steps(&mut self, value: Fixed, block: &[Node], fields: &[&str]) -> Run<Fixed> {
        self.statements(block, fields).try_fold(value, |value, step| self.weight_step(value, step))
    }

    fn weight_step(&mut self, value: Fixed, statement: &[Node]) -> Run<Fixed> {
        let step = self.traced(&statement[0], |machine| {
            let new = machine.applied(value, statement)?;
            Ok(Step { value: new.unwrap_or(value), applied: new.is_some() })
        })?;
        Ok(step.value)
    }

    /// The value after one statement, or `None` if that does not apply.
    fn applied(&mut self, value: Fixed, statement: &[Node]) -> Run<Option<Fixed>> {
        let node = &statement[0];
        let name = lowercase(key(node));
        if let Some(operation) = Operation::named(&name) {
            if !operation.has_operand() {
                return Ok(is_yes(node).then(|| self.operate(value, operation, Fixed::ZERO, node)));
            }
            let operand = self.worked_number(node)?;
            let is_literal = Fixed::parse(text(node)).is_some();
            self.remark(|_| (!is_literal).then(|| format!("that is {operand}")));
            return Ok(Some(self.operate(value, operation, operand, node)));
        }
        match &*name {
            "modifier" => self.modifier(value, node),
            "complex_trigger_modifier" => self.complex_modifier(value, node),
            "save_temporary_scope_as" => {
                self.save_target(node);
                Ok(Some(value))
            }
            _ if self.keyword_of(node) == Some(Keyword::If) => {
                let taken = self.branch(statement)?;
                taken.map(|taken| self.steps(value, body(taken), WEIGHT_FIELDS)).transpose()
            }
            name => self.in_scopes(value, name, node),
        }
    }

    fn modifier(&mut self, value: Fixed, node: &Node) -> Run<Option<Fixed>> {
        let entries = self.statements(body(node), &["desc"]);
        if self.any_is(false, entries.filter(|entry| !is_operation(&entry[0])))? {
            return Ok(None);
        }
        self.operations(value, node).map(Some)
    }

    fn complex_modifier(&mut self, value: Fixed, node: &Node) -> Run<Option<Fixed>> {
        let mode = node.get("mode").and_then(|mode| Operation::named(&lowercase(text(mode))));
        let Some(mode) = mode else {
            self.lacks(node, "mode");
            return Ok(None);
        };
        if !self.passes(node, "potential")? {
            return Ok(None);
        }
        let Some(scope) = self.holder(node.get("trigger_scope").map(text)) else {
            self.remark(|_| Some("its trigger_scope does not exist".to_owned()));
            return Ok(None);
        };
        let number = self.within(scope, |machine| machine.exported(node))?;
        let operand = self.untraced(|machine| machine.operations(number, node))?;
        self.remark(|_| Some(format!("{} is {number}", node.get("trigger").map_or("", text))));
        Ok(Some(self.operate(value, mode, operand, node)))
    }

    /// `value` after the arithmetic among the entries of `node`.
    fn operations(&mut self, value: Fixed, node: &Node) -> Run<Fixed> {
        let mut steps = body(node).iter().filter(|entry| is_operation(entry));
        steps.try_fold(value, |value, step| self.weight_step(value, std::slice::from_ref(step)))
    }

    /// Newer games change scope and iterate inside a script value.
    fn in_scopes(&mut self, mut value: Fixed, name: &str, node: &Node) -> Run<Option<Fixed>> {
        let (scopes, fields) = match self.untraced(|machine| machine.chosen(name, node))? {
            Some(members) => (members, self.fields(Fields::Iterator)),
            None => match node.block().map_or(Link::Unknown, |_| self.scope_of(node)) {
                Link::To(scope) => (vec![scope], WEIGHT_FIELDS),
                Link::Missing => return Ok(None),
                Link::Unknown => {
                    self.warn(node, |_| {
                        format!("{} is no known step, and is skipped", quoted(name))
                    });
                    return Ok(None);
                }
            },
        };
        for scope in scopes {
            let steps = |machine: &mut Self| machine.steps(value, body(node), fields);
            value = self.inside(node, |machine| machine.within(scope, steps))?;
        }
        Ok(Some(value))
    }
}

fn is_operation(node: &Node) -> bool {
    Operation::named(&lowercase(key(node))).is_some()
}
