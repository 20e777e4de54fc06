//! All that is known about a game's script: its profile, its docs and the schemas, as one.

use clausewitz_cwt::{Block, BlockId, Field, Member, Place, Schema, ScopeId};
use indexmap::IndexSet;

use super::Schemas;
use super::scopes::{Origin, Scope};
use crate::ScriptDocs;
use crate::check::docs::{Documented, ScopeType};
use crate::profile::{Holds, Profile};

pub(crate) struct Guide<'a> {
    pub(super) profile: &'static Profile,
    pub(super) docs: Option<&'a ScriptDocs>,
    pub(super) schemas: Option<&'a Schemas>,
    /// The scopes of the schemas, in their order, and then those that only the docs have.
    scopes: Vec<KnownScope<'a>>,
    /// The position in `scopes` of each scope of the docs.
    of_docs: Vec<usize>,
}

struct KnownScope<'a> {
    name: &'a str,
    is_in_docs: bool,
}

/// What the docs and the schemas say of one trigger, effect or link.
#[derive(Clone, Copy, Default)]
pub(super) struct Support<'a> {
    /// The scopes that it works in. Empty if it works in all.
    pub by_docs: Option<&'a [ScopeType]>,
    pub by_schemas: Option<SchemaSupport<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum SchemaSupport<'a> {
    Link(&'a clausewitz_cwt::Link),
    Alternatives(&'a [Field]),
}

/// Who says that something does not work in a scope.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objector {
    Docs,
    Schemas,
}

impl<'a> Guide<'a> {
    /// `None` if there is nothing but the profile.
    pub fn new(
        profile: &'static Profile,
        docs: Option<&'a ScriptDocs>,
        schemas: Option<&'a Schemas>,
    ) -> Option<Self> {
        if docs.is_none() && schemas.is_none() {
            return None;
        }
        let schema = schemas.map(|schemas| &schemas.schema);
        let declared = schema.into_iter().flat_map(Schema::scopes);
        let mut scopes: Vec<_> =
            declared.map(|scope| KnownScope { name: &scope.name, is_in_docs: false }).collect();
        let mut of_docs = Vec::new();
        for name in docs.into_iter().flat_map(ScriptDocs::scope_names) {
            let known = KnownScope { name, is_in_docs: true };
            let declared = schema.and_then(|schema| schema.scope_named(name));
            of_docs.push(declared.map_or(scopes.len(), ScopeId::index));
            match declared {
                Some(id) => scopes[id.index()] = known,
                None => scopes.push(known),
            }
        }
        Some(Self { profile, docs, schemas, scopes, of_docs })
    }

    pub(super) fn schema(&self) -> Option<&'a Schema> {
        self.schemas.map(|schemas| &schemas.schema)
    }

    pub(super) fn block(&self, id: BlockId) -> &'a Block {
        self.schema().expect("only a schema hands out blocks").block(id)
    }

    pub(super) fn documented(&self, holds: Holds, name: &str) -> Option<&'a Documented> {
        self.docs?.statements(holds).get(name)
    }

    /// The schemas' triggers or effects.
    pub(super) fn group(&self, holds: Holds) -> Option<&'a Block> {
        Some(self.block(self.schemas?.statements(holds).group?))
    }

    /// The schemas' alternatives for a trigger or an effect.
    pub(super) fn aliases(&self, holds: Holds, name: &str) -> &'a [Field] {
        self.group(holds).map_or(&[], |group| group.named(name))
    }

    pub(super) fn knows(&self, holds: Holds, name: &str) -> bool {
        !self.aliases(holds, name).is_empty() || self.documented(holds, name).is_some()
    }

    /// Whether some block of the schemas has such a field, so that it is no typo.
    pub(super) fn is_field_anywhere(&self, name: &str) -> bool {
        self.schemas.is_some_and(|schemas| schemas.field_names().contains(name))
    }

    /// Whether the schemas themselves list `word` as such a member.
    pub(super) fn lists(&self, member: &Member, word: &str) -> bool {
        let named = self.schema().zip(member.inside(word));
        named.is_some_and(|(schema, name)| schema.set(member.set).listed.contains(name))
    }

    pub(super) fn is_modifier(&self, name: &str) -> bool {
        self.docs.is_some_and(|docs| docs.modifiers.get(name).is_some())
            || self.schemas.is_some_and(|schemas| schemas.modifiers.get(name).is_some())
    }

    /// The scope that the profile calls `name`.
    pub fn scope_named(&self, name: &str) -> Option<Scope> {
        let of_docs = self.docs.and_then(|docs| self.scope_of_docs(docs.scope(name)?));
        let declared = || Scope::of_schema(self.schema()?.scope_named(name)?, Origin::GAME);
        of_docs.or_else(declared)
    }

    pub(super) fn scope_of_docs(&self, scope: ScopeType) -> Option<Scope> {
        let index = self.of_docs[scope.0 as usize].try_into().ok()?;
        Some(Scope { index, origin: Origin::GAME })
    }

    /// The block of a schema that gives `scope` its type, if one does.
    pub(super) fn origin(&self, scope: Scope) -> Option<&'a Place> {
        let is_block = ![Origin::GAME, Origin::LINK].contains(&scope.origin);
        self.schema()?
            .blocks()
            .get(usize::from(scope.origin.0))
            .filter(|_| is_block)
            .map(Block::place)
    }

    pub(super) fn each_scope(&self) -> impl Iterator<Item = Scope> {
        (0..=u16::MAX).take(self.scopes.len()).map(|index| Scope { index, origin: Origin::GAME })
    }

    pub(super) fn scope_name(&self, scope: Scope) -> &'a str {
        self.scopes[usize::from(scope.index)].name
    }

    /// Whether `scope` is the one at `index`, or can stand in for it.
    fn serves_as(&self, scope: Scope, index: usize) -> bool {
        let own = usize::from(scope.index);
        let declared = self.schema().and_then(|schema| schema.scopes().get(own));
        own == index
            || declared
                .is_some_and(|own| own.is_subscope_of.iter().any(|wider| wider.index() == index))
    }

    /// Whether `scope` is among the schemas' `scopes`. `None` if they do not know it, or ask for none.
    pub(super) fn is_among(&self, scope: Scope, scopes: &[ScopeId]) -> Option<bool> {
        let is_declared = usize::from(scope.index) < self.schema()?.scopes().len();
        (is_declared && !scopes.is_empty())
            .then(|| scopes.iter().any(|own| self.serves_as(scope, own.index())))
    }

    /// Who objects to using something in `this`. It works wherever the docs or the schemas say so.
    pub(super) fn objector(&self, support: Support<'_>, this: Scope) -> Option<Objector> {
        let is_in_docs = self.scopes[usize::from(this.index)].is_in_docs;
        let by_docs =
            support.by_docs.filter(|scopes| is_in_docs || scopes.is_empty()).map(|scopes| {
                let serves = |own: &ScopeType| self.serves_as(this, self.of_docs[own.0 as usize]);
                scopes.is_empty() || scopes.iter().any(serves)
            });
        if by_docs == Some(true) {
            return None;
        }
        let verdicts = || support.schema_scopes().map(|scopes| self.is_among(this, scopes));
        if verdicts().any(|verdict| verdict == Some(true)) {
            None
        } else if by_docs.is_some() {
            Some(Objector::Docs)
        } else {
            let all_object = support.by_schemas.is_some() && verdicts().all(|own| own.is_some());
            all_object.then_some(Objector::Schemas)
        }
    }

    /// The names of the scopes that something works in. Empty if it works in all.
    pub(super) fn supported_names(&self, support: Support<'_>) -> Vec<&'a str> {
        let indices: IndexSet<_> = match support.by_docs {
            Some(scopes) => scopes.iter().map(|own| self.of_docs[own.0 as usize]).collect(),
            None if support.schema_scopes().any(<[_]>::is_empty) => IndexSet::new(),
            None => support.schema_scopes().flatten().map(|own| own.index()).collect(),
        };
        indices.into_iter().map(|index| self.scopes[index].name).collect()
    }

    pub(super) fn support(&self, holds: Holds, name: &str) -> Support<'a> {
        Support::of(self.documented(holds, name), self.aliases(holds, name))
    }
}

impl<'a> Support<'a> {
    pub fn of(documented: Option<&'a Documented>, aliases: &'a [Field]) -> Self {
        Self {
            by_docs: documented.map(|documented| documented.scopes.as_slice()),
            by_schemas: (!aliases.is_empty()).then_some(SchemaSupport::Alternatives(aliases)),
        }
    }

    pub fn place(self) -> Option<&'a Place> {
        match self.by_schemas? {
            SchemaSupport::Link(link) => Some(&link.place),
            SchemaSupport::Alternatives(fields) => fields.first().map(|field| &field.place),
        }
    }

    /// The scopes of each alternative.
    fn schema_scopes(self) -> impl Iterator<Item = &'a [ScopeId]> {
        let (link, fields) = match self.by_schemas {
            Some(SchemaSupport::Link(link)) => (Some(&*link.inputs), &[][..]),
            Some(SchemaSupport::Alternatives(fields)) => (None, fields),
            None => (None, &[][..]),
        };
        link.into_iter().chain(fields.iter().map(|field| &*field.scopes))
    }
}
