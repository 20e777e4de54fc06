//! Dates in the games' calendars.

use std::fmt;

use super::number::integer;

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
