//! One step as the engine runs it.

use rand_pcg::rand_core::Rng;

use super::Particle;
use super::arithmetic::{discretize, power, sine, unit};
use crate::syntax::SLOTS;
use crate::syntax::ast::{Component, Operator, SlotOperator, Step, StepKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Instruction {
    Add(f32),
    Random(f32),
    Index(f32),
    Damage(f32),
    Sawtooth(f32),
    Discretize(f32),
    Sine(f32),
    Power(f32),
    Yank(Slot),
    AddSlot(Slot),
    MultiplySlot(Slot),
    PowerSlot(Slot),
    /// Takes one axis of the explosion's direction.
    Direction(u8),
}

/// A place in the buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot(u8);

impl Instruction {
    /// What `dir` does for each component.
    pub(super) const AXES: [Self; 3] = [Self::Direction(0), Self::Direction(1), Self::Direction(2)];

    /// What the engine makes of `step`, or `None` if it is dropped or faulty.
    pub(crate) fn of(step: &Step, component: &Component) -> Option<Self> {
        match step.kind {
            _ if component.drops(step) => None,
            StepKind::Number(number) => Some(Self::Add(number)),
            StepKind::Operator(operator, operand) => {
                let instruction = match operator {
                    Operator::Random => Self::Random,
                    Operator::Index => Self::Index,
                    Operator::Damage => Self::Damage,
                    Operator::Sawtooth => Self::Sawtooth,
                    Operator::Discretize => Self::Discretize,
                    Operator::Sine => Self::Sine,
                    Operator::Power => Self::Power,
                };
                Some(instruction(operand.unwrap_or(0.0)))
            }
            StepKind::Slot(operator, slot) => {
                let instruction = match operator {
                    SlotOperator::Yank => Self::Yank,
                    SlotOperator::Add => Self::AddSlot,
                    SlotOperator::Multiply => Self::MultiplySlot,
                    SlotOperator::Power => Self::PowerSlot,
                };
                let slot = slot.unwrap_or(0).max(0) as usize;
                (slot < SLOTS).then(|| instruction(Slot(slot as u8)))
            }
            StepKind::BrokenNumber | StepKind::Unknown(_) => None,
        }
    }

    /// The slot that this reads.
    pub(crate) fn reads(self) -> Option<usize> {
        match self {
            Self::AddSlot(slot) | Self::MultiplySlot(slot) | Self::PowerSlot(slot) => {
                Some(slot.index())
            }
            _ => None,
        }
    }

    /// The slot that this writes.
    pub(crate) fn writes(self) -> Option<usize> {
        if let Self::Yank(slot) = self { Some(slot.index()) } else { None }
    }

    /// The next running value.
    #[inline(always)]
    pub(super) fn apply(self, running: f32, particle: &mut Particle, random: &mut impl Rng) -> f32 {
        match self {
            Self::Add(number) => running + number,
            Self::Random(width) => running + unit(random.next_u32()) * width,
            Self::Index(factor) => running + particle.index * factor,
            Self::Damage(factor) => running + particle.damage * factor,
            Self::Sawtooth(step) => running - discretize(running, step),
            Self::Discretize(step) => discretize(running, step),
            Self::Sine(amplitude) => amplitude * sine(running),
            Self::Power(exponent) => power(running, exponent),
            Self::Yank(slot) => {
                particle.slots[slot.index()] = running;
                0.0
            }
            Self::AddSlot(slot) => running + particle.slots[slot.index()],
            Self::MultiplySlot(slot) => running * particle.slots[slot.index()],
            Self::PowerSlot(slot) => power(running, particle.slots[slot.index()]),
            Self::Direction(axis) => particle.direction[usize::from(axis)],
        }
    }
}

impl Slot {
    #[inline]
    pub(super) fn index(self) -> usize {
        // The remainder changes nothing, and spares a bounds check.
        usize::from(self.0) % SLOTS
    }
}
