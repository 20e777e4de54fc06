//! Scopes, chains of them and dynamic keywords.

use std::borrow::Cow;

use modlang_base::text::quoted;

use super::machine::Machine;
use super::statements::{after, key, lowercase, operator};
use super::{Link, World};
use crate::Operator;
use crate::expand::Node;

/// The scope types that name their own flags and events. The names on one line are one type.
const KINDS: &[&[&str]] = &[
    &["country"],
    &["planet"],
    &["pop", "pop_group"],
    &["star", "system", "galactic_object"],
    &["fleet"],
    &["ship"],
    &["leader"],
    &["army"],
    &["species"],
    &["pop_faction"],
    &["sector"],
    &["situation"],
    &["federation"],
    &["war"],
    &["character"],
    &["province"],
];

/// How many `from` or `prev` scopes a chain has gone back, since `from.from` is `fromfrom`.
#[derive(Clone, Copy, Default)]
struct Reach {
    from: usize,
    prev: usize,
}

/// The scopes of a chain, and its last part. Dots after an `@` or a `(` belong to that part.
pub(super) fn split_last(chain: &str) -> (Option<&str>, &str) {
    let plain = &chain[..chain.find(['@', '(']).unwrap_or(chain.len())];
    plain.rfind('.').map_or((None, chain), |dot| (Some(&chain[..dot]), &chain[dot + 1..]))
}

impl<W: World> Machine<'_, '_, W> {
    /// Where a scope or a dotted chain of them leads from `this`.
    pub(super) fn follow(&self, chain: &str) -> Link<W::Object> {
        let chain = after("hidden:", chain).unwrap_or(chain);
        let (scopes, last) = split_last(chain);
        let (mut scope, mut reach) = (self.context.this, Reach::default());
        for part in scopes.into_iter().flat_map(|scopes| scopes.split('.')) {
            let Link::To(next) = self.step(scope, part, &mut reach) else { return Link::Missing };
            scope = next;
        }
        self.step(scope, last, &mut reach)
    }

    /// The object that holds the last part of a chain: `this` if there are no `scopes` before it.
    pub(super) fn holder(&self, scopes: Option<&str>) -> Option<W::Object> {
        scopes.map_or(Some(self.context.this), |scopes| self.follow(scopes).object())
    }

    /// Where the block of `node` runs, if its key is a scope. A missing one is logged unless it is optional.
    pub(super) fn scope_of(&mut self, node: &Node) -> Link<W::Object> {
        let chain = key(node).trim_end_matches('?');
        let is_optional = chain != key(node) || operator(node) == Operator::Exists;
        match self.follow(chain) {
            Link::To(scope) => return Link::To(scope),
            Link::Unknown if !is_optional && !chain.contains(['.', ':']) => return Link::Unknown,
            _ if is_optional => {}
            _ => self.warn(node, |machine| {
                let this = machine.name(machine.context.this);
                format!("{} leads nowhere from {}", quoted(chain), quoted(&this))
            }),
        }
        self.remark(|_| Some("does not exist".to_owned()));
        Link::Missing
    }

    /// `word` with the id of a scope in place of its `@scope`, or `None` if that scope does not exist.
    pub(super) fn keyword<'t>(&self, word: &'t str) -> Option<Cow<'t, str>> {
        match word.split_once('@') {
            // Only one `@` is worked out, so that a word cannot nest them without end.
            Some((start, chain)) if !start.is_empty() && !chain.contains('@') => {
                Some((start.to_owned() + &self.world.id(self.follow(chain).object()?)).into())
            }
            _ => Some(word.into()),
        }
    }

    /// The [`keyword`](Self::keyword) that names a flag, a variable or a target. A missing scope is logged.
    pub(super) fn name_in<'t>(&mut self, word: &'t str, at: &Node) -> Option<Cow<'t, str>> {
        let name = self.keyword(word);
        if name.is_none() {
            self.warn(at, |_| format!("the scope in {} does not exist", quoted(word)));
        }
        name
    }

    /// Whether `this` is of the type that the key of `node` names, as far as both types are known.
    pub(super) fn is_in_kind(&mut self, kind: &str, node: &Node) -> bool {
        let known = |kind: &str| KINDS.iter().position(|names| names.contains(&&*lowercase(kind)));
        let (Some(wanted), Some(actual)) = (known(kind), known(self.world.kind(self.context.this)))
        else {
            return true;
        };
        if wanted != actual {
            let message = |machine: &Self| {
                let this = quoted(&machine.name(machine.context.this));
                format!("{} needs a {kind} scope, and this is {this}", quoted(key(node)))
            };
            self.warn(node, message);
            self.remark(|machine| Some(message(machine)));
        }
        wanted == actual
    }

    fn step(&self, scope: W::Object, part: &str, reach: &mut Reach) -> Link<W::Object> {
        let (context, behind) = (&self.context, std::mem::take(reach));
        if let Some(name) = after("event_target:", part).or_else(|| after("scope:", part)) {
            let target = |name: Cow<'_, str>| context.target(&name).or(self.memory.target(&name));
            return self.keyword(name).and_then(target).into();
        }
        if let Some((home, name)) = Self::prefixed_variable(scope, part) {
            return self.stored(home, name).and_then(|stored| stored.object()).into();
        }
        if part.contains(':') {
            return self.world.link(scope, part);
        }
        let name = lowercase(part);
        if let Some(count) = repeats("from", &name) {
            reach.from = behind.from + count;
            return context.from.get(reach.from - 1).copied().flatten().into();
        }
        if let Some(count) = repeats("prev", &name) {
            reach.prev = behind.prev + count;
            return context.prev.iter().rev().nth(reach.prev - 1).copied().into();
        }
        match &*name {
            "this" => Link::To(scope),
            "root" => Link::To(context.root),
            name => self.world.link(scope, name),
        }
    }
}

/// How often `name` repeats `word`, if it is nothing else: 2 for `fromfrom`.
pub(super) fn repeats(word: &str, name: &str) -> Option<usize> {
    let count = name.len() / word.len();
    (count > 0 && name.trim_start_matches(word).is_empty()).then_some(count)
}

/// Whether `word` is a country's tag or the number of a state or a province, which are scopes in the older games.
pub(super) fn is_bare_id(word: &str) -> bool {
    let is_tag = word.len() == 3
        && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    is_tag || !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
