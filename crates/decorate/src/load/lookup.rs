//! What the name in a `goto` or in an argument means.

use super::class::{Class, ClassKind, LabelDefinition};
use super::hints::Hints;
use super::model::{Mod, Parent};
use crate::engine::{BuiltInActor, BuiltInLabel};
use crate::resolve::action::{Destination, Jump};
use crate::resolve::state::Target;
use crate::syntax::ast::Dialect;

/// More dots than any label has that a longer name could fall back to.
const MOST_DOTS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Lookup<'m> {
    Label(&'m LabelDefinition),
    /// A label of one of ZDoom's own actors, whose frames are not known.
    BuiltIn(&'static BuiltInLabel),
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
            Self::Unknown | Self::BuiltIn(_) => Some(Target::Unknown),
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
            Some((scope, label)) => self.in_ancestor(
                scope.trim(),
                |class| class.exact(label),
                |actor| built_in(actor, label),
            ),
        }
    }

    /// The label that an argument names when this class runs it.
    pub(crate) fn argument(self, written: &str) -> Lookup<'m> {
        let Some((scope, label)) = written.split_once("::") else { return self.nearest(written) };
        if self.within.dialect == Dialect::ZDoom || scope.eq_ignore_ascii_case("Super") {
            return self.in_ancestor(
                scope,
                |class| class.nearest(label),
                |actor| nearest(label, |name| built_in(actor, name)),
            );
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
        let class = if scope.is_empty() { Some(self) } else { self.parent() };
        let source = class.map_or(self.data().built_in, Class::label_source);
        let own = class.into_iter().flat_map(Class::labels).map(|label| label.name.as_str());
        let built_in =
            source.into_iter().flat_map(BuiltInActor::labels).map(|label| label.name as &str);
        let near = hints.nearest(label, || own.chain(built_in))?;
        Some(format!("{scope}{near}"))
    }

    fn exact(self, name: &str) -> Lookup<'m> {
        let key = self.within.dialect.label_key(name);
        match self.definition(&key) {
            Some(label) if label.is_removed() => Lookup::Missing,
            Some(label) => Lookup::Label(label),
            None if self.kind() != ClassKind::Actor && self.data().is_open => Lookup::Unknown,
            None if self.kind() != ClassKind::Actor => Lookup::Missing,
            None => match self
                .label_source()
                .or(BuiltInActor::root())
                .map(|actor| built_in(actor, name))
            {
                Some(Lookup::Missing | Lookup::BuiltIn(_)) if self.data().is_open => {
                    Lookup::Unknown
                }
                found => found.unwrap_or(Lookup::Missing),
            },
        }
    }

    fn nearest(self, name: &str) -> Lookup<'m> {
        match self.within.dialect {
            Dialect::Eternity => self.exact(name),
            Dialect::ZDoom => nearest(name, |name| self.exact(name)),
        }
    }

    fn in_ancestor(
        self,
        scope: &str,
        find: impl Fn(Self) -> Lookup<'m>,
        find_built_in: impl Fn(&'static BuiltInActor) -> Lookup<'m>,
    ) -> Lookup<'m> {
        let is_super = scope.eq_ignore_ascii_case("Super");
        // Only ZDoom lets a class name itself.
        let mut ancestors =
            self.lineage().skip(usize::from(is_super || self.within.dialect == Dialect::Eternity));
        if let Some(ancestor) = ancestors.find(|class| is_super || class.data().name.is(scope)) {
            return find(ancestor);
        }
        let mut built_in = self.data().built_in.into_iter().flat_map(BuiltInActor::lineage);
        match self.lineage().last().map(|eldest| eldest.data().parent) {
            Some(Parent::Unknown) => Lookup::Unknown,
            _ => (built_in.find(|actor| is_super || actor.name.eq_ignore_ascii_case(scope)))
                .map_or(Lookup::BadScope, find_built_in),
        }
    }
}

fn built_in(actor: &'static BuiltInActor, name: &str) -> Lookup<'static> {
    match Dialect::ZDoom.label_key(name).as_str() {
        "null" => Lookup::Unnamed(Target::Null),
        key => actor.label(key).map_or(Lookup::Missing, Lookup::BuiltIn),
    }
}

/// What `find` gives for ZDoom's label `name` or, failing that, for the longest part of it before a dot.
fn nearest<'m>(name: &str, find: impl Fn(&str) -> Lookup<'m>) -> Lookup<'m> {
    let is_label = |found: &Lookup<'_>| matches!(found, Lookup::Label(_) | Lookup::BuiltIn(_));
    let found = find(name);
    if is_label(&found) {
        return found;
    }
    let key = Dialect::ZDoom.label_key(name);
    let prefixes = key.match_indices('.').take(MOST_DOTS).map(|(dot, _)| &key[..dot]);
    prefixes.map(find).filter(is_label).last().unwrap_or(found)
}
