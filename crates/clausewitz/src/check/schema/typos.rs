//! When an unknown name is taken for a mistyped known one.

use modlang_base::names;

use crate::expand::Names;

/// Shorter names are too often one letter away from another by chance.
const SHORTEST: usize = 5;

/// The name among `known` that `name` is one typo away from.
pub(super) fn among_names<'n, T>(name: &str, known: &'n Names<T>) -> Option<&'n str> {
    (name.len() >= SHORTEST - 1).then(|| known.within(1, name))?.filter(|near| is_typo(name, near))
}

/// The same, for a few candidates that are in no table.
pub(super) fn among<'n>(name: &str, known: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    names::within(1, name, known).filter(|near| is_typo(name, near))
}

/// Names that differ in a digit are members of one series, such as `tier_2` and `tier_3`.
fn is_typo(name: &str, near: &str) -> bool {
    let letters = |text: &str| text.replace(|own: char| own.is_ascii_digit(), "").to_lowercase();
    name.len().max(near.len()) >= SHORTEST && letters(name) != letters(near)
}
