//! The files that hold the texts of a Paradox mod: `.yml` in most games, and `.csv` in CK2 and Victoria 2.
//!
//! A `.yml` file is not YAML. After a header such as `l_english:`, each line is a key and its text.
//!
//! ```
//! let file = "\u{feff}l_english:\n fair:0 \"The \"Lantern\" Fair\" # in autumn\n";
//! let document = clausewitz_localisation::parse(file.as_bytes()).into_result()?;
//! let entry = document.entries().next().unwrap();
//! assert_eq!(entry.language(), Some("english"));
//! assert_eq!((entry.key(), entry.text()), ("fair".into(), "The \"Lantern\" Fair".into()));
//! # Ok::<(), clausewitz_localisation::Errors>(())
//! ```
//!
//! The `clausewitz` crate offers all of this as `clausewitz::localisation`, and also judges a mod's files together.

#![forbid(unsafe_code)]

mod csv;
mod dialect;
mod document;
mod entry;
mod faults;
mod file;
mod markup;
mod parser;

pub mod rules;

pub use csv::parse_csv;
pub use dialect::Dialect;
pub use document::{Document, Entry, Line, LineKind};
#[doc(hidden)]
pub use faults::fold;
pub use file::{check, encoding_of, language_of};
pub use parser::{parse, parse_with};

modlang_base::export_shared_types!();
