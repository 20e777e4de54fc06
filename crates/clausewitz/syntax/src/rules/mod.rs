//! The rules, each with its manual page.

pub(crate) mod saves;
pub(crate) mod syntax;

use modlang_base::Rule;

#[cfg(feature = "zip")]
pub(crate) use self::saves::DAMAGED_SAVE;
pub(crate) use self::syntax::*;

/// Every rule that reading a file can raise.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    [syntax::ALL, saves::ALL].into_iter().flatten().copied()
}
