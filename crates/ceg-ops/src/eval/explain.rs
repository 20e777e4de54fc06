//! A string step by step.

use modlang_base::Span;
use rand_pcg::rand_core::Rng;

use super::formula::{Formula, Writer};
use super::range::Short;
use super::{Instruction, Particle, Range, Scope, Store};
use crate::syntax::ast::{Expression, Form};

/// What a string does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The components that it writes.
    pub components: Vec<ExplainedComponent>,
    /// The long parts of their formulas, each as `v1 = ...`.
    pub definitions: Vec<String>,
}

/// How one component comes about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainedComponent {
    /// The steps, in order.
    pub steps: Vec<ExplainedStep>,
    /// The last running value in ordinary notation. `rand1`, `rand2`, ... are the draws, from 0 up to 1.
    pub formula: String,
    /// What the property holds for the one particle.
    pub value: f32,
    /// What it can hold for any in the scope.
    pub range: Range,
}

/// One step, and the state after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainedStep {
    /// The operator and the operand.
    pub span: Span,
    /// What the step does, in words.
    pub meaning: String,
    /// The running value of the one particle.
    pub value: f32,
    /// The running value of any in the scope.
    pub range: Range,
    /// The number and the value of each slot that has been written so far.
    pub slots: Vec<(usize, f32)>,
}

impl Expression {
    /// Follows the string for one `particle`, and alongside for every particle in `scope`.
    pub fn explain(
        &self,
        store: Store,
        mut particle: Particle,
        mut scope: Scope,
        random: &mut impl Rng,
    ) -> Explanation {
        let mut writer = Writer::default();
        let mut written = std::collections::BTreeSet::new();
        let mut components = Vec::new();
        for instructions in self.instructions() {
            let (mut value, mut range, mut formula) = (0.0, Range::point(0.0), Formula::default());
            let mut steps = Vec::new();
            for (span, instruction) in instructions {
                if let Some(instruction) = instruction {
                    value = instruction.apply(value, &mut particle, random);
                    range = scope.apply(instruction, range);
                    formula = writer.apply(instruction, formula);
                    written.extend(instruction.writes());
                }
                let slots = written.iter().map(|&slot| (slot, particle.slots[slot])).collect();
                let meaning = instruction.map_or_else(|| "does nothing".into(), meaning);
                steps.push(ExplainedStep { span, meaning, value, range, slots });
            }
            let (value, range) = (store.keep(value), range.stored(store));
            components.push(ExplainedComponent {
                steps,
                formula: formula.to_string(),
                value,
                range,
            });
        }
        Explanation { components, definitions: writer.definitions }
    }

    /// For each component, its steps and what the engine makes of them.
    fn instructions(&self) -> Vec<Vec<(Span, Option<Instruction>)>> {
        match &self.form {
            Form::Direction(span) => Instruction::AXES.map(|axis| vec![(*span, Some(axis))]).into(),
            Form::Components(components) => (components.iter())
                .map(|component| {
                    let steps = component.steps.iter();
                    steps.map(|step| (step.span, Instruction::of(step, component))).collect()
                })
                .collect(),
        }
    }
}

fn meaning(instruction: Instruction) -> String {
    match instruction {
        Instruction::Add(number) => format!("add {}", Short(number)),
        Instruction::Random(width) => format!("add a random 0 to {}", Short(width)),
        Instruction::Index(factor) => format!("add {} * index", Short(factor)),
        Instruction::Damage(factor) => format!("add {} * damage", Short(factor)),
        Instruction::Sawtooth(step) => format!("take it modulo {}", Short(step)),
        Instruction::Discretize(step) => format!("floor to a multiple of {}", Short(step)),
        Instruction::Sine(amplitude) => format!("take {} * its sine", Short(amplitude)),
        Instruction::Power(exponent) => format!("raise to the power {}", Short(exponent)),
        Instruction::Yank(slot) => format!("move into slot {}", slot.index()),
        Instruction::AddSlot(slot) => format!("add slot {}", slot.index()),
        Instruction::MultiplySlot(slot) => format!("multiply by slot {}", slot.index()),
        Instruction::PowerSlot(slot) => format!("raise to the power in slot {}", slot.index()),
        Instruction::Direction(_) => "take the explosion's direction".into(),
    }
}
