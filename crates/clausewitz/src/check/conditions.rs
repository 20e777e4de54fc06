//! Siblings that repeat or contradict each other.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, Span};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::walk::{Item, Walker, is_tag};
use crate::expand::{Content, Node, Word};
use crate::profile::Keyword;
use crate::{Operator, rules};

/// Up to this many triggers are compared pair by pair.
const FEW_TRIGGERS: usize = 12;

/// In a longer list of alternatives, a repeat is more often sloppy than a slip for another name.
const SHORT_LIST: usize = 8;

impl Walker<'_, '_> {
    /// Checks `items`, the triggers of `owner`, against each other.
    pub fn check_conditions(&mut self, items: &[Item<'_>], owner: Option<Item<'_>>) {
        let keyword = owner.and_then(|owner| owner.meaning.keyword);
        if items.len() < 2 || !self.calls.is_empty() || keyword == Some(Keyword::CalcTrueIf) {
            return;
        }
        let is_choice = matches!(keyword, Some(Keyword::Or | Keyword::Nor | Keyword::Not));
        // What other texts bring in may be alike by chance, and branches depend on their place.
        let is_compared = |item: &&Item<'_>| {
            let is_branch = matches!(item.meaning.keyword, Some(Keyword::ElseIf | Keyword::Else));
            !is_branch && item.key().is_some_and(|key| key.origin().is_direct(&[]))
        };
        let mut by_hash = FxHashMap::default();
        for (index, item) in items.iter().enumerate().filter(|(_, item)| is_compared(item)) {
            let earlier = if items.len() <= FEW_TRIGGERS {
                items[..index].iter().filter(is_compared).find(|own| are_same(own.node, item.node))
            } else {
                let first = *by_hash.entry(hash_of(item.node)).or_insert(index);
                Some(&items[first]).filter(|own| first < index && are_same(own.node, item.node))
            };
            if let Some(earlier) = earlier {
                let is_telling = is_choice && items.len() <= SHORT_LIST;
                self.repeated_trigger(*earlier, *item, is_telling);
            }
        }
        if !is_choice && keyword != Some(Keyword::Nand) && owner.is_some() | self.blocks.is_empty()
        {
            self.check_exclusive(items.iter().filter(is_compared).copied());
        }
    }

    /// Checks that a block of which the game keeps one is not among `items` twice.
    pub fn check_single_blocks(&mut self, items: &[Item<'_>]) {
        let mut seen = Vec::<&Word>::new();
        let singles =
            items.iter().filter(|item| item.meaning.is_single && item.node.block().is_some());
        for key in singles.filter_map(|item| item.key()).filter(|key| key.origin().is_direct(&[])) {
            let Some(first) = seen.iter().find(|first| first.is(key.text())) else {
                seen.push(key);
                continue;
            };
            let message =
                format!("{} is given twice, and the game may keep only one", quoted(key.text()));
            let found =
                beside(rules::REPEATED_BLOCK.at(Span::at(0), message), first, "the first is here");
            self.report(key, found.with_help("join the two"), |found| found);
        }
    }

    fn repeated_trigger(&mut self, first: Item<'_>, again: Item<'_>, is_telling: bool) {
        let (Some(first), Some(key)) = (first.key(), again.key()) else { return };
        let found = (rules::REPEATED_TRIGGER.at(Span::at(0), "this block tests the same twice"))
            .with_severity(if is_telling { Severity::Warning } else { Severity::Note })
            .with_help("if another trigger was meant, write that; else remove one");
        self.report(key, beside(found, first, "the first time is here"), |found| found);
    }

    /// `tag = A tag = B` among triggers that must all hold.
    fn check_exclusive<'n>(&mut self, items: impl Iterator<Item = Item<'n>>) {
        let mut seen = Vec::<(&Word, &Word)>::new();
        for item in items.filter(|item| item.meaning.is_exclusive) {
            let (Some(key), Some(value)) = (item.key(), item.node.word()) else { continue };
            // A scope may well be the same thing as a name.
            let is_scope = value.text().contains([':', '.', '$', '@'])
                || !is_tag(value.text()) && value.text().contains(char::is_uppercase)
                || self.profile.meaning(&value.text().to_ascii_lowercase()).is_link;
            if is_scope || item.node.operator != Some(Operator::Equal) {
                continue;
            }
            match seen.iter().find(|(own, _)| own.is(key.text())) {
                Some((first, other)) if !other.is(value.text()) => {
                    let (name, value, other) =
                        (quoted(key.text()), quoted(value.text()), quoted(other.text()));
                    let message =
                        format!("this never holds: {name} cannot be both {other} and {value}");
                    let found = rules::IMPOSSIBLE_CONDITION.at(Span::at(0), message);
                    let found = beside(found, first, "this must hold too");
                    return self
                        .report(key, found.with_help("put the two in an `OR`"), |found| found);
                }
                Some(_) => {}
                None => seen.push((key, value)),
            }
        }
    }
}

fn beside(found: Diagnostic, other: &Word, label: &str) -> Diagnostic {
    let (file, span) = other.origin().place();
    found.with_related_in(file, span, label)
}

/// Whether two triggers are written alike, and so always come out alike.
pub(super) fn are_same(a: &Node, b: &Node) -> bool {
    let is_steady = |key: &Word| !key.holds_gap() && !key.text().starts_with("random");
    let has_same_key = match (&a.key, &b.key) {
        (Some(a), Some(b)) => a.is(b.text()) && is_steady(a) && is_steady(b),
        (a, b) => a.is_none() && b.is_none(),
    };
    has_same_key
        && a.operator == b.operator
        && match (&a.content, &b.content) {
            (Content::Word(a), Content::Word(b)) => {
                a.text() == b.text() && written(a) == written(b)
            }
            (Content::Block(a), Content::Block(b)) => {
                a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| are_same(a, b))
            }
            (Content::Call(a), Content::Call(b)) => {
                a.is_negated == b.is_negated
                    && a.name.text() == b.name.text()
                    && Arc::ptr_eq(&a.body, &b.body)
            }
            _ => false,
        }
}

/// Two variables may have the same value for now.
fn written(word: &Word) -> &[u8] {
    let (file, span) = word.origin().place();
    &file.bytes()[span.range()]
}

fn hash_of(node: &Node) -> u64 {
    fn add(node: &Node, hasher: &mut impl Hasher) {
        node.key.as_ref().map(Word::text).hash(hasher);
        node.word().map(Word::text).hash(hasher);
        node.call().map(|call| (call.body.as_ptr(), call.is_negated)).hash(hasher);
        node.block().unwrap_or_default().iter().for_each(|inner| add(inner, hasher));
    }
    let mut hasher = FxBuildHasher.build_hasher();
    add(node, &mut hasher);
    hasher.finish()
}
