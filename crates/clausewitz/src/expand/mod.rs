//! Script as the game sees it, after variables, math, inline scripts and scripted calls are worked out.
#![allow(dead_code)]

mod origin;
mod passage;
mod tree;

pub use self::origin::Origin;
pub use self::tree::{Call, CallKind, Content, Node, Word};
