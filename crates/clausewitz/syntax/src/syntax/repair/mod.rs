//! Where a missing or extra brace or quote most likely is. The parser only notices far from there.

mod braces;
mod costs;
mod marks;
mod merges;
mod quotes;
mod remedy;

use modlang_base::{Diagnostic, Rule};

use self::marks::Marks;
use crate::limits::{REPAIR_BYTES, REPAIRS};
use crate::{Game, rules};

/// Moves each finding about a brace or a quote to its likely cause, and gives it a fix.
#[cold]
pub(super) fn refine(
    text: &[u8],
    start: usize,
    game: Option<Game>,
    findings: &mut Vec<Diagnostic>,
) {
    if text.len() > REPAIR_BYTES
        || !findings.iter().any(|found| found.is_error() || *found.rule == rules::STRAY_CLOSE)
        || merges::explain(text, start, game, findings)
        || quotes::explain(text, start, game, findings)
    {
        return;
    }
    let is = |found: &Diagnostic, rule: &Rule| found.rule == rule;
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

/// Finds the merge markers and lost quotes that happen to leave a text without errors.
pub(super) fn find_silent_faults(
    text: &[u8],
    start: usize,
    game: Option<Game>,
    findings: &mut Vec<Diagnostic>,
) {
    if text.len() > REPAIR_BYTES {
        return;
    }
    // The other markers are always errors, but this one can read as two entries with the key `=`.
    let is_merge = memchr::memmem::find(text, b"\n=======").is_some()
        && merges::explain(text, start, game, findings);
    if !is_merge {
        quotes::explain(text, start, game, findings);
    }
}

/// Whether a fault anywhere in a file can be the cause of this finding.
fn is_about_braces(found: &Diagnostic) -> bool {
    *found.rule == rules::STRAY_CLOSE || *found.rule == rules::UNCLOSED_BLOCK
}
