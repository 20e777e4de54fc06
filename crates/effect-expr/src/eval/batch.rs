//! Many values at once: one instruction at a time, over a stretch of rows that stays in the cache.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::Level;

use super::code::{Argument, Code, Inputs, Instruction, Origin};
use super::host::Host;
use super::kernels::{Kernels, Operand, Scaled};
use super::operation::{MOST_ARGUMENTS, Operation, Scale};
use crate::builtins::Function;
use crate::limits;

/// The values that the registers hold between them.
const SCRATCH: usize = 4096;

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
struct Scratch([f32; SCRATCH]);

thread_local! {
    /// Clearing a new one for each call would take longer than a short batch does.
    static KEPT_SCRATCH: RefCell<Scratch> = const { RefCell::new(Scratch([0.0; SCRATCH])) };
}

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
        KEPT_SCRATCH.with(|kept| match kept.try_borrow_mut() {
            Ok(mut scratch) => self.run_in(&mut scratch, host, results),
            Err(_) => self.run_nested(host, results),
        });
    }

    /// For a batch that a caller's function starts in the middle of another.
    #[cold]
    #[inline(never)]
    fn run_nested(&self, host: &mut dyn Host, results: &mut [f32]) {
        self.run_in(&mut Scratch([0.0; SCRATCH]), host, results);
    }

    fn run_in(&self, scratch: &mut Scratch, host: &mut dyn Host, results: &mut [f32]) {
        let width = match SCRATCH / self.code.registers.max(1) {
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
        let Code { instructions, result, .. } = self.code;
        let (level, ending) = (self.level, Some(result.scale.unwrap_or(Scale::IDENTITY)));
        for (index, instruction) in instructions.iter().enumerate() {
            let (before, rest) = scratch.split_at_mut(instruction.target * width);
            let (target, after) = rest.split_at_mut(width);
            let registers = Registers { before, after, width };
            let argument = &|at: usize| match instruction.arguments.get(at) {
                Some(&argument) => self.operand(argument, &rows, &registers),
                None => Operand::Value(0.0),
            };
            let varies = instruction.inputs.meets(self.varying);
            if varies && index + 1 == instructions.len() {
                return execute(instruction, Kernels { level, argument, host, results, ending });
            }
            let results = &mut target[..if varies { rows.len() } else { 1 }];
            execute(instruction, Kernels { level, argument, host, results, ending: None });
        }

        let registers = Registers { before: scratch, after: &[], width };
        let unscaled = self.operand(result.origin.into(), &rows, &registers);
        Operation::Copy.run(Kernels { level, argument: &|_| unscaled, host, results, ending });
    }

    fn operand<'r>(
        &self,
        argument: Argument,
        rows: &Range<usize>,
        registers: &Registers<'r>,
    ) -> Operand<'r>
    where
        'a: 'r,
    {
        let input = match argument.origin {
            Origin::Constant(number) => Input::Value(number),
            Origin::Variable(index) => match (self.variable)(index) {
                Input::Column(column) => Input::Column(&column[rows.clone()]),
                value => value,
            },
            Origin::Register(register, inputs) if inputs.meets(self.varying) => {
                Input::Column(registers.starting_at(register))
            }
            Origin::Register(register, _) => Input::Value(registers.starting_at(register)[0]),
        };
        match (input, argument.scale) {
            (Input::Value(value), None) => Operand::Value(value),
            (Input::Value(value), Some(scale)) => Operand::Value(scale.apply(value)),
            (Input::Column(column), None) => Operand::Column(column),
            (Input::Column(column), Some(scale)) => Operand::Scaled(Scaled(column, scale)),
        }
    }
}

fn execute(instruction: &Instruction, kernels: Kernels<'_, '_>) {
    if let Operation::Function(Function::Pow) = instruction.operation
        && let Operand::Value(exponent) = (kernels.argument)(1)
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
