//! A string in ordinary notation.

use std::fmt;

use super::Instruction;
use super::range::Short;
use crate::syntax::SLOTS;

/// A slot whose formula is longer than this is named rather than repeated wherever it is read.
const LONGEST_REPEATED: usize = 32;

/// A running value whose formula grows longer than this is named, and goes on from its name.
const LONGEST_LINE: usize = 160;

/// Writes the formulas of one particle.
#[derive(Default)]
pub(super) struct Writer {
    slots: [Formula; SLOTS],
    draws: usize,
    /// The formulas that were given names, each as `v1 = ...`.
    pub(super) definitions: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Formula {
    text: String,
    binding: Binding,
}

/// How tightly a formula holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

impl Writer {
    /// The formula of the next running value.
    pub(super) fn apply(&mut self, instruction: Instruction, running: Formula) -> Formula {
        let running = self.named_if_over(LONGEST_LINE, running);
        let number = Formula::number;
        match instruction {
            Instruction::Add(term) => running.plus(number(term)),
            Instruction::Random(width) => {
                self.draws += 1;
                running.plus(number(width).times(Formula::atom(format!("rand{}", self.draws))))
            }
            Instruction::Index(factor) => {
                running.plus(number(factor).times(Formula::atom("index")))
            }
            Instruction::Damage(factor) => {
                running.plus(number(factor).times(Formula::atom("damage")))
            }
            Instruction::Sawtooth(0.0) => running,
            Instruction::Sawtooth(step) => {
                Formula::atom(format!("mod({running}, {})", Short(step)))
            }
            Instruction::Discretize(0.0) => Formula::default(),
            Instruction::Discretize(1.0) => Formula::atom(format!("floor({running})")),
            Instruction::Discretize(step) => {
                let floor =
                    format!("floor({} / {})", running.inside(Binding::Product), Short(step));
                number(step).times(Formula::atom(floor))
            }
            Instruction::Sine(amplitude) => {
                number(amplitude).times(Formula::atom(format!("sin({running})")))
            }
            Instruction::Power(exponent) => running.raised_to(&number(exponent)),
            Instruction::Yank(slot) => {
                self.slots[slot.index()] = self.named_if_over(LONGEST_REPEATED, running);
                Formula::default()
            }
            Instruction::AddSlot(slot) => running.plus(self.slots[slot.index()].clone()),
            Instruction::MultiplySlot(slot) => running.times(self.slots[slot.index()].clone()),
            Instruction::PowerSlot(slot) => running.raised_to(&self.slots[slot.index()]),
            Instruction::Direction(axis) => {
                Formula::atom(["dir.x", "dir.y", "dir.z"][usize::from(axis)])
            }
        }
    }

    fn named_if_over(&mut self, length: usize, formula: Formula) -> Formula {
        if formula.text.len() <= length {
            return formula;
        }
        let name = format!("v{}", self.definitions.len() + 1);
        self.definitions.push(format!("{name} = {formula}"));
        Formula::atom(name)
    }
}

impl Formula {
    fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), binding: Binding::Atom }
    }

    fn number(number: f32) -> Self {
        let binding = if number < 0.0 { Binding::Product } else { Binding::Atom };
        Self { text: Short(number).to_string(), binding }
    }

    fn plus(self, term: Self) -> Self {
        let text = match term.text.strip_prefix('-') {
            _ if self.text == "0" => return term,
            _ if term.text == "0" => return self,
            Some(subtracted) => format!("{self} - {subtracted}"),
            None => format!("{self} + {term}"),
        };
        Self { text, binding: Binding::Sum }
    }

    fn times(self, factor: Self) -> Self {
        if self.text == "1" {
            return factor;
        }
        let binding = Binding::Product;
        Self { text: format!("{} * {}", self.inside(binding), factor.inside(binding)), binding }
    }

    fn raised_to(&self, exponent: &Self) -> Self {
        let text = format!("{}^{}", self.inside(Binding::Atom), exponent.inside(Binding::Atom));
        Self { text, binding: Binding::Power }
    }

    /// The text, in brackets if it holds together less tightly than `binding`.
    fn inside(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({self})") } else { self.text.clone() }
    }
}

/// The running value that a component starts with.
impl Default for Formula {
    fn default() -> Self {
        Self::atom("0")
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
