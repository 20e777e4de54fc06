//! What a ZDoom class has from its ancestors, the built-in ones included.

use super::class::Class;
use super::model::Mod;
use crate::engine::{ACTORS, BuiltInActor, BuiltInLabel};
use crate::read::body::MemberKind;

/// What the name of a class refers to.
#[derive(Clone, Copy)]
pub(crate) enum NamedClass<'m> {
    Own(Class<'m>),
    BuiltIn(&'static BuiltInActor),
    /// One of which nothing more is known.
    Other,
}

impl<'m> Class<'m> {
    /// Whether it is or inherits from the class called `ancestor`, as far as its ancestors are known.
    pub(crate) fn descends_from(self, ancestor: &str) -> bool {
        ancestor.eq_ignore_ascii_case("Actor")
            || self.data().built_in.is_some_and(|actor| actor.descends_from(ancestor))
            || self.lineage().any(|class| class.data().name.is(ancestor))
    }

    pub(crate) fn has_unknown_ancestor(self) -> bool {
        self.data().built_in.is_none()
    }

    /// Whether it or an ancestor in the mod declares this name.
    pub(crate) fn declares(self, kind: MemberKind, name: &str) -> bool {
        let key = (kind, name.to_ascii_lowercase());
        self.contributors().any(|class| class.data().members.contains_key(&key))
    }

    pub(crate) fn declared(self, kind: MemberKind) -> impl Iterator<Item = &'m str> {
        let members = self.contributors().flat_map(|class| &class.data().members);
        members.filter(move |(key, _)| key.0 == kind).map(|(_, name)| name.as_str())
    }

    /// The class and its ancestors, with their mixins.
    fn contributors(self) -> impl Iterator<Item = Self> {
        let mixins = self.lineage().flat_map(|class| &class.data().mixins);
        self.lineage().chain(mixins.map(move |&mixin| self.within.class_at(mixin)))
    }

    /// The class, then the ancestors whose labels it inherits.
    pub(crate) fn label_lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |class| {
            class.parent().filter(|_| !class.data().skips_super)
        })
    }

    /// The built-in actor whose labels lie behind those of the mod.
    pub(crate) fn label_source(self) -> Option<&'static BuiltInActor> {
        let skips = self.label_lineage().any(|class| class.data().skips_super);
        if skips { BuiltInActor::root() } else { self.data().built_in }
    }

    pub(crate) fn built_in_label(self, key: &str) -> Option<&'static BuiltInLabel> {
        self.label_source()?.label(key)
    }
}

impl NamedClass<'_> {
    /// Whether it descends from `ancestor`, or `None` if that cannot be told.
    pub fn descends_from(self, ancestor: &str) -> Option<bool> {
        match self {
            Self::Own(class) => Some(class.descends_from(ancestor))
                .filter(|&does| does || !class.has_unknown_ancestor()),
            Self::BuiltIn(actor) => Some(actor.descends_from(ancestor)),
            Self::Other => None,
        }
    }
}

impl Mod {
    /// The ZDoom class with this name, in the mod or in the engine.
    pub(crate) fn actor_named(&self, name: &str) -> Option<NamedClass<'_>> {
        (self.class(name).map(NamedClass::Own))
            .or_else(|| BuiltInActor::named(name, self.port).map(NamedClass::BuiltIn))
            .or_else(|| {
                self.other_classes.contains(&name.to_ascii_lowercase()).then_some(NamedClass::Other)
            })
    }

    pub(crate) fn actor_names(&self) -> impl Iterator<Item = &str> {
        let built_in = ACTORS.rows().filter(|actor| actor.ports.admit(self.port));
        self.classes().map(Class::name).chain(built_in.map(|actor| actor.name as &str))
    }
}
