//! Eternity's counters, and the tests and arithmetic on them.

use crate::syntax::number::integer;

const TESTS: [&str; 7] =
    ["less", "lessorequal", "greater", "greaterorequal", "equal", "notequal", "and"];

/// In the order of their numbers.
const OPERATIONS: [(&str, Operation); 19] = [
    ("assign", Operation::Assign),
    ("add", Operation::Add),
    ("subtract", Operation::Subtract),
    ("multiply", Operation::Multiply),
    ("divide", Operation::Divide),
    ("modulus", Operation::Modulus),
    ("and", Operation::And),
    ("andnot", Operation::AndNot),
    ("or", Operation::Or),
    ("xor", Operation::Xor),
    ("random", Operation::Random),
    ("randommod", Operation::RandomMod),
    ("hitdice", Operation::HitDice),
    ("shiftleft", Operation::ShiftLeft),
    ("shiftright", Operation::ShiftRight),
    ("abs", Operation::Abs),
    ("negate", Operation::Negate),
    ("not", Operation::Not),
    ("invert", Operation::Invert),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Counters {
    values: [i32; 8],
    count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    Assign,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulus,
    And,
    AndNot,
    Or,
    Xor,
    Random,
    RandomMod,
    HitDice,
    ShiftLeft,
    ShiftRight,
    Abs,
    Negate,
    Not,
    Invert,
}

impl Counters {
    pub fn new(of_weapon: bool) -> Self {
        Self { values: [0; 8], count: if of_weapon { 3 } else { 8 } }
    }

    pub fn values(&self) -> &[i32] {
        &self.values[..self.count]
    }

    pub fn values_mut(&mut self) -> &mut [i32] {
        &mut self.values[..self.count]
    }

    pub fn get(&self, counter: i32) -> Option<i32> {
        self.values().get(usize::try_from(counter).ok()?).copied()
    }

    pub fn set(&mut self, counter: i32, value: i32) {
        if let Some(slot) =
            usize::try_from(counter).ok().and_then(|at| self.values_mut().get_mut(at))
        {
            *slot = value;
        }
    }

    /// Whether `counter test value` holds, or `None` if there is no such counter or test.
    /// Tests 7 to 13, or those named `…_counter`, take `value` for a second counter.
    pub fn test(&self, counter: i32, test: &str, value: i32) -> Option<bool> {
        let name = test.to_ascii_lowercase();
        let plain = name.strip_suffix("_counter");
        let number = match integer(test) {
            Some(number) => usize::try_from(number).ok().filter(|&at| at < 2 * TESTS.len())?,
            None => (TESTS.iter().position(|known| *known == plain.unwrap_or(&name)))
                .map_or(0, |at| at + plain.map_or(0, |_| TESTS.len())),
        };
        let left = self.get(counter)?;
        let right = if number < TESTS.len() { value } else { self.get(value)? };
        Some(match TESTS[number % TESTS.len()] {
            "less" => left < right,
            "lessorequal" => left <= right,
            "greater" => left > right,
            "greaterorequal" => left >= right,
            "equal" => left == right,
            "notequal" => left != right,
            _ => left & right != 0,
        })
    }
}

impl Operation {
    /// The operation with this name or number. An unknown name is the first.
    pub fn named(written: &str) -> Option<Self> {
        let by_name = || OPERATIONS.iter().position(|known| known.0.eq_ignore_ascii_case(written));
        let number = integer(written).map_or(Some(by_name().unwrap_or(0)), |at| at.try_into().ok());
        OPERATIONS.get(number?).map(|found| found.1)
    }

    /// The result, or `None` for a divisor of 0, which leaves the counter alone.
    pub fn apply(self, (left, right): (i32, i32), roll: impl FnOnce() -> i32) -> Option<i32> {
        let positive = Some(right).filter(|&right| right > 0);
        Some(match self {
            Self::Assign => right,
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.checked_div(right)?,
            Self::Modulus => left % positive?,
            Self::And => left & right,
            Self::AndNot => left & !right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::Random => roll(),
            Self::RandomMod => positive.map(|bound| roll() % bound)?,
            Self::HitDice => positive.map(|sides| left.wrapping_mul(roll() % sides + 1))?,
            Self::ShiftLeft => left.wrapping_shl(right as u32),
            Self::ShiftRight => left.wrapping_shr(right as u32),
            Self::Abs => left.wrapping_abs(),
            Self::Negate => left.wrapping_neg(),
            Self::Not => (left == 0).into(),
            Self::Invert => !left,
        })
    }
}
