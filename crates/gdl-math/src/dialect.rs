//! The two readings of GDL's arithmetic.

use std::fmt;
use std::str::FromStr;

use modlang_base::text::quoted;

/// Whose arithmetic to follow. Wherever the two part, `gdl/engine-differs` gives both values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The operators as their author announced them: numbers and lists mix in any order, `(+ n)` and
    /// `(- n)` add and take 1, `%` is the remainder, and a zero divisor empties the whole result.
    Announced,
    /// The Xconq 7.5 engine, bit for bit.
    Xconq,
}

/// A name that is neither `announced` nor `xconq`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownDialect(String);

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "announced" => Ok(Self::Announced),
            "xconq" => Ok(Self::Xconq),
            _ => Err(UnknownDialect(name.to_owned())),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Announced => "announced",
            Self::Xconq => "xconq",
        })
    }
}

impl fmt::Display for UnknownDialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not a dialect; the dialects are `announced` and `xconq`", quoted(&self.0))
    }
}

impl std::error::Error for UnknownDialect {}
