//! What one mod takes from another.

use std::collections::HashSet;

use modlang_base::Files;

use super::{Defined, Index, Mention, Mode};
use crate::load::{Cover, Loaded, order_key};
use crate::profile::{Kind, Winner};
use crate::{Game, ModOptions};

/// A file or a definition that two mods have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Conflict {
    /// `file`, or the kind of a definition, such as `event`.
    pub kind: String,
    /// The file's path, or the definition's name.
    pub name: String,
    /// The one that the game uses.
    pub winner: Claim,
    /// The one that it does not.
    pub loser: Claim,
    /// Whether it is established which of the two the game keeps.
    pub is_sure: bool,
}

/// One side of a [`Conflict`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Claim {
    /// The place of its mod in the load order.
    pub mod_index: usize,
    /// Its file. A mod that wins by replacing a whole folder has none.
    pub path: Option<String>,
    /// The line of a definition.
    pub line: Option<usize>,
}

/// The files, and then the definitions, that one of `mods` takes from another. They are in the launcher's order.
///
/// A file that a later mod hides is not read, so its definitions are not listed one by one.
///
/// ```
/// use clausewitz::{Game, MemoryFiles};
///
/// let first = MemoryFiles::from_iter([("common/edicts/z.txt", "dikes = { }\n")]);
/// let second = MemoryFiles::from_iter([("common/edicts/a.txt", "dikes = { }\n")]);
/// let found = clausewitz::conflicts(&[&first, &second], Game::Stellaris);
/// // Between definitions the names of the files decide, and not the order of the mods.
/// assert_eq!((found[0].name.as_str(), found[0].winner.mod_index), ("dikes", 0));
/// ```
pub fn conflicts(mods: &[&dyn Files], game: impl Into<Option<Game>>) -> Vec<Conflict> {
    let Some((&last, before)) = mods.split_last() else { return Vec::new() };
    let index = Index::new(last, &ModOptions::new().with_game(game).with_mods(before, &[]));
    let (mut files, mut names) = (index.file_conflicts(mods), index.definition_conflicts());
    names.extend(index.text_conflicts());
    files.sort();
    names.sort();
    [files, names].concat()
}

impl Claim {
    fn of(file: &Loaded, mention: &Mention) -> Self {
        let line = mention.file.position(mention.span.start()).line;
        Self { mod_index: file.layer, path: Some(mention.file.path().into()), line: Some(line) }
    }
}

impl Index {
    fn file_conflicts(&self, mods: &[&dyn Files]) -> Vec<Conflict> {
        // What lies at a mod's top or in a hidden folder describes it, and is not loaded.
        let is_content = |path: &String| path.contains('/') && !path.starts_with('.');
        let listed: Vec<Vec<_>> = mods
            .iter()
            .map(|files| files.list("").into_iter().filter(is_content).collect())
            .collect();
        let (cover, mut conflicts) = (Cover::of(mods, &listed), Vec::new());
        let lowered =
            |paths: &Vec<String>| paths.iter().map(|own| own.to_ascii_lowercase()).collect();
        let lowered: Vec<HashSet<_>> = listed.iter().map(lowered).collect();
        for (layer, paths) in listed.iter().enumerate() {
            for path in paths {
                let Some(later) = cover.hider_of(self.profile(), path, layer) else { continue };
                let has_own = lowered[later].contains(&path.to_ascii_lowercase());
                conflicts.push(Conflict {
                    kind: "file".into(),
                    name: path.clone(),
                    winner: Claim {
                        mod_index: later,
                        path: has_own.then(|| path.clone()),
                        line: None,
                    },
                    loser: Claim { mod_index: layer, path: Some(path.clone()), line: None },
                    is_sure: true,
                });
            }
        }
        conflicts
    }

    fn definition_conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        let is_rival = |own: &Defined<'_>| !matches!(own.mention.mode, Mode::Sets | Mode::Adds);
        for (name, _) in self.table.tallies() {
            let mut rivals: Vec<_> = self.table.defined(name).filter(is_rival).collect();
            rivals
                .sort_by_key(|own| (&own.mention.kind, order_key(self.profile(), own.file.path())));
            for rivals in rivals.chunk_by(|a, b| a.mention.kind == b.mention.kind) {
                let rule = self.winner_rule(&rivals[0].mention.kind);
                let winner = rivals[if rule == Some(Winner::First) { 0 } else { rivals.len() - 1 }];
                let losers = rivals.iter().filter(|own| own.file.layer != winner.file.layer);
                conflicts.extend(losers.map(|loser| Conflict {
                    kind: winner.mention.kind().into(),
                    name: winner.mention.name().into(),
                    winner: Claim::of(winner.file, winner.mention),
                    loser: Claim::of(loser.file, loser.mention),
                    is_sure: rule.is_some() && self.profile().loading.has_known_winners,
                }));
            }
        }
        conflicts
    }

    /// A key in a `replace` folder beats the others. Each key is listed in one language.
    fn text_conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        for key in self.texts.keys() {
            let mut rivals: Vec<_> = self.texts.written(key).collect();
            rivals.sort_by_key(|own| {
                (own.text.language != "english", &own.text.language, !own.file.replaces())
            });
            let mut languages = rivals.chunk_by(|a, b| a.text.language == b.text.language);
            let contest = languages.find_map(|rivals| {
                let loser = rivals
                    .iter()
                    .find(|own| own.file.loaded.layer != rivals[0].file.loaded.layer)?;
                Some((rivals[0], *loser))
            });
            conflicts.extend(contest.map(|(winner, loser)| Conflict {
                kind: Kind::LOCALISATION.name().into(),
                name: key.into(),
                winner: Claim::of(&winner.file.loaded, &winner.mention()),
                loser: Claim::of(&loser.file.loaded, &loser.mention()),
                is_sure: winner.file.replaces() && !loser.file.replaces(),
            }));
        }
        conflicts
    }

    fn winner_rule(&self, kind: &Kind) -> Option<Winner> {
        let rule = self.profile().kind_rules(kind).and_then(|rules| rules.winner);
        rule.or(kind.call_kind().map(|_| Winner::Last))
    }
}
