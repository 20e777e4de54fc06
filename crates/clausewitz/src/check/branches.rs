//! Chains of `if`, `else_if` and `else`, and their `limit`s.

use modlang_base::text::quoted;
use modlang_base::{Severity, Span};

use super::conditions::are_same;
use super::walk::{Item, Spot, Walker, names_scope};
use crate::expand::{Node, Word};
use crate::profile::{Holds, Keyword};
use crate::rules;

/// A branch is compared with this many of those before it.
const COMPARED_BRANCHES: usize = 64;

fn is_else(item: Item<'_>) -> bool {
    item.is(Keyword::Else) || item.is(Keyword::ElseIf)
}

fn can_be_continued(item: Item<'_>) -> bool {
    let is_open = item.key().or(item.node.word()).is_some_and(|word| word.text().contains('$'));
    item.is(Keyword::If) || item.is(Keyword::ElseIf) || is_open
}

/// Whether text that is not known may stand among `items`, the block of `key`.
fn may_hold_more(key: &Word, items: &[Item<'_>]) -> bool {
    let is_open = |item: &Item<'_>| {
        let first = item.key().or(item.node.word());
        first.is_some_and(|word| word.is_unresolved() || word.text().contains('$'))
    };
    key.holds_gap() || key.origin().is_doubtful() || items.iter().any(is_open)
}

impl Walker<'_, '_> {
    /// Checks the `else` and `else_if` among `items`, the block of `owner`.
    pub fn check_branches(&mut self, items: &[Item<'_>], owner: Option<Item<'_>>) {
        // An `else` inside its `if` is an old form that still works.
        if !items.iter().copied().any(is_else) || owner.is_some_and(can_be_continued) {
            return;
        }
        let (mut last_if, mut is_open, mut chain) = (None, false, Vec::new());
        for &item in items {
            let Some(key) = item.key() else {
                is_open |= can_be_continued(item);
                continue;
            };
            if is_else(item) && item.node.block().is_some() && !is_open && !key.follows_gap() {
                self.else_without_if(key, last_if);
            }
            if !item.is(Keyword::ElseIf) || key.follows_gap() {
                chain.clear();
            }
            is_open = can_be_continued(item);
            if is_open && key.origin().is_direct(&self.calls) {
                self.check_repeated_limit(
                    item.node,
                    &chain[chain.len().saturating_sub(COMPARED_BRANCHES)..],
                );
                chain.push(item.node);
            }
            if item.is(Keyword::If) {
                last_if = Some(key);
            }
        }
    }

    /// Checks that `owner` has a `limit` among `items` if it needs one, and none if it takes none.
    pub fn check_limit(&mut self, items: &[Item<'_>], owner: Option<Item<'_>>, spot: Spot) {
        let Some((owner, key)) = owner.and_then(|owner| Some((owner, owner.key()?))) else {
            return;
        };
        let limit = items.iter().find(|item| item.is(Keyword::Limit)).and_then(|item| item.key());
        let is_branch = owner.is(Keyword::If) || owner.is(Keyword::ElseIf);
        match limit {
            None if is_branch && !may_hold_more(key, items) && !self.pastes_limit(items) => {
                self.missing_limit(owner, key, items)
            }
            Some(limit) if spot.is_script() && self.takes_no_limit(owner, key, spot) => {
                let message = format!("`limit` means nothing in {}", quoted(key.text()));
                let help = match (owner.is(Keyword::Else), spot.holds) {
                    (true, _) => "write `else_if`",
                    (_, Holds::Triggers) => "write its triggers without the `limit` around them",
                    _ => "put it in an `if`, with the effects that it guards",
                };
                self.report(
                    limit,
                    rules::STRAY_LIMIT.at(Span::at(0), message).with_help(help),
                    |found| found,
                );
            }
            _ => {}
        }
    }

    fn pastes_limit(&self, items: &[Item<'_>]) -> bool {
        let mut calls = items.iter().filter_map(|item| item.node.call());
        self.profile.branching.pastes_calls
            && calls.any(|call| call.body.iter().any(|node| node.is("limit")))
    }

    fn takes_no_limit(&self, owner: Item<'_>, key: &Word, spot: Spot) -> bool {
        let rules = &self.profile.branching;
        match owner.meaning.keyword {
            Some(Keyword::Else) => !rules.else_takes_limit,
            _ if rules.scopes_take_limit => false,
            Some(Keyword::And | Keyword::Or | Keyword::Not | Keyword::Nor | Keyword::Nand) => true,
            Some(keyword) => keyword == Keyword::Hidden,
            None if key.text().starts_with("any_") => spot.holds == Holds::Triggers,
            None => {
                owner.meaning.is_link
                    || owner.meaning.holds.is_some()
                    || names_scope(key)
                    || key.text().contains(':')
            }
        }
    }

    fn missing_limit(&mut self, owner: Item<'_>, key: &Word, items: &[Item<'_>]) {
        let message = format!("this {} has no `limit`", quoted(key.text()));
        let found = rules::MISSING_LIMIT.at(Span::at(0), message);
        let found = if owner.is(Keyword::If) {
            found.with_help("put its conditions in `limit = { }`")
        } else {
            found.with_help("put its conditions in `limit = { }`, or make it a plain `else`")
        };
        // One that is empty does nothing either way.
        let found = if items.is_empty() { found.with_severity(Severity::Note) } else { found };
        self.report(key, found, |found| found);
    }

    fn check_repeated_limit(&mut self, branch: &Node, earlier: &[&Node]) {
        let (Some(key), Some(limit)) = (&branch.key, branch.get("limit")) else { return };
        let is_same =
            |other: &&&Node| other.get("limit").is_some_and(|other| are_same(limit, other));
        let Some(first) = earlier.iter().find(is_same).and_then(|node| node.key.as_ref()) else {
            return;
        };
        let (file, span) = first.origin().place();
        let found = (rules::UNREACHABLE_BRANCH)
            .at(Span::at(0), "this branch never runs: an earlier one has the same `limit`")
            .with_related_in(file, span, "this one is taken")
            .with_help("change its `limit`, or remove it");
        self.report(key, found, |found| found);
    }

    fn else_without_if(&mut self, key: &Word, last_if: Option<&Word>) {
        let message = format!("this {} does not follow an `if`", quoted(key.text()));
        let found = rules::ELSE_WITHOUT_IF.at(Span::at(0), message);
        let rules = &self.profile.branching;
        let is_sure = rules.else_must_follow || last_if.is_none() && !rules.pastes_calls;
        let found = if is_sure { found } else { found.with_severity(Severity::Warning) };
        let found = match last_if.map(|key| key.origin().place()) {
            Some((file, span)) => (found.with_related_in(file, span, "the last `if` is here"))
                .with_help("put it right after the `if` or `else_if` that it belongs to"),
            None => found
                .with_help("add the `if`, or look for a brace that closes too early or too late"),
        };
        self.report(key, found, |found| found);
    }
}
