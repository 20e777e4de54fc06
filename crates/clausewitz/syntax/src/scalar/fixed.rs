//! The engine's numbers.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::number::split_sign;

const DECIMALS: usize = 5;
const SCALE: i64 = 100_000;

/// A number as the engine holds it: a count of hundred-thousandths.
///
/// `*` and `/` truncate toward zero, and dividing by zero gives 42949.67295, as in Stellaris.
/// A result that does not fit stops at the largest or smallest value.
///
/// ```
/// # use clausewitz_syntax as clausewitz;
/// use clausewitz::Fixed;
///
/// let third = Fixed::from(1) / Fixed::from(3);
/// assert_eq!((third * Fixed::from(3)).to_string(), "0.99999");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i64);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(SCALE);

    /// The number that is `raw` hundred-thousandths.
    pub const fn from_raw(raw: i64) -> Self {
        Self(raw)
    }

    /// The count of hundred-thousandths.
    pub const fn raw(self) -> i64 {
        self.0
    }

    /// Reads `-3`, `+5`, `1.500`, `.25` or `3.`. Decimals after the fifth are dropped.
    pub fn parse(text: impl AsRef<[u8]>) -> Option<Self> {
        let (negative, digits) = split_sign(text.as_ref());
        let mut parts = digits.splitn(2, |&byte| byte == b'.');
        let (whole, fraction) = (parts.next()?, parts.next().unwrap_or_default());
        if whole.len() + fraction.len() == 0
            || !whole.iter().chain(fraction).all(u8::is_ascii_digit)
        {
            return None;
        }
        let decimals = fraction.iter().chain(&[b'0'; DECIMALS]).take(DECIMALS);
        let raw = whole.iter().chain(decimals).try_fold(0_i64, |raw, digit| {
            raw.checked_mul(10)?.checked_add(i64::from(digit - b'0'))
        })?;
        Some(Self(if negative { -raw } else { raw }))
    }

    /// The nearest number to `value`.
    pub fn from_f64(value: f64) -> Self {
        Self((value * SCALE as f64).round() as i64)
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    /// The whole part.
    pub fn to_i64(self) -> i64 {
        self.0 / SCALE
    }

    /// The remainder, which has the sign of `self`. `None` for a zero divisor, on which the game crashes.
    pub fn checked_rem(self, divisor: Self) -> Option<Self> {
        (divisor.0 != 0).then(|| Self(self.0.wrapping_rem(divisor.0)))
    }

    /// The number without its sign.
    #[must_use]
    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The nearest whole number that is not greater.
    #[must_use]
    pub fn floor(self) -> Self {
        Self(self.0.saturating_sub(self.0.rem_euclid(SCALE)))
    }

    /// The nearest whole number that is not less.
    #[must_use]
    pub fn ceil(self) -> Self {
        -(-self).floor()
    }

    /// The nearest whole number. Halves go away from zero.
    #[must_use]
    pub fn round(self) -> Self {
        Self(self.0.saturating_add(self.0.signum() * SCALE / 2) / SCALE * SCALE)
    }

    fn saturating(raw: i128) -> Self {
        Self(raw.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }
}

impl From<i32> for Fixed {
    fn from(whole: i32) -> Self {
        Self(i64::from(whole) * SCALE)
    }
}

impl Add for Fixed {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul for Fixed {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::saturating(i128::from(self.0) * i128::from(other.0) / i128::from(SCALE))
    }
}

impl Div for Fixed {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        match divisor.0 {
            0 => Self(u32::MAX.into()),
            divisor => {
                Self::saturating(i128::from(self.0) * i128::from(SCALE) / i128::from(divisor))
            }
        }
    }
}

/// As the engine prints it, with no trailing zeros.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, scale) = (self.0.unsigned_abs(), SCALE.unsigned_abs());
        let digits = format!("{}.{:0DECIMALS$}", size / scale, size % scale);
        f.pad_integral(self.0 >= 0, "", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
