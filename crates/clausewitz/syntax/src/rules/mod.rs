//! The rules, each with its manual page.

mod saves;
mod syntax;

use modlang_base::Rule;

pub use self::saves::DAMAGED_SAVE;
pub use self::syntax::*;

/// Every rule that reading a file can raise.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    [syntax::ALL, saves::ALL].into_iter().flatten().copied()
}
