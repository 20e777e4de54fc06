//! The localisation keys that script names, or that its definitions imply.

use smol_str::format_smolstr;

use super::{Gatherer, Mention, Mode};
use crate::expand::{Node, Word};
use crate::profile::{Kind, Meaning};

/// The fields of an event whose value is a key, or a block that chooses one.
const EVENT_TEXTS: [&str; 4] = ["title", "desc", "flavor", "historical_info"];

/// The fields that hold the key inside such a block, or inside a tooltip's.
const INNER_TEXTS: [&str; 4] = ["text", "desc", "tooltip", "name"];

/// The blocks inside those that only choose.
const CONDITIONS: [&str; 3] = ["trigger", "exclusive_trigger", "limit"];

/// The fields with which a definition names a key of its own choice.
const OVERRIDES: [&str; 4] = ["name", "text", "title", "desc"];

impl Gatherer<'_> {
    /// Takes down the key in `node`, if it or the block of its `owner` is known to hold one.
    pub(super) fn text_in(
        &mut self,
        node: &Node,
        meaning: &Meaning,
        owner: Option<&Meaning>,
        calls: &[Word],
    ) {
        let is_field = || {
            owner.is_some_and(|owner| owner.takes_text) && (node.is("text") || node.is("tooltip"))
        };
        if let Some(word) = node.word().filter(|_| meaning.takes_text || is_field()) {
            self.text(word, calls);
        }
    }

    pub(super) fn event_texts(&mut self, event: &Node) {
        let is_set = |field| event.get(field).and_then(Node::word).is_some_and(|own| own.is("yes"));
        if is_set("hidden") || is_set("hide_window") {
            return;
        }
        let fields = event.block().unwrap_or_default();
        let options = fields.iter().filter(|field| field.is("option")).flat_map(inner);
        let own = fields.iter().filter(|field| is_any(field, &EVENT_TEXTS));
        let mut waiting: Vec<_> =
            own.chain(options.filter(|field| field.is("name"))).rev().collect();
        while let Some(node) = waiting.pop() {
            if let Some(word) = node.word() {
                self.text(word, &[]);
            }
            let leads_to_key = |field: &&Node| match field.block() {
                Some(_) => !is_any(field, &CONDITIONS),
                None => is_any(field, &INNER_TEXTS),
            };
            waiting.extend(inner(node).iter().rev().filter(leads_to_key));
        }
    }

    /// Takes down the keys under which the game looks for the texts of `node`, which defines `name`.
    pub(super) fn implied_texts(&mut self, kind: &Kind, name: &Word, node: &Node) {
        let patterns = self.profile.kind_rules(kind).map_or(&[][..], |rules| &rules.texts);
        self.imply_texts(patterns.iter().copied(), name, node);
    }

    /// The same for these `patterns`, in which `$` stands for the name.
    pub fn imply_texts<'p>(
        &mut self,
        patterns: impl Iterator<Item = &'p str>,
        name: &Word,
        node: &Node,
    ) {
        let mut patterns = patterns.filter_map(|pattern| pattern.split_once('$')).peekable();
        let is_own = |field: &Node| is_any(field, &OVERRIDES);
        if patterns.peek().is_none() || !is_key(name) || inner(node).iter().any(is_own) {
            return;
        }
        for (start, end) in patterns {
            let mention = Mention::new(&Kind::LOCALISATION, Mode::Uses, name, &[]);
            let name = format_smolstr!("{start}{}{end}", name.text());
            self.facts.implied_texts.push(Mention { name, ..mention });
        }
    }

    /// Takes down that `word`, which `calls` lead to, is a key.
    pub fn text(&mut self, word: &Word, calls: &[Word]) {
        let origin = word.origin();
        // What another text spells out is taken down with that text.
        let is_here = origin.is_direct(calls)
            || !origin.is_verbatim() && self.is_new(Some(&Kind::LOCALISATION), Mode::Uses, word);
        if is_here && is_key(word) && !word.is_unresolved() && !origin.is_doubtful() {
            let key = word.part(0..word.text().len());
            self.facts.texts.push(Mention::new(&Kind::LOCALISATION, Mode::Uses, &key, calls));
        }
    }
}

/// A text with blanks or markup is shown as it is written.
fn is_key(word: &Word) -> bool {
    let text = word.text();
    text.contains(char::is_alphabetic)
        && text.chars().all(|own| own.is_alphanumeric() || "_.-'".contains(own))
        && !["yes", "no", "none", "default"].iter().any(|own| word.is(own))
}

fn is_any(node: &Node, keys: &[&str]) -> bool {
    keys.iter().any(|key| node.is(key))
}

fn inner(node: &Node) -> &[Node] {
    node.block().unwrap_or_default()
}
