//! What one mod takes from another.

use modlang_base::{Source, Span};

use super::{Defined, Index, Mode, fold};
use crate::load::order_key;
use crate::profile::{Kind, Winner};

/// A file or a definition that two mods have.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conflict {
    /// The kind of the definition, such as `event`.
    pub kind: String,
    /// Its name.
    pub name: String,
    /// The one that the game uses.
    pub winner: (Source, Span),
    /// The one that it does not.
    pub loser: (Source, Span),
    /// Whether it is established which wins. If not, the later file is taken to.
    pub is_sure: bool,
}

impl Index {
    /// The definitions that are in the files of more than one mod, by kind and name.
    ///
    /// A file that a later mod replaces whole is not read, so its definitions are not among these.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        let is_rival = |own: &Defined<'_>| !matches!(own.mention.mode, Mode::Sets | Mode::Adds);
        for (name, _) in self.table.tallies() {
            let mut rivals: Vec<_> = self.table.defined(name).filter(is_rival).collect();
            rivals.sort_by_key(|own| &own.mention.kind);
            for rivals in rivals.chunk_by(|a, b| a.mention.kind == b.mention.kind) {
                let (winner, is_sure) = self.winner_among(rivals);
                let losers = rivals.iter().filter(|own| own.file.layer != winner.file.layer);
                let place = |own: &Defined<'_>| (own.mention.file.clone(), own.mention.span);
                conflicts.extend(losers.map(|loser| Conflict {
                    kind: winner.mention.kind.name().into(),
                    name: winner.mention.name().into(),
                    winner: place(&winner),
                    loser: place(loser),
                    is_sure,
                }));
            }
        }
        conflicts.sort_by_cached_key(|own| (own.kind.clone(), fold(&own.name).into_owned()));
        conflicts
    }

    /// The one of `rivals` that the game keeps, and whether that is established. There must be one.
    pub(crate) fn winner_among<'i>(&self, rivals: &[Defined<'i>]) -> (Defined<'i>, bool) {
        let profile = self.profile();
        let winner = self.winner_rule(&rivals[0].mention.kind);
        let order = |own: &&Defined<'i>| order_key(profile, own.file.path());
        let found = match winner {
            Some(Winner::First) => rivals.iter().min_by_key(order),
            _ => rivals.iter().max_by_key(order),
        };
        (*found.unwrap_or(&rivals[0]), winner.is_some() && profile.loading.has_known_winners)
    }

    fn winner_rule(&self, kind: &Kind) -> Option<Winner> {
        let rule = self.profile().kind_rules(kind).and_then(|rules| rules.winner);
        rule.or(kind.is_scripted().then_some(Winner::Last))
    }
}
