//! The one walk over an expanded file, which knows what each block holds and in what scope.

use std::borrow::Cow;

use modlang_base::{Diagnostic, Source, Span};
use rustc_hash::FxHashSet;

use super::schema::{Expected, Inspected, Inspector, Trail};
use crate::Mods;
use crate::expand::{Call, CallKind, Content, Findings, Marks, Node, Word};
use crate::index::{Gatherer, Place, local_kind};
use crate::profile::{Fields, Folder, Holds, Keyword, Meaning, Profile, Role};

pub(super) struct Walker<'a, 'f> {
    pub mods: &'a Mods,
    pub profile: &'static Profile,
    pub findings: &'a mut Findings,
    pub gatherer: &'a mut Gatherer<'f>,
    /// There is one if there are script docs or schemas.
    inspector: Option<&'a mut Inspector<'f>>,
    /// What those say about the items of the present block.
    expected: Expected,
    /// The key of the block that an editor asks about, and the answer.
    probe: Option<(Span, Option<Expected>)>,
    /// Whether findings are wanted, and not only names.
    is_judging: bool,
    /// Whether names that a base game may define are left to the index, and not reported here.
    pub defers_absence: bool,
    /// Whether the body of a call without arguments is left to the walk over its own file.
    pub skips_plain_calls: bool,
    /// The names in the calls that lead here.
    pub calls: Vec<Word>,
    /// The blocks around this place.
    pub blocks: Vec<&'a [Node]>,
    /// The blocks from other texts that were walked, since calls and inclusions that are alike share them.
    walked: FxHashSet<(*const Node, Spot, Expected)>,
    /// Empty lists to look a block's keys up into.
    spare: Vec<Vec<Item<'a>>>,
}

/// A node, with what its key means.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub node: &'a Node,
    pub meaning: &'static Meaning,
}

/// What the profile says about the items of a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub holds: Holds,
    /// Whether the folder or the language says what it holds, and not just the block's name.
    pub is_sure: bool,
    /// The keys among them that are no triggers or effects.
    fields: Option<Fields>,
}

impl Spot {
    fn sure(holds: Holds) -> Self {
        Self { holds, is_sure: true, fields: None }
    }

    fn guessed(holds: Holds) -> Self {
        Self { is_sure: false, ..Self::sure(holds) }
    }

    fn holding(self, holds: Holds) -> Self {
        Self { holds, fields: None, ..self }
    }

    fn with_fields(self, fields: Fields) -> Self {
        Self { fields: Some(fields), ..self }
    }

    /// The same, corrected by what the docs and schemas expect there.
    fn informed(self, expected: &Expected) -> Self {
        match (expected.holds, expected.has_fields()) {
            (Some(holds), false) if holds == self.holds => Self { is_sure: true, ..self },
            (Some(holds), false) => Self::sure(holds),
            (holds, true) if self.is_script() && !self.is_sure && holds != Some(self.holds) => {
                Self::guessed(Holds::Unknown)
            }
            _ => self,
        }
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
        findings: &'a mut Findings,
        gatherer: &'a mut Gatherer<'f>,
        is_judging: bool,
    ) -> Self {
        Self {
            mods,
            profile: mods.library.profile,
            findings,
            gatherer,
            inspector: None,
            expected: Expected::default(),
            probe: None,
            is_judging,
            defers_absence: false,
            skips_plain_calls: false,
            calls: Vec::new(),
            blocks: Vec::new(),
            walked: FxHashSet::default(),
            spare: Vec::new(),
        }
    }

    /// Also shows each item to `inspector`, which has `expected` the top of the file.
    pub fn inspecting(self, inspector: &'a mut Inspector<'f>, expected: Expected) -> Self {
        Self { inspector: Some(inspector), expected, ..self }
    }

    /// What is expected in the block whose key lies at `key`.
    pub fn probe(mut self, file: &Source, nodes: &'a [Node], key: Span) -> Option<Expected> {
        self.probe = Some((key, None));
        self.file(file, nodes);
        self.probe?.1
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
            if item.key().is_none() || item.node.block().is_none() {
                self.item(item, None, outside);
                continue;
            }
            match (local.map_or(role, Role::Definitions), folder) {
                (Role::Definitions(kind), _) => {
                    let within = self.inspect(item, None, outside).within;
                    self.enter(item, None, Spot::sure(body_holds(kind)), within)
                }
                (_, Some(folder)) => self.object(item, folder),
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

    /// Whether the docs or the schemas list the lower-case `name` among `holds`.
    pub fn knows(&self, holds: Holds, name: &str) -> bool {
        self.inspector.as_ref().is_some_and(|inspector| inspector.knows(holds, name))
    }

    fn inspect(&mut self, item: Item<'a>, owner: Option<Item<'a>>, spot: Spot) -> Inspected {
        let Some(inspector) = &mut self.inspector else { return Inspected::default() };
        let trail = Trail {
            expected: self.expected,
            holds: spot.holds,
            is_sure: spot.is_sure,
            calls: &self.calls,
            blocks: &self.blocks,
            owner: owner.and_then(Item::key),
        };
        inspector.item(item.node, item.meaning, &trail)
    }

    /// Answers the probe, if it asks about the block of `item`.
    fn answer(&mut self, item: Item<'a>, expected: Expected) {
        if let Some((span, answer)) = &mut self.probe
            && let Some(key) = item.key().map(Word::origin)
            && key.is_direct(&self.calls)
            && key.place().1 == *span
        {
            *answer = Some(expected);
        }
    }

    fn items(&mut self, nodes: &'a [Node]) -> Vec<Item<'a>> {
        let mut items = self.spare.pop().unwrap_or_default();
        items.extend(nodes.iter().map(|node| {
            let key = node.key.as_ref().map(lowered).unwrap_or_default();
            Item { node, meaning: self.profile.meaning(key.strip_suffix('?').unwrap_or(&key)) }
        }));
        items
    }

    /// One definition in a `folder` whose blocks are known.
    fn object(&mut self, object: Item<'a>, folder: &Folder) {
        let nodes = object.node.block().unwrap_or_default();
        let (items, outside) = (self.items(nodes), Spot::guessed(Holds::Unknown));
        if self.is_judging {
            self.check_branches(&items, None);
            self.check_single_blocks(&items);
        }
        let within = self.inspect(object, None, outside).within;
        let started =
            self.inspector.as_mut().map_or(within, |own| own.starting(object.node, folder, within));
        self.answer(object, within);
        let outer = self.expected;
        self.blocks.push(nodes);
        for &field in &items {
            let holds = field.key().and_then(|key| folder.block(key.text()));
            let Some(holds) = holds.filter(|_| field.node.block().is_some()) else {
                self.expected = within;
                self.item(field, None, outside);
                continue;
            };
            self.expected = started;
            let inspected = self.take_down(field, None, outside);
            let spot = Spot::sure(holds);
            let spot =
                if field.node.is("option") { spot.with_fields(Fields::Option) } else { spot };
            self.enter(field, Some(field), spot, inspected.within);
        }
        self.blocks.pop();
        self.expected = outer;
    }

    /// Walks the block of `item`, if it has one. `owner` is the item itself, unless its key is just a name.
    fn enter(&mut self, item: Item<'a>, owner: Option<Item<'a>>, spot: Spot, within: Expected) {
        let (Content::Block(nodes) | Content::Tagged(_, nodes)) = &item.node.content else {
            return;
        };
        let spot = spot.informed(&within);
        let within = within.agreeing_with(spot.holds, spot.is_sure);
        self.answer(item, within.holding(spot.holds));
        let is_shared = std::sync::Arc::strong_count(nodes) > 1;
        if !is_shared || self.walked.insert((nodes.as_ptr(), spot, within)) {
            let outer = std::mem::replace(&mut self.expected, within);
            self.block(nodes, owner, spot);
            self.expected = outer;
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

    fn take_down(&mut self, item: Item<'a>, owner: Option<Item<'a>>, spot: Spot) -> Inspected {
        let inspected = self.inspect(item, owner, spot);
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
            self.gatherer.key(key, item.node, place, inspected.is_known, &self.calls);
        }
        self.gatherer.value(item.node, item.meaning, owner, &self.calls);
        if inspected.is_text
            && !item.meaning.takes_text
            && let Some(word) = item.node.word()
        {
            self.gatherer.text(word, &self.calls);
        }
        inspected
    }

    fn item(&mut self, item: Item<'a>, owner: Option<Item<'a>>, spot: Spot) {
        let inspected = self.take_down(item, owner, spot);
        let spot = if inspected.is_field && spot.is_script() {
            Spot::guessed(Holds::Unknown)
        } else {
            spot
        };
        match &item.node.content {
            Content::Call(call) if call.kind != CallKind::Value => return self.call(call, spot),
            // Which scope a number is worked out in depends on the field that takes it.
            Content::Call(call) => self.call(call, Spot::guessed(Holds::Unknown)),
            Content::Word(word) if self.is_judging && word.has(Marks::COLON) => {
                self.check_script_value(word)
            }
            _ => {}
        }
        let is_known = |key: &&Word| !key.is_unresolved() && !key.has(Marks::DOLLAR.or(Marks::AT));
        let inner = match (item.key().filter(is_known), spot.holds) {
            (Some(key), Holds::Triggers | Holds::Effects) if !item.is(Keyword::Limit) => {
                return self.statement(item, key, spot, inspected);
            }
            _ if item.node.block().is_none() => return,
            (_, Holds::Data) => spot,
            (Some(key), Holds::Weight) if key.is("modifier") => self.modifier(spot),
            (Some(key), Holds::Fields) if key.is("limit") => spot.holding(Holds::Triggers),
            (Some(key), Holds::Fields) if key.is("effect") => spot.holding(Holds::Effects),
            (_, Holds::Weight) => Spot::guessed(item.meaning.holds.unwrap_or(Holds::Weight)),
            _ => Spot::guessed(item.meaning.holds.unwrap_or(Holds::Unknown)),
        };
        self.enter(item, Some(item), inner, inspected.within);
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
        let inspected = self.take_down(item, owner, Spot::guessed(Holds::Unknown));
        self.enter(item, Some(item), inner, inspected.within);
    }

    /// The block of a weight's `modifier`. Only where values are called are all its other fields known.
    fn modifier(&self, weight: Spot) -> Spot {
        let is_sure = weight.is_sure && self.profile.expansion.has_value_calls;
        Spot { is_sure, ..weight.holding(Holds::Triggers).with_fields(Fields::Modifier) }
    }

    fn call(&mut self, call: &'a Call, spot: Spot) {
        self.gatherer.call(call, &self.calls);
        let spot = self.expected.holds.filter(|_| !spot.is_script()).map_or(spot, |holds| {
            if call.kind == CallKind::Value { spot } else { Spot::guessed(holds) }
        });
        if self.is_judging {
            self.check_call(call, spot);
        }
        if call.is_plain && self.skips_plain_calls {
            return;
        }
        let inner = Spot::sure(body_holds(call.kind));
        let within = self.expected.in_call(inner.holds, spot.holds == inner.holds);
        if self.probe.is_none() && self.walked.insert((call.body.as_ptr(), inner, within)) {
            let outer = std::mem::replace(&mut self.expected, within);
            self.calls.push(call.name.clone());
            self.block(&call.body, None, inner);
            self.calls.pop();
            self.expected = outer;
        }
    }

    /// A trigger or an effect.
    fn statement(&mut self, item: Item<'a>, key: &Word, spot: Spot, inspected: Inspected) {
        let has_block = item.node.block().is_some();
        let name = if has_block { lowered(key) } else { Cow::default() };
        let name = name.trim_end_matches('?');
        let keyword = item.meaning.keyword.filter(|_| has_block);
        let plain = spot.holding(spot.holds);
        if keyword.is_none() && has_block && is_chain(name) {
            return self.enter(item, Some(item), plain, inspected.within);
        }
        if keyword.is_none() && self.is_judging {
            self.check_statement(item, spot, inspected.is_known);
        }
        let inner = match keyword {
            _ if !has_block => return,
            Some(Keyword::If | Keyword::ElseIf | Keyword::Else) => {
                if self.is_judging {
                    self.check_branch_word(item, spot);
                }
                plain.with_fields(Fields::Count)
            }
            Some(Keyword::While | Keyword::CalcTrueIf) => plain.with_fields(Fields::Count),
            Some(Keyword::Switch | Keyword::InvertedSwitch | Keyword::RandomList) => {
                return self.cases(item, plain, inspected.within);
            }
            Some(Keyword::Random) => plain.with_fields(Fields::Chance),
            Some(Keyword::CustomTooltip) => plain.with_fields(Fields::Text),
            Some(_) => plain,
            None if is_iterator(name) => {
                let holds = if name.starts_with("count_") { Holds::Unknown } else { spot.holds };
                // A base game's scripted effect may be named like a list, and take any arguments.
                let is_sure = spot.is_sure && (inspected.is_known || self.inspector.is_none());
                Spot { is_sure, ..spot.holding(holds).with_fields(Fields::Iterator) }
            }
            None if item.meaning.is_link || names_scope(key) => Spot::guessed(spot.holds),
            None if inspected.is_known => {
                Spot { is_sure: spot.is_sure, ..Spot::sure(Holds::Fields) }
            }
            None => Spot::guessed(Holds::Unknown),
        };
        self.enter(item, Some(item), inner, inspected.within);
    }

    /// The blocks of a `switch` or a `random_list`, whose keys are values.
    fn cases(&mut self, owner: Item<'a>, spot: Spot, within: Expected) {
        self.answer(owner, within);
        let outer = std::mem::replace(&mut self.expected, within);
        for case in self.items(owner.node.block().unwrap_or_default()) {
            let inspected = self.take_down(case, None, Spot::guessed(Holds::Unknown));
            self.enter(case, None, spot.with_fields(Fields::Chance), inspected.within);
        }
        self.expected = outer;
    }
}

/// Whether the lower-case `key` changes the scope in every game, as `prev` and `scope:actor` do.
fn is_chain(key: &str) -> bool {
    key.contains(['.', ':']) || clausewitz_cwt::Slot::named(key).is_some()
}

fn body_holds(kind: CallKind) -> Holds {
    match kind {
        CallKind::Effect => Holds::Effects,
        CallKind::Trigger => Holds::Triggers,
        CallKind::Value => Holds::Weight,
    }
}

#[inline]
pub(super) fn lowered(word: &Word) -> Cow<'_, str> {
    let text = word.text();
    if word.has(Marks::CAPITAL) { text.to_ascii_lowercase().into() } else { text.into() }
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

pub(super) fn is_iterator(name: &str) -> bool {
    let verbs = ["any", "all", "every", "random", "ordered", "count"];
    name.split_once('_').is_some_and(|(verb, _)| verbs.contains(&verb))
}
