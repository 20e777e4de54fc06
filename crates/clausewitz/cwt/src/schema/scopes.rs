//! Scopes, and the links between them.

use crate::{Form, Name, Place};

/// Stands for a [`Scope`] of a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(pub(crate) u32);

/// A type of thing that script runs on, such as a country.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scope {
    /// The name, in lower case with underscores.
    pub name: Name,
    /// The scopes that it can stand in for.
    pub is_subscope_of: Vec<ScopeId>,
}

/// A `push_scope` option, or one part of a `replace_scope`. `None` is a scope of any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScopeChange {
    /// Enters a scope, so that the present one becomes `prev`.
    Push(Option<ScopeId>),
    /// Sets one scope and leaves the others.
    Replace(Slot, Option<ScopeId>),
}

/// One of the scopes that script can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slot {
    /// `this`
    This,
    /// `root`
    Root,
    /// `from` is 1, `fromfrom` 2, and so on.
    From(usize),
    /// `prev` is 1, `prevprev` 2, and so on.
    Prev(usize),
}

/// A word that leads from one scope to another, or to a number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Link {
    /// The word, in lower case. A link with [`sources`](Self::sources) is not written by its name.
    pub name: Name,
    /// The scopes that it starts from. Empty if it starts from all.
    pub inputs: Box<[ScopeId]>,
    /// The scope that it leads to, if that is always one type.
    pub output: Option<ScopeId>,
    /// What is written before the data, such as `culture:`.
    pub prefix: Option<Name>,
    /// What the data may be.
    pub sources: Vec<Form>,
    /// Its description.
    pub doc: Option<Box<str>>,
    /// Where the schema says so.
    pub place: Place,
}

impl ScopeId {
    /// Its position in [`Schema::scopes`](crate::Schema::scopes).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Slot {
    /// Reads `this`, `root`, `fromfrom` and so on, in lower case.
    pub fn named(word: &str) -> Option<Self> {
        let repeats = |part: &str| {
            let is_repeated = word.as_bytes().chunks(part.len()).all(|own| own == part.as_bytes());
            (is_repeated && !word.is_empty()).then_some(word.len() / part.len())
        };
        match word {
            "this" => Some(Self::This),
            "root" => Some(Self::Root),
            _ => repeats("from").map(Self::From).or_else(|| repeats("prev").map(Self::Prev)),
        }
    }
}

/// Schemas spell one scope as `Pop Faction`, `PopFaction` and `pop_faction`.
pub(crate) fn spelling(name: &str) -> Name {
    let letters = name.chars().filter(|letter| !matches!(letter, ' ' | '_'));
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}
