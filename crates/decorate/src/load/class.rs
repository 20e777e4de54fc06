//! A thing, weapon or actor, and its labels.

use std::collections::BTreeSet;
use std::fmt;

use modlang_base::{Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lookup::Lookup;
use super::model::{ClassData, Mod, Parent};
use crate::resolve::label::NativeLabel;
use crate::resolve::state::{State, Target};
use crate::resolve::{OutsideGoto, Table};
use crate::syntax::ast::Dialect;

/// A thing type, a weapon or an actor of a [`Mod`].
#[derive(Clone, Copy)]
pub struct Class<'m> {
    pub(crate) within: &'m Mod,
    pub(crate) index: usize,
}

/// What a [`Class`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClassKind {
    /// Eternity's `thingtype`.
    Thing,
    /// Eternity's `weaponinfo`.
    Weapon,
    /// ZDoom's `actor`.
    Actor,
    /// Eternity's `frameblock`, whose labels nothing else can use.
    FrameBlock,
}

/// A label, or a global frame, and where it was defined.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelDefinition {
    /// The name as written.
    pub name: String,
    /// Where it leads.
    pub target: Target,
    /// The file that defines it.
    pub file: Source,
    /// The name in that file, or the value of the field that sets it.
    pub span: Span,
}

impl<'m> Class<'m> {
    /// The name as written.
    pub fn name(self) -> &'m str {
        &self.data().name.text
    }

    /// What it is.
    pub fn kind(self) -> ClassKind {
        self.data().kind
    }

    /// Whether it is a weapon. A ZDoom actor also counts as one if it has a `Ready` or a `Fire` label.
    pub fn is_weapon(self) -> bool {
        let has = |label| self.label(label).is_some();
        self.kind() == ClassKind::Weapon
            || self.kind() == ClassKind::Actor
                && (has("Ready") || has("Fire") || self.descends_from("Weapon"))
    }

    /// The file that defines it.
    pub fn file(self) -> &'m Source {
        &self.data().file
    }

    /// Whether `file` defines it, or gives it states in a delta.
    pub fn is_in(self, file: &Source) -> bool {
        self.file() == file || self.data().patches.values().any(|label| label.file == *file)
    }

    /// Its name in that file.
    pub fn name_span(self) -> Span {
        self.data().name.span
    }

    /// What it inherits from, if that is in the mod or its base.
    pub fn parent(self) -> Option<Self> {
        match self.data().parent {
            Parent::Class(index) => Some(self.within.class_at(index)),
            Parent::None | Parent::Unknown => None,
        }
    }

    /// Its label with this name, in any case, whether its own or inherited.
    pub fn label(self, name: &str) -> Option<&'m LabelDefinition> {
        self.definition(&self.within.dialect.label_key(name)).filter(|label| !label.is_removed())
    }

    /// The built-in ZDoom actor from which it has this label, whose frames are not known.
    pub fn built_in_owner(self, label: &str) -> Option<&'static str> {
        match self.goto(label) {
            Lookup::BuiltIn(label) => Some(label.owner),
            _ => None,
        }
    }

    /// What a name in one of its blocks refers to: a label, `Super::Label`, `Class::Label` or a global frame.
    pub fn find(self, written: &str) -> Option<&'m LabelDefinition> {
        match (self.argument(written), self.within.frame(written)) {
            (Lookup::Label(found), _) | (_, Lookup::Label(found)) => Some(found),
            _ => None,
        }
    }

    /// A label that the engine enters by itself.
    pub fn native(self, label: NativeLabel) -> Option<&'m LabelDefinition> {
        let fallback = || self.label("Crush").filter(|_| label == NativeLabel::Crunch);
        self.label(label.name()).or_else(fallback)
    }

    /// Where it goes when it is hurt: `Pain.type`, else `Pain`.
    pub fn pain(self, damage_type: Option<&str>) -> Option<&'m LabelDefinition> {
        self.typed("Pain", damage_type).or_else(|| self.label("Pain"))
    }

    /// Where it goes when it dies. In Eternity that is `XDeath` if it is gibbed, else `Death.type`,
    /// else `Death`. ZDoom tries the damage type before `XDeath`.
    pub fn death(self, damage_type: Option<&str>, gibbed: bool) -> Option<&'m LabelDefinition> {
        let extreme = self.label("XDeath").filter(|_| gibbed);
        let typed = self.typed("Death", damage_type);
        let special = match self.within.dialect {
            Dialect::Eternity => extreme.or(typed),
            Dialect::ZDoom => {
                self.typed("XDeath", damage_type).filter(|_| gibbed).or(typed).or(extreme)
            }
        };
        special.or_else(|| self.label("Death"))
    }

    /// All its labels: its own in text order, then those that it inherits.
    pub fn labels(self) -> impl Iterator<Item = &'m LabelDefinition> {
        let mut seen = FxHashSet::default();
        let inherited = self.label_lineage().flat_map(|class| &class.data().labels);
        (self.data().patches.iter().chain(inherited))
            .filter(move |(key, label)| seen.insert(*key) && !label.is_removed())
            .map(|(_, label)| label)
    }

    /// Its own states, then all others that its labels lead to, numbered from 0.
    pub fn table(self) -> Table {
        let within = self.within;
        let mut reached = Vec::from_iter(self.states());
        reached.sort_by_key(|&state| !self.owns(state));
        let numbers: FxHashMap<_, _> = reached.iter().copied().zip(0..).collect();
        let renumbered = |state| numbers.get(&state).copied();
        let mut table = Table::default();
        for &index in &reached {
            let state = &within.states[index];
            let next = state.next.state().and_then(renumbered).map_or(state.next, Target::State);
            table.states.push(State { next, ..state.clone() });
        }
        for label in self.labels() {
            let state = label.target.state().and_then(renumbered);
            table.labels.extend(state.map(|state| (within.dialect.label_key(&label.name), state)));
        }
        let own = self.data().labels.iter().chain(&self.data().patches);
        table.removed = own.filter(|own| own.1.is_removed()).map(|own| own.0.clone()).collect();
        for (state, &index) in reached.iter().enumerate() {
            if let Some(goto) = within.goto_from(index).filter(|goto| goto.base.state().is_none()) {
                let (label, offset) = (goto.label.text.clone(), goto.offset);
                table.outside_gotos.push(OutsideGoto { state, label, offset });
            }
        }
        table
    }

    /// Its own states and all others that it can reach, in order.
    pub(crate) fn states(self) -> BTreeSet<usize> {
        let within = self.within;
        let own = self.data().placed.iter().flat_map(|&index| within.placed[index].states.clone());
        let mut to_visit: Vec<_> = own.collect();
        to_visit.extend(self.labels().filter_map(|label| label.target.state()));
        let mut reached = BTreeSet::new();
        while let Some(state) = to_visit.pop() {
            if reached.insert(state) {
                to_visit.extend(within.states[state].next.state());
                to_visit.extend(self.jumps(state).filter_map(|(_, to)| to.target()?.state()));
            }
        }
        reached
    }

    /// Whether one of its own blocks made a state.
    pub(crate) fn owns(self, state: usize) -> bool {
        self.within.placed_of(state).is_some_and(|placed| placed.class == self.index)
    }

    /// The class, then its ancestors.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |class| class.parent())
    }

    pub(crate) fn data(self) -> &'m ClassData {
        &self.within.classes[self.index]
    }

    /// What was last said of the label with this key, be it a removal.
    pub(crate) fn definition(self, key: &str) -> Option<&'m LabelDefinition> {
        let inherited = || self.label_lineage().find_map(|class| class.data().labels.get(key));
        self.data().patches.get(key).or_else(inherited)
    }

    fn typed(self, label: &str, damage_type: Option<&str>) -> Option<&'m LabelDefinition> {
        let damage_type = damage_type.filter(|name| !name.eq_ignore_ascii_case("Unknown"))?;
        self.label(&format!("{label}.{damage_type}"))
    }
}

impl LabelDefinition {
    pub(crate) fn is_removed(&self) -> bool {
        self.target == Target::Null
    }
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.within, other.within) && self.index == other.index
    }
}

impl Eq for Class<'_> {}

impl std::hash::Hash for Class<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl fmt::Debug for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Class").field(&self.name()).finish()
    }
}
