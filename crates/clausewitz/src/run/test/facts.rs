//! The built-in world: objects that are nothing but facts.

use std::cell::Cell;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::record::Record;
use crate::run::leaf::is_ordering;
use crate::run::scopes::is_bare_id;
use crate::run::{Argument, Event, Leaf, Link, Operand, World};
use crate::{Fixed, Operator};

/// The parameters that hold the number of a fact, the likeliest first.
const AMOUNTS: &[&str] = &["value", "amount", "count"];

/// The types that a bare id means if several objects have it, the likeliest last.
const BARE_KINDS: [&str; 3] = ["province", "state", "country"];

/// How many values of a fact an explanation lists.
const SHOWN_VALUES: usize = 8;

/// How many of those that [`Facts`] goes through cost one step.
const SEARCHED_PER_STEP: usize = 16;

/// An object, by its position in the world's block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id(pub usize);

#[derive(Clone, Debug, Default)]
pub(super) struct Object {
    /// Each value of each fact.
    pub facts: FxHashMap<String, Vec<Argument<Id>>>,
    pub modifiers: FxHashMap<String, Fixed>,
}

/// Every object, by its `type:id`.
#[derive(Clone, Debug, Default)]
pub(super) struct Objects {
    pub named: IndexMap<String, Object>,
    /// The facts that are a link in any object, and so a missing link in those without them.
    pub links: FxHashSet<String>,
}

pub(super) struct Facts<'t> {
    pub objects: &'t Objects,
    pub record: Record,
    /// The objects that script names without their type, as `GER` and `358`, by that name in lower case.
    by_bare_id: FxHashMap<String, Id>,
    /// How many links, values and recorded effects have been gone through, and not yet counted as steps.
    searched: Cell<usize>,
}

impl Objects {
    pub fn find(&self, name: &str) -> Option<Id> {
        self.named.get_index_of(name).map(Id)
    }

    pub fn name(&self, Id(index): Id) -> &str {
        self.named.get_index(index).map_or("", |(name, _)| name)
    }

    /// The type and the id.
    pub fn parts(&self, object: Id) -> (&str, &str) {
        self.name(object).split_once(':').unwrap_or_default()
    }

    fn values(&self, Id(index): Id, fact: &str) -> &[Argument<Id>] {
        self.named[index].facts.get(fact).map_or(&[], Vec::as_slice)
    }
}

impl<'t> Facts<'t> {
    pub fn new(objects: &'t Objects) -> Self {
        let mut ids: Vec<_> = (0..objects.named.len())
            .map(Id)
            .filter(|&id| is_bare_id(objects.parts(id).1))
            .collect();
        ids.sort_by_key(|&id| BARE_KINDS.iter().position(|kind| *kind == objects.parts(id).0));
        let by_bare_id =
            ids.into_iter().map(|id| (objects.parts(id).1.to_ascii_lowercase(), id)).collect();
        Self { objects, by_bare_id, record: Record::default(), searched: Cell::new(0) }
    }

    fn search(&self, scope: Id, fact: &str) -> &'t [Argument<Id>] {
        let values = self.objects.values(scope, fact);
        let recorded = if fact == "ran" { self.record.effects.len() } else { 0 };
        self.searched.update(|count| count + recorded + values.iter().map(size).sum::<usize>());
        values
    }
}

impl World for Facts<'_> {
    type Object = Id;

    fn kind(&self, object: Id) -> &str {
        self.objects.parts(object).0
    }

    fn id(&self, object: Id) -> String {
        self.objects.parts(object).1.to_owned()
    }

    fn link(&self, scope: Id, name: &str) -> Link<Id> {
        self.searched.update(|count| count + 1);
        let object = match self.objects.values(scope, name) {
            [] if self.objects.links.contains(name) => return Link::Missing,
            [] => self.objects.find(name).or_else(|| self.by_bare_id.get(name).copied()),
            [only] => object_in(only),
            _ => None,
        };
        object.map_or(Link::Unknown, Link::To)
    }

    fn list(&self, scope: Id, name: &str) -> Vec<Id> {
        self.search(scope, name).iter().filter_map(object_in).collect()
    }

    fn holds(&self, scope: Id, trigger: &Leaf<Id>) -> bool {
        let values = self.search(scope, &trigger.name);
        // A country's tag is its id, unless the world says otherwise.
        if let ("tag", [], Some(wanted)) =
            (&*trigger.name, values, trigger.operand().and_then(Operand::object))
        {
            return (scope == wanted) != (trigger.operator == Operator::NotEqual);
        }
        self.record.holds(trigger).unwrap_or_else(|| satisfy(values.iter(), trigger))
    }

    fn number(&self, scope: Id, name: &str, parameters: &[Leaf<Id>]) -> Option<Fixed> {
        self.search(scope, name).iter().find_map(|value| match value {
            Argument::Operand(operand) => operand.number(),
            Argument::Parameters(own) if match_all(own, parameters) => amount(own, parameters),
            Argument::Parameters(_) => None,
        })
    }

    fn apply(&mut self, scope: Id, effect: Leaf<Id>) {
        self.record.effects.push((scope, effect));
    }

    fn numbered(&self, number: &str) -> Option<Id> {
        self.by_bare_id.get(number).copied()
    }

    fn can_judge(&self, scope: Id, trigger: &Leaf<Id>) -> bool {
        let Some(wanted) = trigger.operand().filter(|_| is_ordering(trigger.operator)) else {
            return true;
        };
        let is_comparable = |value: &Argument<Id>| matches!(value, Argument::Operand(own) if own.order(wanted).is_some());
        match self.objects.values(scope, &trigger.name) {
            [] => wanted.order(wanted).is_some(),
            values => values.iter().any(is_comparable),
        }
    }

    fn modifier(&self, Id(index): Id, name: &str) -> Fixed {
        self.objects.named[index].modifiers.get(name).copied().unwrap_or_default()
    }

    fn fired(&mut self, _scope: Id, event: &Event) {
        self.record.events.insert(event.id().to_owned());
    }

    fn take_steps(&mut self) -> usize {
        self.searched.take() / SEARCHED_PER_STEP
    }

    fn describe(&self, scope: Id, trigger: &Leaf<Id>) -> Option<String> {
        let of_facts = || match self.objects.values(scope, &trigger.name) {
            [] => format!("{} has no such fact", self.objects.name(scope)),
            values => {
                let shown: Vec<_> =
                    values.iter().take(SHOWN_VALUES).map(|value| value.to_string()).collect();
                let more = if values.len() > SHOWN_VALUES { ", …" } else { "" };
                format!("it is {}{more}", shown.join(", "))
            }
        };
        Some(self.record.describe(trigger).unwrap_or_else(of_facts))
    }
}

/// Whether `trigger` holds for a fact with these `values`. A fact without any is false.
pub(super) fn satisfy<'v>(
    mut values: impl Iterator<Item = &'v Argument<Id>>,
    trigger: &Leaf<Id>,
) -> bool {
    let is_negated = trigger.operator == Operator::NotEqual;
    let operator = if is_negated { Operator::Equal } else { trigger.operator };
    let is_no = |value: &Argument<Id>| matches!(value, Argument::Operand(word) if word.to_bool() == Some(false));
    let holds = match trigger.operand().and_then(|wanted| wanted.to_bool()) {
        Some(wanted) => values.any(|value| !is_no(value)) == wanted,
        None => values.any(|value| match (value, &trigger.argument) {
            (Argument::Operand(own), Argument::Operand(wanted)) => own.compare(operator, wanted),
            (Argument::Parameters(own), Argument::Parameters(wanted)) => match_all(own, wanted),
            _ => false,
        }),
    };
    holds != is_negated
}

/// Whether each of the `wanted` parameters holds, with a fact's `own` parameters as the facts.
fn match_all(own: &[Leaf<Id>], wanted: &[Leaf<Id>]) -> bool {
    wanted.iter().all(|wanted| {
        let namesakes = own.iter().filter(|own| own.name == wanted.name);
        satisfy(namesakes.map(|own| &own.argument), wanted)
    })
}

/// The number of a fact with parameters: its `value` or the like, or else a number that was not asked by.
fn amount(own: &[Leaf<Id>], asked: &[Leaf<Id>]) -> Option<Fixed> {
    let named = AMOUNTS.iter().filter_map(|name| own.iter().find(|own| own.name == *name));
    let others = own.iter().filter(|own| asked.iter().all(|asked| asked.name != own.name));
    named.chain(others).find_map(|parameter| parameter.operand()?.number())
}

fn size(value: &Argument<Id>) -> usize {
    match value {
        Argument::Operand(_) => 1,
        Argument::Parameters(own) => {
            own.iter().map(|parameter| 1 + size(&parameter.argument)).sum()
        }
    }
}

fn object_in(value: &Argument<Id>) -> Option<Id> {
    if let Argument::Operand(operand) = value { operand.object() } else { None }
}
