//! Where the games read localisation differently.

/// The markup that a game has, and how it takes a fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// What all games have: `$key$` and `[Command]`.
    #[default]
    Common,
    /// Stellaris and EU4, which also have `§Y…§!` and `£icon£`.
    Older,
    /// HOI4. An icon needs no closing `£`, and a text that is left open loses the rest of its file.
    Hoi4,
    /// Imperator, CK3, Victoria 3 and EU5, which also have `#bold …#!` and `@icon!`.
    Newer,
}
