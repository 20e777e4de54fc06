//! The walk over an expanded file, which knows what each block holds and in what scope.

use std::borrow::Cow;

use modlang_base::{Diagnostic, Source};
use rustc_hash::FxHashSet;

use super::docs::{ScopeType, ScriptDocs};
use super::schema::{self, EVENT, Folder, Holds, OPERATIONS, OPTION, OPTION_FIELDS, is_among};
use crate::Mods;
use crate::expand::{Call, CallKind, Content, Findings, Node, Role, Word};

const LOGIC: &str = "and or not nor nand hidden_trigger hidden_effect tooltip";
const BRANCHES: &str = "if else_if else trigger_if trigger_else_if trigger_else";
const TOOLTIPS: &str = "custom_tooltip custom_tooltip_fail custom_tooltip_success";
const ITERATOR_FIELDS: &str = "count percent position order_by inverse";

pub(super) struct Walker<'a> {
    pub mods: &'a Mods,
    pub docs: Option<&'a ScriptDocs>,
    pub findings: &'a mut Findings,
    /// The names in the calls that lead here.
    pub calls: Vec<Word>,
    /// The blocks around this place.
    pub blocks: Vec<&'a [Node]>,
    /// The bodies that were walked, since calls that are alike share one.
    pub walked: FxHashSet<(*const Node, Holds, Scopes)>,
}

/// The types of the scopes at some place, where they are known.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Scopes {
    pub this: Option<ScopeType>,
    pub root: Option<ScopeType>,
    pub previous: [Option<ScopeType>; 4],
}

impl Scopes {
    fn starting_in(scope: Option<ScopeType>) -> Self {
        Self { this: scope, root: scope, previous: [None; 4] }
    }

    fn entering(self, this: Option<ScopeType>) -> Self {
        let [first, second, third, _] = self.previous;
        Self { this, root: self.root, previous: [self.this, first, second, third] }
    }

    /// Where nothing is known but the root.
    fn lost(self) -> Self {
        Self { root: self.root, ..Self::default() }
    }
}

impl<'a> Walker<'a> {
    pub fn new(mods: &'a Mods, docs: Option<&'a ScriptDocs>, findings: &'a mut Findings) -> Self {
        Self {
            mods,
            docs,
            findings,
            calls: Vec::new(),
            blocks: Vec::new(),
            walked: FxHashSet::default(),
        }
    }

    pub fn file(&mut self, file: &Source, nodes: &'a [Node]) {
        let (role, library) = (Role::of(file.path()), &self.mods.library);
        let folder = Folder::of(file.path()).filter(|_| library.is_stellaris());
        for node in nodes {
            let (Some(key), Some(items)) = (&node.key, node.block()) else {
                self.node(node, Holds::Unknown, Scopes::default());
                continue;
            };
            match (role, folder) {
                (Role::Definitions(kind), _) => {
                    self.block(items, self.body_holds(kind), Scopes::default())
                }
                (Role::Events, _) => {
                    let scope =
                        schema::event_scope(&lowered(key)).and_then(|scope| self.scope(scope));
                    self.object(items, &EVENT, Scopes::starting_in(scope));
                }
                (_, Some(folder)) => {
                    self.object(items, folder, Scopes::starting_in(self.scope(folder.scope)))
                }
                _ => self.block(items, Holds::Unknown, Scopes::default()),
            }
        }
    }

    pub fn report(
        &mut self,
        word: &Word,
        found: Diagnostic,
        finish: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        self.findings.add(word.origin(), &self.calls, found, finish);
    }

    fn scope(&self, name: &str) -> Option<ScopeType> {
        self.docs?.scope(name)
    }

    fn body_holds(&self, kind: CallKind) -> Holds {
        match kind {
            CallKind::Effect => Holds::Effects,
            CallKind::Trigger => Holds::Triggers,
            CallKind::Value if self.mods.library.is_stellaris() => Holds::Weight,
            CallKind::Value => Holds::Unknown,
        }
    }

    fn object(&mut self, fields: &'a [Node], folder: &Folder, scopes: Scopes) {
        self.check_branches(fields, None);
        for field in fields {
            let holds = field.key.as_ref().map_or(Holds::Unknown, |key| folder.holds(key.text()));
            match field.block() {
                Some(items) if holds == Holds::Effects && field.is("option") => {
                    self.block_with(items, None, holds, scopes, &|key| match OPTION.holds(key) {
                        Holds::Unknown if !is_among(key, OPTION_FIELDS) => None,
                        holds => Some(holds),
                    });
                }
                Some(items) => self.block(items, holds, scopes),
                None => self.node(field, Holds::Unknown, scopes),
            }
        }
    }

    fn block(&mut self, items: &'a [Node], holds: Holds, scopes: Scopes) {
        self.block_with(items, None, holds, scopes, &|_| None);
    }

    /// Walks `items`, the block of `owner`. `field` says what a key holds that is not one of `holds`.
    fn block_with(
        &mut self,
        items: &'a [Node],
        owner: Option<&Word>,
        holds: Holds,
        scopes: Scopes,
        field: &dyn Fn(&str) -> Option<Holds>,
    ) {
        self.check_branches(items, owner);
        self.blocks.push(items);
        for item in items {
            match (item.key.as_ref().and_then(|key| field(key.text())), item.block()) {
                (Some(inner), Some(block)) => self.block(block, inner, scopes),
                (Some(_), None) => self.node(item, Holds::Unknown, scopes),
                (None, _) => self.node(item, holds, scopes),
            }
        }
        self.blocks.pop();
    }

    fn node(&mut self, node: &'a Node, holds: Holds, scopes: Scopes) {
        match &node.content {
            Content::Call(call) if call.kind != CallKind::Value => {
                return self.call(call, holds, scopes);
            }
            // Which scope a number is worked out in depends on the field that takes it.
            Content::Call(call) => self.call(call, Holds::Unknown, Scopes::default()),
            Content::Word(word) => self.check_script_value(word),
            _ => self.check_fired_event(node),
        }
        let is_known = |key: &&Word| !key.is_unresolved() && !key.text().contains(['$', '@']);
        match (node.key.as_ref().filter(is_known), holds, node.block()) {
            (Some(key), Holds::Triggers | Holds::Effects, _) => {
                self.statement(node, key, holds, scopes)
            }
            (Some(key), Holds::Weight, Some(items)) if key.is("modifier") => {
                self.modifier(items, scopes)
            }
            (Some(key), Holds::Fields, Some(items)) if key.is("limit") => {
                self.block(items, Holds::Triggers, scopes)
            }
            (Some(key), Holds::Fields, Some(items)) if key.is("effect") => {
                self.block(items, Holds::Effects, scopes)
            }
            (_, _, Some(items)) => {
                self.block_with(
                    items,
                    node.key.as_ref(),
                    Holds::Unknown,
                    Scopes::default(),
                    &|_| None,
                );
            }
            (_, _, None) => {}
        }
    }

    fn modifier(&mut self, items: &'a [Node], scopes: Scopes) {
        let holds = if self.mods.library.is_stellaris() { Holds::Triggers } else { Holds::Unknown };
        self.block_with(items, None, holds, scopes, &|key| {
            is_among(key, OPERATIONS).then_some(Holds::Unknown)
        });
    }

    fn call(&mut self, call: &'a Call, holds: Holds, scopes: Scopes) {
        let inner = self.body_holds(call.kind);
        let scopes = if holds == inner { scopes } else { Scopes::default() };
        self.check_call(call, holds);
        if self.walked.insert((call.body.as_ptr(), inner, scopes)) {
            self.calls.push(call.name.clone());
            self.block(&call.body, inner, scopes);
            self.calls.pop();
        }
    }

    /// A trigger or an effect.
    fn statement(&mut self, node: &'a Node, key: &Word, holds: Holds, scopes: Scopes) {
        let name = lowered(key);
        let name = name.trim_end_matches('?');
        let is_iterator = is_iterator(name);
        let is_keyword =
            node.block().is_some() && (is_among(name, LOGIC) || is_among(name, BRANCHES));
        let is_documented = self.documented(holds, name).is_some();
        // `leader = { }` changes the scope, although a trigger may have the same name.
        if !is_keyword
            && (!is_documented || node.block().is_some())
            && let Some(target) = self.follow(key, name, scopes)
        {
            if let Some(items) = node.block() {
                self.block(items, holds, scopes.entering(target));
            }
            return;
        }
        let is_known = is_keyword || self.check_name(key, name, holds, scopes.this);
        let Some(items) = node.block() else { return };
        let limit = |key: &str| key.eq_ignore_ascii_case("limit").then_some(Holds::Triggers);
        let plain = |key: &str, fields| is_among(key, fields).then_some(Holds::Unknown);
        match name {
            _ if is_keyword => self.block_with(items, Some(key), holds, scopes, &limit),
            "while" | "calc_true_if" => {
                self.block_with(items, None, holds, scopes, &|key| {
                    limit(key).or(plain(key, "count amount"))
                });
            }
            "switch" | "inverted_switch" | "random_list" | "locked_random_list" => {
                self.cases(items, holds, scopes)
            }
            "random" => self.case(items, holds, scopes),
            _ if holds == Holds::Triggers && is_among(name, TOOLTIPS) => {
                self.block_with(items, None, holds, scopes, &|key| {
                    plain(key, "text fail_text success_text")
                });
            }
            _ if is_iterator && is_known => {
                let member = name.split_once('_').and_then(|(_, list)| schema::member_scope(list));
                let scopes = scopes.entering(member.and_then(|scope| self.scope(scope)));
                let holds = if name.starts_with("count_") { Holds::Unknown } else { holds };
                self.block_with(items, None, holds, scopes, &|key| {
                    let weights = key.eq_ignore_ascii_case("weights").then_some(Holds::Weight);
                    limit(key).or(weights).or(plain(key, ITERATOR_FIELDS))
                });
            }
            _ if is_documented => self.block(items, Holds::Fields, scopes.lost()),
            _ => self.block(items, Holds::Unknown, Scopes::default()),
        }
    }

    /// The blocks of a `switch` or a `random_list`, whose keys are values.
    fn cases(&mut self, cases: &'a [Node], holds: Holds, mut scopes: Scopes) {
        if cases.iter().filter_map(Node::word).any(|trigger| trigger.is("is_scope_type")) {
            scopes.this = None;
        }
        for items in cases.iter().filter_map(Node::block) {
            self.case(items, holds, scopes);
        }
    }

    fn case(&mut self, items: &'a [Node], holds: Holds, scopes: Scopes) {
        for modifier in items.iter().filter(|item| item.is("modifier")).filter_map(Node::block) {
            self.modifier(modifier, scopes);
        }
        self.block_with(items, None, holds, scopes, &|key| {
            is_among(key, "chance modifier complex_trigger_modifier scaled_modifier trigger")
                .then_some(Holds::Unknown)
        });
    }
}

pub(super) fn lowered(word: &Word) -> Cow<'_, str> {
    let text = word.text();
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

fn is_iterator(name: &str) -> bool {
    name.split_once('_').is_some_and(|(verb, _)| is_among(verb, "any every random ordered count"))
}
