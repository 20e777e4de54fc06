//! Script to and from Rust types, through serde.
//!
//! ```
//! # use clausewitz_syntax as clausewitz;
//! use clausewitz::data::{self, Compared};
//! use clausewitz::{Date, Operator};
//! use indexmap::IndexMap;
//!
//! #[derive(serde::Deserialize)]
//! struct Game<'a> {
//!     date: Date,
//!     #[serde(borrow)]
//!     country: IndexMap<u32, Option<Country<'a>>>,
//! }
//!
//! #[derive(serde::Deserialize)]
//! struct Country<'a> {
//!     name: &'a str,
//!     core: Vec<u32>,
//!     size: Compared<f64>,
//! }
//!
//! let text = br#"date=1444.11.11 country={ 7={ core=1 name="Tyre" core=2 size>=0.5 } 8=none }"#;
//! let game: Game = data::from_slice(text)?;
//! let tyre = game.country[&7].as_ref().unwrap();
//! assert_eq!((tyre.name, &tyre.core[..]), ("Tyre", &[1, 2][..]));
//! assert_eq!(tyre.size.operator, Operator::GreaterOrEqual);
//! # Ok::<(), data::Error>(())
//! ```
//!
//! | Type | Script |
//! |---|---|
//! | Struct, map | A block of entries. Keys can be text, integers or dates. Bare values and conditions are passed over |
//! | `Vec<T>` | A list, or every value of a repeated key, wherever in its block. Add `#[serde(default)]` if there may be none |
//! | `Vec<(K, V)>`, `Vec` of an enum | The entries of a block, in order |
//! | `Vec<T>` with [`records`] | A block in which the fields of `T` come round again, such as `technology`, `level` |
//! | `Option<T>` | `None` for an absent key, `none` and `---` |
//! | `bool` | `yes` or `no` |
//! | `&str` | Text that needs no decoding. `Cow<str>` with `#[serde(borrow)]` takes any, and borrows what it can |
//! | Enum | A word, a tagged block, or a block with one entry |
//! | [`Date`](crate::Date), [`Fixed`](crate::Fixed), [`Color`](crate::Color) | As the games write them |
//! | [`Compared<T>`] | A value with its operator |
//!
//! A second value for a field that holds one is an error, and so is `<`, `>` or `!=` before a value
//! that is not [`Compared`]. A map keeps the last value of a repeated key, unless its values are `Vec`s.
//!
//! With `#[serde(flatten)]`, `tag` or `untagged`, serde reads a value before it knows the type. There a
//! word such as `7` or `yes` is a number or a `bool`, never a `String`, and repeated keys are not gathered.

mod de;
mod error;
mod ser;
mod types;

use serde::{Deserialize, Serialize};

pub use self::error::Error;
pub use self::types::{Compared, records, repeated};
use crate::{Options, Value, Writer};

/// Reads a file of any game. For a struct, the top-level blocks that it has no field for are skipped, not parsed.
pub fn from_slice<'de, T: Deserialize<'de>>(text: &'de [u8]) -> Result<T, Error> {
    from_slice_with(text, &Options::new())
}

/// Reads a file of one game.
pub fn from_slice_with<'de, T: Deserialize<'de>>(
    text: &'de [u8],
    options: &Options,
) -> Result<T, Error> {
    T::deserialize(de::File { text, options })
}

/// Reads part of a file that is parsed already, such as one that [`Block::select`](crate::Block::select) gave.
pub fn from_block<'de, T: Deserialize<'de>>(block: crate::Block<'de>) -> Result<T, Error> {
    let (text, encoding) = block.file();
    T::deserialize(de::Single::bare(text, Value::Block(block)))
        .map_err(|error| error.at(block.span()).locate(text, encoding))
}

/// Writes a struct or a map as a formatted file in UTF-8. A `Vec` of structs becomes a repeated key.
pub fn to_vec<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, Error> {
    to_vec_with(value, &Options::new())
}

/// Writes a file in a game's encoding.
pub fn to_vec_with<T: Serialize + ?Sized>(value: &T, options: &Options) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::with_options(options);
    ser::Node::of(value)?.write_file(&mut writer)?;
    writer.finish().map_err(Error::new)
}
