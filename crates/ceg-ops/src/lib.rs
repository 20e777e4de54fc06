//! The operator strings of Spring and Recoil explosion generators (CEGs), read and run as the engine does.
//!
//! A string such as `-15 r30` works on a running value that starts at 0: add -15, then add a random
//! share of 30. [`parse`] a string, [`compile`](Expression::compile) it once, and run it for each particle.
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

#![forbid(unsafe_code)]

mod eval;
mod rules;
mod syntax;

pub mod limits;

pub use eval::{Particle, Program, Store, random};
pub use rand_pcg;
pub use rules::rules;
pub use syntax::ast::{Component, Expression, Operator, SlotOperator, Step, StepKind};
pub use syntax::{Options, parse, parse_with};

modlang_base::export_shared_types!();
