//! Integers and decimals as script spells them: with an optional sign, and never an exponent.

/// Up to this many digits, and their power of ten, are exact in an `f64`, so one division rounds correctly.
const EXACT_DIGITS: usize = 15;

#[inline]
pub(super) fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

#[inline]
pub(super) fn integer(text: &[u8]) -> Option<i128> {
    let (negative, digits) = split_sign(text);
    let size = digits.iter().try_fold(0_u64, |size, &byte| {
        size.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
    })?;
    (!digits.is_empty()).then(|| if negative { -i128::from(size) } else { size.into() })
}

#[inline]
pub(super) fn decimal(text: &[u8]) -> Option<f64> {
    let (negative, digits) = split_sign(text);
    let (mut mantissa, mut divisor, mut count, mut seen_point) = (0_u64, 1_u64, 0, false);
    for &byte in digits {
        match byte {
            b'0'..=b'9' => {
                mantissa = mantissa.wrapping_mul(10).wrapping_add(u64::from(byte - b'0'));
                divisor = divisor.wrapping_mul(if seen_point { 10 } else { 1 });
                count += 1;
            }
            b'.' if !seen_point => seen_point = true,
            _ => return None,
        }
    }
    let size = match count {
        0 => return None,
        1..=EXACT_DIGITS => mantissa as f64 / divisor as f64,
        _ => str::from_utf8(digits).ok()?.parse().ok()?,
    };
    Some(if negative { -size } else { size })
}
