//! The loop of one operation over columns. Each is compiled for the target's own vector
//! instructions and, on x86, for AVX2, which is used if the processor has it.

use fearless_simd::Level;

use super::host::Host;
use super::math;
use super::operation::{Custom, Kernel, Runner, Scale};

/// Runs one operation for each of `results`.
pub(super) struct Kernels<'a, 'column> {
    pub level: Level,
    pub argument: &'a dyn Fn(usize) -> Operand<'column>,
    pub host: &'a mut dyn Host,
    pub results: &'a mut [f32],
    /// For the last operation, the scale that makes its values the expression's.
    pub ending: Option<Scale>,
}

#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Value(f32),
    Column(&'a [f32]),
    Scaled(Scaled<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Scaled<'a>(pub &'a [f32], pub Scale);

/// A column, one value for all rows, or a pair of such.
trait Rows: Copy {
    type Row: Copy;
    /// Tells the compiler the length, so that the loop needs no bounds checks.
    fn first(self, count: usize) -> Self;
    fn row(self, row: usize) -> Self::Row;
}

/// Runs `$body` with `$name` as the operand's own type, so that it is compiled once for each.
macro_rules! by_shape {
    ($input:expr, $name:ident => $body:expr) => {
        match $input {
            Operand::Value($name) => $body,
            Operand::Column($name) => $body,
            Operand::Scaled($name) => $body,
        }
    };
}

/// The same with one shape fewer, where three operands would make too many loops.
macro_rules! by_value_or_column {
    ($operand:expr, $name:ident => $body:expr) => {
        match $operand.scaled() {
            Ok($name) => $body,
            Err($name) => $body,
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
        by_value_or_column!(x, x => by_value_or_column!(a, a => by_value_or_column!(b, b => {
            self.fill((x, (a, b)), |(x, (a, b))| f(x, a, b));
        })));
    }

    fn hosted(self, f: impl Fn(&mut dyn Host, f32, f32) -> f32 + Kernel) {
        let (a, b) = ((self.argument)(0), (self.argument)(1));
        for (row, result) in self.results.iter_mut().enumerate() {
            let value = f(self.host, by_shape!(a, a => a.row(row)), by_shape!(b, b => b.row(row)));
            *result = end(self.ending, value);
        }
    }

    fn custom(self, custom: &Custom) {
        for (row, result) in self.results.iter_mut().enumerate() {
            let value = custom.call(|at| by_shape!((self.argument)(at), x => x.row(row)));
            *result = end(self.ending, value);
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
        self.fill_guarded(rows, |_| true, f, |_| 0.0);
    }

    /// Takes the usual way for all rows, then mends those for which it is wrong.
    fn fill_guarded<R: Rows>(
        self,
        rows: R,
        is_usual: impl Fn(R::Row) -> bool + Copy,
        usual: impl Fn(R::Row) -> f32,
        unusual: impl Fn(R::Row) -> f32,
    ) {
        let Self { level, results, ending, .. } = self;
        let all_usual = vectorize(
            level,
            #[inline(always)]
            || match ending {
                None => fill(results, rows, is_usual, &usual, |value| value),
                Some(scale) => {
                    fill(results, rows, is_usual, &usual, |value| end(Some(scale), value))
                }
            },
        );
        if !all_usual {
            for row in (0..results.len()).filter(|&row| !is_usual(rows.row(row))) {
                results[row] = end(ending, unusual(rows.row(row)));
            }
        }
    }
}

impl<'a> Operand<'a> {
    /// A scaled column, or else the one value.
    fn scaled(self) -> Result<Scaled<'a>, f32> {
        match self {
            Self::Value(value) => Err(value),
            Self::Column(column) => Ok(Scaled(column, Scale::IDENTITY)),
            Self::Scaled(scaled) => Ok(scaled),
        }
    }
}

#[inline(always)]
fn end(ending: Option<Scale>, value: f32) -> f32 {
    ending.map_or(value, |scale| math::canonical(scale.apply(value)))
}

#[inline(always)]
fn vectorize<T>(level: Level, work: impl FnOnce() -> T) -> T {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = level.as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    let _ = level;
    work()
}

/// Says whether every row was usual. It counts the others, since a loop that can stop is not vectorized.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "one index for all slices is what vectorizes")]
fn fill<R: Rows>(
    results: &mut [f32],
    rows: R,
    is_usual: impl Fn(R::Row) -> bool,
    usual: &impl Fn(R::Row) -> f32,
    end: impl Fn(f32) -> f32,
) -> bool {
    let rows = rows.first(results.len());
    let mut unusual = 0;
    for row in 0..results.len() {
        let arguments = rows.row(row);
        results[row] = end(usual(arguments));
        unusual += u32::from(!is_usual(arguments));
    }
    unusual == 0
}

impl Rows for Scaled<'_> {
    type Row = f32;

    #[inline(always)]
    fn first(self, count: usize) -> Self {
        Self(&self.0[..count], self.1)
    }

    #[inline(always)]
    fn row(self, row: usize) -> f32 {
        self.1.apply(self.0[row])
    }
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
