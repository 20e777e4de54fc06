//! One analysis of each mod for both the editor and its surveys, since a second would double the memory.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use modlang::base::CheckedMod;

use super::{ModKey, key};
use crate::{Analysis, Language, Mod};

type Locked = Mutex<Box<dyn Analysis>>;

/// An analysis that the editor and a survey use in turns.
pub(super) struct SharedAnalysis {
    language: Language,
    analysis: Arc<Locked>,
}

/// The analyses that are in use, by mod.
#[derive(Default)]
pub(super) struct Analyses {
    in_use: Mutex<BTreeMap<ModKey, Weak<Locked>>>,
    /// Kept so that a mod which was just surveyed is ready when its first file is opened.
    last_checked: Mutex<Option<SharedAnalysis>>,
}

impl SharedAnalysis {
    pub(super) fn new(language: Language) -> Self {
        Self { language, analysis: Arc::new(Mutex::new(language.analysis())) }
    }

    /// What a panic has left half done is dropped.
    pub(super) fn lock(&self) -> MutexGuard<'_, Box<dyn Analysis>> {
        self.analysis.lock().unwrap_or_else(|poisoned| {
            let mut analysis = poisoned.into_inner();
            *analysis = self.language.analysis();
            self.analysis.clear_poison();
            analysis
        })
    }
}

impl Analyses {
    pub(super) fn new<'a>(in_use: impl Iterator<Item = (ModKey, &'a SharedAnalysis)>) -> Self {
        let in_use = in_use.map(|(key, shared)| (key, Arc::downgrade(&shared.analysis)));
        Self { in_use: Mutex::new(in_use.collect()), last_checked: Mutex::default() }
    }

    /// The one that is in use for `game_mod`, or else a new one.
    pub(super) fn of(&self, game_mod: &Mod) -> SharedAnalysis {
        let language = game_mod.language();
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let known = in_use.entry(key(game_mod)).or_default();
        if let Some(analysis) = known.upgrade() {
            return SharedAnalysis { language, analysis };
        }
        let new = SharedAnalysis::new(language);
        *known = Arc::downgrade(&new.analysis);
        new
    }

    /// What the analysis of `game_mod` finds in all of it, if it can tell.
    pub(super) fn check(&self, game_mod: &Mod) -> Option<CheckedMod> {
        let shared = self.of(game_mod);
        let mut last_checked = self.last_checked.lock().unwrap_or_else(PoisonError::into_inner);
        // It goes first, so that two large mods are not held at once.
        last_checked.take_if(|last| last.language == shared.language);
        let checked = shared.lock().check(game_mod)?;
        *last_checked = Some(shared);
        Some(checked)
    }
}

impl fmt::Debug for Analyses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyses").finish_non_exhaustive()
    }
}
