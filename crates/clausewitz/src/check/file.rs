//! What one file shows by itself.

use modlang_base::{Severity, Source, Span};

use super::schema::Inspector;
use super::walk::Walker;
use super::{CheckOptions, stray};
use crate::expand::{Expander, Findings, Reach};
use crate::index::{Facts, Gatherer};
use crate::limits::{CHECKED_FILE_BYTES, EXPANDED_ITEMS};
use crate::{Mods, Script, rules};

/// Parses, expands and walks `file`. Unless it `is_checked`, only its names are wanted.
pub(crate) fn examine(
    mods: &Mods,
    file: &Source,
    options: &CheckOptions<'_>,
    reach: Reach,
    is_checked: bool,
) -> Facts {
    let (library, mut findings) = (&mods.library, Findings::default());
    let mut parsed = Script::parse(file.clone(), &library.options());
    let is_broken = parsed.has_errors();
    if is_checked && file.bytes().len() <= CHECKED_FILE_BYTES {
        stray::check(&mut parsed, mods);
    }
    let (script, file) = (&parsed.tree, parsed.tree.source());
    findings.extend(parsed.diagnostics);
    if file.bytes().len() > CHECKED_FILE_BYTES {
        let message = format!(
            "only the syntax is checked in a file above the limit of {} MiB",
            CHECKED_FILE_BYTES >> 20
        );
        findings.push(
            rules::LIMIT.at(Span::at(0), message).with_severity(Severity::Note).in_file(file),
        );
        return Facts { diagnostics: findings.into_diagnostics(), ..Facts::default() };
    }
    let role = library.profile.role(file.path());
    let guide = options.guide(library);
    // Docs and schemas judge a body anew in the scope of each call.
    let skips_plain_calls = !options.is_for_part && !mods.has_other_mods && guide.is_none();
    let mut expander = Expander::checking(library, role, reach, !options.is_for_part);
    expander.skips_plain_calls = skips_plain_calls && !library.profile.branching.pastes_calls;
    let expanded = expander.file(file, script.root());
    // A file can be too long to expand through no fault of its author.
    let is_long = file.bytes().len() > "a ".len() * EXPANDED_ITEMS;
    findings.extend(expanded.diagnostics.into_iter().map(|found| {
        if is_long && *found.rule == rules::LIMIT {
            found.with_severity(Severity::Note)
        } else {
            found
        }
    }));

    let (nodes, traces) = expanded.tree;
    let mut gatherer = Gatherer::new(library.profile, file);
    gatherer.definitions(&nodes);
    // After a lost brace or quote, no block holds what it seems to.
    let is_judging = is_checked && !is_broken;
    let mut inspector = guide.map(|guide| Inspector::new(guide, library, is_checked));
    let expected = inspector.as_mut().map(|own| own.start(file, &nodes, &mut gatherer));
    let mut walker = Walker::new(mods, &mut findings, &mut gatherer, is_judging);
    walker.skips_plain_calls = skips_plain_calls;
    walker.defers_absence = !options.is_for_part && !library.has_base;
    if !is_broken && let Some((inspector, expected)) = inspector.as_mut().zip(expected) {
        walker = walker.inspecting(inspector, expected);
    }
    walker.file(file, &nodes);
    Facts {
        diagnostics: if is_checked { findings.into_diagnostics() } else { Vec::new() },
        observations: inspector.map(Inspector::finish).unwrap_or_default(),
        is_broken,
        is_shallow: reach == Reach::NoInlineScripts,
        ..gatherer.finish(traces)
    }
}
