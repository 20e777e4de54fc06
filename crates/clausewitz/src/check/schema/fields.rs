//! The items of a block whose fields a schema lists.

use clausewitz_cwt::{Block, Field, Form, Member, Value};
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, names};
use smallvec::SmallVec;

use super::alternatives::Fields;
use super::fit::Fit;
use super::inspector::{Finding, Inspected, Site, saying};
use super::values::takes_only_text;
use super::{Breach, Demand, Expected, Grounds, Inspector, Subject, typos};
use crate::expand::{CallKind, Node, offer};
use crate::load::split_mode;
use crate::profile::Holds;
use crate::rules;

/// Words of the language itself, which schemas leave out of many blocks that take them.
const LANGUAGE_WORDS: [&str; 3] = ["delay", "inline_script", "optimize_memory"];

/// The fields whose key is a pattern that an item fits.
#[derive(Default)]
struct Patterns<'a> {
    sure: Fields<'a>,
    /// Those that it fits if its key is defined somewhere.
    open: Fields<'a>,
    members: SmallVec<[&'a Member; 4]>,
}

impl<'a> Inspector<'a> {
    pub(super) fn described(&mut self, site: &Site<'_>) -> Inspected {
        let expected = site.trail.expected;
        let mut named = Fields::new();
        let mut taken = SmallVec::<[Holds; 2]>::new();
        for block in expected.blocks() {
            for field in self.guide.sources(block).flat_map(|source| source.named(site.name)) {
                named.push(field);
            }
            self.guide.statements_in(block).for_each(|holds| taken.push(holds));
        }

        let as_statement = taken.iter().copied().find(|&holds| self.is_statement(site, holds));
        let field = |within| Inspected { within, is_known: true, is_field: true, is_text: false };

        let fits_field = || self.takes_shape(site, &named) && self.takes_word(site, &named);
        if !named.is_empty() && (as_statement.is_none() || fits_field()) {
            self.check_subtype(site, &named);
            let is_text = takes_only_text(site, &named);
            return Inspected { is_text, ..field(self.value(site, &named, expected)) };
        }
        if let Some(holds) = as_statement {
            return self.statement(site, holds);
        }
        let Patterns { mut sure, open, members } = self.patterns(site);
        if !sure.is_empty() && (taken.is_empty() || self.takes_shape(site, &sure)) {
            sure.extend(open);
            let outer = Expected { scopes: self.scopes_under_key(site, &sure), ..expected };
            self.modifier(site);
            return Inspected { is_known: false, ..field(self.value(site, &sure, outer)) };
        }
        let is_field_typo = || self.mistyped_field(site).is_some();
        let is_switch = site.node.word().is_some_and(|word| word.to_bool().is_some());
        // Some modifiers are switches, which the schemas do not tell from the others.
        if is_switch && members.iter().any(|member| self.guide.is_modifier_set(member.set)) {
            return Inspected {
                is_known: self.open_key(site, &open, &members, &taken),
                ..field(Expected::default())
            };
        }
        if self.takes_shape(site, &open)
            && (self.takes_word(site, &open) || taken.is_empty() && !is_field_typo())
        {
            let is_known = self.open_key(site, &open, &members, &taken);
            let outer = Expected { scopes: self.scopes_under_key(site, &open), ..expected };
            return Inspected { is_known, ..field(self.value(site, &open, outer)) };
        }
        match taken.first() {
            Some(&holds) if site.node.key.is_some() => self.statement(site, holds),
            _ => {
                self.unexpected(site);
                site.opaque()
            }
        }
    }

    /// The field of this block that the key is one typo away from.
    pub(super) fn mistyped_field(&self, site: &Site<'_>) -> Option<&'a str> {
        typos::among(site.name, self.field_names(&site.trail.expected))
    }

    fn field_names(&self, expected: &Expected) -> impl Iterator<Item = &'a str> {
        self.guide.each_source(expected).flat_map(Block::fields).filter_map(Field::name)
    }

    fn patterns(&self, site: &Site<'_>) -> Patterns<'a> {
        let at = self.standpoint(site.scopes());
        let (_, name) = split_mode(site.word.text());
        let name = &site.name[site.word.text().len() - name.len()..];
        let mut patterns = Patterns::default();
        for field in self.guide.each_source(&site.trail.expected).flat_map(Block::patterns) {
            let fit = match (&field.key, &site.node.key) {
                (Some(form), Some(_)) => self.guide.fit_key(name, form, at),
                (None | Some(Form::Any), None) => Fit::Yes,
                _ => continue,
            };
            match fit {
                Fit::Yes => patterns.sure.push(field),
                Fit::Maybe(member) => {
                    patterns.open.push(field);
                    patterns.members.push(member);
                }
                Fit::No(_) => {}
            }
        }
        patterns
    }

    /// Whether one of `fields` takes a block if the item has one, or a word if it has that.
    pub(super) fn takes_shape(&self, site: &Site<'_>, fields: &[&Field]) -> bool {
        fields.iter().any(|field| match (&field.value, site.node.block()) {
            (Value::Block(_), block) => block.is_some() || site.node.word().is_none(),
            (_, block) => block.is_none() || self.guide.takes_any_block(field),
        })
    }

    /// A key that is a scope enters it. One that may be anything leads to none that is known.
    fn scopes_under_key(&self, site: &Site<'_>, fields: &[&Field]) -> super::scopes::Scopes {
        let is_scope = |field: &&Field| matches!(field.key, Some(Form::Scope(_)));
        if !fields.iter().any(is_scope) {
            site.scopes()
        } else if fields.iter().all(is_scope) {
            let route = self.guide.follow(site.name, site.scopes(), &self.saved);
            site.scopes().entering(route.and_then(|route| route.target))
        } else {
            site.scopes().lost()
        }
    }

    /// A key that must be defined somewhere. Gives whether it is a modifier that the docs list.
    fn open_key(
        &mut self,
        site: &Site<'_>,
        fields: &[&'a Field],
        members: &[&'a Member],
        taken: &[Holds],
    ) -> bool {
        let takes_modifiers = members.iter().any(|member| self.guide.is_modifier_set(member.set));
        if takes_modifiers && self.guide.is_modifier(site.name) {
            return true;
        } else if !self.is_new_doubt(site.word, site.trail, fields[0]) {
            return false;
        }
        let statement =
            || taken.iter().find_map(|&holds| self.guide.mistyped_statement(holds, site.name));
        let field = self
            .mistyped_field(site)
            .or_else(statement)
            .filter(|_| !self.guide.is_field_anywhere(site.name));
        let modifier = || self.guide.mistyped_modifier(site.name).filter(|_| takes_modifiers);
        let (subject, typo_of) = match (field, modifier()) {
            (_, Some(near)) => (Subject::Modifier, Some(near)),
            (Some(near), _) => (Subject::Field, Some(near)),
            (None, None) if takes_modifiers && self.library.has_base => (Subject::Modifier, None),
            (None, None) if takes_modifiers || !taken.is_empty() => return false,
            (None, None) => (Subject::Reference, None),
        };
        self.doubt_members(site.word, site.trail, subject, members, typo_of, &fields[0].place);
        false
    }

    fn check_subtype(&mut self, site: &Site<'_>, fields: &[&'a Field]) {
        if fields.iter().any(|field| self.meets(&field.conditions, &site.trail.expected)) {
            return;
        }
        let field = fields[0];
        let build = |found: Diagnostic| {
            let wanted = field.conditions.iter().map(|condition| {
                let not = if condition.is_negated { "not " } else { "" };
                format!("{not}{}", quoted(&condition.subtype))
            });
            let wanted = wanted.collect::<Vec<_>>().join(" and ");
            let message =
                format!("{} is meant for a definition that is {wanted}", quoted(site.word.text()));
            saying(found, message, Some(&field.place)).with_severity(Severity::Note)
        };
        let demand = Some(Demand::new(Some(&field.place), Breach::OtherSubtype, ""));
        let rule = &rules::UNKNOWN_FIELD;
        self.report(
            site.word,
            site.trail,
            Finding { rule, demand, grounds: Grounds::Weak, build: &build },
        );
    }

    fn unexpected(&mut self, site: &Site<'_>) {
        let expected = site.trail.expected;
        let is_language = LANGUAGE_WORDS.iter().any(|own| site.word.is(own));
        let Some(block) = expected.blocks().next().filter(|_| !is_language) else { return };
        // `coa = list "name"` is one value, and of a run of bare words the first stands for all.
        let goes_on =
            |item: &Node| item.key.is_none() || item.word().is_some_and(|word| word.is("list"));
        let items = site.trail.blocks.last().copied().unwrap_or_default();
        let before = items.element_offset(site.node).and_then(|at| items.get(at.checked_sub(1)?));
        let is_continuation = site.node.key.is_none() && before.is_some_and(goes_on);
        if is_continuation
            || self.is_in_usage(site)
            || self.has_reported(&rules::UNKNOWN_FIELD, site.word)
        {
            return;
        }
        let place = self.guide.block(block).place();
        let typo_of = self.mistyped_field(site);
        let near = typo_of.or_else(|| names::nearest(site.name, self.field_names(&expected)));
        let build = |found: Diagnostic| {
            let owner = site.trail.owner.map_or("this block".into(), |owner| quoted(owner.text()));
            let written = quoted(site.word.text());
            let message = match (&site.node.key, site.node.call().map(|call| call.kind)) {
                (None, _) => format!("{owner} takes no bare value such as {written}"),
                (_, Some(kind)) if kind != CallKind::Value => {
                    format!("{owner} takes no {kind} {written}")
                }
                _ => format!("{owner} has no field {written}"),
            };

            offer(saying(found, message, Some(place)), site.word.text(), near)
        };
        let demand = Some(Demand::new(Some(place), Breach::Unexpected, site.name));
        let grounds = match (self.guide.is_field_anywhere(site.name), typo_of, near) {
            (false, Some(_), _) => Grounds::Evident,
            (false, None, Some(_)) => Grounds::Firm,
            _ => Grounds::Weak,
        };
        let rule = &rules::UNKNOWN_FIELD;
        self.report(site.word, site.trail, Finding { rule, demand, grounds, build: &build });
    }

    /// Whether the docs of the trigger or effect around this item show its key.
    pub(super) fn is_in_usage(&self, site: &Site<'_>) -> bool {
        let Some(owner) = site.trail.owner.map(crate::check::walk::lowered) else { return false };
        let entries =
            [Holds::Triggers, Holds::Effects].map(|holds| self.guide.documented(holds, &owner));
        let mut words = entries.into_iter().flatten().flat_map(|documented| {
            documented.description.split(|own: char| !own.is_alphanumeric() && own != '_')
        });
        !site.name.is_empty() && words.any(|word| word.eq_ignore_ascii_case(site.name))
    }
}
