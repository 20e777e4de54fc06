//! Five game-modding languages behind one dependency.
//!
//! Each language is a feature, named after its crate and on by default. The features `lua`, `rayon`,
//! `render`, `serde` and `zip` are passed on to the crates that have them.

#![forbid(unsafe_code)]

#[cfg(feature = "ceg-ops")]
pub use ceg_ops;
#[cfg(feature = "clausewitz")]
pub use clausewitz;
#[cfg(feature = "decorate")]
pub use decorate;
#[cfg(feature = "effect-expr")]
pub use effect_expr;
#[cfg(feature = "gdl-math")]
pub use gdl_math;
pub use modlang_base as base;

modlang_base::export_shared_types!();
