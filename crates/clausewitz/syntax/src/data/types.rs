//! The types that script has and serde lacks. Each makes itself known by a name that no Rust type can have.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::{Color, ColorSpace, Date, Fixed, Operator};

pub(super) const COLOR: &str = "clausewitz color";
pub(super) const COMPARED: &str = "clausewitz compared";
pub(super) const RECORDS: &str = "clausewitz records";
pub(super) const REPEATED: &str = "clausewitz repeated";

/// A value with the operator before it, as in `num_pops >= 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "clausewitz compared")]
pub struct Compared<T> {
    /// The operator; `=` where none is written.
    pub operator: Operator,
    /// The value.
    pub value: T,
}

/// For `#[serde(with = "clausewitz::data::records")]`: a `Vec` of structs whose fields lie one after the
/// other in a single block. A record starts at each entry with the key of the struct's first field.
///
/// ```
/// # use clausewitz_syntax as clausewitz;
/// #[derive(serde::Deserialize)]
/// struct Country {
///     #[serde(with = "clausewitz::data::records")]
///     tech_status: Vec<Tech>,
/// }
///
/// #[derive(serde::Deserialize)]
/// struct Tech {
///     technology: String,
///     level: u32,
/// }
///
/// let text = b"tech_status={ technology=lasers level=1 technology=shields level=3 }";
/// let country: Country = clausewitz::data::from_slice(text)?;
/// assert_eq!((&*country.tech_status[1].technology, country.tech_status[1].level), ("shields", 3));
/// # Ok::<(), clausewitz::data::Error>(())
/// ```
pub mod records {
    use super::*;

    /// Writes the fields of every record into one block.
    pub fn serialize<T: Serialize, S: Serializer>(
        records: &T,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(RECORDS, records)
    }

    /// Splits a block into records.
    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        deserializer.deserialize_newtype_struct(RECORDS, Marked(PhantomData))
    }
}

/// For `#[serde(with = "clausewitz::data::repeated")]`: a `Vec` with one element for each time that its key
/// is given, and never a list. It is written as `core = 1 core = 2`.
pub mod repeated {
    use super::*;

    /// Writes the key before each element.
    pub fn serialize<T: Serialize, S: Serializer>(
        values: &T,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(REPEATED, values)
    }

    /// Reads each value of the key as one element.
    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        deserializer.deserialize_newtype_struct(REPEATED, Marked(PhantomData))
    }
}

struct Marked<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Marked<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::deserialize(deserializer)
    }
}

/// Reads a type from its spelling.
struct Spelt<T> {
    expected: &'static str,
    parse: fn(&str) -> Option<T>,
}

impl<T> Visitor<'_> for Spelt<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.parse)(text).ok_or_else(|| E::custom(mismatch(self.expected, text)))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

pub(super) fn mismatch(expected: &str, found: &str) -> String {
    format!("expected {expected}, found {}", modlang_base::text::quoted(found))
}

macro_rules! by_spelling {
    ($($kind:ty: $expected:literal, $parse:expr;)+) => {$(
        /// As the text that the games write.
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Spelt { expected: $expected, parse: $parse })
            }
        }
    )+};
}

by_spelling! {
    Date: "a date", date;
    Fixed: "a number", |text| Fixed::parse(text);
    Operator: "an operator", operator;
}

/// A date as text, or as the integer of a binary save. No game starts so early that a small number is one.
fn date(text: &str) -> Option<Date> {
    let binary = || Date::from_binary(text.parse().ok()?).filter(|date| date.year() > -1000);
    Date::parse(text).or_else(binary)
}

pub(super) fn operator(symbol: &str) -> Option<Operator> {
    use Operator::*;
    let all = [Equal, Less, LessOrEqual, Greater, GreaterOrEqual, NotEqual, Exact, Exists];
    all.into_iter().find(|operator| operator.symbol() == symbol)
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "clausewitz color", rename_all = "lowercase")]
enum TaggedColor {
    Rgb(Vec<f64>),
    Hsv(Vec<f64>),
    Hsv360(Vec<f64>),
}

/// As `rgb { 1 2 3 }`, which in JSON is `{"rgb": [1, 2, 3]}`.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tagged = match self.space {
            ColorSpace::Rgb => TaggedColor::Rgb,
            ColorSpace::Hsv => TaggedColor::Hsv,
            ColorSpace::Hsv360 => TaggedColor::Hsv360,
        };
        tagged(self.components.into_iter().chain(self.alpha).collect()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (space, parts) = match TaggedColor::deserialize(deserializer)? {
            TaggedColor::Rgb(parts) => (ColorSpace::Rgb, parts),
            TaggedColor::Hsv(parts) => (ColorSpace::Hsv, parts),
            TaggedColor::Hsv360(parts) => (ColorSpace::Hsv360, parts),
        };
        match parts.split_first_chunk() {
            Some((&components, alpha @ ([] | [_]))) => {
                Ok(Self { space, components, alpha: alpha.first().copied() })
            }
            _ => Err(de::Error::invalid_length(parts.len(), &"three or four components")),
        }
    }
}
