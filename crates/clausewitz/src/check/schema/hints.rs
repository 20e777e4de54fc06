//! What an editor can offer and explain in one block.

use std::collections::BTreeMap;

use clausewitz_cwt::{Block, Field, Form, Slot, Value};

use super::alternatives::Fields;
use super::guide::Support;
use super::values::forms;
use super::{Expected, Guide};
use crate::Index;
use crate::check::docs::Takes;
use crate::expand::CallKind;
use crate::profile::Holds;

/// What the script docs and schemas say about the block around a place in a file.
///
/// [`Index::surroundings`] finds it.
pub struct Surroundings<'a> {
    pub(crate) index: &'a Index,
    pub(crate) guide: Guide<'a>,
    pub(crate) expected: Expected,
}

/// A word that fits some place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint<'a> {
    /// The word.
    pub name: &'a str,
    /// What it is.
    pub kind: HintKind,
    /// The first line of its documentation, or the kind of definition that it names.
    pub summary: Option<&'a str>,
}

/// What a [`Hint`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintKind {
    /// A field of the block, or a modifier.
    Field,
    /// One of the game's triggers or effects.
    Statement,
    /// A change of scope.
    Link,
    /// One of the words that a field takes.
    Word,
    /// The name of a definition.
    Definition,
}

/// Hints by name. The first of a name stays.
#[derive(Default)]
struct Hints<'a>(BTreeMap<&'a str, Hint<'a>>);

impl<'a> Surroundings<'a> {
    /// The type of the current scope, if it is known.
    pub fn scope(&self) -> Option<&'a str> {
        self.scope_at(Slot::This)
    }

    /// Whether a scripted effect or trigger can be called here. `true` where nothing is known.
    pub fn takes_calls(&self, kind: CallKind) -> bool {
        match self.expected.holds {
            Some(holds) => holds.scripted() == kind,
            None => {
                !self.expected.has_fields() || self.statements().any(|own| own.scripted() == kind)
            }
        }
    }

    /// The fields, triggers, effects and links that fit the block and its scope, in the order of their names.
    ///
    /// Of the game's many modifiers, only those that start with `typed` are given.
    pub fn keys(&self, typed: &str) -> Vec<Hint<'a>> {
        let mut hints = Hints::default();
        for field in self.sources().flat_map(Block::fields) {
            match &field.key {
                Some(Form::Literal(name)) => hints.add(name, HintKind::Field, field.doc.as_deref()),
                Some(Form::Member(member)) if self.guide.is_modifier_set(member.set) => {
                    self.add_modifiers(typed, &mut hints);
                }
                Some(form) => self.add_words(form, &mut hints),
                None => forms(&[field]).for_each(|form| self.add_words(form, &mut hints)),
            }
        }
        for holds in self.statements() {
            let documented =
                self.guide.docs.into_iter().flat_map(|docs| docs.statements(holds).iter());
            let aliases = self.guide.group(holds).into_iter().flat_map(Block::each_named);
            let names = documented.map(|(name, _)| (name, name.into())).chain(aliases.filter_map(
                |fields| {
                    let name = fields[0].name()?;
                    let lowered = name.to_ascii_lowercase();
                    self.guide.documented(holds, &lowered).is_none().then_some((name, lowered))
                },
            ));
            for (name, lowered) in names {
                if self.works(self.guide.support(holds, &lowered)) {
                    hints.add(name, HintKind::Statement, self.description(holds, &lowered));
                }
            }
            self.add_links(&mut hints);
        }
        hints.0.into_values().collect()
    }

    /// The words that fit as the value of `key`, in the order of their names.
    pub fn values(&self, key: &str) -> Vec<Hint<'a>> {
        let key = key.to_ascii_lowercase();
        let mut hints = Hints::default();
        forms(&self.fields(&key)).for_each(|form| self.add_words(form, &mut hints));
        for documented in self.statements().filter_map(|holds| self.guide.documented(holds, &key)) {
            match documented.takes {
                Takes::Bool => self.add_words(&Form::Bool, &mut hints),
                Takes::Scope => self.add_links(&mut hints),
                Takes::Number | Takes::Unknown => {}
            }
        }
        hints.0.into_values().collect()
    }

    /// What `key` is here, as lines of plain text: its documentation, what it takes, and its scopes.
    pub fn describe(&self, key: &str) -> Option<String> {
        let key = key.to_ascii_lowercase();
        let key = key.trim_end_matches('?');
        let fields = self.fields(key);
        let is_field = self.sources().any(|source| !source.named(key).is_empty());
        let holds = self.statements().find(|&holds| self.guide.knows(holds, key));
        let (noun, text, support) = match (holds, self.guide.link(key)) {
            _ if is_field => ("field", fields.iter().find_map(|field| field.doc.as_deref()), None),
            (Some(holds), _) => {
                (holds.noun(), self.description(holds, key), Some(self.guide.support(holds, key)))
            }
            (None, Some(link)) => ("link", link.description, Some(link.support)),
            (None, None) if self.guide.is_modifier(key) => ("modifier", None, None),
            (None, None) => return None,
        };
        let mut lines = vec![format!("{noun} {key}")];
        lines.extend(text.map(String::from));
        if fields.iter().any(|field| !matches!(field.value, Value::Word(Form::Any))) {
            lines.push(format!("Takes: {}", self.guide.wanted(&fields)));
        }
        let scopes = support.map(|support| self.guide.supported_names(support)).unwrap_or_default();
        if !scopes.is_empty() {
            lines.push(format!("Works in: {}", scopes.join(", ")));
        }
        let output = self.guide.link(key).filter(|_| noun == "link").and_then(|link| link.output);
        lines.extend(output.map(|scope| format!("Leads to: {}", self.guide.scope_name(scope))));
        Some(lines.join("\n"))
    }

    /// The known scopes in one line, such as `Scope: planet (root: country)`.
    pub fn describe_scopes(&self) -> Option<String> {
        let slots = [("root", Slot::Root), ("prev", Slot::Prev(1)), ("from", Slot::From(1))];
        let others = slots
            .into_iter()
            .filter_map(|(name, slot)| Some(format!("{name}: {}", self.scope_at(slot)?)));
        match (self.scope(), others.collect::<Vec<_>>().join(", ").as_str()) {
            (None, "") => None,
            (Some(this), "") => Some(format!("Scope: {this}")),
            (this, others) => Some(format!("Scope: {} ({others})", this.unwrap_or("not known"))),
        }
    }

    fn scope_at(&self, slot: Slot) -> Option<&'a str> {
        self.expected.scopes.get(slot).map(|scope| self.guide.scope_name(scope))
    }

    fn sources(&self) -> impl Iterator<Item = &'a Block> {
        self.guide.each_source(&self.expected)
    }

    fn statements(&self) -> impl Iterator<Item = Holds> {
        let is_taken = |holds: &Holds| {
            self.expected.holds == Some(*holds)
                || self
                    .expected
                    .blocks()
                    .any(|block| self.guide.statements_in(block).any(|own| own == *holds))
        };
        [Holds::Triggers, Holds::Effects].into_iter().filter(is_taken)
    }

    /// The alternatives for the lower-case `key`.
    fn fields(&self, key: &str) -> Fields<'a> {
        let own: Fields<'a> = self.sources().flat_map(|source| source.named(key)).collect();
        let aliases =
            || self.statements().flat_map(|holds| self.guide.aliases(holds, key)).collect();
        if own.is_empty() { aliases() } else { own }
    }

    fn description(&self, holds: Holds, name: &str) -> Option<&'a str> {
        let of_docs = self.guide.documented(holds, name).map(|own| &*own.description);
        let of_aliases =
            || self.guide.aliases(holds, name).iter().find_map(|own: &'a Field| own.doc.as_deref());
        of_docs.filter(|text| !text.is_empty()).or_else(of_aliases)
    }

    fn works(&self, support: Support<'_>) -> bool {
        self.expected.scopes.this.is_none_or(|this| self.guide.objector(support, this).is_none())
    }

    fn add_links(&self, hints: &mut Hints<'a>) {
        let documented =
            self.guide.docs.into_iter().flat_map(|docs| docs.links.iter().map(|own| own.0));
        let declared =
            self.guide.schemas.into_iter().flat_map(|own| own.links.iter().map(|own| own.0));
        for name in documented.chain(declared) {
            if let Some(link) = self.guide.link(name).filter(|link| self.works(link.support)) {
                hints.add(name, HintKind::Link, link.description);
            }
        }
        for name in ["this", "root", "prev"] {
            hints.add(name, HintKind::Link, None);
        }
    }

    fn add_modifiers(&self, typed: &str, hints: &mut Hints<'a>) {
        let documented = self.guide.docs.into_iter().flat_map(|docs| docs.modifiers.iter());
        let listed = self.guide.schemas.into_iter().flat_map(|schemas| schemas.modifiers.iter());
        let typed = typed.to_ascii_lowercase();
        for (name, ()) in documented.chain(listed).filter(|(name, ())| name.starts_with(&typed)) {
            hints.add(name, HintKind::Field, Some("modifier"));
        }
    }

    fn add_words(&self, form: &'a Form, hints: &mut Hints<'a>) {
        match (form, self.guide.schemas) {
            (Form::Literal(word), _) => hints.add(word, HintKind::Word, None),
            (Form::Bool, _) => {
                ["yes", "no"].into_iter().for_each(|word| hints.add(word, HintKind::Word, None))
            }
            (Form::Scope(_), _) => self.add_links(hints),
            (Form::Member(member), Some(schemas)) if member.is_whole() => {
                let (set, kind) =
                    (schemas.schema.set(member.set), &schemas.kinds[member.set.index()]);
                for definition in self.index.definitions().filter(|own| own.has_type(kind, None)) {
                    hints.add(definition.name(), HintKind::Definition, Some(kind.name()));
                }
                set.listed.iter().for_each(|word| hints.add(word, HintKind::Word, None));
            }
            _ => {}
        }
    }
}

impl<'a> Hints<'a> {
    fn add(&mut self, name: &'a str, kind: HintKind, description: Option<&'a str>) {
        let summary = description.and_then(|text| text.lines().next());
        self.0.entry(name).or_insert(Hint { name, kind, summary });
    }
}

impl std::fmt::Debug for Surroundings<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Surroundings").field("scope", &self.scope()).finish_non_exhaustive()
    }
}
