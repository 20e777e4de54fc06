//! Moves a finding to a file that the user is looking at.

use modlang_base::{Diagnostic, Rule, Source};

use crate::rules;

/// The faults in the base game's own script that a mod's call can be to blame for.
static CAUSED_BY_CALLS: [&Rule; 7] = [
    &rules::DEPTH_LIMIT,
    &rules::DIVISION_BY_ZERO,
    &rules::DUPLICATE_DEFINITION,
    &rules::LIMIT,
    &rules::MATH_SYNTAX,
    &rules::MISSING_ARGUMENT,
    &rules::WRONG_SCOPE,
];

/// `found` in a file that `is_shown`. An error in a definition elsewhere moves to the nearest call
/// that leads there.
pub(crate) fn anchored(
    mut found: Diagnostic,
    is_shown: impl Fn(&Source) -> bool,
    is_base: impl Fn(&Source) -> bool,
) -> Option<Diagnostic> {
    let file = found.file.clone()?;
    if is_shown(&file) {
        return Some(found);
    }
    let matters = found.is_error()
        || [&rules::DUPLICATE_DEFINITION, &rules::MISSING_ARGUMENT].contains(&found.rule);
    if !matters || is_base(&file) && !CAUSED_BY_CALLS.contains(&found.rule) {
        return None;
    }
    let index =
        found.related.iter().position(|label| label.file.as_ref().is_some_and(&is_shown))?;
    found.related[..=index].rotate_right(1);
    let call = &mut found.related[0];
    std::mem::swap(&mut call.file, &mut found.file);
    std::mem::swap(&mut call.span, &mut found.span);
    found.label = Some(std::mem::replace(&mut call.message, "the finding is about this".into()));
    found.fix = None;
    Some(found)
}
