//! `%if`, `%elif` and `%else`: which lines count, and which flags would bring in the others.

use std::collections::BTreeMap;

use crate::load::source_map::Place;
use crate::syntax::is_name;

/// Flags to set or clear.
pub(crate) type FlagChanges = BTreeMap<String, bool>;

/// One side of an `%if` that the preprocessor came to. Having no `%else` is a side too.
pub(crate) struct Branch {
    pub place: Place,
    /// `None` if it was taken.
    pub reached_by: Option<FlagChanges>,
}

/// `condition := all ("||" all)*`, where `all := "!"* flag ("&&" "!"* flag)*`
pub(super) struct Condition<'t> {
    /// Each flag comes with whether it must be set.
    alternatives: Vec<Vec<(&'t str, bool)>>,
}

/// An `%if` whose `%endif` is still to come.
pub(super) struct Choice {
    pub place: Place,
    pub has_else: bool,
    /// Whether the present side counts.
    pub is_active: bool,
    /// Whether the `%if` itself is on a side that counts.
    is_reached: bool,
    is_decided: bool,
    /// What would make all the conditions so far false.
    passed_by: FlagChanges,
}

impl<'t> Condition<'t> {
    pub fn parse(text: &'t str) -> Option<Self> {
        let flag = |written: &'t str| {
            let name = written.trim_start_matches(['!', ' ', '\t']).trim_end();
            is_name(name).then(|| (name, written.matches('!').count().is_multiple_of(2)))
        };
        let alternatives = text.split("||").map(|all| all.split("&&").map(flag).collect());
        Some(Self { alternatives: alternatives.collect::<Option<_>>()? })
    }

    pub fn always() -> Self {
        Self { alternatives: vec![Vec::new()] }
    }
}

impl Choice {
    pub fn new(place: Place, is_reached: bool) -> Self {
        let passed_by = FlagChanges::new();
        Self { place, has_else: false, is_active: false, is_reached, is_decided: false, passed_by }
    }

    /// Goes on to the side that starts at `place`.
    pub fn enter(
        &mut self,
        place: Place,
        condition: &Condition<'_>,
        is_set: impl Fn(&str) -> bool,
    ) -> Option<Branch> {
        if !self.is_reached {
            return None;
        }
        let holds =
            |all: &Vec<(&str, bool)>| all.iter().all(|&(flag, wanted)| is_set(flag) == wanted);
        self.is_active = !self.is_decided && condition.alternatives.iter().any(holds);
        self.is_decided |= self.is_active;

        let reached_by = (!self.is_active).then(|| {
            let own =
                condition.alternatives[0].iter().map(|&(flag, wanted)| (flag.to_owned(), wanted));
            self.passed_by.clone().into_iter().chain(own).collect()
        });
        for all in condition.alternatives.iter().filter(|all| holds(all)) {
            self.passed_by.extend(all.first().map(|&(flag, wanted)| (flag.to_owned(), !wanted)));
        }
        Some(Branch { place, reached_by })
    }
}
