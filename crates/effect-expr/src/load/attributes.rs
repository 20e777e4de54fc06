//! Matching what is written in a tag against what the element takes.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span, names};

use super::Reader;
use super::markup::Element;
use super::model::{Attribute, Attributes};
use super::schema::Schema;
use super::tags::{Pair, Slice};
use crate::rules;

/// Slips that the distance between names does not find, each with what is meant.
const MIX_UPS: [(&str, &str); 4] =
    [("size-x", "scale-x"), ("size-y", "scale-y"), ("alpha", "color-a"), ("rotation", "angle")];

/// How many of the names beside a misspelt one are looked at, so that time stays linear.
const NEIGHBOURS: usize = 32;

impl Reader<'_> {
    pub(super) fn attributes(&mut self, element: &Element<'_>, schema: Schema) -> Attributes {
        let mut attributes = Attributes::default();
        let mut firsts = Vec::new();
        for &pair in &element.tag.pairs {
            match schema.find(pair.name.text) {
                Some(_) => self.add(pair, schema, element, &mut firsts, &mut attributes),
                None => self.unknown_attribute(pair.name, element, schema.names()),
            }
        }
        attributes
    }

    /// Adds children of the form `<size value="80" />`.
    pub(super) fn add_value_children<'e, 't: 'e>(
        &mut self,
        parent: &Element<'t>,
        children: impl Iterator<Item = &'e Element<'t>>,
        schema: Schema,
        attributes: &mut Attributes,
    ) {
        let mut firsts = Vec::new();
        for child in children {
            if schema.find(child.name()).is_none() {
                self.unknown_element(child, parent, schema.names());
            } else if let Some(value) = self.child_value(child) {
                self.add(
                    Pair { name: child.tag.name, value },
                    schema,
                    parent,
                    &mut firsts,
                    attributes,
                );
            }
        }
    }

    pub(super) fn unknown_element(
        &mut self,
        element: &Element<'_>,
        parent: &Element<'_>,
        known: impl Iterator<Item = &'static str>,
    ) {
        let message = format!("{} has no child {}", quoted(parent.name()), quoted(element.name()));
        let mut found = rules::UNKNOWN_ELEMENT.at(element.tag.name.span, message);

        let is_given = |name: &&str| {
            parent.children.iter().take(NEIGHBOURS).any(|child| child.name() == *name)
        };
        if let Some(near) = near_name(element.name(), known, is_given) {
            let names = [element.tag.name.span].into_iter().chain(element.end_name);
            let fix =
                Fix::guess(format!("write `{near}`"), names.map(|span| Edit::replace(span, near)));
            found = found.with_help(names::did_you_mean(near)).with_fix(fix);
        }
        self.report(found);
    }

    fn add<'t>(
        &mut self,
        pair: Pair<'t>,
        schema: Schema,
        element: &Element<'t>,
        firsts: &mut Vec<Pair<'t>>,
        attributes: &mut Attributes,
    ) {
        let Some((name, shape)) = schema.find(pair.name.text) else { return };
        // A repeated value is read too: which one the game takes is not known.
        let value = self.value(name, shape, pair.value);
        if let Some(&first) = firsts.iter().find(|first| first.name.text == name) {
            return self.report(self.duplicate(first, pair, element));
        }
        firsts.push(pair);
        let place = self.map.place(pair.value.span);
        attributes.0.extend(value.map(|value| Attribute { name, value, place }));
    }

    fn child_value<'t>(&mut self, child: &Element<'t>) -> Option<Slice<'t>> {
        let pairs = &child.tag.pairs;
        let value = pairs.iter().find(|pair| pair.name.text == "value");
        for (index, &pair) in pairs.iter().enumerate() {
            match value {
                Some(&first) if pair.name.text == "value" && pair.name.span != first.name.span => {
                    self.report(self.duplicate(first, pair, child));
                }
                _ if pair.name.text == "value" || (value.is_none() && index == 0) => {}
                _ => self.unknown_attribute(pair.name, child, ["value"].into_iter()),
            }
        }
        if value.is_none() {
            let mut found = rules::MISSING_VALUE
                .at(child.tag.name.span, format!("{} has no `value`", quoted(child.name())));
            if let Some(Pair { name, .. }) = pairs.first() {
                let touches_tag = name.span.start() == child.tag.name.span.end();
                let edit = Edit::replace(name.span, if touches_tag { " value" } else { "value" });
                let fix = if name.text.is_empty() { Fix::safe } else { Fix::guess };
                found = found.with_fix(fix("name the attribute `value`", [edit]));
            }
            self.report(found.with_help(format!("write `<{} value=\"…\" />`", child.name())));
        }
        value.map(|pair| pair.value)
    }

    fn unknown_attribute(
        &mut self,
        name: Slice<'_>,
        element: &Element<'_>,
        known: impl Iterator<Item = &'static str>,
    ) {
        let message = match name.text {
            "" => "this value has no name".into(),
            name => format!("{} has no attribute {}", quoted(element.name()), quoted(name)),
        };
        let is_given = |name: &&str| {
            element.tag.pairs.iter().take(NEIGHBOURS).any(|pair| pair.name.text == *name)
        };
        let near = near_name(name.text, known, is_given);
        self.report(rules::UNKNOWN_ATTRIBUTE.at(name.span, message).with_near_name(near));
    }

    fn duplicate(&self, first: Pair<'_>, again: Pair<'_>, element: &Element<'_>) -> Diagnostic {
        let is_same = first.value.text.trim_ascii() == again.value.text.trim_ascii();
        let how = if is_same { "the same value" } else { "different values" };
        let found = rules::DUPLICATE_ATTRIBUTE
            .at(again.name.span, format!("`{}` is given twice, with {how}", again.name.text))
            .with_related(first.name.span, "first given here")
            .with_help(if is_same {
                "remove one"
            } else {
                "remove one: which of them the game takes is not known"
            });

        let is_in_tag = again.name.span.end() < element.tag.span.end();
        let closed = self.text[again.value.span.end()..].starts_with(['"', '\'']);
        if !(is_in_tag && closed) {
            return found;
        }
        let start = self.text[..again.name.span.start()].trim_ascii_end().len();
        let end = again.value.span.end() + 1;
        let edit = [Edit::delete(Span::new(start, end))];
        // An `%if` inside the tag may leave the first one out.
        let fix = if is_same && self.map.is_copy(first.name.span.cover(again.value.span)) {
            Fix::safe
        } else {
            Fix::guess
        };
        found.with_fix(fix("remove the second", edit))
    }
}

/// Of equally near names, one that is not given yet is preferred.
fn near_name(
    name: &str,
    known: impl Iterator<Item = &'static str>,
    is_given: impl Fn(&&str) -> bool,
) -> Option<&'static str> {
    let meant = MIX_UPS.iter().find(|(slip, _)| *slip == name).map_or(name, |(_, meant)| meant);
    let near = known.filter(|known| names::nearest(meant, [known]).is_some());
    let (given, missing): (Vec<_>, Vec<_>) = near.partition(is_given);
    let within = |slips, names: &[&'static str]| names::within(slips, meant, names.iter().copied());
    (0..=meant.len().min(3))
        .find_map(|slips| within(slips, &missing).or_else(|| within(slips, &given)))
}
