//! The loop of one operation over columns. Each is compiled for every set of vector instructions,
//! and the best that the processor has is chosen as it runs.

use fearless_simd::{Level, dispatch};

use super::batch::Input;
use super::host::Host;
use super::operation::{Custom, Kernel, Runner};

/// Runs one operation for each of `results`.
pub(super) struct Kernels<'a, 'input> {
    pub level: Level,
    pub argument: &'a dyn Fn(usize) -> Input<'input>,
    pub host: &'a mut dyn Host,
    pub results: &'a mut [f32],
}

/// A column, one value for all rows, or a pair of such.
trait Rows: Copy {
    type Row: Copy;
    /// Tells the compiler the length, so that the loop needs no bounds checks.
    fn first(self, count: usize) -> Self;
    fn row(self, row: usize) -> Self::Row;
}

/// Runs `$body` with `$name` as the input's own type, so that it is compiled once for each.
macro_rules! by_shape {
    ($input:expr, $name:ident => $body:expr) => {
        match $input {
            Input::Value($name) => $body,
            Input::Column($name) => $body,
        }
    };
}

impl Runner for Kernels<'_, '_> {
    type Output = ();

    fn unary(self, f: impl Fn(f32) -> f32 + Kernel) {
        by_shape!((self.argument)(0), x => self.fill(x, f));
    }

    fn binary(self, f: impl Fn(f32, f32) -> f32 + Kernel) {
        let (a, b) = ((self.argument)(0), (self.argument)(1));
        by_shape!(a, a => by_shape!(b, b => self.fill((a, b), |(a, b)| f(a, b))));
    }

    fn ternary(self, f: impl Fn(f32, f32, f32) -> f32 + Kernel) {
        let [x, a, b] = [0, 1, 2].map(self.argument);
        by_shape!(x, x => by_shape!(a, a => by_shape!(b, b => {
            self.fill((x, (a, b)), |(x, (a, b))| f(x, a, b));
        })));
    }

    fn hosted(self, f: impl Fn(&mut dyn Host, f32, f32) -> f32 + Kernel) {
        let (a, b) = ((self.argument)(0), (self.argument)(1));
        for (row, result) in self.results.iter_mut().enumerate() {
            *result = f(self.host, by_shape!(a, a => a.row(row)), by_shape!(b, b => b.row(row)));
        }
    }

    fn custom(self, custom: &Custom) {
        for (row, result) in self.results.iter_mut().enumerate() {
            *result = custom.call(|at| by_shape!((self.argument)(at), x => x.row(row)));
        }
    }

    fn guarded_unary(
        self,
        is_usual: impl Fn(f32) -> bool + Kernel,
        usual: impl Fn(f32) -> f32 + Kernel,
        unusual: fn(f32) -> f32,
    ) {
        by_shape!((self.argument)(0), x => self.fill_guarded(x, is_usual, usual, unusual));
    }

    fn guarded_binary(
        self,
        is_usual: impl Fn(f32, f32) -> bool + Kernel,
        usual: impl Fn(f32, f32) -> f32 + Kernel,
        unusual: fn(f32, f32) -> f32,
    ) {
        let (a, b) = ((self.argument)(0), (self.argument)(1));
        by_shape!(a, a => by_shape!(b, b => self.fill_guarded(
            (a, b),
            |(a, b)| is_usual(a, b),
            #[inline(always)]
            |(a, b)| usual(a, b),
            |(a, b)| unusual(a, b),
        )));
    }
}

impl Kernels<'_, '_> {
    fn fill<R: Rows>(self, rows: R, f: impl Fn(R::Row) -> f32) {
        dispatch!(self.level, _ => fill(self.results, rows, f));
    }

    /// Takes the usual way for all rows, then mends those for which it is wrong.
    fn fill_guarded<R: Rows>(
        self,
        rows: R,
        is_usual: impl Fn(R::Row) -> bool + Copy,
        usual: impl Fn(R::Row) -> f32,
        unusual: impl Fn(R::Row) -> f32,
    ) {
        let results = self.results;
        let all_usual = dispatch!(self.level, _ => {
            fill(results, rows, usual);
            all(results.len(), rows, is_usual)
        });
        if !all_usual {
            for row in (0..results.len()).filter(|&row| !is_usual(rows.row(row))) {
                results[row] = unusual(rows.row(row));
            }
        }
    }
}

#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "one index for all slices is what vectorizes")]
fn fill<R: Rows>(results: &mut [f32], rows: R, f: impl Fn(R::Row) -> f32) {
    let rows = rows.first(results.len());
    for row in 0..results.len() {
        results[row] = f(rows.row(row));
    }
}

/// Looks at every row, since a loop that can stop early is not vectorized.
#[inline(always)]
fn all<R: Rows>(count: usize, rows: R, holds: impl Fn(R::Row) -> bool) -> bool {
    let rows = rows.first(count);
    let mut failures = 0;
    for row in 0..count {
        failures += u32::from(!holds(rows.row(row)));
    }
    failures == 0
}

impl Rows for f32 {
    type Row = f32;

    #[inline(always)]
    fn first(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn row(self, _: usize) -> f32 {
        self
    }
}

impl Rows for &[f32] {
    type Row = f32;

    #[inline(always)]
    fn first(self, count: usize) -> Self {
        &self[..count]
    }

    #[inline(always)]
    fn row(self, row: usize) -> f32 {
        self[row]
    }
}

impl<A: Rows, B: Rows> Rows for (A, B) {
    type Row = (A::Row, B::Row);

    #[inline(always)]
    fn first(self, count: usize) -> Self {
        (self.0.first(count), self.1.first(count))
    }

    #[inline(always)]
    fn row(self, row: usize) -> Self::Row {
        (self.0.row(row), self.1.row(row))
    }
}
