//! Nodes to instructions, with constants folded. No operator is regrouped, so no result changes.

use super::operation::{Operation, Scale};
use super::scope::{Meaning, Scope};
use crate::builtins::Function;
use crate::syntax::ast::{Expression, NodeKind, Operator};

/// Instructions that each fill a register, and the result that they lead to.
#[derive(Debug)]
pub(super) struct Code {
    pub instructions: Vec<Instruction>,
    pub result: Argument,
    /// What is left to do to `result`.
    pub scale: Option<Scale>,
    pub registers: usize,
    /// The variables that are read, in order, each once.
    pub variables: Vec<usize>,
    /// How many times one evaluation draws a random number.
    pub draws: usize,
}

#[derive(Debug)]
pub(super) struct Instruction {
    pub operation: Operation,
    pub arguments: Vec<Argument>,
    /// Never the register of an argument.
    pub target: usize,
    pub inputs: Inputs,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Argument {
    Constant(f32),
    Variable(usize),
    Register(usize, Inputs),
}

/// A set of variables, a bit each. The last bit stands for all later ones, and for random draws.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inputs(u64);

/// An argument with a scale still to be applied, which the next constant may join.
#[derive(Clone, Copy)]
struct Value {
    argument: Argument,
    scale: Option<Scale>,
}

#[derive(Default)]
struct Builder {
    instructions: Vec<Instruction>,
    free_registers: Vec<usize>,
    registers: usize,
}

impl Code {
    pub fn constant(number: f32) -> Self {
        let result = Argument::Constant(number);
        Self {
            instructions: Vec::new(),
            result,
            scale: None,
            registers: 0,
            variables: Vec::new(),
            draws: 0,
        }
    }

    /// Whatever `scope` does not know is 0.
    pub fn new(expression: &Expression, scope: &Scope) -> Self {
        let mut builder = Builder::default();
        let mut variables = Vec::new();
        let mut stack: Vec<Value> = Vec::new();
        for node in expression.nodes() {
            let first_operand = stack.len() - node.kind.operands().count();
            let operands = &stack[first_operand..];
            let value = match node.kind {
                NodeKind::Number(number) => Value::constant(number),
                NodeKind::Missing => Value::constant(0.0),
                NodeKind::Name => match scope.meaning(expression.slice(node.span)) {
                    Some(Meaning::Variable(index)) => {
                        variables.push(index);
                        Argument::Variable(index).into()
                    }
                    Some(Meaning::Constant(number)) => Value::constant(number),
                    None => Value::constant(0.0),
                },
                NodeKind::Negate(_) => builder.scale(operands[0], Scale::times(-1.0)),
                NodeKind::Binary(operator, ..) => {
                    builder.binary(operator, operands[0], operands[1])
                }
                NodeKind::Call(name, _) => match scope.call(expression.slice(name), operands.len())
                {
                    Some(operation) => builder.call(operation, operands),
                    None => builder.discard(operands),
                },
            };
            stack.truncate(first_operand);
            stack.push(value);
        }
        variables.sort_unstable();
        variables.dedup();
        let Value { argument: result, scale } = stack.pop().unwrap_or(Value::constant(0.0));
        let Builder { instructions, registers, .. } = builder;
        let draws = instructions.iter().filter(|step| step.operation.draws()).count();
        Self { instructions, result, scale, registers, variables, draws }
    }
}

impl Builder {
    fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        use Operator::{Add, Divide, Multiply, Subtract};
        let (value, scale) = match (left.as_constant(), operator, right.as_constant()) {
            (None, Add, Some(number)) => (left, Scale::IDENTITY.plus(number)),
            (Some(number), Add, None) => (right, Scale::IDENTITY.plus(number)),
            (None, Subtract, Some(number)) => (left, Scale::IDENTITY.plus(-number)),
            (Some(number), Subtract, None) => (right, Scale::times(-1.0).plus(number)),
            (None, Multiply, Some(number)) => (left, Scale::times(number)),
            (Some(number), Multiply, None) => (right, Scale::times(number)),
            (None, Divide, Some(number)) if has_exact_reciprocal(number) => {
                (left, Scale::times(number.recip()))
            }
            _ => return self.call(Operation::Operator(operator), &[left, right]),
        };
        self.scale(value, scale)
    }

    fn scale(&mut self, value: Value, next: Scale) -> Value {
        if let Some(number) = value.as_constant() {
            return Value::constant(next.apply(number));
        }
        match value.scale.map_or(Some(next), |scale| scale.then(next)) {
            Some(joined) => Value { scale: Some(joined), ..value },
            None => Value { argument: self.settle(value), scale: Some(next) },
        }
    }

    fn call(&mut self, operation: Operation, operands: &[Value]) -> Value {
        if operation.is_pure() && operands.iter().all(|operand| operand.as_constant().is_some()) {
            let numbers: Vec<_> =
                operands.iter().filter_map(|operand| operand.as_constant()).collect();
            return Value::constant(operation.apply(&numbers, &mut ()));
        }
        if let Operation::Function(Function::Pow) = operation
            && let Some(power) = operands[1].as_constant().and_then(Operation::power)
        {
            return self.call(power, &operands[..1]);
        }
        let arguments = operands.iter().map(|&operand| self.settle(operand)).collect();
        self.emit(operation, arguments).into()
    }

    /// A call that cannot be made is 0, and its arguments are not worked out.
    fn discard(&mut self, operands: &[Value]) -> Value {
        let mut unwanted: Vec<_> =
            operands.iter().filter_map(|value| value.argument.register()).collect();
        self.free_registers.extend(&unwanted);
        // The operands' instructions are the last ones, each after those that it reads.
        while let Some(last) = self.instructions.pop_if(|_| !unwanted.is_empty()) {
            unwanted.pop();
            unwanted.extend(last.arguments.iter().filter_map(|argument| argument.register()));
        }
        Value::constant(0.0)
    }

    fn settle(&mut self, value: Value) -> Argument {
        match value.scale {
            Some(scale) => self.emit(Operation::Scale(scale), vec![value.argument]),
            None => value.argument,
        }
    }

    fn emit(&mut self, operation: Operation, arguments: Vec<Argument>) -> Argument {
        let target = self.free_registers.pop().unwrap_or(self.registers);
        self.registers = self.registers.max(target + 1);
        self.free_registers.extend(arguments.iter().filter_map(|argument| argument.register()));
        let own = if operation.draws() { Inputs::OTHERS } else { Inputs::default() };
        let inputs = arguments.iter().fold(own, |all, argument| all.with(argument.inputs()));
        self.instructions.push(Instruction { operation, arguments, target, inputs });
        Argument::Register(target, inputs)
    }
}

/// Whether `number` is a power of two, so that dividing by it is multiplying by its reciprocal.
fn has_exact_reciprocal(number: f32) -> bool {
    number.is_normal() && number.recip().is_normal() && number.to_bits() << 9 == 0
}

impl Value {
    fn constant(number: f32) -> Self {
        Argument::Constant(number).into()
    }

    fn as_constant(self) -> Option<f32> {
        match self.argument {
            Argument::Constant(number) => Some(number),
            _ => None,
        }
    }
}

impl From<Argument> for Value {
    fn from(argument: Argument) -> Self {
        Self { argument, scale: None }
    }
}

impl Argument {
    fn register(self) -> Option<usize> {
        match self {
            Self::Register(register, _) => Some(register),
            _ => None,
        }
    }

    fn inputs(self) -> Inputs {
        match self {
            Self::Constant(_) => Inputs::default(),
            Self::Variable(index) => Inputs::variable(index),
            Self::Register(_, inputs) => inputs,
        }
    }
}

impl Inputs {
    pub const OTHERS: Self = Self(1 << 63);

    pub fn variable(index: usize) -> Self {
        Self(1 << index.min(63))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
