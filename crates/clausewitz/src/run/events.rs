//! Events.

use std::mem;
use std::sync::Arc;

use super::machine::{Machine, Run};
use super::scopes::repeats;
use super::statements::{body, is_any, is_yes, key, lowercase, text};
use super::{Context, World};
use crate::expand::Node;

/// `fromfromfromfrom` is the last that script can name.
const FROM_SCOPES: usize = 4;

/// The entries of an option that are no effects.
const OPTION_FIELDS: &[&str] = &[
    "name",
    "trigger",
    "exclusive_trigger",
    "allow",
    "ai_chance",
    "response_text",
    "is_dialog_only",
    "default_hide_option",
    "default_option",
    "hide_option_if_not_allowed",
    "custom_gui",
    "icon",
    "sound",
    "tag",
    "highlight",
    "goto",
    "flavor",
    "fallback",
    "exclusive",
    "show_as_unavailable",
];

/// An expanded event. Clones share it.
#[derive(Clone, Debug)]
pub struct Event(Arc<Node>);

impl Event {
    /// The event that `definition` is: `planet_event = { id = colony.1 }`, or in newer games `colony.1 = { }`.
    pub fn new(definition: Node) -> Self {
        Self(Arc::new(definition))
    }

    /// Its id.
    pub fn id(&self) -> &str {
        self.0.get("id").map_or(key(&self.0), text)
    }

    /// Its options, in order.
    pub fn options(&self) -> impl Iterator<Item = &Node> {
        body(&self.0).iter().filter(|entry| entry.is("option"))
    }

    /// The options that have this `name`. Several can share one, with triggers that tell them apart.
    pub fn options_named(&self, name: &str) -> impl Iterator<Item = &Node> {
        self.options().filter(move |option| option_names(option).any(|own| own == name))
    }
}

/// An option can have several names, each in a block with its own trigger.
pub(super) fn option_names(option: &Node) -> impl Iterator<Item = &str> {
    let names = body(option).iter().filter(|entry| entry.is("name"));
    names.map(|name| text(name.get("text").unwrap_or(name)))
}

impl<W: World> Machine<'_, '_, W> {
    pub(super) fn can_fire(&mut self, event: &Event) -> Run<bool> {
        let Event(node) = event;
        self.traced(node, |machine| {
            let name = lowercase(key(node));
            if name.strip_suffix("_event").is_some_and(|kind| !machine.is_in_kind(kind, node)) {
                return Ok(false);
            }
            if machine.memory.spent_events.contains(event.id()) {
                machine.remark(|_| Some("it fires only once".to_owned()));
                return Ok(false);
            }
            machine.meets(node, &["pre_triggers", "trigger"])
        })
    }

    pub(super) fn fire(&mut self, event: &Event) -> Run<()> {
        if event.0.get("fire_only_once").is_some_and(is_yes) {
            self.memory.spent_events.insert(event.id().to_owned());
        }
        self.world.fired(self.context.this, event);
        self.run_fields(event, "immediate")?;
        if event.options().next().is_none() {
            self.run_fields(event, "after")?;
        }
        Ok(())
    }

    pub(super) fn can_choose(&mut self, option: &Node) -> Run<bool> {
        self.meets(option, &["trigger", "exclusive_trigger", "allow"])
    }

    pub(super) fn choose(&mut self, event: &Event, option: &Node) -> Run<()> {
        self.effects(body(option), OPTION_FIELDS)?;
        self.run_fields(event, "after")
    }

    /// Runs the event that `node` fires, if it fires one now and the mods have it.
    pub(super) fn event_effect(&mut self, name: &str, node: &Node) -> Run<()> {
        let is_about_one = ["add_", "set_", "expire_"].iter().any(|verb| name.starts_with(verb));
        if !name.ends_with("_event") || is_about_one || self.is_delayed(node)? {
            return Ok(());
        }
        let Some(id) = node.get("id").unwrap_or(node).word() else { return Ok(()) };
        let Some(event) = self.event(id.text()) else { return Ok(()) };
        self.spend(self.context.targets.len(), node)?;
        let inner = self.context_of(node);
        let outer = mem::replace(self.context, inner);
        let result =
            self.calling(
                id,
                |machine| {
                    if machine.can_fire(&event)? { machine.fire(&event) } else { Ok(()) }
                },
            );
        *self.context = outer;
        result
    }

    fn is_delayed(&mut self, node: &Node) -> Run<bool> {
        let is_uncertain = body(node).iter().any(|entry| {
            is_any(entry, &["random", "random_days", "hours", "delayed"])
                && !matches!(text(entry), "0" | "no")
        });
        Ok(is_uncertain || self.days(node)?.is_some_and(|days| days > 0))
    }

    /// The context of the event that `node` fires.
    fn context_of(&self, node: &Node) -> Context<W::Object> {
        let outer = &self.context;
        let mut from = vec![Some(outer.root)];
        from.extend(&outer.from);
        from.resize(FROM_SCOPES, None);
        for entry in node.get("scopes").map(body).unwrap_or_default() {
            let count = repeats("from", &lowercase(key(entry)));
            if let Some(slot) = count.and_then(|count| from.get_mut(count - 1)) {
                *slot = self.follow(text(entry)).object();
            }
        }
        Context { from, targets: outer.targets.clone(), ..Context::new(outer.this) }
    }

    /// Whether every trigger block among these fields of `node` holds.
    fn meets(&mut self, node: &Node, fields: &[&str]) -> Run<bool> {
        for keyword in fields {
            for block in body(node).iter().filter(|entry| entry.is(keyword)) {
                if !self.traced(block, |machine| machine.all(body(block), &[]))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn run_fields(&mut self, Event(node): &Event, keyword: &str) -> Run<()> {
        for block in body(node).iter().filter(|entry| entry.is(keyword)) {
            self.inside(block, |machine| machine.effects(body(block), &[]))?;
        }
        Ok(())
    }
}
