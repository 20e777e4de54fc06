//! The explosion generators (CEGs) of Spring and Recoil games, read, checked and run as the engine does.
//!
//! An operator string such as `-15 r30` works on a running value that starts at 0: add -15, then add a
//! random share of 30. [`parse`] a string, [`compile`](Expression::compile) it once, and run it for each
//! [`Particle`], for a whole [`Batch`], or over the ranges in a [`Scope`].
//!
//! ```
//! use ceg_ops::{Particle, Store};
//!
//! let size = ceg_ops::parse("3 i2").into_result()?.compile(Store::Float);
//! let mut random = ceg_ops::random(42);
//! let mut third = Particle::new().with_index(2);
//! let mut values = [0.0];
//! size.eval(&mut third, &mut random, &mut values);
//! assert_eq!(values, [7.0]);
//! # Ok::<(), ceg_ops::Errors>(())
//! ```
//!
//! [`load`] a game's effect files to [`check`] them, or to see what an effect would [`spawn`](Game::spawn).
//!
//! ```
//! let text = "[puff] { [smoke] { ground = 1; [properties] { size = 5 - 2; } } }";
//! let files = ceg_ops::MemoryFiles::from_iter([("effects/puff.tdf", text)]);
//! let game = ceg_ops::load(&files, &ceg_ops::LoadOptions::new()).into_result()?;
//! assert_eq!(
//!     ceg_ops::check(&game)[0].to_string(),
//!     "effects/puff.tdf:1:56: error[ceg/engine-hang]: this `-` starts no number, so the engine hangs"
//! );
//! # Ok::<(), ceg_ops::Errors>(())
//! ```
//!
//! The feature `lua` runs Lua effect files, in a sandbox; `render` draws diagnostics with their source.
//! No input makes this crate panic or pass its [`limits`].

#![forbid(unsafe_code)]

mod check;
mod eval;
mod load;
mod schema;
mod spawn;
mod syntax;
mod whole_mod;

pub mod limits;
pub mod rules;

pub use check::{check, check_string};
pub use eval::{
    Batch, ExplainedComponent, ExplainedStep, Explanation, Particle, Program, Range, Scope, Store,
    random,
};
pub use load::{
    Effect, Game, LoadOptions, Property, Spawner, Status, Text, is_effect_file, load, read,
};
pub use rand_pcg;
pub use rules::rules;
pub use schema::{Class, Flag, Kind, classes};
pub use spawn::{Explosion, Impact, PlayedEffect, PlayedSpawner};
pub use syntax::ast::{Component, Expression, Form, Operator, SlotOperator, Step, StepKind};
pub use syntax::{Options, parse, parse_with};
pub use whole_mod::{CheckOptions, check_loaded, check_mod, is_game_file, load_mod};

modlang_base::export_shared_types!();
