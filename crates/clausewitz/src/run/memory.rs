//! What script leaves behind.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Operand;
use crate::Fixed;

/// Flags, variables and global event targets. A `holder` of `None` stands for the global ones.
#[derive(Clone, Debug)]
pub struct Memory<O> {
    holders: FxHashMap<Option<O>, Holdings<O>>,
    pub(super) targets: FxHashMap<String, O>,
    /// The `fire_only_once` events that have fired.
    pub(super) spent_events: FxHashSet<String>,
}

/// What one object holds.
#[derive(Clone, Debug)]
pub(super) struct Holdings<O> {
    /// Each flag, with the day on which it expires.
    pub flags: FxHashMap<String, Option<i64>>,
    pub variables: FxHashMap<String, Operand<O>>,
}

impl<O: Copy + Eq + Hash> Memory<O> {
    pub(super) fn new() -> Self {
        Self {
            holders: FxHashMap::default(),
            targets: FxHashMap::default(),
            spent_events: FxHashSet::default(),
        }
    }

    /// Whether the flag is set, and has not expired by `today`.
    pub fn has_flag(&self, holder: Option<O>, name: &str, today: i64) -> bool {
        let flag = self.of(holder).and_then(|holdings| holdings.flags.get(name));
        flag.is_some_and(|expiry| expiry.is_none_or(|day| today < day))
    }

    /// Sets a flag that never expires.
    pub fn set_flag(&mut self, holder: Option<O>, name: impl Into<String>) {
        self.of_mut(holder).flags.insert(name.into(), None);
    }

    /// Removes a flag.
    pub fn remove_flag(&mut self, holder: Option<O>, name: &str) {
        self.of_mut(holder).flags.remove(name);
    }

    /// The variable's number, if it is set to one.
    pub fn variable(&self, holder: Option<O>, name: &str) -> Option<Fixed> {
        self.of(holder)?.variables.get(name)?.number()
    }

    /// Sets a variable.
    pub fn set_variable(&mut self, holder: Option<O>, name: impl Into<String>, value: Fixed) {
        self.of_mut(holder).variables.insert(name.into(), value.into());
    }

    /// Unsets a variable.
    pub fn clear_variable(&mut self, holder: Option<O>, name: &str) {
        self.of_mut(holder).variables.remove(name);
    }

    /// The global event target of this name.
    pub fn target(&self, name: &str) -> Option<O> {
        self.targets.get(name).copied()
    }

    /// Saves a global event target.
    pub fn set_target(&mut self, name: impl Into<String>, target: O) {
        self.targets.insert(name.into(), target);
    }

    pub(super) fn of(&self, holder: Option<O>) -> Option<&Holdings<O>> {
        self.holders.get(&holder)
    }

    pub(super) fn of_mut(&mut self, holder: Option<O>) -> &mut Holdings<O> {
        let empty = || Holdings { flags: FxHashMap::default(), variables: FxHashMap::default() };
        self.holders.entry(holder).or_insert_with(empty)
    }
}
