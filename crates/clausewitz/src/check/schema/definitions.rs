//! What a file defines, going by the schemas' types.

use clausewitz_cwt::{Condition, Field, Form, KeyFilter, Need, Pattern, Subtype, Type, Value};
use modlang_base::{Source, paths};

use super::fit::Fit;
use super::inspector::{Inspected, Site, is_settled};
use super::scopes::Scopes;
use super::{Expected, Inspector};
use crate::check::walk::{event_scope, lowered};
use crate::expand::{Node, Word};
use crate::index::{Gatherer, Mention, Mode};
use crate::load::split_mode;
use crate::profile::{Folder, Kind, Role};

/// One node, with all the types that claim it and say what it must look like.
#[derive(Default)]
pub(super) struct Definition<'a> {
    pub bodies: Vec<&'a Field>,
    pub subtypes: Vec<&'a Subtype>,
}

impl<'a> Inspector<'a> {
    /// Finds what `nodes`, the whole of `file`, define. Gives what is expected at the top of the file.
    pub fn start(
        &mut self,
        file: &Source,
        nodes: &[Node],
        gatherer: &mut Gatherer<'_>,
    ) -> Expected {
        let path = file.path();
        let role = self.guide.profile.role(path);
        self.is_in_scripted_effects = matches!(role, Role::Definitions(_) | Role::InlineScript);
        let Some(schemas) = self.guide.schemas.filter(|_| role != Role::InlineScript) else {
            return Expected::default();
        };

        let mut whole_file = Definition::default();
        for own in schemas.schema.types_in(path) {
            let kind = &schemas.kinds[own.set.index()];
            if own.is_whole_file {
                let stem = paths::file_name(path).rsplit_once('.').map_or(path, |(stem, _)| stem);
                gatherer.define_file(kind, stem);
                whole_file.bodies.extend(&own.bodies);
                whole_file.subtypes.extend(self.subtypes(own, stem, nodes));
                continue;
            }
            for route in &own.routes {
                self.find(own, kind, route, nodes, gatherer);
            }
        }
        for (id, set) in schemas.schema.sets() {
            for collector in set.collectors.iter().filter(|own| own.files.matches(path)) {
                collect(&collector.patterns, nodes, &mut |word| {
                    gatherer.define_typed(&schemas.kinds[id.index()], [], word);
                });
            }
        }
        // A mod hides a file of the base game with an empty one.
        if whole_file.bodies.is_empty() || nodes.is_empty() {
            return Expected::default();
        }
        self.definitions.push(whole_file);
        let outer = self.around(self.definitions.len() - 1);
        let bodies = self.definitions[self.definitions.len() - 1].bodies.clone();
        self.choose_block(nodes, &bodies, outer)
    }

    /// Judges `site` as a definition, if some type claims it.
    pub(super) fn definition(&mut self, site: &Site<'_>) -> Option<Inspected> {
        if self.by_node.is_empty() || !site.trail.calls.is_empty() {
            return None;
        }
        let index = *self.by_node.get(&std::ptr::from_ref(site.node))?;
        let bodies = self.definitions[index].bodies.clone();
        let outer = self.around(index);
        let within = self.value(site, &bodies, outer);
        Some(Inspected { within, is_field: true, ..Inspected::default() })
    }

    /// `expected`, with the scope that the profile and the docs give to `object`, a definition in `folder`.
    pub fn starting(&mut self, object: &Node, folder: &Folder, expected: Expected) -> Expected {
        let key = object.key.as_ref().map(lowered).unwrap_or_default();
        let scope = if folder.path == Role::EVENTS {
            // A schema that gives an event no scope knows that it varies.
            let is_open = expected.has_fields() && expected.scopes.this.is_none();
            scope_of_event(object, &key)
                .filter(|_| !is_open)
                .and_then(|name| self.guide.scope_named(&name))
        } else if paths::file_name(folder.path).starts_with("on_action") {
            let documented = self.guide.docs.and_then(|docs| *docs.on_actions.get(&key)?);
            documented.and_then(|scope| self.guide.scope_of_docs(scope))
        } else {
            folder.scope.and_then(|name| self.guide.scope_named(name))
        };
        let scopes = expected.scopes.overruled_by(Scopes::starting_in(scope));
        let id = object.get("id").and_then(Node::word).filter(|_| folder.path == Role::EVENTS);
        self.event = id.map(|id| id.text().into());
        Expected { scopes: if id.is_some() { scopes.in_event() } else { scopes }, ..expected }
    }

    /// What holds around the body of a definition.
    fn around(&mut self, index: usize) -> Expected {
        let subtypes = self.definitions[index].subtypes.iter();
        let starts = subtypes.filter(|own| !own.scope_changes.is_empty());
        let starts = starts.map(|own| Scopes::default().started(&own.scope_changes, own.test));
        let scopes = starts.reduce(Scopes::shared_with).unwrap_or_default();
        let names = self.definitions[index].subtypes.iter().map(|own| own.name.clone());
        let alike = *self.varieties.entry(names.collect()).or_insert(index as u32);
        Expected { definition: Some(alike), ..Expected::only(scopes) }
    }

    fn find(
        &mut self,
        own: &'a Type,
        kind: &Kind,
        route: &[KeyFilter],
        nodes: &[Node],
        gatherer: &mut Gatherer<'_>,
    ) {
        let takes_words = own.bodies.iter().any(|body| matches!(body.value, Value::Word(_)));
        let takes_blocks =
            !takes_words || own.bodies.iter().any(|body| matches!(body.value, Value::Block(_)));
        let mut prefix = None;
        for node in nodes {
            let before = std::mem::replace(&mut prefix, node.word().filter(|_| node.key.is_none()));
            let Some(key) = &node.key else { continue };
            let (_, name) = split_mode(key.text());
            if let [step, rest @ ..] = route {
                if let Some(items) = node.block().filter(|_| step.matches(name)) {
                    self.find(own, kind, rest, items, gatherer);
                }
                continue;
            }
            let has_shape = if node.block().is_some() { takes_blocks } else { takes_words };
            if !has_shape || !own.keys.matches(name) || !has_prefix(own, before) {
                continue;
            }
            let subtypes = self.subtypes(own, name, node.block().unwrap_or_default());
            let name = match &own.name_field {
                Some(field) => node.get(field).and_then(Node::word),
                None => Some(key),
            };
            if let Some(name) = name {
                gatherer.define_typed(kind, subtypes.iter().map(|own| own.name.clone()), name);
                let required = own
                    .localisation
                    .iter()
                    .filter(|text| text.need == Need::Always && meets(&text.conditions, &subtypes));
                gatherer.imply_texts(required.map(|text| text.pattern.as_str()), name, node);
                if own.is_unique && self.is_checked && split_mode(name.text()).0.is_empty() {
                    let word = name.part(0..name.text().len());
                    self.observations
                        .unique
                        .push((Mention::new(kind, Mode::Defines, &word, &[]), own.place.clone()));
                }
            }
            if !own.bodies.is_empty() {
                let next = self.definitions.len();
                let index = *self.by_node.entry(std::ptr::from_ref(node)).or_insert(next);
                self.definitions.resize_with(next.max(index + 1), Definition::default);
                self.definitions[index].bodies.extend(&own.bodies);
                self.definitions[index].subtypes.extend(subtypes);
            }
        }
    }

    fn subtypes(&self, own: &'a Type, key: &str, items: &[Node]) -> Vec<&'a Subtype> {
        let passes = |subtype: &&Subtype| {
            let test = self.guide.block(subtype.test);
            subtype.keys.matches(key)
                && test.each_named().all(|fields| self.passes(fields, items))
                && test
                    .patterns()
                    .iter()
                    .all(|field| self.passes(std::slice::from_ref(field), items))
        };
        let fitting: Vec<_> = own.subtypes.iter().filter(passes).collect();
        let yields =
            |subtype: &Subtype| fitting.iter().any(|own| subtype.only_if_not.contains(&own.name));
        fitting.iter().copied().filter(|subtype| !yields(subtype)).collect()
    }

    /// Whether `items` meet one test of a subtype, which has these alternatives.
    fn passes(&self, fields: &[Field], items: &[Node]) -> bool {
        let at = self.standpoint(Scopes::default());
        let has_key = |node: &&Node| match (&node.key, &fields[0].key) {
            (Some(key), Some(Form::Literal(name))) => key.is(name),
            (Some(key), Some(form)) => {
                !matches!(self.guide.fit_key(&lowered(key), form, at), Fit::No(_))
            }
            (key, form) => key.is_none() && form.is_none(),
        };
        let fits = |node: &Node| {
            fields.iter().any(|field| match (&field.value, node.word()) {
                _ if field.cardinality.max == Some(0) => false,
                (Value::Word(form), Some(word)) => {
                    !is_settled(word)
                        || !matches!(self.guide.fit(&lowered(word), form, at), Fit::No(_))
                }
                (Value::Block(_), word) => word.is_none(),
                _ => true,
            })
        };
        let mut present = items.iter().filter(has_key).peekable();
        match present.peek() {
            Some(_) => present.any(fits),
            None => fields.iter().any(|field| field.cardinality.min == 0),
        }
    }
}

pub(super) fn meets(conditions: &[Condition], subtypes: &[&Subtype]) -> bool {
    conditions.iter().all(|condition| {
        subtypes.iter().any(|own| own.name == condition.subtype) != condition.is_negated
    })
}

/// The older games give an event's type as its key, and the newer ones as a field.
fn scope_of_event(event: &Node, key: &str) -> Option<String> {
    let field = |name| event.get(name).and_then(Node::word).map(lowered);
    if let Some(scope) = event_scope(key) {
        return Some(scope.into());
    }
    let of_type = || {
        let scope = event_scope(&field("type")?)?.to_owned();
        // Other types, such as `activity_event`, say how the event is shown.
        ["character", "country", "location", "province", "state"]
            .contains(&&*scope)
            .then_some(scope)
    };
    field("scope").map(String::from).or_else(of_type)
}

/// Whether the bare word `before` a key is the one that `own` asks for, as `scripted_effect` may be.
fn has_prefix(own: &Type, before: Option<&Word>) -> bool {
    match (&own.key_prefix, before) {
        (Some(prefix), Some(word)) => word.is(prefix),
        (prefix, word) => prefix.is_none() && word.is_none(),
    }
}

/// Gives `found` each member of a complex enum.
fn collect(patterns: &[Pattern], nodes: &[Node], found: &mut dyn FnMut(&Word)) {
    for (node, pattern) in nodes.iter().flat_map(|node| patterns.iter().map(move |own| (node, own)))
    {
        let has_key = |key: &Option<_>| key.as_deref().is_none_or(|key| node.is(key));
        let member = match (pattern, node.block()) {
            (Pattern::KeyOfWord, None) | (Pattern::KeyOfBlock, Some(_)) => node.key.as_ref(),
            (Pattern::Value(key), None) if has_key(key) => node.word(),
            (Pattern::Member, None) if node.key.is_none() => node.word(),
            (Pattern::Inside(key, inner), Some(items)) if has_key(key) => {
                collect(inner, items, found);
                None
            }
            _ => None,
        };
        member.into_iter().for_each(&mut *found);
    }
}
