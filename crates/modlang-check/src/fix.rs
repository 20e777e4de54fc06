//! Applying fixes, and keeping only those that a fresh check confirms.

use std::collections::{BTreeMap, HashSet};
use std::io;

use modlang::base::report::FINDINGS_LIMIT;
use modlang::base::text::printable;
use modlang::{Diagnostic, Edit, Files, Fix, Safety, Source, Span};

use crate::files::open_for_writing;
use crate::findings::{is_unasked_note, line_text, sift};
use crate::languages::Checked;
use crate::limits::{CROWDED_FIX_ROUNDS, FIX_ROUNDS};
use crate::{Error, Findings, Mod, write_atomically};

/// A mod after fixing. Nothing has been written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixed {
    /// The files that changed.
    pub rewrites: Vec<Rewrite>,
    /// How many fixes were applied.
    pub count: usize,
    /// What is left, in the new text. A fix that the second check did not confirm is no longer offered.
    pub findings: Findings,
}

/// New bytes for a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rewrite {
    /// The file as it is stored.
    pub file: Source,
    /// Its new bytes.
    pub bytes: Vec<u8>,
}

/// What has been tried in one file.
struct Attempts {
    original: Source,
    /// Why nothing may be tried.
    obstacle: Option<String>,
    /// Halved when a batch fails, until the fix that is to blame stands alone.
    batch_size: usize,
    crowded_rounds: usize,
    refused: HashSet<(&'static str, String, String)>,
}

impl Mod {
    /// Applies the fixes of the reported findings, up to the `boldest` kind, round after round.
    ///
    /// Only files that the user asked about, and may write, are fixed. After each round the mod is checked again with every rule on. A file keeps its new text only if
    /// it has fewer findings of each rule that was fixed, and no more errors than before.
    pub fn fix(&self, boldest: Safety) -> Fixed {
        let mut current = self.clone();
        let mut attempts = BTreeMap::<String, Attempts>::new();
        let mut count = 0;
        let mut checked = self.check_unsifted();
        for _ in 0..FIX_ROUNDS {
            let findings = sift(&current, checked.clone());
            let batches = self.batches(&findings, boldest, &mut attempts);
            if batches.is_empty() {
                break;
            }
            let mut trial = current.clone();
            for (file, batch) in &batches {
                trial.files.set_unsaved(file.path(), apply(file, batch));
            }
            let rechecked = trial.check_unsifted();
            let (before, after) = (by_file(&checked.diagnostics), by_file(&rechecked.diagnostics));
            let mut confirmed = 0;
            for (file, batch) in &batches {
                let Some(attempts) = attempts.get_mut(file.path()) else { continue };
                let [before, after] = [&before, &after]
                    .map(|all| all.get(file.name()).map_or(&[][..], Vec::as_slice));
                if is_better(batch, before, after) {
                    current.files.set_unsaved(file.path(), apply(file, batch));
                    count += batch.len();
                    confirmed += 1;
                } else {
                    attempts.failed(batch);
                }
            }
            if confirmed == batches.len() {
                checked = rechecked;
            } else if confirmed > 0 {
                checked = current.check_unsifted();
            }
        }

        let mut findings = sift(&current, checked);
        for found in &mut findings.diagnostics {
            let tried = found.file.as_ref().and_then(|file| attempts.get(file.path()));
            if tried.is_some_and(|tried| tried.refused.contains(&identity(found))) {
                found.fix = None;
            }
        }
        for Attempts { original, obstacle, .. } in attempts.values() {
            let name = printable(original.name());
            findings
                .remarks
                .extend(obstacle.as_ref().map(|why| format!("{name} was not fixed: {why}.")));
        }
        let rewrites = attempts.into_iter().filter_map(|(path, Attempts { original, .. })| {
            let bytes = current.files.read(&path).ok()?.bytes().to_vec();
            (bytes != original.bytes()).then_some(Rewrite { file: original, bytes })
        });
        Fixed { rewrites: rewrites.collect(), count, findings }
    }

    /// Stores new bytes for one of this mod's files, atomically, unless it has changed since it was read.
    pub fn write(&self, file: &Source, bytes: &[u8]) -> Result<(), Error> {
        let refuse = |cause: &str| Error::Write(file.name().into(), io::Error::other(cause));
        let location = self.files.location(file.path());
        let location = location.ok_or_else(|| refuse("it is in a packed mod"))?;
        // Through a link, an earlier write may have reached the same file.
        let is_expected = |stored: Source| [file.bytes(), bytes].contains(&stored.bytes());
        if !self.files.is_unsaved(file.path())
            && !self.files.read(file.path()).is_ok_and(is_expected)
        {
            return Err(refuse("it has changed since it was read"));
        }
        write_atomically(&location, bytes).map_err(|problem| match problem {
            Error::Write(_, cause) => Error::Write(file.name().into(), cause),
            other => other,
        })
    }

    /// Why one of this mod's files is not to be fixed, if it is not.
    fn obstacle(&self, file: &Source) -> Option<String> {
        if !self.is_asked_about(file.path()) {
            return Some("it was not named".into());
        }
        // Away from the disk nothing is written, so a packed file is as good as any other.
        let is_on_disk = self.settings().storage.as_ref().is_none_or(|own| own.0.is_on_disk());
        if self.files.is_packed() && is_on_disk {
            return Some("it is in a packed mod".into());
        }
        let stored =
            self.files.location(file.path()).filter(|_| !self.files.is_unsaved(file.path()));
        open_for_writing(&stored?).err().map(|cause| cause.to_string())
    }

    /// Everything that the language finds. Each round sifts it anew, so it keeps the unreadable files itself.
    fn check_unsifted(&self) -> Checked {
        let mut checked = self.language.frontend().check(self);
        checked.diagnostics.extend(self.take_unreadable());
        checked
    }

    /// For each file, the findings whose fixes are to be tried next. No two of them touch.
    fn batches<'f>(
        &self,
        findings: &'f Findings,
        boldest: Safety,
        attempts: &mut BTreeMap<String, Attempts>,
    ) -> Vec<(&'f Source, Vec<&'f Diagnostic>)> {
        let mut batches = Vec::new();
        for in_file in by_file(&findings.diagnostics).into_values() {
            let Some(file) = in_file[0].file.as_ref() else { continue };
            let is_crowded = in_file.len() > FINDINGS_LIMIT;
            let mut fixable: Vec<_> = (in_file.into_iter())
                .filter(|found| {
                    self.settings().fix_notes || !is_unasked_note(self.settings(), found)
                })
                .filter_map(|found| {
                    Some((extent(found.fix.as_ref().filter(|fix| fix.safety <= boldest)?)?, found))
                })
                .collect();
            if fixable.is_empty() || !self.files.holds(file) {
                continue;
            }
            let attempts = attempts.entry(file.path().into()).or_insert_with(|| Attempts {
                original: file.clone(),
                obstacle: self.obstacle(file),
                batch_size: usize::MAX,
                crowded_rounds: 0,
                refused: HashSet::new(),
            });
            attempts.crowded_rounds += usize::from(is_crowded);
            if attempts.obstacle.is_some() || attempts.crowded_rounds > CROWDED_FIX_ROUNDS {
                continue;
            }
            fixable.retain(|(_, found)| !attempts.refused.contains(&identity(found)));
            fixable.sort_by_key(|(extent, _)| *extent);
            fixable.dedup_by(|(later, _), (kept, _)| later.start() <= kept.end());
            let batch: Vec<_> =
                fixable.into_iter().map(|(_, found)| found).take(attempts.batch_size).collect();
            if !batch.is_empty() {
                batches.push((file, batch));
            }
        }
        batches
    }
}

impl Attempts {
    fn failed(&mut self, batch: &[&Diagnostic]) {
        if let [alone] = batch {
            self.refused.insert(identity(alone));
            self.batch_size = usize::MAX;
        } else {
            self.batch_size = batch.len() / 2;
        }
    }
}

fn is_better(batch: &[&Diagnostic], before: &[&Diagnostic], after: &[&Diagnostic]) -> bool {
    let errors = |all: &[&Diagnostic]| all.iter().filter(|found| found.is_error()).count();
    let codes: HashSet<_> = batch.iter().map(|found| found.code()).collect();
    let has_shrunk = |code| {
        let count = |all: &[&Diagnostic]| all.iter().filter(|found| found.code() == code).count();
        // Past the limit, findings that were cut off take the place of those that were mended.
        count(after) < count(before) || count(before) > FINDINGS_LIMIT
    };
    errors(after) <= errors(before) && codes.into_iter().all(has_shrunk)
}

fn by_file(diagnostics: &[Diagnostic]) -> BTreeMap<&str, Vec<&Diagnostic>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for found in diagnostics {
        groups.entry(found.file.as_ref().map_or("", Source::name)).or_default().push(found);
    }
    groups
}

fn apply(file: &Source, batch: &[&Diagnostic]) -> Vec<u8> {
    Edit::apply_all(
        file.bytes(),
        batch.iter().flat_map(|found| &found.fix).flat_map(|fix| &fix.edits),
    )
}

fn extent(fix: &Fix) -> Option<Span> {
    fix.edits.iter().map(|edit| edit.span).reduce(Span::cover)
}

/// What stays the same about a finding while other fixes move it.
fn identity(found: &Diagnostic) -> (&'static str, String, String) {
    let line = found.file.as_ref().map(|file| line_text(file, found.span));
    (found.code(), found.message.clone(), line.unwrap_or_default())
}
