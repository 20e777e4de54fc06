//! Reading the `world` of a test.

use modlang_base::Severity;
use modlang_base::names::within;
use modlang_base::text::quoted;

use super::facts::{Id, Object, Objects};
use super::faults::Faults;
use crate::expand::{Node, Word};
use crate::run::flags::{flag_kind, relation_flag};
use crate::run::statements::{called, key, lowercase, operator};
use crate::run::{Argument, Leaf, Memory, Operand};
use crate::{Fixed, Operator, limits};

/// The keys of a world that are no objects.
const WORLD_KEYS: &[&str] = &["global_flags", "event_targets"];

/// The keys of an object that are no facts.
const OBJECT_KEYS: &[&str] = &["flags", "variables", "modifiers"];

/// The objects of a world, and the flags, variables and targets that it starts with.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub objects: Objects,
    pub memory: Memory<Id>,
}

impl Setting {
    pub fn read(world: &[Node], faults: &mut Faults) -> Self {
        let mut setting = Self { objects: Objects::default(), memory: Memory::new() };
        // Links can point forward, so every object is named first.
        let declared = world.iter().filter_map(|node| Some((setting.declare(node, faults)?, node)));
        for (id, node) in declared.collect::<Vec<_>>() {
            for entry in faults.block(node) {
                setting.read_entry(id, entry, faults);
            }
        }
        for node in world.iter().filter(|node| node.is("global_flags")) {
            setting.read_flags(None, node, faults);
        }
        for node in world.iter().filter(|node| node.is("event_targets")) {
            for target in faults.block(node) {
                if target.key.is_none() {
                    faults.add(target, "an event target is written `name = type:id`");
                } else if let Some(object) = setting.object(target, faults) {
                    setting.memory.set_target(key(target), object);
                }
            }
        }
        setting
    }

    /// The object that the value of `node` names.
    pub fn object(&self, node: &Node, faults: &mut Faults) -> Option<Id> {
        let word = faults.word(node)?;
        self.named(word.text(), word, faults)
    }

    fn named(&self, name: &str, at: &Word, faults: &mut Faults) -> Option<Id> {
        let object = self.objects.find(name);
        if object.is_none() {
            faults.unknown_object(name, at, self.objects.named.keys().map(String::as_str));
        }
        object
    }

    fn declare(&mut self, node: &Node, faults: &mut Faults) -> Option<Id> {
        let name = key(node);
        if !is_link(name) {
            if !WORLD_KEYS.iter().any(|own| node.is(own)) {
                let message = "a world holds objects, each written `type:id = { }`";
                let found = faults
                    .at(node, message)
                    .with_help("its other keys are global_flags and event_targets");
                faults.push(found.with_near_name(modlang_base::names::nearest(name, WORLD_KEYS)));
            }
            return None;
        }
        if name.contains(['.', '@']) {
            faults.add(
                node,
                "an object's name can hold no `.` or `@`, which script reads as more scopes",
            );
        }
        let (index, earlier) = self.objects.named.insert_full(name.to_owned(), Object::default());
        if earlier.is_some() {
            faults.add(node, format!("{} is in this world twice", quoted(name)));
        }
        Some(Id(index))
    }

    fn read_entry(&mut self, id: Id, node: &Node, faults: &mut Faults) {
        let name = lowercase(key(node));
        let is_misspelt = || within(1, &name, OBJECT_KEYS).is_some() && node.block().is_some();
        match &*name {
            "" => faults.add(node, "a fact is written `name = value`"),
            "flags" => self.read_flags(Some(id), node, faults),
            "variables" => {
                for (name, value) in numbers(node, faults) {
                    self.memory.set_variable(Some(id), name, value);
                }
            }
            "modifiers" => {
                let modifiers = numbers(node, faults).into_iter();
                let modifiers = modifiers.map(|(name, value)| (name.to_ascii_lowercase(), value));
                self.objects.named[id.0].modifiers.extend(modifiers);
            }
            _ if is_misspelt() => faults.only(std::slice::from_ref(node), OBJECT_KEYS, "an object"),
            _ if called(node).is_some() => {
                let message = format!("{} is scripted, so this fact is never read", quoted(&name));
                let found =
                    faults.at(node, message).with_help("give the facts that its definition reads");
                faults.push(found.with_severity(Severity::Warning));
            }
            name => match flag_kind(name, &["has_"]) {
                Some(kind) => self.read_flag_fact(id, kind, node, faults),
                None => self.read_fact(id, name, node, faults),
            },
        }
    }

    fn read_fact(&mut self, id: Id, name: &str, node: &Node, faults: &mut Faults) {
        let values = match self.leaf(node, 0, faults).argument {
            Argument::Parameters(items) if items.iter().all(|item| item.name.is_empty()) => {
                items.into_iter().map(|item| item.argument).collect()
            }
            Argument::Parameters(items) if items.iter().any(|item| item.name.is_empty()) => {
                return faults
                    .add(node, "a fact's block holds either values or parameters, not both");
            }
            Argument::Operand(link) if link.object().is_some() => {
                self.objects.links.insert(name.to_owned());
                vec![Argument::Operand(link)]
            }
            value => vec![value],
        };
        self.objects.named[id.0].facts.entry(name.to_owned()).or_default().extend(values);
    }

    fn leaf(&self, node: &Node, depth: usize, faults: &mut Faults) -> Leaf<Id> {
        if operator(node) != Operator::Equal {
            faults.add(node, "a fact takes `=` and no other operator");
        }
        let argument = match node.block() {
            Some(_) if depth == limits::RUN_DEPTH => {
                faults.add(node, format!("this fact nests deeper than the limit of {depth}"));
                Argument::Parameters(Vec::new())
            }
            Some(block) => Argument::Parameters(
                block.iter().map(|item| self.leaf(item, depth + 1, faults)).collect(),
            ),
            None => Argument::Operand(
                faults.word(node).map_or("".into(), |word| self.operand(word, faults)),
            ),
        };
        Leaf { name: lowercase(key(node)).into_owned(), operator: Operator::Equal, argument }
    }

    fn operand(&self, word: &Word, faults: &mut Faults) -> Operand<Id> {
        let mut operand = Operand::from(word.text());
        if is_link(word.text()) && !word.is_quoted() {
            operand.object = self.named(word.text(), word, faults);
        }
        operand
    }

    fn read_flags(&mut self, holder: Option<Id>, node: &Node, faults: &mut Faults) {
        for flag in faults.block(node) {
            if flag.key.is_some() {
                faults.add(flag, "flags are listed by name alone");
            } else if let Some(name) = self.flag_name(flag, faults) {
                self.memory.set_flag(holder, name);
            }
        }
    }

    /// A fact that is written as the trigger for a flag sets that flag.
    fn read_flag_fact(&mut self, id: Id, kind: &str, node: &Node, faults: &mut Faults) {
        let Some(mut name) = self.flag_name(node.get("flag").unwrap_or(node), faults) else {
            return;
        };
        if let Some(other) = node.get("who").and_then(|who| self.object(who, faults)) {
            name = relation_flag(&name, self.objects.name(other));
        }
        self.memory.set_flag((kind != "global").then_some(id), name);
    }

    /// `met_@country:b` is the flag that `met_@from` names when `from` is that country.
    fn flag_name(&self, node: &Node, faults: &mut Faults) -> Option<String> {
        let word = faults.word(node)?;
        let Some((start, object)) = word.text().split_once('@') else {
            return Some(word.text().to_owned());
        };
        Some(start.to_owned() + self.objects.parts(self.named(object, word, faults)?).1)
    }
}

fn numbers<'n>(node: &'n Node, faults: &mut Faults) -> Vec<(&'n str, Fixed)> {
    let entries = faults.block(node).iter().filter_map(|entry| {
        let is_entry = entry.key.is_some() && operator(entry) == Operator::Equal;
        let number = entry.word().and_then(Word::to_fixed).filter(|_| is_entry);
        if number.is_none() {
            faults.add(entry, format!("{} holds only `name = number`", quoted(key(node))));
        }
        Some((key(entry), number?))
    });
    entries.collect()
}

fn is_link(word: &str) -> bool {
    word.split_once(':').is_some_and(|(kind, id)| !kind.is_empty() && !id.is_empty())
}
