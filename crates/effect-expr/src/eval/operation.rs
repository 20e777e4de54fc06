//! What each operation computes, said once for every way of running it.

use std::fmt;
use std::hint::cold_path;
use std::sync::Arc;

use super::host::Host;
use super::math;
use crate::builtins::Function;
use crate::syntax::ast::Operator;

/// The most arguments that a caller's function can take.
pub(super) const MOST_ARGUMENTS: usize = 8;

#[derive(Clone, Debug)]
pub(super) enum Operation {
    /// The argument as it is, which leaves room for a second [`Scale`].
    Copy,
    Operator(Operator),
    Function(Function),
    /// `pow` with this small, whole exponent.
    WholePower(u8),
    /// `pow` with the exponent 0.5.
    HalfPower,
    Custom(Custom),
}

/// `x * first * second + offset`, which takes up to three operators with constants in one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    first: f32,
    second: f32,
    offset: f32,
}

/// A function of the caller's.
#[derive(Clone)]
pub(super) struct Custom {
    pub arguments: usize,
    pub function: Arc<dyn Fn([f32; MOST_ARGUMENTS]) -> f32 + Send + Sync>,
}

/// A closure that can be kept in a compiled expression.
pub(super) trait Kernel: Copy + Send + Sync + 'static {}
impl<F: Copy + Send + Sync + 'static> Kernel for F {}

/// One way of running an operation on its arguments: at once, in a closure, or over columns.
pub(super) trait Runner: Sized {
    type Output;

    fn unary(self, f: impl Fn(f32) -> f32 + Kernel) -> Self::Output;
    fn binary(self, f: impl Fn(f32, f32) -> f32 + Kernel) -> Self::Output;
    fn ternary(self, f: impl Fn(f32, f32, f32) -> f32 + Kernel) -> Self::Output;
    /// `f` takes up to two arguments.
    fn hosted(self, f: impl Fn(&mut dyn Host, f32, f32) -> f32 + Kernel) -> Self::Output;
    fn custom(self, custom: &Custom) -> Self::Output;

    /// `usual` has no branches, and is right where `is_usual` holds.
    fn guarded_unary(
        self,
        is_usual: impl Fn(f32) -> bool + Kernel,
        usual: impl Fn(f32) -> f32 + Kernel,
        unusual: fn(f32) -> f32,
    ) -> Self::Output {
        self.unary(
            #[inline(always)]
            move |x| {
                if is_usual(x) {
                    return usual(x);
                }
                cold_path();
                unusual(x)
            },
        )
    }

    fn guarded_binary(
        self,
        is_usual: impl Fn(f32, f32) -> bool + Kernel,
        usual: impl Fn(f32, f32) -> f32 + Kernel,
        unusual: fn(f32, f32) -> f32,
    ) -> Self::Output {
        self.binary(
            #[inline(always)]
            move |a, b| {
                if is_usual(a, b) {
                    return usual(a, b);
                }
                cold_path();
                unusual(a, b)
            },
        )
    }
}

impl Operation {
    /// The quicker form of `pow` for this exponent, if it has one.
    pub fn power(exponent: f32) -> Option<Self> {
        let half = (exponent == 0.5).then_some(Self::HalfPower);
        math::small_whole(exponent).map(Self::WholePower).or(half)
    }

    /// Whether the result depends on the arguments alone.
    pub fn is_pure(&self) -> bool {
        !self.draws() && !matches!(self, Self::Function(function) if function.reads_history())
    }

    /// Whether it takes a random number from the host.
    pub fn draws(&self) -> bool {
        matches!(self, Self::Function(Function::Rpick))
    }

    pub fn apply(&self, arguments: &[f32], host: &mut dyn Host) -> f32 {
        self.run(AtOnce { arguments, host })
    }

    pub fn run<R: Runner>(&self, runner: R) -> R::Output {
        match *self {
            Self::Copy => runner.unary(|x| x),
            Self::Operator(Operator::Add) => runner.binary(|a, b| a + b),
            Self::Operator(Operator::Subtract) => runner.binary(|a, b| a - b),
            Self::Operator(Operator::Multiply) => runner.binary(|a, b| a * b),
            Self::Operator(Operator::Divide) => runner.binary(|a, b| a / b),
            Self::Function(function) => run_function(function, runner),
            Self::WholePower(2) => runner.unary(|x| x * x),
            Self::WholePower(3) => runner.unary(|x| math::whole_power(x, 3)),
            Self::WholePower(4) => runner.unary(|x| math::whole_power(x, 4)),
            Self::WholePower(exponent) => runner.unary(move |x| math::whole_power(x, exponent)),
            Self::HalfPower => runner.unary(math::half_power),
            Self::Custom(ref custom) => runner.custom(custom),
        }
    }
}

fn run_function<R: Runner>(function: Function, runner: R) -> R::Output {
    use math::{is_usual_angle, is_usual_mod, is_usual_pow};
    match function {
        Function::Sin => {
            runner.guarded_unary(is_usual_angle, math::usual_sin, |x| f64::from(x).sin() as f32)
        }
        Function::Cos => {
            runner.guarded_unary(is_usual_angle, math::usual_cos, |x| f64::from(x).cos() as f32)
        }
        Function::Abs => runner.unary(f32::abs),
        Function::Ceil => runner.unary(f32::ceil),
        Function::Floor => runner.unary(f32::floor),
        Function::Exp => runner.unary(math::exp),
        Function::Log => runner.guarded_unary(f32::is_finite, math::usual_log, f32::ln),
        Function::Saturate => runner.unary(math::saturate),
        Function::Sign => runner.unary(math::sign),
        Function::Sqrt => runner.unary(f32::sqrt),
        Function::Clamp => runner.ternary(|x, low, high| math::min(math::max(x, low), high)),
        Function::Lerp => runner.ternary(math::lerp),
        Function::Smoothstep => runner.ternary(math::smoothstep),
        Function::Min => runner.binary(math::min),
        Function::Max => runner.binary(math::max),
        Function::Pow => runner.guarded_binary(is_usual_pow, math::usual_pow, math::unusual_pow),
        Function::Rand => runner.unary(math::rand),
        Function::Wposx => runner.hosted(|host, frames, _| host.wpos(frames as usize)[0]),
        Function::Wposy => runner.hosted(|host, frames, _| host.wpos(frames as usize)[1]),
        Function::Wposz => runner.hosted(|host, frames, _| host.wpos(frames as usize)[2]),
        Function::Wposyz => runner.hosted(|host, frames, _| {
            let [_, y, z] = host.wpos(frames as usize);
            y - z
        }),
        Function::Mod => runner.guarded_binary(is_usual_mod, math::usual_mod, |a, b| a % b),
        Function::Prime => runner.unary(math::prime),
        Function::Rpick => runner.hosted(|host, a, b| host.rpick(a, b)),
    }
}

impl Scale {
    /// Adding negative zero changes no number, not even a zero's sign.
    pub const IDENTITY: Self = Self { first: 1.0, second: 1.0, offset: -0.0 };

    pub fn times(factor: f32) -> Self {
        Self { first: factor, ..Self::IDENTITY }
    }

    pub fn plus(self, offset: f32) -> Self {
        Self { offset, ..self }
    }

    /// This and then `next` as one step, if that rounds in just the same places.
    pub fn then(self, next: Self) -> Option<Self> {
        let adds = self.offset.to_bits() != Self::IDENTITY.offset.to_bits();
        if adds || next.second != 1.0 {
            None
        } else if next.first.abs() == 1.0
            || self.only_doubles() && (1.0..1e30).contains(&next.first.abs())
        {
            Some(Self { first: self.first * next.first, ..self }.plus(next.offset))
        } else {
            (self.second == 1.0).then_some(Self { second: next.first, ..self }.plus(next.offset))
        }
    }

    /// Doubling rounds nothing, and overflows only where a larger factor does too.
    fn only_doubles(self) -> bool {
        self.second == 1.0 && matches!(self.first.abs(), 1.0 | 2.0 | 4.0)
    }

    #[inline(always)]
    pub fn apply(self, x: f32) -> f32 {
        x * self.first * self.second + self.offset
    }
}

impl Custom {
    /// `argument` gives the value of each, by its number, and is asked for the last first.
    #[inline]
    pub fn call(&self, mut argument: impl FnMut(usize) -> f32) -> f32 {
        let mut values = [0.0; MOST_ARGUMENTS];
        for at in (0..self.arguments).rev() {
            values[at] = math::canonical(argument(at));
        }
        (self.function)(values)
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Custom").field("arguments", &self.arguments).finish_non_exhaustive()
    }
}

struct AtOnce<'a> {
    arguments: &'a [f32],
    host: &'a mut dyn Host,
}

impl Runner for AtOnce<'_> {
    type Output = f32;

    fn unary(self, f: impl Fn(f32) -> f32) -> f32 {
        f(self.arguments[0])
    }

    fn binary(self, f: impl Fn(f32, f32) -> f32) -> f32 {
        f(self.arguments[0], self.arguments[1])
    }

    fn ternary(self, f: impl Fn(f32, f32, f32) -> f32) -> f32 {
        f(self.arguments[0], self.arguments[1], self.arguments[2])
    }

    fn hosted(self, f: impl Fn(&mut dyn Host, f32, f32) -> f32) -> f32 {
        f(self.host, self.arguments[0], self.arguments.get(1).copied().unwrap_or_default())
    }

    fn custom(self, custom: &Custom) -> f32 {
        custom.call(|at| self.arguments[at])
    }
}
