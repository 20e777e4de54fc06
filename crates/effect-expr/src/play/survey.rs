//! A spread of moments and copies that stands for a component's whole life.

use std::ops::RangeInclusive;

use super::{Rows, Timeline, Track};
use crate::eval::Program;
use crate::load::model::Formula;

/// The steps into which a loop is cut.
const STEPS: u16 = 32;

/// The loops that are looked at, if the component has more than one.
const LOOPS: u16 = 3;

impl Timeline {
    /// The least and the most that `formula` of `component` is worth on a spread of moments and
    /// copies over its first three loops, or `None` if it has a fault or is never a number there.
    pub fn range(&self, component: usize, formula: &Formula) -> Option<RangeInclusive<f32>> {
        if !formula.is_sound || !self.scope.knows(formula.expression()) {
            return None;
        }
        let rows = self.tracks.get(component)?.survey(&self.values, true);
        let results = rows.eval(&Program::new(formula.expression(), &self.scope), &self.values);
        let numbers = || results.iter().copied().filter(|result| !result.is_nan());
        Some(numbers().reduce(f32::min)?..=numbers().reduce(f32::max)?)
    }
}

impl Track {
    /// The first, second, middle and last copy at each step. `t` is 1 only `with_end`.
    pub fn survey(&self, values: &[f32], with_end: bool) -> Rows {
        let clock = self.clock(values);
        let loops = if clock.is_looping { LOOPS } else { 1 };
        let mut rows = Rows::default();
        for (l, step) in
            (0..loops).flat_map(|l| (0..STEPS + u16::from(with_end)).map(move |step| (l, step)))
        {
            let moment = (f32::from(step) / f32::from(STEPS), f32::from(l));
            let count = self.count(moment, values);
            let mut copies = vec![0, 1, count / 2, count.saturating_sub(1)];
            copies.retain(|&index| index < count);
            copies.sort_unstable();
            copies.dedup();
            copies.into_iter().for_each(|index| self.add_row(&mut rows, moment, index, count));
        }
        rows
    }
}

impl Rows {
    /// The value of `program` in each row, for a unit that stands still.
    pub fn eval(&self, program: &Program, values: &[f32]) -> Vec<f32> {
        let mut results = vec![0.0; self.len()];
        program.eval_batch(&self.inputs(values), &mut results);
        results
    }
}
