//! The maintainers' tasks. They are a library so that `cargo test` runs the same checks.

pub mod conformance;
pub mod corpus;
pub mod dist;
pub mod docs;
pub mod editor;
mod languages;
mod limits;
pub mod real;
pub mod recall;
#[cfg(doctest)]
mod snippets;
pub mod workspace;
pub mod zdoom;

use std::path::Path;

/// The workspace's root.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}
