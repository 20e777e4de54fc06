//! Variables.

use modlang_base::text::quoted;
use rustc_hash::FxHashMap;

use super::arithmetic::{Operation, below};
use super::leaf::passes;
use super::machine::{Machine, Run};
use super::scopes::split_last;
use super::statements::{after, body, field, is_yes, key, lowercase, operator, text};
use super::{Operand, World};
use crate::expand::Node;
use crate::{Fixed, Operator};

/// The fields in which the games name a variable.
const NAME_FIELDS: &[&str] = &["which", "name", "var", "variable"];

/// The words of HOI4's `compare`.
const COMPARISONS: [(&str, Operator); 6] = [
    ("less_than", Operator::Less),
    ("less_than_or_equals", Operator::LessOrEqual),
    ("greater_than", Operator::Greater),
    ("greater_than_or_equals", Operator::GreaterOrEqual),
    ("equals", Operator::Equal),
    ("not_equals", Operator::NotEqual),
];

/// Where a variable lives.
#[derive(Clone, Copy)]
pub(super) enum Home<O> {
    Object(O),
    Local,
    Global,
}

/// What an effect does to its variable.
#[derive(Clone, Copy)]
enum Change {
    Operate(Operation),
    Clear,
    Random,
    ExportTrigger,
    ExportModifier,
}

impl Change {
    /// The change that an effect makes, by its name without `local_`, `temp_` or `global_`.
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "set_variable" => Self::Operate(Operation::Set),
            "change_variable" | "add_to_variable" | "clamp_variable" => {
                Self::Operate(Operation::Add)
            }
            "subtract_variable" | "subtract_from_variable" => Self::Operate(Operation::Subtract),
            "multiply_variable" => Self::Operate(Operation::Multiply),
            "divide_variable" => Self::Operate(Operation::Divide),
            "modulo_variable" => Self::Operate(Operation::Modulo),
            "round_variable_to_closest" => Self::Operate(Operation::RoundTo),
            "round_variable" => Self::Operate(Operation::Round),
            "floor_variable" => Self::Operate(Operation::Floor),
            "ceiling_variable" => Self::Operate(Operation::Ceiling),
            "clear_variable" | "remove_variable" => Self::Clear,
            "set_variable_to_random_value" => Self::Random,
            "export_trigger_value_to_variable" => Self::ExportTrigger,
            "export_modifier_to_variable" => Self::ExportModifier,
            _ => return None,
        })
    }
}

impl<W: World> Machine<'_, '_, W> {
    /// The variable in `var:x`, `local_var:x` or `global_var:x`.
    pub(super) fn prefixed_variable(
        scope: W::Object,
        part: &str,
    ) -> Option<(Home<W::Object>, &str)> {
        let homes = [
            ("var:", Home::Object(scope)),
            ("local_var:", Home::Local),
            ("global_var:", Home::Global),
        ];
        homes.into_iter().find_map(|(prefix, home)| Some((home, after(prefix, part)?)))
    }

    pub(super) fn stored(&self, home: Home<W::Object>, name: &str) -> Option<&Operand<W::Object>> {
        let variables = match home {
            Home::Object(object) => &self.memory.of(Some(object))?.variables,
            Home::Global => &self.memory.of(None)?.variables,
            Home::Local => &self.context.locals,
        };
        variables.get(&*self.keyword(name)?)
    }

    /// The variable that a `name` without a prefix reads after these `scopes`. HOI4's temporary ones come first.
    pub(super) fn bare_variable(
        &self,
        scopes: Option<&str>,
        name: &str,
    ) -> Option<&Operand<W::Object>> {
        let temporary = scopes.is_none().then(|| self.stored(Home::Local, name)).flatten();
        temporary.or_else(|| self.stored(self.home(scopes)?, name))
    }

    /// Whether the node holds, if it asks about a variable.
    pub(super) fn variable_trigger(&mut self, name: &str, node: &Node) -> Run<Option<bool>> {
        let home = match name {
            "is_variable_set" | "has_variable" => Home::Object(self.context.this),
            "has_local_variable" => Home::Local,
            "has_global_variable" => Home::Global,
            "check_variable" | "check_variable_arithmetic" => {
                let number = self.checked_variable(node)?;
                let Some(test) = operand_of(node) else {
                    self.lacks(node, "value");
                    return Ok(Some(false));
                };
                let holds = passes(self.test_of(node, test), number.cmp(&self.given(node, test)?));
                let subject = if name == "check_variable" { name_of(node) } else { "the result" };
                self.remark(|_| Some(format!("{subject} is {number}")));
                return Ok(Some(holds));
            }
            _ => return Ok(None),
        };
        let variable = self.variable(home, node);
        Ok(Some(variable.is_some_and(|(home, name)| self.stored(home, &name).is_some())))
    }

    /// The variable that `node` names, after the arithmetic that it lists. The variable stays as it is.
    pub(super) fn checked_variable(&mut self, node: &Node) -> Run<Fixed> {
        let mut number = self.number_in(name_of(node), field(node, NAME_FIELDS).unwrap_or(node))?;
        for (operation, step) in operations(node) {
            let operand = self.inside(step, |machine| machine.number(step))?;
            number = self.operate(number, operation, operand, step);
        }
        Ok(number)
    }

    /// Runs the node if it changes a variable, and says whether it does.
    pub(super) fn variable_effect(&mut self, name: &str, node: &Node) -> Run<bool> {
        if name == "copy_flags_and_variables_from" {
            self.copy_holdings(node)?;
            return Ok(true);
        }
        let homes = [("_local_", Home::Local), ("_temp_", Home::Local), ("_global_", Home::Global)];
        let (change, home) = match homes.into_iter().find(|(infix, _)| name.contains(infix)) {
            Some((infix, home)) => (Change::named(&name.replacen(infix, "_", 1)), home),
            None => (Change::named(name), Home::Object(self.context.this)),
        };
        let Some(change) = change else { return Ok(false) };
        let Some((home, name)) = self.variable(home, node) else { return Ok(true) };
        let old = self.stored(home, &name).cloned();
        match self.changed(old, change, node)? {
            Some(new) => self.variables_mut(home).insert(name, new),
            None => self.variables_mut(home).remove(&name),
        };
        Ok(true)
    }

    fn changed(
        &mut self,
        old: Option<Operand<W::Object>>,
        change: Change,
        node: &Node,
    ) -> Run<Option<Operand<W::Object>>> {
        let mut number = match change {
            Change::Clear => return Ok(None),
            Change::Random => self.random_value(node)?,
            Change::ExportTrigger => self.exported(node)?,
            Change::ExportModifier => self.modifier_of(node),
            Change::Operate(Operation::Set) => return self.assigned(node).map(Some),
            Change::Operate(operation) => {
                // Counting up or down from an unset variable is the usual way to start one.
                if old.is_none() && !matches!(operation, Operation::Add | Operation::Subtract) {
                    self.warn(node, |_| {
                        format!("{} is not set, and reads as 0", quoted(name_of(node)))
                    });
                }
                self.operated(old.and_then(|old| old.number).unwrap_or_default(), operation, node)?
            }
        };
        if node.get("rounded").is_some_and(is_yes) {
            number = number.round();
        }
        Ok(Some(number.into()))
    }

    /// In newer games a variable can hold a scope, a `flag:word` or `yes` as well as a number.
    fn assigned(&mut self, node: &Node) -> Run<Operand<W::Object>> {
        if node.get("which").is_some() {
            return Ok(self.operated(Fixed::ZERO, Operation::Set, node)?.into());
        }
        let Some(value) = operand_of(node) else { return Ok(true.into()) };
        let operand = self.operand(value)?;
        let is_word = operand.to_bool().is_some() || operand.text.starts_with("flag:");
        Ok(match operand.number {
            Some(number) => number.into(),
            None if is_word || operand.object.is_some() => operand,
            None => self.number(value)?.into(),
        })
    }

    fn operated(&mut self, mut number: Fixed, operation: Operation, node: &Node) -> Run<Fixed> {
        if !operation.has_operand() {
            return Ok(self.operate(number, operation, Fixed::ZERO, node));
        }
        let mut steps: Vec<_> = operations(node).collect();
        steps.extend(operand_of(node).map(|value| (operation, value)));
        if steps.is_empty() {
            self.lacks(node, "value");
        }
        for (operation, step) in steps {
            let operand = self.inside(step, |machine| machine.given(node, step))?;
            number = self.operate(number, operation, operand, step);
        }
        Ok(number)
    }

    /// The number in a `field` of `node`. After `which`, a scope stands for its variable of the same name.
    fn given(&mut self, node: &Node, field: &Node) -> Run<Fixed> {
        let is_scope = node.get("which").is_some() && self.follow(text(field)).object().is_some();
        if is_scope {
            return self.number_in(&format!("{}.{}", text(field), name_of(node)), field);
        }
        self.number(field)
    }

    /// How `node` compares its variable with the `test`. HOI4's long form says so in words, or means at least.
    fn test_of(&self, node: &Node, test: &Node) -> Operator {
        let in_words = node.get("compare").and_then(|compare| {
            COMPARISONS.iter().find(|(word, _)| text(compare).eq_ignore_ascii_case(word))
        });
        match (in_words, operator(test)) {
            (Some(&(_, operator)), _) => operator,
            (None, Operator::Equal) if node.get("var").is_some() => Operator::GreaterOrEqual,
            (None, operator) => self.numeric(operator),
        }
    }

    fn random_value(&mut self, node: &Node) -> Run<Fixed> {
        let least = self.number_of(node, &["min"])?.unwrap_or(Fixed::ZERO);
        let most = self.number_of(node, &["max"])?.unwrap_or(Fixed::ONE);
        let width = (most - least).raw().max(0).unsigned_abs();
        Ok(least + Fixed::from_raw(below(width + 1, self.rng.next_u64()) as i64))
    }

    fn copy_holdings(&mut self, node: &Node) -> Run<()> {
        let source = self.follow(text(node)).object();
        let Some(copy) = source.and_then(|source| self.memory.of(Some(source))).cloned() else {
            return Ok(());
        };
        self.spend(copy.flags.len() + copy.variables.len(), node)?;
        let own = self.memory.of_mut(Some(self.context.this));
        own.flags.extend(copy.flags);
        own.variables.extend(copy.variables);
        Ok(())
    }

    /// The variable that `node` names. It lives in `home` unless scopes stand before its name.
    fn variable(
        &mut self,
        home: Home<W::Object>,
        node: &Node,
    ) -> Option<(Home<W::Object>, String)> {
        let (scopes, name) = split_last(name_of(node));
        if name.is_empty() {
            self.lacks(node, "which");
            return None;
        }
        let home = if scopes.is_some() { self.home(scopes)? } else { home };
        Some((home, self.name_in(name, node)?.into_owned()))
    }

    fn home(&self, scopes: Option<&str>) -> Option<Home<W::Object>> {
        let is_global = scopes.is_some_and(|scopes| scopes.eq_ignore_ascii_case("global"));
        if is_global { Some(Home::Global) } else { self.holder(scopes).map(Home::Object) }
    }

    fn variables_mut(
        &mut self,
        home: Home<W::Object>,
    ) -> &mut FxHashMap<String, Operand<W::Object>> {
        match home {
            Home::Object(object) => &mut self.memory.of_mut(Some(object)).variables,
            Home::Global => &mut self.memory.of_mut(None).variables,
            Home::Local => &mut self.context.locals,
        }
    }
}

/// The variable's name in `clear_variable = x`, in `{ which = x }`, or in HOI4's short `{ x = 1 }`.
fn name_of(node: &Node) -> &str {
    short_form(node).map_or_else(|| text(field(node, NAME_FIELDS).unwrap_or(node)), key)
}

/// What the variable is set to, changed by or compared with. EU4 names another variable in a second `which`.
fn operand_of(node: &Node) -> Option<&Node> {
    let second = || body(node).iter().filter(|entry| entry.is("which")).nth(1);
    short_form(node).or_else(|| node.get("value")).or_else(second)
}

fn short_form(node: &Node) -> Option<&Node> {
    let mut entries = body(node).iter().filter(|entry| !entry.is("tooltip"));
    match (entries.next(), entries.next()) {
        (Some(only), None) if field(node, NAME_FIELDS).is_none() && !only.is("value") => Some(only),
        _ => None,
    }
}

/// The fields of `node` that are arithmetic, such as `add = 2`.
fn operations(node: &Node) -> impl Iterator<Item = (Operation, &Node)> {
    let fields = if short_form(node).is_some() { &[] } else { body(node) };
    let steps = fields.iter().filter(|step| !step.is("value"));
    steps.filter_map(|step| Some((Operation::named(&lowercase(key(step)))?, step)))
}
