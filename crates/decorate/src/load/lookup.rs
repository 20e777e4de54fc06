//! What the name in a `goto` or in an argument means.

use super::class::{Class, ClassKind, LabelDefinition};
use super::hints::Hints;
use super::model::{Mod, Parent};
use crate::resolve::action::{Destination, Jump};
use crate::resolve::state::Target;
use crate::syntax::ast::Dialect;

/// The labels of ZDoom's `Actor`, which every actor inherits, besides `Null`.
const ACTOR_LABELS: [&str; 4] = ["spawn", "genericfreezedeath", "genericcrush", "diefromspawn"];

/// More dots than any label has that a longer name could fall back to.
const MOST_DOTS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Lookup<'m> {
    Label(&'m LabelDefinition),
    /// It is there, but has no name in the mod.
    Unnamed(Target),
    /// It may be in something that was not supplied.
    Unknown,
    Missing,
    /// The `Class::` before it names no class that is allowed there.
    BadScope,
}

impl Lookup<'_> {
    /// Where it leads, or `None` if nothing is found.
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Label(label) => Some(label.target),
            Self::Unnamed(target) => Some(target),
            Self::Unknown => Some(Target::Unknown),
            Self::Missing | Self::BadScope => None,
        }
    }
}

impl Mod {
    /// The global frame with this name.
    pub(crate) fn frame(&self, name: &str) -> Lookup<'_> {
        // All of the engine's own frames are named `S_…`.
        let may_be_the_engines =
            !self.has_base && matches!(name.as_bytes(), [b'S' | b's', b'_', ..]);
        match self.frames.get(&name.to_ascii_lowercase()) {
            Some(frame) => Lookup::Label(frame),
            None if name.eq_ignore_ascii_case("S_NULL") => Lookup::Unnamed(Target::Null),
            None if may_be_the_engines || self.has_gaps => Lookup::Unknown,
            None => Lookup::Missing,
        }
    }

    /// The global frame with this DeHackEd number.
    pub(crate) fn numbered_frame(&self, number: i32) -> Lookup<'_> {
        match self.frame_numbers.get(&number) {
            Some(&target) => Lookup::Unnamed(target),
            None if number >= 0 && (!self.has_base || self.has_gaps) => Lookup::Unknown,
            None => Lookup::Missing,
        }
    }
}

impl<'m> Class<'m> {
    /// The label that a `goto` in this class names. It is bound once, as the mod loads.
    pub(crate) fn goto(self, written: &str) -> Lookup<'m> {
        match written.split_once("::") {
            None if self.kind() == ClassKind::FrameBlock => self.within.frame(written),
            None => self.exact(written),
            Some((scope, label)) => {
                self.in_ancestor(scope.trim(), |class| class.exact(label), label)
            }
        }
    }

    /// The label that an argument names when this class runs it.
    pub(crate) fn argument(self, written: &str) -> Lookup<'m> {
        let Some((scope, label)) = written.split_once("::") else { return self.nearest(written) };
        if self.within.dialect == Dialect::ZDoom || scope.eq_ignore_ascii_case("Super") {
            return self.in_ancestor(scope, |class| class.nearest(label), label);
        }
        match self.within.class_named(self.kind(), scope) {
            Some(class) => class.exact(label),
            None if !self.within.has_base || self.within.has_gaps => Lookup::Unknown,
            None => Lookup::BadScope,
        }
    }

    /// Each jump of the action of `state`, and where it lands when this class runs it.
    pub(crate) fn jumps(self, state: usize) -> impl Iterator<Item = (&'m Jump, Lookup<'m>)> {
        let jumps = self.within.states[state].action.iter().flat_map(|action| &action.jumps);
        jumps.map(move |jump| (jump, self.jump(state, jump)))
    }

    pub(crate) fn jump(self, state: usize, jump: &Jump) -> Lookup<'m> {
        match &jump.to {
            Destination::Label(name) => self.argument(name),
            Destination::FrameOrLabel(name) => self.frame_or_label(name),
            Destination::Offset(offset) => (self.within.offset(state, (*offset).into()))
                .map_or(Lookup::Missing, |state| Lookup::Unnamed(Target::State(state))),
            Destination::Number(number) => self.within.numbered_frame(*number),
            Destination::Computed => Lookup::Unknown,
        }
    }

    pub(crate) fn frame_or_label(self, name: &str) -> Lookup<'m> {
        match (self.within.frame(name), self.argument(name)) {
            (Lookup::Missing, label) | (Lookup::Unknown, label @ Lookup::Label(_)) => label,
            (frame, _) => frame,
        }
    }

    /// The label that `written` is probably a slip for, with any `Class::` kept.
    pub(crate) fn near_label(self, written: &str, hints: &mut Hints) -> Option<String> {
        let (scope, label) = written.split_at(written.find("::").map_or(0, |colons| colons + 2));
        let class = if scope.is_empty() { self } else { self.parent()? };
        let near = hints.nearest(label, || class.labels().map(|label| label.name.as_str()))?;
        Some(format!("{scope}{near}"))
    }

    fn exact(self, name: &str) -> Lookup<'m> {
        let key = self.within.dialect.label_key(name);
        match self.definition(&key) {
            Some(label) if label.is_removed() => Lookup::Missing,
            Some(label) => Lookup::Label(label),
            None => match self.within.dialect.of_every_class(&key) {
                Lookup::Missing if self.data().is_open => Lookup::Unknown,
                found => found,
            },
        }
    }

    /// The label, or in ZDoom the longest part of it before a dot.
    fn nearest(self, name: &str) -> Lookup<'m> {
        let found = self.exact(name);
        if self.within.dialect == Dialect::Eternity || matches!(found, Lookup::Label(_)) {
            return found;
        }
        let key = Dialect::ZDoom.label_key(name);
        let prefixes = key.match_indices('.').take(MOST_DOTS).map(|(dot, _)| &key[..dot]);
        prefixes.filter_map(|prefix| self.label(prefix)).last().map_or(found, Lookup::Label)
    }

    fn in_ancestor(
        self,
        scope: &str,
        find: impl Fn(Self) -> Lookup<'m>,
        label: &str,
    ) -> Lookup<'m> {
        let dialect = self.within.dialect;
        let is_super = scope.eq_ignore_ascii_case("Super");
        // Only ZDoom lets a class name itself.
        let mut ancestors =
            self.lineage().skip(usize::from(is_super || dialect == Dialect::Eternity));
        if let Some(ancestor) = ancestors.find(|class| is_super || class.data().name.is(scope)) {
            return find(ancestor);
        }
        let is_actor =
            dialect == Dialect::ZDoom && (is_super || scope.eq_ignore_ascii_case("Actor"));
        match self.lineage().last().map(|eldest| eldest.data().parent) {
            Some(Parent::Unknown) => Lookup::Unknown,
            _ if is_actor => dialect.of_every_class(&dialect.label_key(label)),
            _ => Lookup::BadScope,
        }
    }
}

impl Dialect {
    fn of_every_class(self, key: &str) -> Lookup<'static> {
        match self {
            Self::ZDoom if key == "null" => Lookup::Unnamed(Target::Null),
            Self::ZDoom if ACTOR_LABELS.contains(&key) => Lookup::Unnamed(Target::Unknown),
            _ => Lookup::Missing,
        }
    }
}
