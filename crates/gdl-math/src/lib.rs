//! Xconq's Game Design Language (GDL): its arithmetic, tables and modules, read as the engine reads them.
//!
//! GDL is a small Lisp whose arithmetic exists to fill tables. [`parse`] a file into forms, [`eval()`] an
//! expression, [`load()`] a whole game and ask it for tables, or [`check()`] a folder of modules.
//!
//! ```
//! use gdl_math::{MemoryFiles, Options, Source, Value};
//!
//! let sum = gdl_math::eval(b"(+ 50 (150 50))").into_result()?;
//! assert_eq!(sum, Some(Value::from_iter([200, 100])));
//!
//! let files = MemoryFiles::from_iter([("goods.g", "(material-type food) (material-type ore)")]);
//! let module = Source::new("hamlet.g", r#"
//!     (include "goods")
//!     (unit-type village)
//!     (table unit-storage-x (village m* (* (40 20) 5)))"#);
//! let game = gdl_math::load(&files, &module, &Options::new()).into_result()?;
//! let storage = game.table("unit-storage-x").expect("the engine has this table");
//! assert_eq!(storage.get("village", "ore"), Some(100));
//! assert_eq!(storage.why(0, 1)[0].steps[0].to_string(), "(* (40 20) 5) = (200 100)");
//! # Ok::<(), gdl_math::Errors>(())
//! ```
//!
//! The operators as announced and as the engine runs them are two [`Dialect`]s. No input makes this crate
//! panic or hang; what is too large for it is refused, as [`limits`] lists.

#![forbid(unsafe_code)]

mod check;
mod dialect;
mod dice;
mod eval;
mod game;
mod load;
mod syntax;

pub mod limits;
pub mod rules;

pub use check::{CheckOptions, check, check_mod, check_modules, game_at};
pub use dialect::{Dialect, UnknownDialect};
pub use dice::Dice;
pub use eval::{Kind, List, Place, Step, Text, Type, Value};
pub use game::{Cause, Difference, Game, Property, Table, TableSpec, Write, diff};
pub use load::{Options, eval, eval_with, load};
pub use rules::rules;
pub use syntax::ast::{Form, FormKind, Module};
pub use syntax::parse;

modlang_base::export_shared_types!();
