//! Running a program for many particles: one instruction at a time over a column of them, in loops
//! that compile to vector instructions.

use std::iter::zip;

use rand_pcg::rand_core::Rng;

use super::arithmetic::{discretize, power, sine, unit};
use super::program::Code;
use super::{Instruction, Particle, Program, Store};
use crate::syntax::SLOTS;

/// Particles are taken this many at a time, so that their columns stay in the fastest cache.
const CHUNK: usize = 512;

/// The draws that are made ahead for one chunk. A program with many of them gets shorter chunks.
const DRAWS: usize = 8 * CHUNK;

/// The particles of one spawner: what their strings can read, and the slots of each.
///
/// ```
/// use ceg_ops::{Batch, Store};
///
/// let position = ceg_ops::parse("i2, d0.5").into_result()?.compile(Store::Float);
/// let mut batch = Batch::new(0..3).with_damage(10.0);
/// let mut columns = [[0.0; 3]; 2];
/// position.eval_batch(&mut batch, &mut ceg_ops::random(1), &mut columns);
/// assert_eq!(columns, [[0.0, 2.0, 4.0], [5.0, 5.0, 5.0]]);
/// # Ok::<(), ceg_ops::Errors>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    explosion: Particle,
    indices: Vec<f32>,
    slots: [Vec<f32>; SLOTS],
    words: Vec<u32>,
}

/// Some consecutive particles of a batch, while one program runs.
struct Chunk<'b> {
    /// What is the same for all of them. Of its slots, only those in `is_shared` are.
    shared: Particle,
    is_shared: [bool; SLOTS],
    particles: std::ops::Range<usize>,
    indices: &'b [f32],
    slots: &'b mut [Vec<f32>; SLOTS],
    /// A column of words for each `r` still to run.
    draws: std::slice::ChunksExact<'b, u32>,
}

impl Batch {
    /// One particle for each of `indices`, in an explosion with no damage and no direction.
    pub fn new(indices: impl IntoIterator<Item = u32>) -> Self {
        let indices: Vec<_> = indices.into_iter().map(|index| index as f32).collect();
        let slots = std::array::from_fn(|_| vec![0.0; indices.len()]);
        Self { explosion: Particle::new(), indices, slots, words: vec![0; DRAWS] }
    }

    /// Sets the explosion's damage.
    #[must_use]
    pub fn with_damage(self, damage: f32) -> Self {
        Self { explosion: self.explosion.with_damage(damage), ..self }
    }

    /// Sets the explosion's direction.
    #[must_use]
    pub fn with_direction(self, direction: [f32; 3]) -> Self {
        Self { explosion: self.explosion.with_direction(direction), ..self }
    }

    /// Draws in particle order, as the engine does, and lays the words out as a column for each `r`.
    fn draw(&mut self, particles: usize, draws: usize, random: &mut impl Rng) {
        let words = &mut self.words[..particles * draws];
        for particle in 0..particles {
            let mut at = particle;
            while let Some(word) = words.get_mut(at) {
                *word = random.next_u32();
                at += particles;
            }
        }
    }

    fn chunk(&mut self, particles: std::ops::Range<usize>) -> Chunk<'_> {
        Chunk {
            shared: self.explosion.clone(),
            is_shared: [false; SLOTS],
            indices: &self.indices[particles.clone()],
            slots: &mut self.slots,
            draws: self.words.chunks_exact(particles.len()),
            particles,
        }
    }
}

impl Program {
    /// Fills a column for each component with a value for each particle of `batch`, and gives the
    /// number of columns written. It stops at the end of the shortest.
    ///
    /// The values, the slots and the draws are those of [`eval`](Self::eval) for each particle in turn.
    pub fn eval_batch(
        &self,
        batch: &mut Batch,
        random: &mut impl Rng,
        columns: &mut [impl AsMut<[f32]>],
    ) -> usize {
        let written = columns.len().min(self.components.len());
        let (components, columns) = (&self.components[..written], &mut columns[..written]);
        let lengths = columns.iter_mut().map(|column| column.as_mut().len());
        let count = lengths.fold(batch.indices.len(), usize::min);
        let instructions = components.iter().flat_map(|code| &code.instructions);
        let draws = instructions.filter(|step| matches!(step, Instruction::Random(_))).count();
        batch.words.resize(batch.words.len().max(draws), 0);

        let length = batch.words.len().checked_div(draws).map_or(count, |fit| fit.min(CHUNK));
        for first in (0..count).step_by(length.max(1)) {
            let particles = first..count.min(first + length);
            if draws > 0 {
                batch.draw(particles.len(), draws, random);
            }
            let mut chunk = batch.chunk(particles.clone());
            for (code, column) in zip(components, &mut *columns) {
                chunk.run(code, self.store, &mut column.as_mut()[particles.clone()], random);
            }
        }
        written
    }
}

impl Chunk<'_> {
    /// While the running value is the same for every particle, it is worked out only once.
    fn run(&mut self, code: &Code, store: Store, column: &mut [f32], random: &mut impl Rng) {
        let mut same = Some(code.start);
        for &instruction in &code.instructions {
            same = match same {
                Some(running) if self.is_same_for_all(instruction) => {
                    if let Some(slot) = instruction.writes() {
                        self.slots[slot][self.particles.clone()].fill(running);
                        self.is_shared[slot] = true;
                    }
                    Some(instruction.apply(running, &mut self.shared, random))
                }
                _ => self.apply(instruction, Column { values: column, same }),
            };
        }
        match same {
            Some(running) => column.fill(store.keep(running)),
            None if store == Store::Float => {}
            None => Column { values: column, same }.map(|running| store.keep(running)),
        }
    }

    fn is_same_for_all(&self, instruction: Instruction) -> bool {
        !matches!(instruction, Instruction::Random(_) | Instruction::Index(_))
            && instruction.reads().is_none_or(|slot| self.is_shared[slot])
    }

    /// Runs `instruction` for each particle, and gives the running value if they then all have the same.
    fn apply(&mut self, instruction: Instruction, column: Column<'_>) -> Option<f32> {
        let slot = |index: usize| &self.slots[index][self.particles.clone()];
        match instruction {
            Instruction::Add(number) => column.map(|running| running + number),
            Instruction::Random(width) => {
                let words = self.draws.next().unwrap_or_default();
                column.zip(words, |running, word| running + unit(word) * width);
            }
            Instruction::Index(factor) => {
                column.zip(self.indices, |running, index| running + index * factor);
            }
            Instruction::Damage(factor) => {
                let share = self.shared.damage * factor;
                column.map(|running| running + share);
            }
            Instruction::Sawtooth(step) => {
                column.map(|running| running - discretize(running, step))
            }
            Instruction::Discretize(step) => column.map(|running| discretize(running, step)),
            Instruction::Sine(amplitude) => column.map(|running| amplitude * sine(running)),
            Instruction::Power(exponent) => column.map(|running| power(running, exponent)),
            Instruction::AddSlot(from) => column.zip(slot(from.index()), |a, b| a + b),
            Instruction::MultiplySlot(from) => column.zip(slot(from.index()), |a, b| a * b),
            Instruction::PowerSlot(from) => column.zip(slot(from.index()), power),
            Instruction::Yank(to) => {
                self.slots[to.index()][self.particles.clone()].copy_from_slice(column.values);
                self.is_shared[to.index()] = false;
                return Some(0.0);
            }
            Instruction::Direction(axis) => return Some(self.shared.direction[usize::from(axis)]),
        }
        None
    }
}

/// The running value of each particle: `same` if there is one, else `values`.
struct Column<'c> {
    values: &'c mut [f32],
    same: Option<f32>,
}

impl Column<'_> {
    fn map(self, next: impl Fn(f32) -> f32) {
        match self.same {
            Some(running) => self.values.fill(next(running)),
            None => self.values.iter_mut().for_each(|value| *value = next(*value)),
        }
    }

    fn zip<T: Copy>(self, operands: &[T], next: impl Fn(f32, T) -> f32) {
        let pairs = zip(self.values, operands);
        match self.same {
            Some(running) => pairs.for_each(|(value, &operand)| *value = next(running, operand)),
            None => pairs.for_each(|(value, &operand)| *value = next(*value, operand)),
        }
    }
}
