//! Paradox script and text saves: parse, query, edit, expand, check and run them.
//!
//! [`parse`] reads a file into a flat [`Tape`] that borrows its text, keeps order and repeated keys,
//! and comes with every diagnostic. A [`Reader`] goes through a save that is too large to hold.
//!
//! ```
//! use clausewitz::{Operator, Value};
//!
//! let text = b"farm = { cost = 12.5  color = rgb { 12 200 77 }  allow = { num_pops >= 5 } }";
//! let tape = clausewitz::parse(text).into_result()?;
//! let farm = tape.root().get("farm").and_then(Value::as_block).unwrap();
//!
//! assert_eq!(farm.get("cost").and_then(|cost| cost.as_scalar()?.to_f64()), Some(12.5));
//! assert_eq!(farm.get("color").and_then(Value::to_color).unwrap().to_rgb(), [12, 200, 77]);
//! let allow = farm.get("allow").and_then(Value::as_block).unwrap();
//! assert_eq!(allow.entries().next().unwrap().operator(), Some(Operator::GreaterOrEqual));
//! # Ok::<(), clausewitz::Errors>(())
//! ```
//!
//! | To | Start at | Feature |
//! |---|---|---|
//! | Find values by path | [`Block::select`] | |
//! | Change a file and keep its other bytes | [`Editor`] | |
//! | Write or lay out script | [`Writer`], [`format()`] | |
//! | Read and write your own types, or JSON | the modules `data` and `json` | `serde` |
//! | Open a zipped save | `Save` | `zip` |
//! | Expand and check mods | [`load()`], [`Mods`], [`check()`] | `rayon`, for all cores |
//! | Run triggers, effects and script tests | [`run`] | |
//! | Draw a diagnostic with its source | `Diagnostic::render` | `render` |
//!
//! No input makes this crate panic or hang; what is too large for it is refused, as [`limits`] lists.

#![forbid(unsafe_code)]

mod check;
mod index;
mod load;
mod parallel;
mod profile;

pub mod expand;
pub mod limits;
pub mod rules;
pub mod run;

pub use check::{
    CheckOptions, Hint, HintKind, ModOptions, Schemas, ScriptDocs, Surroundings, check, check_mod,
    is_localisation, is_script,
};
pub use clausewitz_localisation as localisation;
#[cfg(feature = "zip")]
pub use clausewitz_syntax::{BadTokenList, BinaryOptions, Save, TokenList};
pub use clausewitz_syntax::{
    Block, Color, ColorSpace, Condition, Date, Editor, Entry, Fixed, Game, Item, Items, Literal,
    Operator, Options, ReadError, Reader, Scalar, Script, Tagged, Tape, Token, UnknownGame, Value,
    WriteError, Writer, format, format_with, parse, parse_with,
};
#[cfg(feature = "serde")]
pub use clausewitz_syntax::{data, json};
pub use index::{BaseGame, Claim, Conflict, Index, Mention, conflicts};
pub use load::{Definition, DefinitionKind, LoadOptions, Mods, load};
pub use rules::rules;

modlang_base::export_shared_types!();
