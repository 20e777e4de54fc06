//! Arithmetic on ranges. Rounding keeps order, so working out the ends in `f32` loses no value.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::fmt;

use super::Store;
use super::arithmetic::{INT_END, divisor, floor, power, sine};

/// The share by which a platform's `f64` sine or power may be off.
const LIBRARY_ERROR: f64 = 1e-14;

/// Below this, an `f32` holds every whole number.
const EXACT_INTEGERS: f32 = 16_777_216.0;

/// Beyond this many radians, no attempt is made to tell where the sine's peaks are.
const LARGEST_PHASE: f32 = 1e6;

/// The values that something can take. None lies outside, but the ends need not be reached:
/// a slot that is used twice counts as two independent values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// In total order, so that -0 lies below 0: their negative powers differ.
    bounds: Option<(f32, f32)>,
    may_be_nan: bool,
}

impl Range {
    /// The least and the greatest number, or `None` if the value is always NaN.
    pub fn bounds(self) -> Option<(f32, f32)> {
        self.bounds
    }

    /// Whether the value may be NaN.
    pub fn may_be_nan(self) -> bool {
        self.may_be_nan
    }

    /// Whether `value` lies in the range.
    pub fn contains(self, value: f32) -> bool {
        let is_between = self.bounds.is_some_and(|(min, max)| (min..=max).contains(&value));
        is_between || value.is_nan() && self.may_be_nan
    }

    /// The smallest range that holds all of `values`.
    pub(super) fn of(values: impl IntoIterator<Item = f32>) -> Self {
        values.into_iter().fold(Self { bounds: None, may_be_nan: false }, Self::with)
    }

    pub(super) fn point(value: f32) -> Self {
        Self::of([value])
    }

    pub(super) fn add(self, other: Self) -> Self {
        self.corners(other, |a, b| a + b)
    }

    pub(super) fn multiply(self, other: Self) -> Self {
        let product = self.corners(other, |a, b| a * b);
        let is_infinite = |range: Self| range.ends().any(f32::is_infinite);
        let meets = |zero: Self, infinite: Self| zero.contains(0.0) && is_infinite(infinite);
        if meets(self, other) || meets(other, self) {
            product.with(f32::NAN).with(-0.0).with(0.0)
        } else {
            product
        }
    }

    pub(super) fn discretize(self, step: f32) -> Self {
        self.quotient(step).integers(floor).multiply(Self::point(step))
    }

    pub(super) fn sawtooth(self, step: f32) -> Self {
        let difference = self.corners(self.discretize(step), |a, b| a - b);
        let quotient = self.quotient(step);
        let is_modulo = step != 0.0 && step.is_finite() && quotient.magnitude() < INT_END;
        let Some((min, max)) = difference.bounds.filter(|_| is_modulo && !self.may_be_nan) else {
            return difference;
        };
        // Unless every multiple of the step is exact, a remainder can just miss its interval.
        let reach = self.magnitude() + step.abs();
        let is_exact = step.fract() == 0.0
            && reach < EXACT_INTEGERS
            && self.ends().chain([step]).all(f32::is_sign_positive);
        let slack = if is_exact { 0.0 } else { reach * 2.0 * f32::EPSILON + f32::MIN_POSITIVE };
        let least = std::cmp::max_by(min, step.min(0.0) - slack, f32::total_cmp);
        Self { bounds: Some((least, max.min(step.max(0.0) + slack))), ..difference }
    }

    pub(super) fn sine(self) -> Self {
        let Some((min, max)) = self.bounds.filter(|_| !self.is_point()) else {
            return Self::of(self.ends().map(sine)).with_nan_if(self.may_be_nan);
        };
        let reaches = |phase: f64| {
            let turns = |radians: f32| (f64::from(radians) - phase) / TAU;
            self.magnitude() > LARGEST_PHASE || turns(min).ceil() <= turns(max)
        };
        let peaks = [1.0, -1.0].into_iter().filter(|&peak| reaches(f64::from(peak) * FRAC_PI_2));
        let ends = self.ends().flat_map(|end| around(f64::from(end).sin()));
        Self::of(ends.chain(peaks)).with_nan_if(self.may_be_nan)
    }

    pub(super) fn power(self, exponent: Self) -> Self {
        let is_exact = self.is_point() && exponent.is_point();
        let powers = |bases: Self| {
            let pairs = bases.ends().flat_map(|base| exponent.ends().map(move |by| (base, by)));
            Self::of(pairs.flat_map(|(base, by)| match is_exact {
                true => [power(base, by); 2],
                false => around(f64::from(base).powf(f64::from(by))),
            }))
        };
        let (negative, positive) = self.split_at_zero();
        let of_negative = if exponent.is_point() {
            powers(negative)
        } else {
            let sizes = powers(Self::of(negative.ends().map(f32::abs)));
            Self::of(sizes.ends().flat_map(|size| [size, -size]))
        };
        let is_whole = exponent.is_point() && exponent.ends().all(|by| by.trunc() == by);
        let has_roots_of_negatives = !is_whole && negative.ends().any(|base| base < 0.0);
        // C gives 1 for any base to the 0, and for 1 to anything, NaN included.
        let hides_nan =
            self.may_be_nan && exponent.contains(0.0) || exponent.may_be_nan && self.contains(1.0);
        (of_negative.ends().chain(hides_nan.then_some(1.0)))
            .fold(powers(positive), Self::with)
            .with_nan_if(has_roots_of_negatives || self.may_be_nan || exponent.may_be_nan)
    }

    /// What a property of type `store` keeps.
    pub(super) fn stored(self, store: Store) -> Self {
        let integers = self.integers(|value| Store::Int.keep(value));
        let is_one_byte = integers.ends().all(|end| (0.0..=255.0).contains(&end));
        match store {
            Store::Float => self,
            Store::Int => integers,
            Store::Bool if is_one_byte || integers.is_point() => {
                Self::of(integers.ends().map(|end| store.keep(end)))
            }
            Store::Bool => Self::of([0.0, 255.0]),
        }
    }

    fn quotient(self, step: f32) -> Self {
        let quotient = self.corners(Self::point(divisor(step)), |a, b| a / b);
        if step.is_infinite() { quotient.with(0.0) } else { quotient }
    }

    /// `round` keeps order below 2³¹, and gives `i32::MIN` from there on and for NaN.
    fn integers(self, round: impl Fn(f32) -> f32) -> Self {
        let overflows = self.bounds.is_some_and(|(min, max)| min < INT_END && max >= INT_END);
        let edges = [overflows.then_some(INT_END.next_down()), self.may_be_nan.then_some(f32::NAN)];
        Self::of(self.ends().chain(edges.into_iter().flatten()).map(round))
    }

    fn split_at_zero(self) -> (Self, Self) {
        let side = |zero: f32| {
            let is_on_side = |end: &f32| end.is_sign_negative() == zero.is_sign_negative();
            let own = Self::of(self.ends().filter(is_on_side));
            if self.ends().filter(is_on_side).count() == 1 { own.with(zero) } else { own }
        };
        (side(-0.0), side(0.0))
    }

    /// For an operation that keeps or reverses order in each operand.
    fn corners(self, other: Self, operation: fn(f32, f32) -> f32) -> Self {
        Self::of(self.ends().flat_map(|a| other.ends().map(move |b| operation(a, b))))
            .with_nan_if(self.may_be_nan || other.may_be_nan)
    }

    fn ends(self) -> impl Iterator<Item = f32> {
        self.bounds.into_iter().flat_map(|(min, max)| [min, max])
    }

    fn magnitude(self) -> f32 {
        self.ends().map(f32::abs).fold(0.0, f32::max)
    }

    fn is_point(self) -> bool {
        self.bounds.is_some_and(|(min, max)| min.to_bits() == max.to_bits())
    }

    fn with(self, value: f32) -> Self {
        if value.is_nan() {
            return self.with_nan_if(true);
        }
        let (min, max) = self.bounds.unwrap_or((value, value));
        let min = std::cmp::min_by(min, value, f32::total_cmp);
        Self { bounds: Some((min, std::cmp::max_by(max, value, f32::total_cmp))), ..self }
    }

    fn with_nan_if(self, is_possible: bool) -> Self {
        Self { may_be_nan: self.may_be_nan || is_possible, ..self }
    }
}

/// `5`, `-15 to 15`, `0 to 2, or NaN` or `NaN`.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((min, max)) = self.bounds else { return f.write_str("NaN") };
        write!(f, "{}", Short(min))?;
        if min != max {
            write!(f, " to {}", Short(max))?;
        }
        f.write_str(if self.may_be_nan { ", or NaN" } else { "" })
    }
}

/// A number without a run of zeros, or the sign of a zero.
pub(super) struct Short(pub(super) f32);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.abs() {
            0.0 => f.write_str("0"),
            1e-6..1e10 => write!(f, "{}", self.0),
            _ => write!(f, "{:e}", self.0),
        }
    }
}

/// The floats that a library's result near `exact` can round to.
fn around(exact: f64) -> [f32; 2] {
    [1.0 - LIBRARY_ERROR, 1.0 + LIBRARY_ERROR].map(|error| (exact * error) as f32)
}
