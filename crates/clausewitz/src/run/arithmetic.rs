//! The operations that variables and weights share.

use super::World;
use super::machine::Machine;
use crate::Fixed;
use crate::expand::Node;

/// What is done to a running value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Set,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    RoundTo,
    Power,
    AtMost,
    AtLeast,
    Round,
    Floor,
    Ceiling,
    Absolute,
    Square,
    SquareRoot,
}

impl Operation {
    /// The operation that a weight block spells with this key.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "set" | "weight" | "value" => Self::Set,
            "add" => Self::Add,
            "subtract" => Self::Subtract,
            "factor" | "mult" | "multiply" | "multiplier" => Self::Multiply,
            "divide" => Self::Divide,
            "modulo" => Self::Modulo,
            "round_to" => Self::RoundTo,
            "pow" => Self::Power,
            "max" => Self::AtMost,
            "min" => Self::AtLeast,
            "round" => Self::Round,
            "floor" => Self::Floor,
            "ceiling" => Self::Ceiling,
            "abs" => Self::Absolute,
            "square" => Self::Square,
            "square_root" => Self::SquareRoot,
            _ => return None,
        })
    }

    /// Whether it takes a number; the others take `yes`.
    pub fn has_operand(self) -> bool {
        use Operation::{Absolute, Ceiling, Floor, Round, Square, SquareRoot};
        !matches!(self, Round | Floor | Ceiling | Absolute | Square | SquareRoot)
    }
}

impl<W: World> Machine<'_, '_, W> {
    pub(super) fn operate(
        &mut self,
        value: Fixed,
        operation: Operation,
        operand: Fixed,
        at: &Node,
    ) -> Fixed {
        match operation {
            Operation::Set => operand,
            Operation::Add => value + operand,
            Operation::Subtract => value - operand,
            Operation::Multiply => value * operand,
            Operation::Divide => {
                if operand == Fixed::ZERO {
                    self.warn(at, |_| format!("dividing by zero gives {}", value / operand));
                }
                value / operand
            }
            Operation::Modulo => value.checked_rem(operand).unwrap_or_else(|| {
                self.fail(at, "the remainder of a division by zero crashes the game");
                value
            }),
            Operation::RoundTo if operand == Fixed::ZERO => value,
            Operation::RoundTo => (value / operand).round() * operand,
            Operation::Power => Fixed::from_f64(value.to_f64().powf(operand.to_f64())),
            Operation::AtMost => value.min(operand),
            Operation::AtLeast => value.max(operand),
            Operation::Round => value.round(),
            Operation::Floor => value.floor(),
            Operation::Ceiling => value.ceil(),
            Operation::Absolute => value.abs(),
            Operation::Square => value * value,
            Operation::SquareRoot => {
                let scaled = i128::from(value.raw().max(0)) * i128::from(Fixed::ONE.raw());
                Fixed::from_raw(scaled.isqrt() as i64)
            }
        }
    }
}

/// The index that `draw` picks, each in proportion to its weight. `None` if no weight is above 0.
pub(super) fn pick(weights: &[Fixed], draw: u64) -> Option<usize> {
    let share = |weight: &Fixed| weight.raw().max(0).unsigned_abs();
    let total = weights.iter().map(share).fold(0, u64::saturating_add);
    let mut left = below(total, draw);
    weights.iter().map(share).position(|share| {
        let is_picked = left < share;
        left = left.saturating_sub(share);
        is_picked
    })
}

/// Scales a 64-bit `draw` to a number below `bound`.
pub(super) fn below(bound: u64, draw: u64) -> u64 {
    ((u128::from(draw) * u128::from(bound)) >> u64::BITS) as u64
}
