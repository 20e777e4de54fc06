//! The triggers and effects that are handed to the world.

use std::cmp::Ordering;
use std::fmt;

use crate::{Date, Fixed, Operator};

/// The tiers of CK3's titles. Each stands for its place in this list.
const TIERS: [&str; 7] = [
    "tier_unlanded",
    "tier_barony",
    "tier_county",
    "tier_duchy",
    "tier_kingdom",
    "tier_empire",
    "tier_hegemony",
];

/// A trigger or an effect that the interpreter does not own, with its operands worked out. The parameters in
/// its block are leaves too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leaf<O> {
    /// The key, in lower case. It is empty for a bare value in a block.
    pub name: String,
    /// The operator.
    pub operator: Operator,
    /// The value.
    pub argument: Argument<O>,
}

/// What follows the operator of a [`Leaf`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument<O> {
    /// One word.
    Operand(Operand<O>),
    /// A block.
    Parameters(Vec<Leaf<O>>),
}

/// A word, and what it stands for. Only the leaf knows whether `ruler` is meant as a scope or as a plain word,
/// so every reading is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operand<O> {
    pub(super) text: String,
    pub(super) number: Option<Fixed>,
    pub(super) object: Option<O>,
}

impl<O: Copy + Eq> Leaf<O> {
    /// The value, unless it is a block.
    pub fn operand(&self) -> Option<&Operand<O>> {
        if let Argument::Operand(operand) = &self.argument { Some(operand) } else { None }
    }

    /// The entries of the block, if the value is one.
    pub fn parameters(&self) -> &[Self] {
        if let Argument::Parameters(parameters) = &self.argument { parameters } else { &[] }
    }

    /// The first parameter of this name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.parameters().iter().find(|parameter| parameter.name == name)
    }

    /// Whether the trigger holds where the truth is `actual`: `num_pops > 5` accepts 6, `is_ai = no` accepts
    /// `false`, and `has_ethic = ethic_pacifist` accepts that word in any letter case.
    pub fn accepts(&self, actual: impl Into<Operand<O>>) -> bool {
        self.operand().is_some_and(|wanted| actual.into().compare(self.operator, wanted))
    }
}

impl<O: Copy + Eq> Operand<O> {
    /// The operand that is `object`.
    pub fn of(object: O) -> Self {
        Self { text: String::new(), number: None, object: Some(object) }
    }

    /// The word, with any `@scope` replaced by that scope's id.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its number, as a literal, a variable, `trigger:x`, `modifier:x` or `value:x`.
    pub fn number(&self) -> Option<Fixed> {
        self.number
    }

    /// The object that it leads to, as a scope or a chain of them.
    pub fn object(&self) -> Option<O> {
        self.object
    }

    /// Reads `yes` or `no`.
    pub fn to_bool(&self) -> Option<bool> {
        let is = |word| self.text.eq_ignore_ascii_case(word);
        (is("yes") || is("no")).then(|| is("yes"))
    }

    /// Its number, or the one that it stands for as a tier.
    pub(super) fn quantity(&self) -> Option<Fixed> {
        let tier = || TIERS.iter().zip(0..).find(|(tier, _)| self.text.eq_ignore_ascii_case(tier));
        self.number.or_else(|| tier().map(|(_, place)| Fixed::from(place)))
    }

    /// How the two stand, if both are quantities or both are dates.
    pub(super) fn order(&self, other: &Self) -> Option<Ordering> {
        let of_dates = || Some(Date::parse(&self.text)?.cmp(&Date::parse(&other.text)?));
        self.quantity()
            .zip(other.quantity())
            .map(|(left, right)| left.cmp(&right))
            .or_else(of_dates)
    }

    pub(super) fn compare(&self, operator: Operator, other: &Self) -> bool {
        if let Some(order) = self.order(other) {
            return passes(operator, order);
        }
        let is_same = match (self.object, other.object) {
            (Some(left), Some(right)) => left == right,
            _ => self.text.eq_ignore_ascii_case(&other.text),
        };
        if operator == Operator::NotEqual { !is_same } else { is_same && !is_ordering(operator) }
    }
}

/// Whether two things in this `order` satisfy `operator`.
pub(super) fn passes(operator: Operator, order: Ordering) -> bool {
    match operator {
        Operator::NotEqual => order.is_ne(),
        Operator::Less => order.is_lt(),
        Operator::LessOrEqual => order.is_le(),
        Operator::Greater => order.is_gt(),
        Operator::GreaterOrEqual => order.is_ge(),
        _ => order.is_eq(),
    }
}

pub(super) fn is_ordering(operator: Operator) -> bool {
    passes(operator, Ordering::Less) != passes(operator, Ordering::Greater)
}

impl<O> From<Fixed> for Operand<O> {
    fn from(number: Fixed) -> Self {
        Self { text: String::new(), number: Some(number), object: None }
    }
}

impl<O> From<i32> for Operand<O> {
    fn from(number: i32) -> Self {
        Fixed::from(number).into()
    }
}

impl<O> From<bool> for Operand<O> {
    fn from(truth: bool) -> Self {
        if truth { "yes" } else { "no" }.into()
    }
}

/// A word, or the number or date that it spells.
impl<O> From<&str> for Operand<O> {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), number: Fixed::parse(text), object: None }
    }
}

/// Its number if it has one, or else its word.
impl<O> fmt::Display for Operand<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => number.fmt(f),
            None => f.pad(&self.text),
        }
    }
}

/// As script on one line, with numbers worked out.
impl<O> fmt::Display for Leaf<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.name.is_empty() {
            write!(f, "{} {} ", self.name, self.operator)?;
        }
        self.argument.fmt(f)
    }
}

impl<O> fmt::Display for Argument<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Operand(operand) => write!(f, "{operand}"),
            Self::Parameters(parameters) => {
                f.write_str("{")?;
                parameters.iter().try_for_each(|parameter| write!(f, " {parameter}"))?;
                f.write_str(" }")
            }
        }
    }
}
