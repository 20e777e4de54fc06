//! Script as the game sees it, after variables, math, inline scripts and scripted calls are worked out.
//!
//! [`Mods::expand`](crate::Mods::expand) makes these trees.

mod budget;
mod calls;
mod declarations;
mod directives;
mod expander;
mod findings;
mod inline;
mod library;
mod marks;
mod math;
mod memo;
mod names;
mod origin;
mod passage;
mod print;
#[cfg(feature = "serde")]
mod serialize;
mod solving;
mod stack;
mod substitution;
mod template;
mod text;
mod tree;
mod variables;
mod word;

pub(crate) use self::calls::ValueCall;
pub(crate) use self::declarations::{Declaration, Declared};
pub(crate) use self::expander::{Expander, Reach, Traces};
pub(crate) use self::findings::{Findings, offer};
pub(crate) use self::library::Library;
pub(crate) use self::marks::Marks;
pub(crate) use self::names::Names;
pub use self::origin::Origin;
pub use self::print::Printed;
pub use self::stack::set_stack_levels;
pub use self::tree::{Call, CallKind, Content, Node};
pub(crate) use self::variables::Variable;
pub use self::word::Word;
