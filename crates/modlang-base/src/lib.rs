//! What the five modlang language crates share: spans, diagnostics, fixes, rules and read-only file access.
//!
//! Each language crate re-exports the types at this crate's root, so its users never name this one.
//! The modules hold helpers for writing a language crate. Nothing here knows any grammar.
//!
//! ```
//! use modlang_base::{Edit, Fix, Source, Span};
//!
//! let source = Source::new("greeting.txt", "héllo\r\nwrold");
//! let typo = Span::new(8, 13);
//! assert_eq!(source.position(typo.start()).to_string(), "2:1");
//!
//! let fix = Fix::safe("write `world`", [Edit::replace(typo, "world")]);
//! assert_eq!(fix.apply(source.bytes()), "héllo\r\nworld".as_bytes());
//! ```

#![forbid(unsafe_code)]

mod checked;
mod diagnostic;
mod files;
mod fix;
mod layers;
mod parsed;
#[cfg(feature = "render")]
mod render;
mod rule;
mod source;
mod span;

pub mod names;
pub mod paths;
pub mod report;
pub mod text;

pub use checked::CheckedMod;
pub use diagnostic::{Diagnostic, Label, Severity};
pub use files::{Files, MemoryFiles};
pub use fix::{Edit, Fix, Safety};
pub use layers::Layers;
pub use parsed::{Errors, Parsed};
pub use rule::{Example, Rule};
pub use source::{Encoding, Position, Source};
pub use span::Span;

/// Re-exports the types at this crate's root, so that every language crate shows the same ones.
#[doc(hidden)]
#[macro_export]
macro_rules! export_shared_types {
    () => {
        pub use $crate::{
            CheckedMod, Diagnostic, Edit, Encoding, Errors, Example, Files, Fix, Label, Layers,
            MemoryFiles, Parsed, Position, Rule, Safety, Severity, Source, Span,
        };
    };
}
