//! What the other parts of `clausewitz` need, and its users do not. Any release may change it.

use modlang_base::{Encoding, Span};

use crate::Scalar;
pub use crate::descriptor::replaced_paths;
pub use crate::rules::all as all_rules;
pub use crate::syntax::lexer::{Context, Token, Tokens, ends_word};

/// The rules that reading a file can raise.
pub mod rules {
    pub use crate::rules::saves::DAMAGED_SAVE;
    pub use crate::rules::syntax::*;
}

/// The scalar at `span`, whose `bytes` are without their quotes.
#[inline]
pub fn scalar(bytes: &[u8], is_quoted: bool, span: Span, encoding: Encoding) -> Scalar<'_> {
    Scalar::new(bytes, is_quoted, span, encoding)
}
