//! Compiling a string, and running it for one particle.

use rand_pcg::rand_core::Rng;

use super::{Instruction, to_int};
use crate::syntax::SLOTS;
use crate::syntax::ast::{Component, Expression, Form};

/// The type of the property that takes the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Store {
    /// The value as it is.
    #[default]
    Float,
    /// The value truncated to an `i32`, which an `f32` then holds exactly.
    Int,
    /// The low byte of that integer.
    Bool,
}

/// One particle: what its strings can read, and the slots that they all share.
#[derive(Clone, Debug, Default)]
pub struct Particle {
    pub(super) index: f32,
    pub(super) damage: f32,
    pub(super) direction: [f32; 3],
    pub(super) slots: [f32; SLOTS],
}

/// A compiled string. Running it never allocates.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) components: Box<[Code]>,
    pub(super) store: Store,
}

/// One component, with its leading numbers already added up.
#[derive(Clone, Debug)]
pub(super) struct Code {
    pub(super) start: f32,
    pub(super) instructions: Box<[Instruction]>,
}

impl Expression {
    /// Compiles the string for a property of type `store`. Faulty steps are left out.
    pub fn compile(&self, store: Store) -> Program {
        let components = match &self.form {
            Form::Direction(_) => Instruction::AXES
                .map(|axis| Code { start: 0.0, instructions: [axis].into() })
                .into(),
            Form::Components(components) => components.iter().map(Code::of).collect(),
        };
        Program { components, store }
    }
}

impl Program {
    /// Runs the string for `particle`, and gives the number of `values` written.
    /// The others keep what they held, as the engine keeps a class's defaults.
    #[inline]
    pub fn eval(
        &self,
        particle: &mut Particle,
        random: &mut impl Rng,
        values: &mut [f32],
    ) -> usize {
        for (value, code) in values.iter_mut().zip(&self.components) {
            let mut running = code.start;
            for instruction in &code.instructions {
                running = instruction.apply(running, particle, random);
            }
            *value = self.store.keep(running);
        }
        values.len().min(self.components.len())
    }

    /// The instructions that one run takes.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = Instruction> {
        self.components.iter().flat_map(|code| code.instructions.iter().copied())
    }
}

impl Particle {
    /// The first particle of an explosion with no damage and no direction.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the spawner's repetition, counted from 0.
    #[inline]
    #[must_use]
    pub fn with_index(self, index: u32) -> Self {
        Self { index: index as f32, ..self }
    }

    /// Sets the explosion's damage.
    #[inline]
    #[must_use]
    pub fn with_damage(self, damage: f32) -> Self {
        Self { damage, ..self }
    }

    /// Sets the explosion's direction.
    #[inline]
    #[must_use]
    pub fn with_direction(self, direction: [f32; 3]) -> Self {
        Self { direction, ..self }
    }
}

impl Store {
    /// What a property of this type keeps of `value`.
    #[inline]
    pub(super) fn keep(self, value: f32) -> f32 {
        match self {
            Self::Float => value,
            Self::Int => to_int(value) as f32,
            Self::Bool => f32::from(to_int(value) as u8),
        }
    }
}

impl Code {
    fn of(component: &Component) -> Self {
        let steps = component.steps.iter();
        let mut instructions = steps.filter_map(|step| Instruction::of(step, component)).peekable();
        let mut start = 0.0;
        while let Some(&Instruction::Add(number)) = instructions.peek() {
            start += number;
            instructions.next();
        }
        Self { start, instructions: instructions.collect() }
    }
}
