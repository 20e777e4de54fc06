//! The `.cwt` files in which the modding community describes each Paradox game's script.
//!
//! [`read`] merges a folder of them into one [`Schema`]: which files define which [`Type`]s, the
//! [`Field`]s that each [`Block`] takes, and the game's scopes and links. It knows no mods; the
//! crate `clausewitz` checks them against a schema.
//!
//! ```
//! use clausewitz_cwt::{Form, Value};
//!
//! let schema = clausewitz_cwt::parse(
//!     b"types = { type[lantern] = { path = \"game/common/lanterns\" } }
//!       lantern = {
//!           #### How long it burns.
//!           ### cardinality = 0..1
//!           wicks = int[1..6]
//!       }",
//! );
//! let lantern = schema.types_in("common/lanterns/paper.txt").next().unwrap();
//! let Value::Block(body) = lantern.bodies[0].value else { panic!() };
//! let wicks = &schema.block(body).named("wicks")[0];
//!
//! assert_eq!(wicks.cardinality.max, Some(1));
//! assert!(matches!(&wicks.value, Value::Word(Form::Number(number)) if number.max == 6.0));
//! ```
//!
//! Published schemas have faults, so reading never fails. A form that is not understood becomes
//! [`Form::Any`], and [`Schema::faults`] lists each such place.

#![forbid(unsafe_code)]

pub mod limits;
mod read;
mod schema;
mod syntax;

pub use modlang_base::{Files, MemoryFiles, Source};
pub use read::{parse, read};
pub use schema::block::{
    Block, BlockId, Cardinality, Condition, Field, Include, Level, Place, Value,
};
pub use schema::form::{Form, Member, Number, NumberKind};
pub use schema::scopes::{Link, Scope, ScopeChange, ScopeId, Slot};
pub use schema::sets::{Collector, Pattern, Set, SetId, SetKind};
pub use schema::types::{FileFilter, KeyFilter, LocalisationKey, Need, Subtype, Type};
pub use schema::{Fault, Name, Schema};
