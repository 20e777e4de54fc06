//! Many values at once: one instruction at a time, over a stretch of rows that stays in the cache.

use std::ops::Range;

use fearless_simd::Level;

use super::code::{Argument, Code, Inputs, Instruction};
use super::host::Host;
use super::kernels::Kernels;
use super::math;
use super::operation::{MOST_ARGUMENTS, Operation, Runner, Scale};
use crate::builtins::Function;
use crate::limits;

/// The values that the registers hold between them.
const SCRATCH: usize = 4096;

/// A shorter scratch space is quicker to clear, which counts in a small batch.
const SMALL_SCRATCH: usize = 256;

/// The values in a cache line, at which each register starts if there is room.
const LINE: usize = 16;

// Each level of brackets holds at most a sum, a product and a call's arguments in registers.
const _: () = assert!((limits::BRACKET_DEPTH + 2) * (MOST_ARGUMENTS + 2) <= SCRATCH);

/// The values of one variable in a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input<'a> {
    /// One value for all rows. What depends only on such values is not worked out for each row.
    Value(f32),
    /// A value for each row.
    Column(&'a [f32]),
}

#[repr(align(64))]
struct Scratch<const N: usize>([f32; N]);

/// One call's code and variables.
pub(super) struct Batch<'a> {
    code: &'a Code,
    variable: &'a dyn Fn(usize) -> Input<'a>,
    /// The inputs that differ from row to row.
    varying: Inputs,
    level: Level,
}

/// The registers, but for one that is being written.
struct Registers<'a> {
    before: &'a [f32],
    after: &'a [f32],
    width: usize,
}

impl<'a> Batch<'a> {
    pub fn new(code: &'a Code, variable: &'a dyn Fn(usize) -> Input<'a>) -> Self {
        let columns =
            code.variables.iter().filter(|&&index| matches!(variable(index), Input::Column(_)));
        let varying = columns.fold(Inputs::OTHERS, |all, &index| all.with(Inputs::variable(index)));
        Self { code, variable, varying, level: Level::new() }
    }

    /// Fills `results`, which no column is shorter than.
    pub fn run(&self, host: &mut dyn Host, results: &mut [f32]) {
        match self.code.registers * results.len().next_multiple_of(LINE) {
            0 if results.is_empty() => {}
            0 => self.run_rows(0..results.len(), &mut [], 0, host, results),
            1..=SMALL_SCRATCH => self.run_in::<SMALL_SCRATCH>(host, results),
            _ => self.run_in::<SCRATCH>(host, results),
        }
    }

    #[inline(never)]
    fn run_in<const N: usize>(&self, host: &mut dyn Host, results: &mut [f32]) {
        let mut scratch = Scratch([0.0; N]);
        let width = match N / self.code.registers {
            // Row by row, so that the draws come in the same order as from single evaluations.
            _ if self.code.draws > 1 => 1,
            room @ ..LINE => room,
            room @ ..256 => room - room % LINE,
            room => room - room % 256,
        };
        for (stretch, results) in results.chunks_mut(width).enumerate() {
            let start = stretch * width;
            self.run_rows(start..start + results.len(), &mut scratch.0, width, host, results);
        }
    }

    fn run_rows(
        &self,
        rows: Range<usize>,
        scratch: &mut [f32],
        width: usize,
        host: &mut dyn Host,
        results: &mut [f32],
    ) {
        for instruction in &self.code.instructions {
            let (before, rest) = scratch.split_at_mut(instruction.target * width);
            let (target, after) = rest.split_at_mut(width);
            let registers = Registers { before, after, width };
            let count = if instruction.inputs.meets(self.varying) { rows.len() } else { 1 };
            let argument = |at: usize| match instruction.arguments.get(at) {
                Some(&argument) => self.input(argument, &rows, &registers),
                None => Input::Value(0.0),
            };
            let kernels = Kernels {
                level: self.level,
                argument: &argument,
                host,
                results: &mut target[..count],
            };
            execute(instruction, kernels);
        }

        let registers = Registers { before: scratch, after: &[], width };
        let result = self.input(self.code.result, &rows, &registers);
        let scale = self.code.scale.unwrap_or(Scale::IDENTITY);
        Kernels { level: self.level, argument: &|_| result, host, results }
            .unary(move |x| math::canonical(scale.apply(x)));
    }

    fn input<'r>(
        &self,
        argument: Argument,
        rows: &Range<usize>,
        registers: &Registers<'r>,
    ) -> Input<'r>
    where
        'a: 'r,
    {
        match argument {
            Argument::Constant(number) => Input::Value(number),
            Argument::Variable(index) => match (self.variable)(index) {
                Input::Column(column) => Input::Column(&column[rows.clone()]),
                value => value,
            },
            Argument::Register(register, inputs) if inputs.meets(self.varying) => {
                Input::Column(registers.starting_at(register))
            }
            Argument::Register(register, _) => Input::Value(registers.starting_at(register)[0]),
        }
    }
}

fn execute(instruction: &Instruction, kernels: Kernels<'_, '_>) {
    if let Operation::Function(Function::Pow) = instruction.operation
        && let Input::Value(exponent) = (kernels.argument)(1)
        && let Some(power) = Operation::power(exponent)
    {
        return power.run(kernels);
    }
    instruction.operation.run(kernels);
}

impl<'a> Registers<'a> {
    fn starting_at(&self, register: usize) -> &'a [f32] {
        let start = register * self.width;
        match start.checked_sub(self.before.len() + self.width) {
            Some(start) => &self.after[start..],
            None => &self.before[start..],
        }
    }
}
