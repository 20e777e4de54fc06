//! The facts of many files, by name.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Facts, LooseRole, Mention, Place, fold};
use crate::expand::Reach;
use crate::limits::OVERSIZED_FILES;
use crate::load::{Cover, Loaded};
use crate::profile::Role;
use crate::{CheckOptions, Mods, check, parallel};

#[derive(Default)]
pub(crate) struct Table {
    /// In the order in which the game reads them.
    pub files: Vec<IndexedFile>,
    /// By [folded](fold) name. An `IndexMap` keeps its hashes, so growing does not read the names again.
    names: IndexMap<SmolStr, Tally, FxBuildHasher>,
}

pub(crate) struct IndexedFile {
    pub loaded: Loaded,
    /// The later layer that keeps the game from reading it.
    pub hidden_by: Option<usize>,
    pub facts: Facts,
}

/// How the files mention one name.
#[derive(Default)]
pub(crate) struct Tally {
    /// The file of each definition, and its index there.
    definitions: SmallVec<[(u32, u32); 1]>,
    pub references: u32,
    /// How often it is a value of which the profile knows nothing.
    pub loose: u32,
    /// How many of those may define it.
    pub labels: u32,
    /// How often it is a key, in each place.
    pub keys: SmallVec<[(Place, u32); 1]>,
}

/// A definition, and the file that makes it.
#[derive(Clone, Copy)]
pub(crate) struct Defined<'t> {
    pub mention: &'t Mention,
    pub file: &'t Loaded,
    pub is_broken: bool,
}

impl Table {
    /// Walks `files`. Those of the layer `checked` also get their findings.
    pub fn gather(
        mods: &Mods,
        files: Vec<Loaded>,
        cover: &Cover,
        checked: Option<usize>,
        options: &CheckOptions<'_>,
    ) -> Self {
        let profile = mods.library.profile;
        let examine = |file: &Loaded, reach| match profile.role(file.path()) {
            Role::InlineScript => Facts::default(),
            _ => check::examine(mods, &file.source, options, reach, Some(file.layer) == checked),
        };
        // Only files that come earlier count against a file, so that no finding depends on scheduling.
        let oversized = Mutex::new(BTreeSet::new());
        let is_refused = |id: usize| {
            let oversized = oversized.lock().unwrap_or_else(PoisonError::into_inner);
            oversized.iter().nth(OVERSIZED_FILES - 1).is_some_and(|&last| id > last)
        };
        let first_pass = parallel::map(&files, |id, file| {
            let facts = (!is_refused(id)).then(|| examine(file, Reach::All))?;
            if facts.is_oversized {
                oversized.lock().unwrap_or_else(PoisonError::into_inner).insert(id);
            }
            Some(facts)
        });
        let mut table = Self::default();
        for (id, (loaded, facts)) in files.into_iter().zip(first_pass).enumerate() {
            let facts = facts.filter(|_| !is_refused(id));
            let facts = facts.unwrap_or_else(|| examine(&loaded, Reach::Refused));
            table.files.push(IndexedFile {
                hidden_by: cover.hider(profile, &loaded),
                loaded,
                facts,
            });
            table.add(id);
        }
        table.reach_inline_scripts(mods, checked, options);
        table
    }

    /// Walks each inline script on its own. One that a file includes has been expanded there, so
    /// the scripts that it includes in turn are not followed again.
    pub fn reach_inline_scripts(
        &mut self,
        mods: &Mods,
        checked: Option<usize>,
        options: &CheckOptions<'_>,
    ) {
        let role = |file: &IndexedFile| mods.library.profile.role(file.loaded.path());
        let (scripts, users): (Vec<_>, Vec<_>) =
            self.files.iter().enumerate().partition(|(_, file)| role(file) == Role::InlineScript);
        let included: FxHashSet<_> =
            users.iter().flat_map(|(_, own)| &own.facts.included).collect();
        let examined = parallel::map(&scripts, |_, &(id, IndexedFile { loaded, facts, .. })| {
            let is_checked = Some(loaded.layer) == checked;
            let is_shallow = included.contains(&loaded.source) || !is_checked;
            let reach = if is_shallow { Reach::NoInlineScripts } else { Reach::All };
            let examine = || check::examine(mods, &loaded.source, options, reach, is_checked);
            (!(is_shallow && facts.is_shallow)).then(|| (id, loaded.clone(), examine()))
        });
        for (id, loaded, facts) in examined.into_iter().flatten() {
            self.replace(id, loaded, facts);
        }
    }

    pub fn replace(&mut self, id: usize, loaded: Loaded, facts: Facts) {
        self.count(id, |tally, change| tally.remove(change));
        (self.files[id].loaded, self.files[id].facts) = (loaded, facts);
        self.add(id);
    }

    /// `name` must be [folded](fold).
    pub fn tally(&self, name: &str) -> Option<&Tally> {
        self.names.get(name)
    }

    /// Every name that is mentioned, folded, in no order.
    pub fn tallies(&self) -> impl Iterator<Item = (&SmolStr, &Tally)> {
        self.names.iter()
    }

    /// The definitions of the folded `name`, in the order of their files.
    pub fn defined<'t>(&'t self, name: &str) -> impl Iterator<Item = Defined<'t>> + use<'t> {
        let places = self.names.get(name).into_iter().flat_map(|tally| &tally.definitions);
        places.map(|&(id, index)| {
            let IndexedFile { loaded, facts, .. } = &self.files[id as usize];
            let mention = &facts.definitions[index as usize];
            Defined { mention, file: loaded, is_broken: facts.is_broken }
        })
    }

    /// The files that the game reads.
    pub fn read_files(&self) -> impl Iterator<Item = &IndexedFile> {
        self.files.iter().filter(|file| file.hidden_by.is_none())
    }

    fn add(&mut self, id: usize) {
        self.count(id, |tally, change| tally.add(change));
    }

    /// Gives `apply` all that the file `id` adds to the tallies.
    fn count(&mut self, id: usize, apply: impl Fn(&mut Tally, Change)) {
        let IndexedFile { facts, hidden_by: None, .. } = &self.files[id] else { return };
        let mut count = |name: &SmolStr, change| {
            let folded = fold(name);
            match self.names.get_mut(&*folded) {
                Some(tally) => apply(tally, change),
                None if *folded == **name => {
                    apply(self.names.entry(name.clone()).or_default(), change)
                }
                None => apply(self.names.entry(folded.into()).or_default(), change),
            }
        };
        for (mention, index) in facts.definitions.iter().zip(0..) {
            count(&mention.name, Change::Definition(id as u32, index));
        }
        facts.references.iter().for_each(|mention| count(&mention.name, Change::Reference));
        facts.loose.iter().for_each(|word| count(&word.name, Change::Loose(word.role)));
        facts.passed.iter().for_each(|name| count(name, Change::Loose(LooseRole::Value)));
        facts.keys.iter().for_each(|key| count(&key.name, Change::Key(key.place, key.count)));
    }
}

enum Change {
    Definition(u32, u32),
    Reference,
    Loose(LooseRole),
    Key(Place, u32),
}

impl Tally {
    pub fn is_defined(&self) -> bool {
        !self.definitions.is_empty()
    }

    /// Whether any file still has the name.
    pub fn is_mentioned(&self) -> bool {
        self.is_defined() || self.references + self.loose + self.key_count() > 0
    }

    pub fn key_count(&self) -> u32 {
        self.keys.iter().map(|&(_, count)| count).sum()
    }

    /// How often it is a key in the places that `test` accepts.
    pub fn keys_in(&self, test: impl Fn(Place) -> bool) -> u32 {
        self.keys.iter().filter(|&&(place, _)| test(place)).map(|&(_, count)| count).sum()
    }

    fn add(&mut self, change: Change) {
        match change {
            Change::Definition(id, index) => {
                let at = self.definitions.partition_point(|&known| known < (id, index));
                self.definitions.insert(at, (id, index));
            }
            Change::Reference => self.references += 1,
            Change::Loose(role) => {
                self.loose += 1;
                self.labels += u32::from(role == LooseRole::Label);
            }
            Change::Key(place, count) => match self.keys.iter_mut().find(|own| own.0 == place) {
                Some((_, known)) => *known += count,
                None => self.keys.push((place, count)),
            },
        }
    }

    fn remove(&mut self, change: Change) {
        match change {
            Change::Definition(id, _) => {
                let start = self.definitions.partition_point(|own| own.0 < id);
                self.definitions.drain(start..self.definitions.partition_point(|own| own.0 <= id));
            }
            Change::Reference => self.references -= 1,
            Change::Loose(role) => {
                self.loose -= 1;
                self.labels -= u32::from(role == LooseRole::Label);
            }
            Change::Key(place, count) => {
                self.keys.iter_mut().filter(|own| own.0 == place).for_each(|own| own.1 -= count);
            }
        }
    }
}
