//! The one walk over an expanded file, which knows what each block holds and in what scope.

use std::borrow::Cow;

use modlang_base::{Diagnostic, Source};
use rustc_hash::FxHashSet;

use super::CheckOptions;
use super::docs::{ScopeType, ScriptDocs};
use crate::Mods;
use crate::expand::{Call, CallKind, Content, Findings, Node, Word};
use crate::index::{Gatherer, Place, local_kind};
use crate::profile::{Fields, Folder, Holds, Keyword, Meaning, Profile, Role};

pub(super) struct Walker<'a, 'f> {
    pub mods: &'a Mods,
    pub profile: &'static Profile,
    pub docs: Option<&'a ScriptDocs>,
    pub findings: &'a mut Findings,
    gatherer: &'a mut Gatherer<'f>,
    /// Whether findings are wanted, and not only names.
    is_judging: bool,
    /// The names in the calls that lead here.
    pub calls: Vec<Word>,
    /// The blocks around this place.
    pub blocks: Vec<&'a [Node]>,
    /// The blocks from other texts that were walked, since calls and inclusions that are alike share them.
    walked: FxHashSet<(*const Node, Spot)>,
    /// Empty lists to look a block's keys up into.
    spare: Vec<Vec<Item<'a>>>,
}

/// A node, with what its key means.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub node: &'a Node,
    pub meaning: &'static Meaning,
}

/// What is known about the items of a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub holds: Holds,
    pub scopes: Scopes,
    /// Whether the folder or the language says what it holds, and not just the block's name.
    pub is_sure: bool,
    /// The keys among them that are no triggers or effects.
    fields: Option<Fields>,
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

impl Spot {
    fn sure(holds: Holds, scopes: Scopes) -> Self {
        Self { holds, scopes, is_sure: true, fields: None }
    }

    fn guessed(holds: Holds) -> Self {
        Self { is_sure: false, ..Self::sure(holds, Scopes::default()) }
    }

    fn holding(self, holds: Holds) -> Self {
        Self { holds, fields: None, ..self }
    }

    fn with_fields(self, fields: Fields) -> Self {
        Self { fields: Some(fields), ..self }
    }

    fn entering(self, this: Option<ScopeType>) -> Self {
        Self { scopes: self.scopes.entering(this), fields: None, ..self }
    }

    pub fn is_script(self) -> bool {
        matches!(self.holds, Holds::Triggers | Holds::Effects)
    }
}

impl<'a> Item<'a> {
    pub fn key(self) -> Option<&'a Word> {
        self.node.key.as_ref()
    }

    pub fn is(self, keyword: Keyword) -> bool {
        self.meaning.keyword == Some(keyword)
    }
}

impl<'a, 'f> Walker<'a, 'f> {
    pub fn new(
        mods: &'a Mods,
        options: &CheckOptions<'a>,
        findings: &'a mut Findings,
        gatherer: &'a mut Gatherer<'f>,
        is_judging: bool,
    ) -> Self {
        let profile = mods.library.profile;
        let docs = options
            .script_docs
            .filter(|_| is_judging && mods.game() == Some(crate::Game::Stellaris));
        let (calls, blocks, walked, spare) = Default::default();
        Self { mods, profile, docs, findings, gatherer, is_judging, calls, blocks, walked, spare }
    }

    pub fn file(&mut self, file: &Source, nodes: &'a [Node]) {
        let (role, folder) = (self.profile.role(file.path()), self.profile.folder(file.path()));
        if folder.is_some_and(|folder| folder.holds == Some(Holds::Data)) {
            return;
        }
        let (items, outside) = (self.items(nodes), Spot::guessed(Holds::Unknown));
        // An inline script may go on with its caller's `if`.
        if self.is_judging && role != Role::InlineScript {
            self.check_branches(&items, None);
        }
        for (index, &item) in items.iter().enumerate() {
            let local = index.checked_sub(1).and_then(|before| local_kind(&nodes[before]));
            let (Some(key), Some(_)) = (item.key(), item.node.block()) else {
                self.item(item, None, outside);
                continue;
            };
            match (local.map_or(role, Role::Definitions), folder) {
                (Role::Definitions(kind), _) => {
                    self.enter(item, None, Spot::sure(body_holds(kind), Scopes::default()))
                }
                (Role::Events, Some(folder)) => {
                    let scope = event_scope(&lowered(key)).and_then(|scope| self.scope(scope));
                    self.object(item, folder, Scopes::starting_in(scope));
                }
                (_, Some(folder)) => {
                    let scope = folder.scope.and_then(|scope| self.scope(scope));
                    self.object(item, folder, Scopes::starting_in(scope));
                }
                _ => self.item(item, None, outside),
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

    fn items(&mut self, nodes: &'a [Node]) -> Vec<Item<'a>> {
        let mut items = self.spare.pop().unwrap_or_default();
        items.extend(nodes.iter().map(|node| {
            let key = node.key.as_ref().map(lowered).unwrap_or_default();
            Item { node, meaning: self.profile.meaning(key.trim_end_matches('?')) }
        }));
        items
    }

    /// One definition in a `folder` whose blocks are known.
    fn object(&mut self, object: Item<'a>, folder: &Folder, scopes: Scopes) {
        let (items, outside) =
            (self.items(object.node.block().unwrap_or_default()), Spot::guessed(Holds::Unknown));
        if self.is_judging {
            self.check_branches(&items, None);
            self.check_single_blocks(&items);
        }
        for &field in &items {
            let holds = field.key().and_then(|key| folder.block(key.text()));
            let Some(holds) = holds.filter(|_| field.node.block().is_some()) else {
                self.item(field, None, outside);
                continue;
            };
            self.take_down(field, None, outside);
            let spot = Spot::sure(holds, scopes);
            let spot =
                if field.node.is("option") { spot.with_fields(Fields::Option) } else { spot };
            self.enter(field, Some(field), spot);
        }
    }

    /// Walks the block of `item`, if it has one. `owner` is the item itself, unless its key is just a name.
    fn enter(&mut self, item: Item<'a>, owner: Option<Item<'a>>, spot: Spot) {
        let (Content::Block(nodes) | Content::Tagged(_, nodes)) = &item.node.content else {
            return;
        };
        let is_shared = std::sync::Arc::strong_count(nodes) > 1;
        if !is_shared || self.walked.insert((nodes.as_ptr(), spot)) {
            self.block(nodes, owner, spot);
        }
    }

    fn block(&mut self, nodes: &'a [Node], owner: Option<Item<'a>>, spot: Spot) {
        let mut items = self.items(nodes);
        if self.is_judging && spot.holds != Holds::Data {
            self.check_branches(&items, owner);
            self.check_limit(&items, owner, spot);
            if spot.holds == Holds::Triggers {
                self.check_conditions(&items, owner);
            } else {
                self.check_single_blocks(&items);
            }
        }
        self.blocks.push(nodes);
        for &item in &items {
            match spot.fields.filter(|fields| item.meaning.field_of.contains(fields)) {
                Some(fields) => self.field(item, fields, owner, spot),
                None => self.item(item, owner, spot),
            }
        }
        self.blocks.pop();
        items.clear();
        self.spare.push(items);
    }

    fn take_down(&mut self, item: Item<'a>, owner: Option<Item<'a>>, spot: Spot) {
        let owner = owner.and_then(|owner| Some((owner.key()?, owner.meaning)));
        if let (Some(key), None) =
            (item.key(), item.node.call().filter(|call| call.kind != CallKind::Value))
        {
            let place = match spot.holds {
                Holds::Triggers => Place::Triggers,
                Holds::Effects => Place::Effects,
                Holds::Unknown
                    if owner.is_some_and(|(key, _)| key.text().ends_with("modifier")) =>
                {
                    Place::Modifiers
                }
                _ => self.gatherer.folder_place,
            };
            self.gatherer.key(key, item.node, place, &self.calls);
        }
        self.gatherer.value(item.node, item.meaning, owner, &self.calls);
    }

    fn item(&mut self, item: Item<'a>, owner: Option<Item<'a>>, spot: Spot) {
        self.take_down(item, owner, spot);
        match &item.node.content {
            Content::Call(call) if call.kind != CallKind::Value => return self.call(call, spot),
            // Which scope a number is worked out in depends on the field that takes it.
            Content::Call(call) => self.call(call, Spot::guessed(Holds::Unknown)),
            Content::Word(word) if self.is_judging => self.check_script_value(word),
            _ => {}
        }
        let is_known = |key: &&Word| !key.is_unresolved() && !key.text().contains(['$', '@']);
        let inner = match (item.key().filter(is_known), spot.holds) {
            (Some(key), Holds::Triggers | Holds::Effects) if !item.is(Keyword::Limit) => {
                return self.statement(item, key, spot);
            }
            _ if item.node.block().is_none() => return,
            (_, Holds::Data) => spot,
            (Some(key), Holds::Weight) if key.is("modifier") => self.modifier(spot),
            (Some(key), Holds::Fields) if key.is("limit") => spot.holding(Holds::Triggers),
            (Some(key), Holds::Fields) if key.is("effect") => spot.holding(Holds::Effects),
            (_, Holds::Weight) => Spot::guessed(item.meaning.holds.unwrap_or(Holds::Weight)),
            _ => Spot::guessed(item.meaning.holds.unwrap_or(Holds::Unknown)),
        };
        self.enter(item, Some(item), inner);
    }

    /// One of the `fields` of a block that otherwise holds triggers or effects.
    fn field(&mut self, item: Item<'a>, fields: Fields, owner: Option<Item<'a>>, spot: Spot) {
        let inner = match (fields, item.meaning.holds) {
            (Fields::Option, Some(holds)) => spot.holding(holds),
            _ if item.is(Keyword::Limit) => spot.holding(Holds::Triggers),
            (Fields::Chance, _) if item.node.is("modifier") => self.modifier(spot),
            (Fields::Iterator, _) if item.node.is("weights") => spot.holding(Holds::Weight),
            _ => return self.item(item, owner, Spot::guessed(Holds::Unknown)),
        };
        self.take_down(item, owner, Spot::guessed(Holds::Unknown));
        self.enter(item, Some(item), inner);
    }

    /// The block of a weight's `modifier`. Only where values are called are all its other fields known.
    fn modifier(&self, weight: Spot) -> Spot {
        let is_sure = weight.is_sure && self.profile.expansion.has_value_calls;
        Spot { is_sure, ..weight.holding(Holds::Triggers).with_fields(Fields::Modifier) }
    }

    fn call(&mut self, call: &'a Call, spot: Spot) {
        self.gatherer.call(call, &self.calls);
        if self.is_judging {
            self.check_call(call, spot);
        }
        let holds = body_holds(call.kind);
        let inner =
            Spot::sure(holds, if spot.holds == holds { spot.scopes } else { Scopes::default() });
        if self.walked.insert((call.body.as_ptr(), inner)) {
            self.calls.push(call.name.clone());
            self.block(&call.body, None, inner);
            self.calls.pop();
        }
    }

    /// A trigger or an effect.
    fn statement(&mut self, item: Item<'a>, key: &Word, spot: Spot) {
        let (name, has_block) = (lowered(key), item.node.block().is_some());
        let name = name.trim_end_matches('?');
        let keyword = item.meaning.keyword.filter(|_| has_block);
        let is_documented = spot.is_sure && self.documented(spot.holds, name).is_some();
        // `leader = { }` changes the scope, although a trigger may have the same name.
        if keyword.is_none()
            && (has_block || !is_documented && self.docs.is_some())
            && let Some(target) = self.follow(key, name, spot)
        {
            return self.enter(item, Some(item), spot.entering(target));
        }
        let is_known =
            keyword.is_some() || !self.is_judging || self.check_statement(item, name, spot);
        let plain = spot.holding(spot.holds);
        let inner = match keyword {
            _ if !has_block => return,
            Some(Keyword::If | Keyword::ElseIf | Keyword::Else) => plain.with_fields(Fields::Count),
            Some(Keyword::While | Keyword::CalcTrueIf) => plain.with_fields(Fields::Count),
            Some(Keyword::Switch | Keyword::InvertedSwitch | Keyword::RandomList) => {
                return self.cases(item, plain);
            }
            Some(Keyword::Random) => plain.with_fields(Fields::Chance),
            Some(Keyword::CustomTooltip) => plain.with_fields(Fields::Text),
            Some(_) => plain,
            None if is_iterator(name) && is_known => {
                let member =
                    name.split_once('_').and_then(|(_, list)| self.profile.member_scope(list));
                let inner = spot.entering(member.and_then(|scope| self.scope(scope)));
                let holds = if name.starts_with("count_") { Holds::Unknown } else { spot.holds };
                inner.holding(holds).with_fields(Fields::Iterator)
            }
            None if is_documented => Spot::sure(Holds::Fields, spot.scopes.lost()),
            None if item.meaning.is_link || names_scope(key) => Spot::guessed(spot.holds),
            None => Spot::guessed(Holds::Unknown),
        };
        self.enter(item, Some(item), inner);
    }

    /// The blocks of a `switch` or a `random_list`, whose keys are values.
    fn cases(&mut self, owner: Item<'a>, mut spot: Spot) {
        let cases = owner.node.block().unwrap_or_default();
        if cases.iter().filter_map(Node::word).any(|trigger| trigger.is("is_scope_type")) {
            spot.scopes.this = None;
        }
        for case in self.items(cases) {
            self.take_down(case, None, Spot::guessed(Holds::Unknown));
            self.enter(case, None, spot.with_fields(Fields::Chance));
        }
    }
}

fn body_holds(kind: CallKind) -> Holds {
    match kind {
        CallKind::Effect => Holds::Effects,
        CallKind::Trigger => Holds::Triggers,
        CallKind::Value => Holds::Weight,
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

/// The scope of the events of a type such as `planet_event`.
pub(super) fn event_scope(event_type: &str) -> Option<&str> {
    event_type
        .strip_suffix("_event")
        .map(|scope| if scope == "system" { "galactic_object" } else { scope })
}

/// Whether `key` is a country's tag or a province's number.
pub(super) fn names_scope(key: &Word) -> bool {
    is_tag(key.text()) || key.text().bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_tag(text: &str) -> bool {
    let is_in_tag = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
    text.len() == 3 && text.starts_with(char::is_alphabetic) && text.bytes().all(is_in_tag)
}

fn is_iterator(name: &str) -> bool {
    let verbs = ["any", "all", "every", "random", "ordered", "count"];
    name.split_once('_').is_some_and(|(verb, _)| verbs.contains(&verb))
}
