//! What the inspector finds in one file, before it is weighed against the other files.

use clausewitz_cwt::Place;
use modlang_base::Diagnostic;
use smol_str::SmolStr;

use super::fit::Misfit;
use super::{Firing, UseOfSender};
use crate::index::Mention;
use crate::profile::Kind;

#[derive(Default)]
pub(crate) struct Observations {
    pub mismatches: Vec<Mismatch>,
    pub doubts: Vec<Doubt>,
    pub firings: Vec<Firing>,
    pub uses_of_senders: Vec<UseOfSender>,
    /// The definitions whose type allows no namesake, each with the line that says so.
    pub unique: Vec<(Mention, Place)>,
}

/// Script that is not as the docs or a schema say.
pub(crate) struct Mismatch {
    pub diagnostic: Diagnostic,
    /// The demand that it breaks, if that may itself be wrong.
    pub demand: Option<Demand>,
    pub grounds: Grounds,
}

/// How good the grounds for a [`Mismatch`] are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grounds {
    /// The script itself shows the mistake, as a typo of a known name does.
    Evident,
    /// It takes the schema's word, for something that seldom changes.
    Firm,
    /// A schema for another version of the game would explain it.
    Weak,
}

/// One way of breaking something that a schema asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Demand {
    /// `None` for the docs.
    pub place: Option<Place>,
    pub breach: Breach,
    /// The name that breaks it, where each name is a matter of its own.
    pub name: SmolStr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Breach {
    Unexpected,
    OtherSubtype,
    Value(Misfit),
    Missing,
    Repeated,
    Misplaced,
    Scope,
}

impl Demand {
    pub(super) fn new(place: Option<&Place>, breach: Breach, name: &str) -> Self {
        Self { place: place.cloned(), breach, name: name.into() }
    }
}

/// A name that is right only if some file defines it.
pub(crate) struct Doubt {
    /// Its kind is that of the first candidate.
    pub mention: Mention,
    pub subject: Subject,
    /// The definitions of which one would do.
    pub candidates: Vec<Candidate>,
    /// The known name that it is one typo away from.
    pub typo_of: Option<SmolStr>,
    /// A known name that is less close.
    pub near: Option<SmolStr>,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// A trigger or an effect.
    Statement {
        /// Whether the docs list them all, and the block is known to take nothing else.
        is_certain: bool,
        /// Whether its block shows that it calls nothing of the base game's.
        is_no_call: bool,
    },
    /// Part of a chain, which may also be a variable.
    Link,
    /// A definition that a value or a key refers to.
    Reference,
    /// The game makes up more modifiers than any file shows, so only a typo counts.
    Modifier,
    /// A key that looks like a mistyped field, where a definition's name may stand too.
    Field,
}

pub(crate) struct Candidate {
    pub kind: Kind,
    pub subtype: Option<SmolStr>,
    pub name: SmolStr,
    /// Whether all of its kind are defined in script, and none in graphics or sound.
    pub is_in_script: bool,
}
