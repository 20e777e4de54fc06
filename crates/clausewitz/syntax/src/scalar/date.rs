//! Dates in the games' calendars.

use std::fmt;

use super::number::integer;

/// The days of the year before each month.
const DAYS_BEFORE: [i32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

/// The year from which a binary save counts hours.
const FIRST_BINARY_YEAR: i32 = -5000;

/// `year.month.day`, with an hour in some games. Dates sort by time.
///
/// No game has leap years, and every month of Stellaris has 30 days, so 30 February is a date and 31 February is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: i32,
    month: u8,
    day: u8,
    hour: Option<u8>,
}

impl Date {
    /// The date, if some game's calendar has it.
    pub fn new(year: i32, month: u8, day: u8) -> Option<Self> {
        let days = if matches!(month, 2 | 4 | 6 | 9 | 11) { 30 } else { 31 };
        let exists = (1..=12).contains(&month) && (1..=days).contains(&day);
        exists.then_some(Self { year, month, day, hour: None })
    }

    /// The same day at `hour`, which is at most 24.
    pub fn with_hour(self, hour: u8) -> Option<Self> {
        (hour <= 24).then_some(Self { hour: Some(hour), ..self })
    }

    /// Reads `1444.11.11`, `2200.01.01`, `-43.3.15` or `1936.1.1.12`.
    pub fn parse(text: impl AsRef<[u8]>) -> Option<Self> {
        let mut parts = text.as_ref().splitn(4, |&byte| byte == b'.');
        let year = integer(parts.next()?)?.try_into().ok()?;
        let small =
            |part: &[u8]| u8::try_from(integer(part).filter(|_| part[0].is_ascii_digit())?).ok();
        let date = Self::new(year, small(parts.next()?)?, small(parts.next()?)?)?;
        parts.next().map_or(Some(date), |hour| date.with_hour(small(hour)?))
    }

    /// The date that a binary save stores as `hours` since the year -5000. An hour of 0 counts as none.
    pub fn from_binary(hours: i32) -> Option<Self> {
        let (days, hour) = (hours / 24, u8::try_from(hours % 24).ok().filter(|_| hours >= 0)?);
        let month = DAYS_BEFORE.partition_point(|&before| before <= days % 365);
        let day = days % 365 - DAYS_BEFORE[month - 1] + 1;
        let (year, hour) = (FIRST_BINARY_YEAR + days / 365, (hour > 0).then_some(hour));
        Some(Self { year, month: month as u8, day: day as u8, hour })
    }

    /// The year, which may be zero or negative.
    pub fn year(self) -> i32 {
        self.year
    }

    /// The month, from 1.
    pub fn month(self) -> u8 {
        self.month
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u8 {
        self.day
    }

    /// The hour, if the date has one.
    pub fn hour(self) -> Option<u8> {
        self.hour
    }
}

/// Without padding, which every game reads.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.year, self.month, self.day)?;
        self.hour.map_or(Ok(()), |hour| write!(f, ".{hour}"))
    }
}
