//! Where a missing or extra brace or quote most likely is. The parser only notices far from there.

mod braces;
mod costs;
mod marks;
mod quotes;
mod remedy;

use modlang_base::{Diagnostic, Rule};

use self::marks::Marks;
use crate::limits::{REPAIR_BYTES, REPAIRS};
use crate::{Game, rules};

/// Moves each finding about a brace or a quote to its likely cause, and gives it a fix.
#[cold]
pub(super) fn refine(text: &[u8], start: usize, game: Option<Game>, findings: &mut [Diagnostic]) {
    if text.len() > REPAIR_BYTES {
        return;
    }
    let is = |found: &Diagnostic, rule: &Rule| found.rule == rule;
    let mut strings =
        findings.iter_mut().filter(|found| is(found, &rules::UNCLOSED_STRING)).peekable();
    // While a string is open, braces that are text look like code and the other way round.
    if strings.peek().is_some() {
        return strings.take(REPAIRS).for_each(|found| quotes::refine(text, start, game, found));
    }
    let mut faults: Vec<_> = (findings.iter_mut())
        .filter(|found| is(found, &rules::STRAY_CLOSE) || is(found, &rules::UNCLOSED_BLOCK))
        .collect();
    let are_braces = faults.iter().all(|found| b"{}".contains(&text[found.span.start()]));
    if faults.is_empty() || faults.len() > REPAIRS || !are_braces {
        return;
    }
    let mut marks = Marks::new(text, start, game);
    while let Some(change) = braces::likeliest_change(&marks) {
        let rule =
            if change.closes_a_block() { &rules::UNCLOSED_BLOCK } else { &rules::STRAY_CLOSE };
        let Some(index) = faults.iter().position(|found| is(found, rule)) else { break };
        let found = faults.remove(index);
        *found = remedy::describe(&marks, change, found);
        marks.apply(change);
    }
    findings.sort_by_key(|found| found.span.start());
}
