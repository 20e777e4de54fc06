//! The findings of whole mods, worked out on other threads.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use modlang::Diagnostic;
use modlang_check::{Findings, Language, Mod, Survey};

use crate::convert::{self, Locator};
use crate::documents::Documents;

/// What a running survey tells.
pub(crate) enum Progress {
    /// It has started on a mod, after `done` of `total`.
    Checking {
        name: String,
        done: usize,
        total: usize,
    },
    Checked(Box<Mod>, Findings),
    /// It has ended. These are all the mods that there are.
    Ended(BTreeSet<ModKey>),
    /// It could not run, for this reason.
    Failed(String),
}

pub(crate) type ModKey = (PathBuf, Language);

/// What the last survey of each mod found in each file.
#[derive(Default)]
pub(crate) struct Surveyed(BTreeMap<PathBuf, BTreeMap<ModKey, Vec<lsp_types::Diagnostic>>>);

/// Checks the mods that `survey` affects, one after the other.
pub(crate) fn run(survey: &Survey, tell: impl Fn(Progress)) {
    let run = || {
        let project = survey.discover().map_err(|problem| problem.to_string())?;
        let due: Vec<_> = project.mods().iter().filter(|it| survey.affects(it)).collect();
        for (done, &game_mod) in due.iter().enumerate() {
            let name =
                game_mod.files().root().file_name().unwrap_or_default().display().to_string();
            tell(Progress::Checking { name, done, total: due.len() });
            tell(Progress::Checked(Box::new(game_mod.clone()), survey.check(game_mod)));
        }
        Ok(project.mods().iter().map(key).collect())
    };
    let crashed = |_| Err("checking the workspace ended in an internal error".into());
    let outcome = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(crashed);
    tell(outcome.map_or_else(Progress::Failed, Progress::Ended));
}

impl Surveyed {
    pub(crate) fn in_file(&self, path: &Path) -> Vec<lsp_types::Diagnostic> {
        self.0.get(path).into_iter().flat_map(BTreeMap::values).flatten().cloned().collect()
    }

    /// Takes a mod's new findings, and gives the files in which they differ from the old.
    pub(crate) fn update(
        &mut self,
        documents: &Documents,
        game_mod: &Mod,
        findings: &[Diagnostic],
    ) -> Vec<PathBuf> {
        let path_of = |file: &_| Some(documents.workspace.whole_path(&game_mod.location(file)?));
        let mut locator = Locator::new(|file| documents.locate_path(&path_of(file)?, file));
        let mut new = BTreeMap::<_, Vec<_>>::new();
        for in_file in findings.chunk_by(|a, b| a.file == b.file) {
            if let Some(path) = in_file[0].file.as_ref().and_then(path_of) {
                let converted =
                    in_file.iter().filter_map(|it| convert::diagnostic(&mut locator, it));
                new.entry(path).or_default().extend(converted);
            }
        }
        let own = key(game_mod);
        let mut changed = self.remove(|path, key| *key == own && !new.contains_key(path));
        for (path, found) in new {
            let of_mods = self.0.entry(path.clone()).or_default();
            if of_mods.get(&own) != Some(&found) {
                of_mods.insert(own.clone(), found);
                changed.push(path);
            }
        }
        changed
    }

    /// Drops the findings of some mods in some files, and gives those files.
    pub(crate) fn remove(&mut self, is_gone: impl Fn(&Path, &ModKey) -> bool) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        self.0.retain(|path, of_mods| {
            if of_mods.extract_if(.., |key, _| is_gone(path, key)).count() > 0 {
                changed.push(path.clone());
            }
            !of_mods.is_empty()
        });
        changed
    }
}

fn key(game_mod: &Mod) -> ModKey {
    (game_mod.files().root().into(), game_mod.language())
}
