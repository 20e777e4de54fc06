//! Which classes can run each other's states. A label in an argument is looked up on the class that
//! runs it, which may be any descendant of the one that wrote it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::load::class::Class;
use crate::load::model::Mod;

pub(super) struct Families<'m> {
    within: &'m Mod,
    /// For each label's key, the classes that have a descendant which defines it.
    defined_below: FxHashMap<&'m str, FxHashSet<usize>>,
}

impl<'m> Families<'m> {
    /// Only the labels that some argument names are kept track of.
    pub fn new(within: &'m Mod) -> Self {
        let jumps = within.states.iter().flat_map(|state| &state.action).flat_map(|run| &run.jumps);
        let named: FxHashSet<_> =
            jumps.filter_map(|jump| Some(within.dialect.label_key(jump.to.name()?))).collect();
        let mut defined_below: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
        for (index, class) in within.classes.iter().enumerate() {
            for (key, label) in class.labels.iter().chain(&class.patches) {
                if !label.is_removed() && named.contains(key) {
                    let above = defined_below.entry(key.as_str()).or_default();
                    let mut ancestors = within.class_at(index).lineage().skip(1);
                    ancestors.all(|ancestor| above.insert(ancestor.index));
                }
            }
        }
        Self { within, defined_below }
    }

    /// Whether a descendant of `class` has a label of its own with this name.
    pub fn is_defined_below(&self, class: Class<'_>, label: &str) -> bool {
        let above = self.defined_below.get(self.within.dialect.label_key(label).as_str());
        above.is_some_and(|above| above.contains(&class.index))
    }

    /// The eldest known ancestor of the class with this index, which stands for its whole family.
    pub fn of(&self, class: usize) -> usize {
        self.within.class_at(class).lineage().last().map_or(class, |eldest| eldest.index)
    }
}
