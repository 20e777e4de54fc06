//! The expressions of Heroes of Hammerwatch `.effect` files: read, checked, played and evaluated fast.
//!
//! An expression such as `sin(t) / 2 + 0.5` gives an attribute of a sprite, a light or a trail as
//! the effect plays. [`parse`] one, [`compile`](Expression::compile) it once, and evaluate it for one
//! set of values or for whole columns.
//!
//! ```
//! use effect_expr::{Input, Scope};
//!
//! let scope = Scope::new().with_variable("t").with_variable("radius");
//! let size = effect_expr::parse("radius * (1 - t)").into_result()?.compile(&scope).into_result()?;
//! assert_eq!(size.eval(&[0.25, 8.0]), 6.0);
//!
//! let mut sizes = [0.0; 3];
//! size.eval_batch(&[Input::Column(&[0.0, 0.5, 1.0]), Input::Value(8.0)], &mut sizes);
//! assert_eq!(sizes, [8.0, 4.0, 0.0]);
//! # Ok::<(), effect_expr::Errors>(())
//! ```
//!
//! For whole files, [`read`] or [`load()`] an [`Effect`] and play its [`Timeline`], or [`check()`] it.
//!
//! No input makes this crate panic, hang or overflow the stack: see [`limits`].

#![forbid(unsafe_code)]

mod builtins;
mod check;
mod eval;
mod load;
mod play;
mod syntax;

pub mod limits;
pub mod rules;

pub use builtins::{Function, Variable};
pub use check::{CheckOptions, check, check_mod, effects_through, is_fragment};
pub use eval::{Host, Input, Program, Scope, Unit};
pub use load::model::{
    Attribute, Attributes, Behavior, Color, Component, ComponentKind, Effect, Formula, Frame,
    Include, Param, Value,
};
pub use load::source_map::Place;
pub use load::{LoadOptions, load, load_branches, read};
pub use play::{Clock, Sample, Timeline};
pub use rand_pcg;
pub use rules::rules;
pub use syntax::ast::{Expression, Node, NodeKind, Operator};
pub use syntax::{Options, parse, parse_with};

modlang_base::export_shared_types!();
