//! How each game stores decimals and dates, and how its text saves write them.

use std::io::Write;

use crate::Date;

/// Where CK3's metadata has the version of its save format: in `meta_data={ save_game_version=3`.
const CK3_VERSION_AT: usize = 10;
/// The last of those versions with three decimals.
const LAST_OLD_CK3: i32 = 5;
/// The first `save_version` of HOI4 with eight bytes in a short decimal.
pub(super) const FIRST_WIDE_HOI4: i32 = 30;

/// Keys under which early CK3 counts in 1/32768, as it does for `gold` in `alive_data`.
const BINARY_FRACTIONS: &[&str] = &[
    "budget_long_term",
    "budget_reserved",
    "budget_short_term",
    "budget_war_chest",
    "damage_last_tick",
    "vassal_power_value",
];

/// Words in the keys of integers that are never dates.
const NOT_DATES: &[&str] = &["checksum", "count", "id", "identity", "random", "seed"];

/// The families of saves that store numbers alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flavour {
    Eu4,
    Hoi4,
    OldCk3,
    /// Later CK3, Imperator and Victoria 3.
    Newer,
    Eu5,
}

impl Flavour {
    /// That of a save that does not name its game, and whose binary metadata starts with `metadata`.
    pub fn of(options: &super::BinaryOptions<'_>, has_lookup: bool, metadata: &[u8]) -> Self {
        use crate::Game::{Ck3, Eu4, Eu5, Hoi4};
        let is_old = matches!(metadata.get(2..6), Some([1, 0, 3, 0]))
            && matches!(metadata.get(CK3_VERSION_AT..), Some(&[0x0c, 0, a, b, c, d, ..])
                if (0..=LAST_OLD_CK3).contains(&i32::from_le_bytes([a, b, c, d])));
        match options.game {
            Some(Eu4) => Self::Eu4,
            Some(Hoi4) => Self::Hoi4,
            Some(Eu5) => Self::Eu5,
            None if has_lookup => Self::Eu5,
            None | Some(Ck3) if is_old => Self::OldCk3,
            _ => Self::Newer,
        }
    }

    /// Writes a decimal of four bytes.
    #[inline]
    pub(super) fn write_short(self, out: &mut Vec<u8>, bytes: [u8; 4]) {
        if matches!(self, Self::Eu4 | Self::Hoi4) {
            return write_fixed::<3>(out, i32::from_le_bytes(bytes).into());
        }
        let value = f64::from(f32::from_le_bytes(bytes));
        match value.abs() < 1e12 {
            true => write_fixed::<6>(out, (value * 1e6).round() as i64),
            false => _ = write!(out, "{value}"),
        }
    }

    /// Writes a decimal of eight bytes.
    #[inline]
    pub(super) fn write_long(self, out: &mut Vec<u8>, value: i64, is_binary_fraction: bool) {
        // No game's numbers come near the end of the range, where this saturates.
        let scaled = |rounding: i128| {
            let units = (i128::from(value) * 100_000 + rounding) >> 15;
            units.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        };
        match self {
            Self::Eu4 => write_fixed::<5>(out, scaled((1 << 14) - i128::from(value < 0))),
            Self::Hoi4 => write_fixed::<5>(out, scaled(0)),
            Self::OldCk3 if is_binary_fraction => write_trimmed::<5>(out, scaled(1 << 14)),
            Self::OldCk3 => write_trimmed::<3>(out, value),
            Self::Newer | Self::Eu5 => write_trimmed::<5>(out, value),
        }
    }

    /// The date that `value` is likely to be, unless its key rules that out.
    #[inline]
    pub(super) fn guess_date(self, value: i32, key_allows: impl FnOnce() -> bool) -> Option<Date> {
        const YEAR: i32 = 365 * 24;
        const FIRST_OF_HOI4: i32 = 5001 * YEAR;
        let is_likely = match self {
            Self::Hoi4 => (6800 * YEAR..8000 * YEAR).contains(&value) || value == FIRST_OF_HOI4,
            Self::Eu5 => (4901 * YEAR..15_000 * YEAR).contains(&value) && value % 2 == 0,
            _ => (4901 * YEAR..15_000 * YEAR).contains(&value) && value % 24 == 0,
        };
        let date = Date::from_binary(Some(value).filter(|_| is_likely && key_allows())?)?;
        match self {
            Self::Hoi4 => date.with_hour(date.hour().unwrap_or(0) + 1),
            _ => Some(date),
        }
    }
}

pub(super) fn may_hold_date(key: &str) -> bool {
    key.contains("date") || !key.split('_').any(|word| NOT_DATES.contains(&word))
}

pub(super) fn is_binary_fraction(key: &str, is_alive: bool) -> bool {
    BINARY_FRACTIONS.contains(&key) || (is_alive && key == "gold")
}

#[inline]
pub(super) fn write_integer(out: &mut Vec<u8>, value: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

pub(super) fn write_date(out: &mut Vec<u8>, date: Date) {
    write_integer(out, date.year());
    for part in [date.month(), date.day()].into_iter().chain(date.hour()) {
        out.push(b'.');
        write_integer(out, part);
    }
}

/// Writes `units` of the last of `PLACES` decimals.
#[inline]
pub(super) fn write_fixed<const PLACES: usize>(out: &mut Vec<u8>, units: i64) {
    let scale = const { 10_u64.pow(PLACES as u32) };
    if units < 0 {
        out.push(b'-');
    }
    write_integer(out, units.unsigned_abs() / scale);
    let (mut fraction, mut digits) = (units.unsigned_abs() % scale, [0; PLACES]);
    for digit in digits.iter_mut().rev() {
        (*digit, fraction) = (b'0' + (fraction % 10) as u8, fraction / 10);
    }
    out.push(b'.');
    out.extend_from_slice(&digits);
}

/// The same without trailing zeros.
#[inline]
pub(super) fn write_trimmed<const PLACES: usize>(out: &mut Vec<u8>, units: i64) {
    write_fixed::<PLACES>(out, units);
    while out.pop_if(|digit| *digit == b'0').is_some() {}
    out.pop_if(|point| *point == b'.');
}
