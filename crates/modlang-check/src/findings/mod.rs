//! From all that a language found to what the user is shown.

mod baseline;
mod selection;
mod suppression;

use std::collections::BTreeSet;

use modlang::base::text::printable;
use modlang::{Diagnostic, Severity, Source};

pub use self::baseline::Baseline;
pub(crate) use self::baseline::line_text;
pub use self::selection::Selector;
pub(crate) use self::selection::is_unasked_note;
use crate::Mod;
use crate::languages::Checked;

/// What a check found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// The names of the files that were checked.
    pub files: BTreeSet<String>,
    /// The findings, by file, place and rule.
    pub diagnostics: Vec<Diagnostic>,
    /// How many notes were left out because they were not asked for.
    pub hidden_notes: usize,
    /// How many findings were left out because the baseline has them.
    pub baselined: usize,
    /// What the user should know about the run itself.
    pub remarks: BTreeSet<String>,
}

impl Findings {
    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|found| found.severity == severity).count()
    }

    pub(crate) fn merge(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.files.extend(part.files);
            all.diagnostics.extend(part.diagnostics);
            all.hidden_notes += part.hidden_notes;
            all.baselined += part.baselined;
            all.remarks.extend(part.remarks);
        }
        put_in_order(&mut all.diagnostics);
        all
    }
}

/// Applies a mod's excludes, suppressions, rule levels and baseline.
pub(crate) fn sift(game_mod: &Mod, checked: Checked) -> Findings {
    let Checked { mut files, mut diagnostics, mut remarks } = checked;
    let config = &game_mod.surroundings.config;
    let is_excluded = |file: &Source| {
        game_mod.files.holds(file) && config.excludes(&game_mod.files.root().join(file.path()))
    };
    diagnostics.extend(game_mod.take_unreadable());
    diagnostics.retain(|found| !found.file.as_ref().is_some_and(is_excluded));
    files.retain(|file| !is_excluded(file));
    put_in_order(&mut diagnostics);

    let mut diagnostics: Vec<_> = suppression::apply(game_mod.language, &files, diagnostics)
        .into_iter()
        .filter_map(|found| selection::judge(game_mod, found))
        .collect();
    let hidden_notes = remove(&mut diagnostics, |found| {
        !config.settings.notes && is_unasked_note(&config.settings, found)
    });
    put_in_order(&mut diagnostics);
    let mut baselined = 0;
    if let Some(baseline) = &config.settings.baseline {
        let mut known = baseline.knows(&diagnostics).into_iter();
        baselined = remove(&mut diagnostics, |found| {
            let is_known = known.next() == Some(true);
            if let Some(file) = found.file.as_ref().filter(|_| is_known && found.is_cutoff) {
                remarks.push(format!(
                    "{} passes the limit of findings of {}; the rest of it is as it was in the baseline.",
                    printable(file.name()),
                    found.code()
                ));
            }
            is_known
        });
    }
    Findings {
        files: files.iter().map(|file| file.name().into()).collect(),
        diagnostics,
        hidden_notes,
        baselined,
        remarks: remarks.into_iter().collect(),
    }
}

fn remove(
    diagnostics: &mut Vec<Diagnostic>,
    unwanted: impl FnMut(&mut Diagnostic) -> bool,
) -> usize {
    diagnostics.extract_if(.., unwanted).count()
}

/// Sorts, and drops the repeats that come from reaching a file along several ways.
fn put_in_order(diagnostics: &mut Vec<Diagnostic>) {
    fn key(found: &Diagnostic) -> impl Ord + '_ {
        (found.file.as_ref().map(Source::name), found.span, found.code(), found.message.as_str())
    }
    diagnostics.sort_by(|a, b| key(a).cmp(&key(b)).then(b.severity.cmp(&a.severity)));
    diagnostics.dedup_by(|a, b| key(a) == key(b));
}
