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

/// A value, with a scale that whatever reads it applies on the way. A constant has none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Argument {
    pub origin: Origin,
    pub scale: Option<Scale>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Constant(f32),
    Variable(usize),
    Register(usize, Inputs),
}

/// A set of variables, a bit each. The last bit stands for all later ones, and for random draws.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inputs(u64);

#[derive(Default)]
struct Builder {
    instructions: Vec<Instruction>,
    free_registers: Vec<usize>,
    registers: usize,
}

impl Code {
    pub fn constant(number: f32) -> Self {
        let result = Argument::constant(number);
        Self { instructions: Vec::new(), result, registers: 0, variables: Vec::new(), draws: 0 }
    }

    /// The most results that are worked out and not yet used at one time. The latest is used first.
    pub fn most_waiting(&self) -> usize {
        let counts = self.instructions.iter().scan(0, |waiting, instruction| {
            *waiting -= instruction.arguments.iter().filter_map(|used| used.register()).count();
            *waiting += 1;
            Some(*waiting)
        });
        counts.max().unwrap_or(0)
    }

    /// Whatever `scope` does not know is 0.
    pub fn new(expression: &Expression, scope: &Scope) -> Self {
        let mut builder = Builder::default();
        let mut variables = Vec::new();
        let mut stack: Vec<Argument> = Vec::new();
        for node in expression.nodes() {
            let first_operand = stack.len() - node.kind.operands().count();
            let operands = &stack[first_operand..];
            let value = match node.kind {
                NodeKind::Number(number) => Argument::constant(number),
                NodeKind::Missing => Argument::constant(0.0),
                NodeKind::Name => match scope.meaning(expression.slice(node.span)) {
                    Some(Meaning::Variable(index)) => {
                        variables.push(index);
                        Origin::Variable(index).into()
                    }
                    Some(Meaning::Constant(number)) => Argument::constant(number),
                    None => Argument::constant(0.0),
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
        let result = stack.pop().unwrap_or(Argument::constant(0.0));
        let Builder { instructions, registers, .. } = builder;
        let draws = instructions.iter().filter(|step| step.operation.draws()).count();
        Self { instructions, result, registers, variables, draws }
    }
}

impl Builder {
    fn binary(&mut self, operator: Operator, left: Argument, right: Argument) -> Argument {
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

    fn scale(&mut self, value: Argument, next: Scale) -> Argument {
        if let Some(number) = value.as_constant() {
            return Argument::constant(next.apply(number));
        }
        match value.scale.map_or(Some(next), |scale| scale.then(next)) {
            Some(joined) => Argument { scale: Some(joined), ..value },
            None => Argument { scale: Some(next), ..self.emit(Operation::Copy, vec![value]) },
        }
    }

    fn call(&mut self, operation: Operation, operands: &[Argument]) -> Argument {
        if operation.is_pure() && operands.iter().all(|operand| operand.as_constant().is_some()) {
            let numbers: Vec<_> =
                operands.iter().filter_map(|operand| operand.as_constant()).collect();
            return Argument::constant(operation.apply(&numbers, &mut ()));
        }
        if let Operation::Function(Function::Pow) = operation
            && let Some(power) = operands[1].as_constant().and_then(Operation::power)
        {
            return self.call(power, &operands[..1]);
        }
        self.emit(operation, operands.to_vec())
    }

    /// A call that cannot be made is 0, and its arguments are not worked out.
    fn discard(&mut self, operands: &[Argument]) -> Argument {
        let mut unwanted: Vec<_> = operands.iter().filter_map(|value| value.register()).collect();
        self.free_registers.extend(&unwanted);
        // The operands' instructions are the last ones, each after those that it reads.
        while let Some(last) = self.instructions.pop_if(|_| !unwanted.is_empty()) {
            unwanted.pop();
            unwanted.extend(last.arguments.iter().filter_map(|argument| argument.register()));
        }
        Argument::constant(0.0)
    }

    fn emit(&mut self, operation: Operation, arguments: Vec<Argument>) -> Argument {
        let target = self.free_registers.pop().unwrap_or(self.registers);
        self.registers = self.registers.max(target + 1);
        self.free_registers.extend(arguments.iter().filter_map(|argument| argument.register()));
        let own = if operation.draws() { Inputs::OTHERS } else { Inputs::default() };
        let inputs = arguments.iter().fold(own, |all, argument| all.with(argument.inputs()));
        self.instructions.push(Instruction { operation, arguments, target, inputs });
        Origin::Register(target, inputs).into()
    }
}

/// Whether `number` is a power of two, so that dividing by it is multiplying by its reciprocal.
fn has_exact_reciprocal(number: f32) -> bool {
    number.is_normal() && number.recip().is_normal() && number.to_bits() << 9 == 0
}

impl Argument {
    pub fn as_constant(self) -> Option<f32> {
        match self.origin {
            Origin::Constant(number) => Some(number),
            _ => None,
        }
    }

    fn inputs(self) -> Inputs {
        match self.origin {
            Origin::Constant(_) => Inputs::default(),
            Origin::Variable(index) => Inputs::variable(index),
            Origin::Register(_, inputs) => inputs,
        }
    }

    fn constant(number: f32) -> Self {
        Origin::Constant(number).into()
    }

    fn register(self) -> Option<usize> {
        match self.origin {
            Origin::Register(register, _) => Some(register),
            _ => None,
        }
    }
}

impl From<Origin> for Argument {
    fn from(origin: Origin) -> Self {
        Self { origin, scale: None }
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
