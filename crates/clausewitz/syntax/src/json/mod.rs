//! Script as JSON, or in any other format that serde writes.
//!
//! ```
//! # use clausewitz_syntax as clausewitz;
//! use clausewitz::json::{Document, DuplicateKeys, Tree};
//!
//! let tape = clausewitz::parse(b"a = 1 a > 2.50").into_result()?;
//! let grouped = Document::new(tape.root()).with_duplicate_keys(DuplicateKeys::Group);
//! assert_eq!(serde_json::to_string(&grouped)?, r#"{"a":[1,{"GREATER_THAN":2.5}]}"#);
//! assert_eq!(
//!     serde_json::to_string(&Tree::new(tape.root()))?,
//!     r#"[{"key":"a","op":"=","value":"1"},{"key":"a","op":">","value":"2.50"}]"#
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod document;
mod narrowing;
mod tree;

pub use document::{Document, DuplicateKeys};
pub use narrowing::Narrowing;
pub use tree::Tree;
