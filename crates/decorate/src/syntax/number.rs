//! Integers, as the C library reads them.

/// C's `atoi`: blanks, a sign and decimal digits. The rest is ignored, and no digits is 0.
pub(crate) fn atoi(text: &str) -> i32 {
    let (sign, digits) = signed(text);
    leading(sign, digits, 10).0
}

/// Whether [`atoi`] reads all of `text`.
pub(crate) fn is_decimal(text: &str) -> bool {
    let digits = signed(text).1;
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// C's `strtol` in base 0, where `0x10` is 16 and `010` is 8, with whether it read all of `text`.
pub(crate) fn strtol(text: &str) -> (i32, bool) {
    let (sign, rest) = signed(text);
    let (digits, radix) = match rest.as_bytes() {
        [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => (&rest[2..], 16),
        [b'0', ..] => (rest, 8),
        _ => (rest, 10),
    };
    let (value, length) = leading(sign, digits, radix);
    (value, length == digits.len() && (length > 0 || text.is_empty()))
}

/// The integer that all of `text` spells, for [`strtol`].
pub(crate) fn integer(text: &str) -> Option<i32> {
    let (value, whole) = strtol(text);
    whole.then_some(value)
}

/// Whether C's `strtod` reads all of `text`, as a finite number.
pub(crate) fn is_float(text: &str) -> bool {
    let starts_as_number =
        signed(text).1.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    starts_as_number && (text.parse::<f64>().is_ok() || integer(text).is_some())
}

fn signed(text: &str) -> (i32, &str) {
    let text = text.trim_ascii_start();
    match text.as_bytes().first() {
        Some(b'-') => (-1, &text[1..]),
        Some(b'+') => (1, &text[1..]),
        _ => (1, text),
    }
}

fn leading(sign: i32, digits: &str, radix: u32) -> (i32, usize) {
    let digits = digits.bytes().map_while(|byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(value, length): (i32, usize), digit| {
        (value.saturating_mul(radix as i32).saturating_add(sign * digit as i32), length + 1)
    })
}
