//! Elements to the model.

use modlang_base::text::quoted;
use modlang_base::{Severity, Span, names};

use super::Reader;
use super::markup::Element;
use super::model::{Attributes, Behavior, Component, ComponentKind, Effect, Frame, Param, Value};
use super::schema;
use crate::{limits, rules};

impl Reader<'_> {
    pub(super) fn effect(&mut self, outermost: &[Element<'_>]) -> Effect {
        let mut effect = Effect { has_gaps: self.has_gaps, ..Effect::default() };
        let root = outermost.iter().position(|element| element.name() == "effect");
        let Some(root) = root else {
            self.no_root(outermost.first());
            return effect;
        };
        effect.attributes = self.attributes(&outermost[root], schema::EFFECT);
        self.contents(&outermost[root], None, &mut effect);
        for (_, stray) in outermost.iter().enumerate().filter(|&(index, _)| index != root) {
            let message = format!(
                "this {} is outside the `<effect>`, so it does not play",
                quoted(stray.name())
            );
            self.report(rules::UNKNOWN_ELEMENT.at(stray.tag.name.span, message));
        }
        effect
    }

    fn no_root(&mut self, first: Option<&Element<'_>>) {
        if !self.has_gaps {
            let span = first.map_or(Span::at(0), |element| element.tag.name.span);
            let found = rules::MARKUP.at(span, "this file has no `<effect>` element");
            self.report(found.with_help("put its components between `<effect>` and `</effect>`"));
        }
    }

    /// The children of the effect, or of a group in it.
    fn contents(&mut self, parent: &Element<'_>, variation: Option<usize>, effect: &mut Effect) {
        for child in &parent.children {
            let kind = match child.name() {
                "sprite" => ComponentKind::Sprite,
                "light" => ComponentKind::Light,
                "trail" => ComponentKind::Trail,
                "particle_spawner" => ComponentKind::Spawner,
                _ => {
                    self.other_content(child, parent, variation, effect);
                    continue;
                }
            };
            effect.components.push(self.component(child, kind, variation));
        }
    }

    fn other_content(
        &mut self,
        element: &Element<'_>,
        parent: &Element<'_>,
        variation: Option<usize>,
        effect: &mut Effect,
    ) {
        match element.name() {
            "param" => self.param(element, &mut effect.params),
            "variation" => {
                self.attributes(element, schema::GROUP);
                effect.variations += 1;
                self.contents(element, Some(effect.variations - 1), effect);
            }
            "scene" | "shadow" => {
                self.attributes(element, schema::GROUP);
                self.contents(element, variation, effect);
            }
            "effect" => {
                let found = rules::NESTED_EFFECT
                    .at(element.tag.name.span, "this `<effect>` is inside another");
                self.report(
                    found.with_help("remove its start and end tags, or give it a file of its own"),
                );
                self.contents(element, variation, effect);
            }
            // Typed values for scripts, with no expressions.
            "data" => {}
            _ => self.unknown_element(element, parent, schema::EFFECT_CHILDREN.iter().copied()),
        }
    }

    fn param(&mut self, element: &Element<'_>, params: &mut Vec<Param>) {
        let span = element.tag.name.span;
        let attributes = self.leaf(element, schema::PARAM);
        let Some((name, written)) = attributes.text("name").zip(attributes.get("name")) else {
            return self.report(rules::MISSING_VALUE.at(span, "this param has no `name`"));
        };
        if let Some(first) = params.iter().find(|param| param.name == name) {
            let found = (written
                .place
                .finding(&rules::DUPLICATE_PARAM, format!("{} is declared twice", quoted(name))))
            .with_related_in(&first.place.file, first.place.span, "first declared here");
            self.findings.push(found.with_help("remove one"));
        } else if params.len() == limits::PARAMS {
            self.report(rules::LIMIT.at(
                span,
                format!("this effect has more than the limit of {} params", limits::PARAMS),
            ));
        } else {
            let default = attributes.number("default").unwrap_or(0.0);
            params.push(Param { name: name.to_owned(), default, place: written.place.clone() });
        }
    }

    fn component(
        &mut self,
        element: &Element<'_>,
        kind: ComponentKind,
        variation: Option<usize>,
    ) -> Component {
        let mut component = Component {
            kind,
            variation,
            attributes: Attributes::default(),
            frames: Vec::new(),
            behaviors: Vec::new(),
            particles: Vec::new(),
            place: self.map.place(
                element.tag.name.span.cover(element.end_name.unwrap_or(element.tag.name.span)),
            ),
        };
        match kind {
            ComponentKind::Sprite => {
                component.attributes = self.attributes(element, schema::SPRITE);
                component.frames = self.frames(element);
            }
            ComponentKind::Light => self.light(element, &mut component),
            ComponentKind::Trail => {
                component.attributes = self.attributes(element, schema::TRAIL);
                self.add_value_children(
                    element,
                    element.children.iter(),
                    schema::TRAIL_CHILDREN,
                    &mut component.attributes,
                );
            }
            ComponentKind::Spawner => self.spawner(element, &mut component),
        }
        component
    }

    fn frames(&mut self, sprite: &Element<'_>) -> Vec<Frame> {
        let mut frames = Vec::new();
        for child in &sprite.children {
            if child.name() != "frame" {
                self.unknown_element(child, sprite, ["frame"].into_iter());
                continue;
            }
            let attributes = self.leaf(child, schema::FRAME);
            let rectangle = child.text.and_then(|text| self.rectangle(text));
            frames.push(Frame {
                time: attributes.number("time").unwrap_or(0.0),
                rectangle,
                attributes,
            });
        }
        frames
    }

    /// A light takes its texture and its frames from its `<sprite>`.
    fn light(&mut self, element: &Element<'_>, light: &mut Component) {
        let is_sprite = |child: &&Element<'_>| child.name() == "sprite";
        light.attributes = self.attributes(element, schema::LIGHT);
        let others = element.children.iter().filter(|child| !is_sprite(child));
        self.add_value_children(element, others, schema::LIGHT_CHILDREN, &mut light.attributes);
        for sprite in element.children.iter().filter(is_sprite) {
            light.frames.extend(self.frames(sprite));
            for attribute in self.attributes(sprite, schema::SPRITE).0 {
                if matches!(attribute.value, Value::Text(_))
                    && light.attributes.get(attribute.name).is_none()
                {
                    light.attributes.0.push(attribute);
                }
            }
        }
    }

    fn spawner(&mut self, element: &Element<'_>, spawner: &mut Component) {
        spawner.attributes = self.attributes(element, schema::SPAWNER);
        for child in &element.children {
            match child.name() {
                "particle" => spawner
                    .particles
                    .extend(self.leaf(child, schema::PARTICLE).text("src").map(str::to_owned)),
                "behaviors" => {
                    self.attributes(child, schema::NONE);
                    spawner.behaviors.extend(
                        child.children.iter().filter_map(|behavior| self.behavior(behavior, child)),
                    );
                }
                _ => self.unknown_element(child, element, ["particle", "behaviors"].into_iter()),
            }
        }
    }

    fn behavior(&mut self, element: &Element<'_>, parent: &Element<'_>) -> Option<Behavior> {
        let known = || schema::BEHAVIORS.iter().map(|(name, _)| *name);
        if let Some(&(name, schema)) =
            schema::BEHAVIORS.iter().find(|(name, _)| *name == element.name())
        {
            return Some(Behavior { name, attributes: self.leaf(element, schema) });
        }
        if names::nearest(element.name(), known()).is_some() {
            self.unknown_element(element, parent, known());
        } else {
            // Few effects with behaviours are published, so the game may well have more.
            let message = format!(
                "{} is not a known behaviour, so it is not checked",
                quoted(element.name())
            );
            self.report(
                rules::UNKNOWN_ELEMENT
                    .at(element.tag.name.span, message)
                    .with_severity(Severity::Note),
            );
        }
        None
    }

    /// The attributes of an element that has no children.
    fn leaf(&mut self, element: &Element<'_>, schema: schema::Schema) -> Attributes {
        for child in &element.children {
            self.unknown_element(child, element, std::iter::empty());
        }
        self.attributes(element, schema)
    }
}
