//! The names of a mod or a base game, laid out for questions about names that it lacks.

use std::sync::OnceLock;

use modlang_base::paths;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::expand::Names;
use crate::index::{Mode, Table, fold};
use crate::profile::Kind;

/// A key that is used this often is taken to be spelt right.
pub(super) const COMMON_KEY: u32 = 20;

/// A pattern with fewer letters of its own would fit too many names.
const SHORTEST_PATTERN: usize = 4;

pub(crate) struct Survey {
    /// The folded names of each kind.
    by_kind: FxHashMap<Kind, Names<()>>,
    /// The kind that the definitions of each of the schemas' types have. The profile may name it otherwise.
    kinds_by_type: FxHashMap<Kind, Kind>,
    pub common_keys: Names<()>,
    /// The ends of the names that are put together from parameters or scopes, by their starts.
    patterns: FxHashMap<SmolStr, FxHashSet<SmolStr>>,
    /// In how many names each word stands.
    words: OnceLock<FxHashMap<SmolStr, u32>>,
}

impl Survey {
    pub fn of(table: &Table) -> Self {
        let mut by_kind = FxHashMap::<Kind, Names<()>>::default();
        let mut patterns = FxHashMap::<SmolStr, FxHashSet<SmolStr>>::default();
        let mut kinds_by_type = FxHashMap::default();
        for defined in table.read_files().flat_map(|file| &file.facts.definitions) {
            for (own, _) in &defined.types {
                kinds_by_type.entry(own.clone()).or_insert_with(|| defined.kind.clone());
            }
            let name = fold(&defined.name);
            match (name.find(['$', '[']), name.rfind(['$', ']'])) {
                (Some(first), Some(last)) if defined.mode == Mode::Sets => {
                    patterns
                        .entry(name[..first].into())
                        .or_default()
                        .insert(name[last + 1..].into());
                }
                _ => by_kind.entry(defined.kind.clone()).or_default().insert(name, ()),
            }
        }
        for file in table.read_files().filter(|file| !file.facts.variables.is_empty()) {
            let is_interface = paths::has_extension(file.loaded.path(), "gui");
            let kind =
                if is_interface { Kind::INTERFACE_VARIABLE } else { Kind::SCRIPTED_VARIABLE };
            let names = by_kind.entry(kind).or_default();
            file.facts.variables.iter().for_each(|name| names.insert(fold(name), ()));
        }
        let mut common_keys = Names::default();
        for (name, _) in table.tallies().filter(|(_, tally)| tally.key_count() >= COMMON_KEY) {
            common_keys.insert(&**name, ());
        }
        Self { by_kind, kinds_by_type, common_keys, patterns, words: OnceLock::new() }
    }

    pub fn names(&self, kind: &Kind) -> Option<&Names<()>> {
        self.by_kind.get(kind)
    }

    /// The kind of the definitions of a schema's type, if there are any.
    pub fn indexed_as(&self, schema_type: &Kind) -> Option<&Kind> {
        self.kinds_by_type.get(schema_type)
    }

    /// Whether a name such as `met_$WHO$` may come to `name`. A start that `is_vague` counts as none.
    pub fn may_build(&self, name: &str, is_vague: impl Fn(&str) -> bool) -> bool {
        let cuts = || (0..=name.len().min(200)).filter(|&at| name.is_char_boundary(at));
        !self.patterns.is_empty()
            && cuts().any(|start| {
                let Some(ends) = self.patterns.get(&name[..start]) else { return false };
                let fixed = if is_vague(&name[..start]) { 0 } else { start };
                let fits =
                    |end: &usize| *end >= start && fixed + name.len() - end >= SHORTEST_PATTERN;
                cuts().filter(fits).any(|end| ends.contains(&name[end..]))
            })
    }

    /// In how many of the names of `table`, from which this was made, `word` stands.
    pub fn names_with_word(&self, word: &str, table: &Table) -> u32 {
        let words = self.words.get_or_init(|| {
            let mut words = FxHashMap::default();
            let names = table.tallies().filter(|(_, tally)| tally.is_mentioned());
            for word in names.flat_map(|(name, _)| name.split(['_', '.', '/'])) {
                *words.entry(word.into()).or_default() += 1;
            }
            words
        });
        words.get(word).copied().unwrap_or_default()
    }
}
