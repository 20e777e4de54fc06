//! `else` without `if`.

use modlang_base::text::quoted;
use modlang_base::{Severity, Span};

use super::walk::Walker;
use crate::expand::{Node, Word};
use crate::{Game, rules};

/// Whether `key` is `keyword`, with or without the `trigger_` that the newer games put before it.
fn is_branch(key: &Word, keyword: &str) -> bool {
    const PREFIX: &str = "trigger_";
    let (text, extra) = (key.text(), key.text().len().wrapping_sub(keyword.len()));
    (extra == 0 || extra == PREFIX.len())
        && text.split_at_checked(extra).is_some_and(|(head, rest)| {
            rest.eq_ignore_ascii_case(keyword) && head.eq_ignore_ascii_case(&PREFIX[..extra])
        })
}

fn is_else(key: &Word) -> bool {
    is_branch(key, "else") || is_branch(key, "else_if")
}

fn can_be_continued(key: &Word) -> bool {
    is_branch(key, "if") || is_branch(key, "else_if") || key.text().contains('$')
}

impl Walker<'_> {
    /// Checks the `else` and `else_if` among `items`, the block of `owner`.
    pub fn check_branches(&mut self, items: &[Node], owner: Option<&Word>) {
        // An `else` inside its `if` is an old form that still works.
        if owner.is_some_and(can_be_continued) {
            return;
        }
        if !items.iter().filter_map(|node| node.key.as_ref()).any(is_else) {
            return;
        }
        let game = self.mods.game();
        let (mut last_if, mut is_open) = (None, false);
        for node in items {
            let Some(key) = &node.key else {
                is_open |= node.word().is_some_and(|word| word.text().contains('$'));
                continue;
            };
            if is_else(key) && node.block().is_some() && !is_open && !key.follows_gap() {
                let message = format!("this {} does not follow an `if`", quoted(key.text()));
                let found = rules::ELSE_WITHOUT_IF.at(Span::at(0), message);
                // EU4 pastes a scripted effect's text in, so its `if` may be the caller's.
                let is_sure =
                    game == Some(Game::Stellaris) || last_if.is_none() && game != Some(Game::Eu4);
                let found = if is_sure { found } else { found.with_severity(Severity::Warning) };
                let found = match last_if.map(|key: &Word| key.origin().place()) {
                    Some((file, span)) => {
                        (found.with_related_in(file, span, "the last `if` is here")).with_help(
                            "put it right after the `if` or `else_if` that it belongs to",
                        )
                    }
                    None => found.with_help(
                        "add the `if`, or look for a brace that closes too early or too late",
                    ),
                };
                self.report(key, found, |found| found);
            }
            is_open = can_be_continued(key);
            if is_branch(key, "if") {
                last_if = Some(key);
            }
        }
    }
}
