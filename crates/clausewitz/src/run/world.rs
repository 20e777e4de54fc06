//! What the host supplies.

use std::hash::Hash;

use super::{Event, Leaf};
use crate::Fixed;

/// The objects of a game, and the triggers and effects that are not control flow.
///
/// Flags, variables and event targets are not the world's business: the interpreter keeps them in its
/// [`Memory`](super::Memory). Names of links, lists and leaves arrive in lower case.
pub trait World {
    /// A handle for a country, a planet or anything else that can be a scope.
    type Object: Copy + Eq + Hash;

    /// The object's scope type, such as `country`.
    fn kind(&self, object: Self::Object) -> &str;

    /// What `@scope` in a dynamic keyword stands for.
    fn id(&self, object: Self::Object) -> String;

    /// Follows one link, such as `owner`. A name with a prefix, such as `c:SWE`, keeps its letter case.
    fn link(&self, scope: Self::Object, name: &str) -> Link<Self::Object>;

    /// The members behind an iterator: `name` is `owned_pop` for `any_owned_pop`, `every_owned_pop` and the rest.
    fn list(&self, scope: Self::Object, name: &str) -> Vec<Self::Object>;

    /// Whether a leaf trigger holds. In a scope of the wrong type it should not, whatever its operator.
    fn holds(&self, scope: Self::Object, trigger: &Leaf<Self::Object>) -> bool;

    /// The number behind a trigger, as `trigger:name` reads it, if it has one in this scope.
    fn number(
        &self,
        scope: Self::Object,
        name: &str,
        parameters: &[Leaf<Self::Object>],
    ) -> Option<Fixed>;

    /// Carries out a leaf effect. An effect that fires an event comes here too, before the event runs.
    fn apply(&mut self, scope: Self::Object, effect: Leaf<Self::Object>);

    /// The object that a number stands for where it is a value, as `358` does in `controls_state = 358`.
    fn numbered(&self, _number: &str) -> Option<Self::Object> {
        None
    }

    /// Whether `trigger` can be answered at all. If not, the interpreter says so, and still asks.
    fn can_judge(&self, _scope: Self::Object, _trigger: &Leaf<Self::Object>) -> bool {
        true
    }

    /// The total that `modifier:name` reads.
    fn modifier(&self, _scope: Self::Object, _name: &str) -> Fixed {
        Fixed::ZERO
    }

    /// Today, in days from any fixed day. Timed flags expire by it.
    fn today(&self) -> i64 {
        0
    }

    /// Hears that an event's triggers held, just before its `immediate` runs.
    fn fired(&mut self, _scope: Self::Object, _event: &Event) {}

    /// The steps that the world's answers have cost since this was last asked. A world with slow leaves can
    /// count them here, so that the limit on a run bounds its time too.
    fn take_steps(&mut self) -> usize {
        0
    }

    /// A few words on how things stand, such as `num_pops is 40`, for an [`Explanation`](super::Explanation).
    fn describe(&self, _scope: Self::Object, _trigger: &Leaf<Self::Object>) -> Option<String> {
        None
    }
}

/// Where a name leads from a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link<O> {
    /// To this object.
    To(O),
    /// Nowhere, as the `owner` of an empty planet does.
    Missing,
    /// It is no link, so the interpreter takes it for a leaf.
    Unknown,
}

impl<O> Link<O> {
    /// The object that it leads to.
    pub fn object(self) -> Option<O> {
        match self {
            Self::To(object) => Some(object),
            Self::Missing | Self::Unknown => None,
        }
    }
}

/// A link that leads to the object, or is missing.
impl<O> From<Option<O>> for Link<O> {
    fn from(object: Option<O>) -> Self {
        object.map_or(Self::Missing, Self::To)
    }
}
