//! Text that parses, but that nobody meant: what a slip of the hand or of an editor leaves in a file.

mod bare_words;
mod encoding;
mod lines;
mod words;

use modlang_base::report::Report;
use modlang_base::{Diagnostic, Rule, paths};

use self::bare_words::Place;
pub(super) use self::encoding::garbled;
pub(crate) use self::encoding::weigh_by_habit;
use self::lines::Lines;
use super::spelling;
use crate::localisation::fold;
use crate::profile::Profile;
use crate::{Item, Mods, Parsed, Script, Value, rules};

/// After these, no block holds what it seems to.
static UPSETS: [&Rule; 5] = [
    &rules::LIMIT,
    &rules::MERGE_MARKER,
    &rules::STRAY_CLOSE,
    &rules::UNCLOSED_BLOCK,
    &rules::UNCLOSED_STRING,
];

struct Stray<'s> {
    script: &'s Script,
    mods: &'s Mods,
    text: &'s [u8],
    profile: &'static Profile,
    /// The path inside the stage.
    path: &'s str,
    /// Whether the file has the syntax of `.gui`, such as `type name = widget { }`.
    is_interface: bool,
    /// The lines about which the parser has spoken.
    faulty: Lines,
    /// The lines that have stray words.
    stray: Lines,
    /// The blocks without an `=` before them, which some authors write as a habit.
    lost_equals: Report,
    report: Report,
}

/// Adds what is wrong with the text of a file to the parser's findings, and drops those that this explains.
pub(super) fn check(parsed: &mut Parsed<Script>, mods: &Mods) {
    let game = mods.game();
    let (script, profile) = (&parsed.tree, Profile::of(game));
    let (file, text) = (script.source(), script.source().bytes());
    let has = |rule: &Rule| parsed.diagnostics.iter().any(|found| found.rule == rule);
    if script.root().is_empty() && parsed.has_errors() {
        return;
    }
    let is_separator =
        |found: &Diagnostic| [&rules::COMMA, &rules::SEMICOLON].contains(&found.rule);
    let faults = parsed.diagnostics.iter().filter(|found| !is_separator(found));
    let mut stray = Stray {
        script,
        mods,
        text,
        profile,
        path: profile.inner_path(file.path()),
        is_interface: paths::has_extension(file.path(), "gui"),
        faulty: Lines::of(text, faults.map(|found| found.span)),
        stray: Lines::default(),
        lost_equals: Report::new(),
        report: Report::new(),
    };
    stray.encoding(game);
    if !has(&rules::UNCLOSED_STRING) && !has(&rules::MERGE_MARKER) {
        spelling::check(script, game, &mut stray.report);
    }
    if !UPSETS.into_iter().any(has) {
        stray.blocks();
    }
    let Stray { stray: mut lines, mut report, lost_equals, .. } = stray;
    let count = lost_equals.diagnostics().len();
    report.extend(fold(lost_equals.into_diagnostics(), count, 1));
    lines.sort();
    parsed.diagnostics.retain(|found| !is_separator(found) || !lines.hold(found.span));
    parsed
        .diagnostics
        .extend(report.into_diagnostics().into_iter().map(|found| found.in_file(file)));
}

impl Stray<'_> {
    fn blocks(&mut self) {
        let mut waiting = vec![(self.script.root(), self.root_place())];
        while let Some((block, place)) = waiting.pop() {
            let (mut has_bare, first_inner) = (false, waiting.len());
            for item in block {
                match item {
                    Item::Entry(entry) => {
                        let (key, value) = (entry.key(), entry.value());
                        self.entry(entry, key, value, place.is_root);
                        let inner = value.and_then(Value::as_block);
                        waiting.extend(inner.map(|inner| (inner, self.place_in(place, key))));
                    }
                    Item::Value(value) => {
                        has_bare = true;
                        waiting.extend(value.as_block().map(|inner| (inner, Place::LIST)));
                    }
                    Item::Condition(condition) => {
                        waiting.push((condition.block(), place.in_condition()))
                    }
                    _ => {}
                }
            }
            waiting[first_inner..].reverse();
            if has_bare {
                self.bare_values(block, place);
            }
        }
    }
}
