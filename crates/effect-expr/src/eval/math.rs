//! The functions, in plain arithmetic that gives the same bits one value at a time and in vectors.
//!
//! A hard function has a `usual_` form without branches, a test for the arguments that it is right
//! for, and the standard library for the rest. `exp`, `log` and `pow` work in `f64` to about 1e-10,
//! so that rounding to `f32` hides their error and `pow(4, 1.5)` is 8.

use std::f32::consts::FRAC_1_PI;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Adding this rounds to a whole number, and leaves that number in the low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// The same for an `f32`.
const SHORT_ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// Whole exponents below this are worked out by multiplying.
const WHOLE_POWERS: u8 = 32;

/// Every NaN becomes the same one, since which of two NaNs an instruction passes on is not fixed.
#[inline(always)]
pub(super) fn canonical(x: f32) -> f32 {
    if x.is_nan() { f32::NAN } else { x }
}

/// Skips a NaN. Unlike `f32::min`, it is definite about which zero wins.
#[inline(always)]
pub(super) fn min(a: f32, b: f32) -> f32 {
    let smaller = if b < a { b } else { a };
    if a.is_nan() { b } else { smaller }
}

#[inline(always)]
pub(super) fn max(a: f32, b: f32) -> f32 {
    let larger = if b > a { b } else { a };
    if a.is_nan() { b } else { larger }
}

#[inline(always)]
pub(super) fn saturate(x: f32) -> f32 {
    let positive = if x > 0.0 { x } else { 0.0 };
    if positive < 1.0 { positive } else { 1.0 }
}

#[inline(always)]
pub(super) fn sign(x: f32) -> f32 {
    f32::from(x > 0.0) - f32::from(x < 0.0)
}

#[inline(always)]
pub(super) fn lerp(weight: f32, a: f32, b: f32) -> f32 {
    a + (b - a) * weight
}

#[inline(always)]
pub(super) fn smoothstep(weight: f32, a: f32, b: f32) -> f32 {
    let weight = saturate(weight);
    lerp(weight * weight * (3.0 - 2.0 * weight), a, b)
}

/// Two rounds of MurmurHash3's finalizer over the seed's bits. Both zeros are one seed, and so are all NaNs.
#[inline(always)]
pub(super) fn rand(seed: f32) -> f32 {
    let seed = if seed > f32::MIN { seed } else { f32::MIN } + 0.0;
    let bits = seed.to_bits().wrapping_add(0x9e37_79b9);
    let bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
    fraction((bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35))
}

/// The top 23 bits as a number from 0 up to 1.
#[inline(always)]
pub(super) fn fraction(bits: u32) -> f32 {
    f32::from_bits(1f32.to_bits() | bits >> 9) - 1.0
}

/// Past the table, the last prime in it.
pub(super) fn prime(n: f32) -> f32 {
    static PRIMES: [u16; 6542] = {
        let (mut primes, mut is_composite) = ([0; 6542], [false; 1 << 16]);
        let (mut found, mut candidate) = (0, 2);
        while found < primes.len() {
            if !is_composite[candidate] {
                primes[found] = candidate as u16;
                found += 1;
                let mut multiple = candidate * candidate;
                while multiple < is_composite.len() {
                    is_composite[multiple] = true;
                    multiple += candidate;
                }
            }
            candidate += 1;
        }
        primes
    };
    PRIMES[(n as usize).min(PRIMES.len() - 1)].into()
}

#[inline(always)]
pub(super) fn is_usual_angle(x: f32) -> bool {
    x.abs() < 25_000.0
}

#[inline(always)]
pub(super) fn usual_sin(x: f32) -> f32 {
    let rounded = x * FRAC_1_PI + SHORT_ROUNDER;
    sine_past(x, rounded - SHORT_ROUNDER, rounded.to_bits())
}

#[inline(always)]
pub(super) fn usual_cos(x: f32) -> f32 {
    let rounded = x * FRAC_1_PI + 0.5 + SHORT_ROUNDER;
    sine_past(x, rounded - SHORT_ROUNDER - 0.5, rounded.to_bits())
}

#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    exp2(f64::from(x) * LOG2_E) as f32
}

#[inline(always)]
pub(super) fn usual_log(x: f32) -> f32 {
    (log2(x) * LN_2) as f32
}

#[inline(always)]
pub(super) fn is_usual_mod(a: f32, b: f32) -> bool {
    (a.abs() < b.abs() * 1e7) & b.is_finite()
}

/// Exact, because a quotient of 24 bits times an `f32` fits in an `f64`.
#[inline(always)]
pub(super) fn usual_mod(a: f32, b: f32) -> f32 {
    let (dividend, divisor) = (f64::from(a.abs()), f64::from(b.abs()));
    let rest = dividend - (dividend / divisor + ROUNDER - ROUNDER) * divisor;
    let rest = if rest < 0.0 { rest + divisor } else { rest };
    (rest as f32).copysign(a)
}

#[inline(always)]
pub(super) fn is_usual_pow(base: f32, exponent: f32) -> bool {
    let is_whole = exponent + SHORT_ROUNDER - SHORT_ROUNDER == exponent;
    let is_multiplied = (exponent >= 0.0) & (exponent < f32::from(WHOLE_POWERS));
    let has_own_form = (exponent == 0.5) | is_whole & (is_multiplied | base.is_sign_negative());
    base.is_finite() & (exponent.abs() < 1e6) & !has_own_form
}

#[inline(always)]
pub(super) fn usual_pow(base: f32, exponent: f32) -> f32 {
    exp2(log2(base) * f64::from(exponent)) as f32
}

/// Agrees with the forms that a known exponent is compiled to, so that folding changes no result.
pub(super) fn unusual_pow(base: f32, exponent: f32) -> f32 {
    match small_whole(exponent) {
        Some(exponent) => whole_power(base, exponent),
        None if exponent == 0.5 => half_power(base),
        None => f64::from(base).powf(exponent.into()) as f32,
    }
}

pub(super) fn small_whole(exponent: f32) -> Option<u8> {
    Some(exponent as u8).filter(|&whole| f32::from(whole) == exponent && whole < WHOLE_POWERS)
}

#[inline(always)]
pub(super) fn whole_power(base: f32, exponent: u8) -> f32 {
    let (mut power, mut square) = (1.0, f64::from(base));
    for bit in 0..WHOLE_POWERS.ilog2() {
        power *= if exponent >> bit & 1 == 1 { square } else { 1.0 };
        square *= square;
    }
    power as f32
}

/// The square root, but for C's `pow` of negative zero and negative infinity.
#[inline(always)]
pub(super) fn half_power(base: f32) -> f32 {
    let base = if base == f32::NEG_INFINITY { f32::INFINITY } else { base + 0.0 };
    base.sqrt()
}

/// The sine of `x` less `half_turns` times π, negated if `parity` is odd. It errs by under 2e-7.
#[inline(always)]
fn sine_past(x: f32, half_turns: f32, parity: u32) -> f32 {
    // π in three parts, the first two so short that their products are exact for a usual angle.
    const PI: [f32; 3] = [201.0 / 64.0, 1015.0 / (1 << 20) as f32, -3.258_413_7e-7];
    // A fit up to a quarter turn, picked so that its rounded peak is exactly 1.
    const FIT: [f32; 4] = [-0.166_666_61, 0.008_333_138, -0.000_198_150_26, 2.616_941_4e-6];
    let rest = x - half_turns * PI[0] - half_turns * PI[1] - half_turns * PI[2];
    let (signed, square) = (f32::from_bits(rest.to_bits() ^ parity << 31), rest * rest);
    let fit = (FIT[0] + FIT[1] * square) + square * square * (FIT[2] + FIT[3] * square);
    signed + signed * square * fit
}

/// For finite `x`: its exponent, plus the series of artanh for the mantissa.
#[inline(always)]
fn log2(x: f32) -> f64 {
    const SERIES: [f64; 6] = [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0, 1.0 / 9.0, 1.0 / 11.0];
    // The shift puts the mantissa between the square roots of 1/2 and 2.
    let shifted = f64::from(x).to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits());
    let exponent = f64::from_bits(ROUNDER.to_bits() | shifted >> 52) - (ROUNDER + 1023.0);
    let mantissa = f64::from_bits((shifted & ((1 << 52) - 1)) + FRAC_1_SQRT_2.to_bits());
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let logarithm = exponent + ratio * (2.0 * LOG2_E) * polynomial(ratio * ratio, SERIES);
    let outside = if x == 0.0 { f64::NEG_INFINITY } else { f64::NAN };
    if x > 0.0 { logarithm } else { outside }
}

/// A whole power of two, times the series of e^x for the rest.
#[inline(always)]
fn exp2(x: f64) -> f64 {
    const SERIES: [f64; 6] =
        [1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0, 1.0 / 40320.0];
    // Beyond this an `f32` is zero or infinite.
    let x = x.clamp(-200.0, 200.0);
    let rounded = x + (ROUNDER + 1023.0);
    let rest = (x - (rounded - (ROUNDER + 1023.0))) * LN_2;
    let series = (1.0 + rest) + rest * rest * (0.5 + rest * polynomial(rest, SERIES));
    series * f64::from_bits(rounded.to_bits() << 52)
}

/// Estrin's scheme, whose three parts do not wait for each other.
#[inline(always)]
fn polynomial(x: f64, [a, b, c, d, e, f]: [f64; 6]) -> f64 {
    let square = x * x;
    (a + b * x) + square * ((c + d * x) + square * (e + f * x))
}
