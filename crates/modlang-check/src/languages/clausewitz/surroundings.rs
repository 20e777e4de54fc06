//! Turns a mod's settings into what `clausewitz` checks it with.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use modlang::clausewitz::{
    self, BaseGame, CheckOptions, Game, Index, LoadOptions, ModOptions, Mods, Schemas, ScriptDocs,
};
use modlang::{Files, Parsed};

use crate::{Folder, Mod};

/// What is known about a game, from the folders that a mod's settings name.
#[derive(Debug)]
pub(super) struct Knowledge {
    pub game: Option<Game>,
    pub docs: Option<ScriptDocs>,
    pub schemas: Option<Schemas>,
    base: Option<BaseGame>,
}

/// What has been read so far, by game and folders, since many mods build on one base game.
#[derive(Debug, Default)]
pub(crate) struct KnownGames(Mutex<HashMap<GameAndFolders, Arc<Knowledge>>>);

type GameAndFolders = (Option<Game>, Vec<Option<PathBuf>>);

impl KnownGames {
    /// The same without what a change at the whole `path` outdates, if there is any such.
    pub(crate) fn after_change(&self, path: &Path) -> Option<Self> {
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_touched = |root: &PathBuf| path.starts_with(root) || root.starts_with(path);
        let mut kept = known.clone();
        kept.retain(|(_, folders), _| !folders.iter().flatten().any(is_touched));
        (kept.len() < known.len()).then(|| Self(Mutex::new(kept)))
    }
}

impl Knowledge {
    /// What the user should know about the docs and schemas that `game_mod` names.
    pub fn remarks(&self, game_mod: &Mod) -> Vec<String> {
        let mut remarks = Vec::new();
        match self.docs.as_ref().map(|docs| docs.game().zip(self.game)) {
            None if game_mod.script_docs().is_some() => remarks.push(
                "The --script-docs folder has no lists of triggers and effects, so these were not checked; `modlang init` says how to get them.".into(),
            ),
            Some(Some((theirs, ours))) if theirs != ours => remarks.push(format!(
                "The script docs are those of {}, so they were not used for a mod of {}.",
                theirs.name(),
                ours.name()
            )),
            _ => {}
        }
        match &self.schemas {
            None if game_mod.schemas().is_some() => remarks.push(
                "The --schemas folder has no .cwt file that defines a type, so fields were not checked.".into(),
            ),
            Some(schemas) if schemas.is_draft() => remarks.push(format!(
                "The schemas are unfinished in {} places, so what they demand gives only notes.",
                schemas.faults().len()
            )),
            _ => {}
        }
        remarks
    }

    pub fn checks(&self) -> CheckOptions<'_> {
        CheckOptions::new().with_script_docs(self.docs.as_ref()).with_schemas(self.schemas.as_ref())
    }
}

impl Mod {
    /// The Paradox game: that of the settings, or else the one that the folders point to.
    pub fn clausewitz_game(&self) -> Option<Game> {
        let mut folders =
            std::iter::once(self.files()).chain(self.dependencies()).chain(self.base());
        let logged = || ScriptDocs::read(self.script_docs()?)?.game();
        self.settings()
            .game
            .or_else(|| folders.find_map(|folder| Game::of_mod(folder)))
            .or_else(logged)
    }

    /// The base game, the mods that this one depends on, and this one: last, unless it is among them.
    pub fn load_clausewitz(&self) -> Parsed<Mods> {
        let (before, after) = self.neighbours();
        let mods = [&before[..], &[self.files()], &after].concat();
        let options = LoadOptions::new().with_game(self.clausewitz_game());
        clausewitz::load(&mods, &self.base().map_or(options, |base| options.with_base(base)))
    }

    /// Every name that the same folders define and use.
    pub fn index_clausewitz(&self) -> Index {
        self.with_options(&self.knowledge(), |options| Index::new(self.files(), &options))
    }

    pub(super) fn with_options<T>(
        &self,
        known: &Knowledge,
        work: impl FnOnce(ModOptions<'_>) -> T,
    ) -> T {
        let (before, after) = self.neighbours();
        let selection: Vec<_> = self.selected_for(known.game).cloned().collect();
        let options = (ModOptions::new().with_game(known.game).with_base(known.base.as_ref()))
            .with_mods(&before, &after)
            .with_selection(&selection)
            .with_checks(known.checks());
        work(options)
    }

    /// The selected files, without those that only other games read.
    pub(super) fn selected_for(&self, game: Option<Game>) -> impl Iterator<Item = &String> {
        self.selected().iter().filter(move |path| {
            let is_read =
                clausewitz::is_script(path, game) || clausewitz::is_localisation(path, game);
            is_read
                || super::files::is_save(path)
                || self.is_forced(path) && !super::files::is_localisation(path)
        })
    }

    pub(super) fn knowledge(&self) -> Arc<Knowledge> {
        let game = self.clausewitz_game();
        let folders = [self.base(), self.script_docs(), self.schemas()];
        let key = (game, folders.map(|own| Some(own?.root().to_owned())).into());
        let known = || self.known_games.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(knowledge) = known().get(&key) {
            return Arc::clone(knowledge);
        }
        // No lock is held here, since a thread that waits for others takes on other mods' checks.
        let (docs, schemas) = rayon::join(
            || ScriptDocs::read(self.script_docs()?),
            || Schemas::read(self.schemas()?),
        );
        let mut knowledge = Knowledge { game, docs, schemas, base: None };
        knowledge.base = self.base().map(|base| BaseGame::load(base, game, &knowledge.checks()));
        Arc::clone(known().entry(key).or_insert(Arc::new(knowledge)))
    }

    /// The mods that load before this one, and those that load after it.
    fn neighbours(&self) -> (Vec<&dyn Files>, Vec<&dyn Files>) {
        let is_own = |other: &Folder| other.root() == self.files().root();
        let mut parts = self.dependencies().split(is_own);
        let before = parts.next().unwrap_or_default().iter().map(|own| own as &dyn Files).collect();
        (before, parts.flatten().map(|own| own as &dyn Files).collect())
    }
}
