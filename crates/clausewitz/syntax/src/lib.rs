//! Paradox script and saves as data: parse, query, edit and write them.
//!
//! This is a part of the `clausewitz` crate, which offers every item here under the same name, and
//! also loads, checks and runs mods.
//!
//! No input makes this crate panic or hang; what is too large for it is refused, as [`limits`] lists.

#![forbid(unsafe_code)]

#[cfg(feature = "zip")]
mod binary;
mod descriptor;
mod game;
mod layout;
mod query;
mod rules;
#[cfg(feature = "zip")]
mod save;
mod scalar;
mod stream;
mod syntax;
mod write;

#[cfg(feature = "serde")]
pub mod data;
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "serde")]
pub mod json;
pub mod limits;

#[cfg(feature = "zip")]
pub use binary::{BadTokenList, BinaryOptions, TokenList};
pub use game::{Game, UnknownGame};
#[cfg(feature = "zip")]
pub use save::Save;
pub use scalar::{Color, ColorSpace, Date, Fixed, Scalar};
pub use stream::{ReadError, Reader, Token};
pub use syntax::{
    Block, Condition, Entry, Item, Items, Operator, Options, Script, Tagged, Tape, Value, parse,
    parse_with,
};
pub use write::{Editor, Literal, WriteError, Writer, format, format_with};

modlang_base::export_shared_types!();
