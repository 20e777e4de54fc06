//! What a mod's names have in common, from which a name that it lacks can be told to be its own.

use std::collections::BTreeMap;

use modlang_base::paths;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::Survey;
use crate::Index;
use crate::check::walk::is_tag;
use crate::expand::CallKind;
use crate::index::{LooseRole, Mode, Place, fold};
use crate::profile::{Kind, Role};

/// A prefix starts at least this many definitions, and one in ten of their sort.
const PREFIXED_DEFINITIONS: usize = 5;

/// The words with which the games' own triggers and effects start.
const VERBS: &str = "is has add set get can any all ai on remove create change give clear make \
    event start end apply update check calc random every select country character num";

/// A key is taken to refer to a kind once this many of its values are names of that kind.
const TAUGHT_VALUES: usize = 3;

/// A habit has more than this many uses for each exception.
const HABIT: usize = 4;

/// This many undefined names of a kind may all be mistakes, and one more for every ten that are defined.
const FEW_UNDEFINED: usize = 3;

pub(crate) struct Evidence {
    pub(super) survey: Survey,
    /// The words that mark a name as the mod's own, such as `tdw` in `tdw_open_sluices`.
    pub(super) prefixes: Vec<SmolStr>,
    /// The first words of several of its scripted effects and triggers, which is weaker.
    pub(super) likely_prefixes: FxHashSet<SmolStr>,
    /// The kind of the values of keys about which the profile says nothing.
    pub(super) taught_kinds: FxHashMap<SmolStr, Kind>,
    /// How the values of a key are usually written: after this prefix, and with these first words.
    pub(super) habits: FxHashMap<SmolStr, Habit>,
    /// The kinds of which so many are undefined that they must come from somewhere else.
    pub(super) crowded: FxHashSet<Kind>,
}

pub(super) struct Habit {
    pub kind: Kind,
    pub count: usize,
    pub first_words: FxHashSet<SmolStr>,
}

pub(super) fn first_word(name: &str) -> &str {
    name.split(['_', '.']).next().unwrap_or(name)
}

impl Evidence {
    pub fn weigh(index: &Index) -> Self {
        let (prefixes, likely_prefixes) = prefixes(index);
        let mut evidence = Self {
            survey: Survey::of(&index.table),
            prefixes,
            likely_prefixes,
            taught_kinds: FxHashMap::default(),
            habits: habits(index),
            crowded: FxHashSet::default(),
        };
        evidence.taught_kinds = taught_kinds(index, &evidence);
        evidence.crowded = evidence.crowded_kinds(index);
        evidence
    }

    /// The mod's prefix, if it is one of the words of the folded `name`.
    pub(crate) fn prefix_in(&self, name: &str) -> Option<&str> {
        let is_in = |prefix: &&SmolStr| name.split(['_', '.', '/']).any(|word| word == **prefix);
        self.prefixes.iter().find(is_in).map(SmolStr::as_str)
    }

    /// The folder or file of the base game's names of `kind`, if the mods replace all of them.
    pub(super) fn replaced_place(index: &Index, kind: &Kind) -> Option<&'static str> {
        let profile = index.profile();
        let list = profile.kind_rules(kind).and_then(|rules| rules.listed_in);
        let mut folders: Vec<_> = profile.folders_defining(kind).collect();
        if *kind == Kind::EVENT {
            folders.push(Role::EVENTS);
        }
        let are_replaced = folders.iter().all(|folder| index.cover.replaces(folder));
        list.filter(|list| index.cover.replaces(list)).or(folders.pop().filter(|_| are_replaced))
    }

    fn crowded_kinds(&self, index: &Index) -> FxHashSet<Kind> {
        let mut undefined = FxHashMap::<&Kind, (bool, FxHashSet<_>)>::default();
        let facts = index.own_files().map(|(_, file)| &file.facts);
        for used in facts.flat_map(|own| own.references.iter().chain(&own.missing_variables)) {
            let name = fold(&used.name);
            if index.table.tally(&name).is_some_and(|own| own.is_defined() || own.loose > 0) {
                continue;
            }
            let (is_replaced, names) = undefined.entry(&used.kind).or_insert_with(|| {
                (Self::replaced_place(index, &used.kind).is_some(), FxHashSet::default())
            });
            if *is_replaced || self.prefix_in(&name).is_some() {
                names.insert(name);
            }
        }
        let is_crowded = |kind: &Kind, undefined: usize| {
            let defined = self.survey.names(kind).map_or(0, |names| names.iter().count());
            undefined > FEW_UNDEFINED + defined / 10
        };
        let crowded =
            undefined.into_iter().filter(|(kind, (_, names))| is_crowded(kind, names.len()));
        crowded.map(|(kind, _)| kind.clone()).collect()
    }
}

/// The mod's prefixes, and the words that may be.
fn prefixes(index: &Index) -> (Vec<SmolStr>, FxHashSet<SmolStr>) {
    let called = [CallKind::Effect, CallKind::Trigger].map(Kind::scripted);
    let (mut of_called, mut of_all, mut of_files) = <(Shares, Shares, Shares)>::default();
    let mut folder_words = FxHashSet::default();
    for (_, file) in index.own_files() {
        let path = file.loaded.path().to_ascii_lowercase();
        let words = paths::file_name(&path).split(|own: char| !own.is_alphanumeric());
        of_files.add(words.collect::<FxHashSet<_>>());
        if index.profile().role(&path) != Role::InlineScript {
            let words = paths::folder(&path).split(['/', '_']).take(4);
            folder_words.extend(words.map(|word| SmolStr::new(word.trim_end_matches('s'))));
        }
        let definitions = file.facts.definitions.iter();
        for defined in
            definitions.filter(|own| own.kind != Kind::INLINE_SCRIPT && own.mode != Mode::Sets)
        {
            // A country's tag starts the base game's names too.
            let word = Some(first_word(&defined.name)).filter(|word| !is_tag(word));
            let word = word.map(str::to_ascii_lowercase);
            of_all.add(word.as_deref());
            if called.contains(&defined.kind) {
                of_called.add(word.as_deref());
            }
        }
    }
    let is_no_game_word = |word: &&SmolStr| {
        word.len() >= 2
            && !VERBS.split_whitespace().any(|verb| verb == **word)
            && !folder_words.contains(word.trim_end_matches('s'))
    };
    let is_prefix = |word: &&SmolStr| {
        of_called.is_common(word) && of_files.count(word) > 0
            || of_all.is_common(word) && of_files.is_common(word)
    };
    let words = || of_all.counts.keys().filter(is_no_game_word);
    let likely = words().filter(|word| of_called.count(word) >= 2).cloned().collect();
    let mut prefixes: Vec<_> = words().filter(is_prefix).cloned().collect();
    prefixes.retain(|word| !is_in_statements(index, word, of_all.count(word)));
    (prefixes, likely)
}

/// Whether `word` stands in so many triggers and effects which no mod defines that it is the game's.
fn is_in_statements(index: &Index, word: &str, definitions: usize) -> bool {
    let is_statement = |place| matches!(place, Place::Triggers | Place::Effects);
    let statements = index.table.tallies().filter(|(name, tally)| {
        !tally.is_defined()
            && tally.keys_in(is_statement) > 0
            && name.split('_').any(|own| own == word)
    });
    statements.count() > FEW_UNDEFINED + definitions / 10
}

/// How many of some things have each word.
#[derive(Default)]
struct Shares {
    counts: BTreeMap<SmolStr, usize>,
    total: usize,
}

impl Shares {
    fn add<'w>(&mut self, words: impl IntoIterator<Item = &'w str>) {
        self.total += 1;
        words.into_iter().for_each(|word| *self.counts.entry(word.into()).or_default() += 1);
    }

    fn count(&self, word: &str) -> usize {
        self.counts.get(word).copied().unwrap_or_default()
    }

    fn is_common(&self, word: &str) -> bool {
        self.count(word) >= PREFIXED_DEFINITIONS.max(self.total / 10)
    }
}

fn taught_kinds(index: &Index, evidence: &Evidence) -> FxHashMap<SmolStr, Kind> {
    let mut values = FxHashMap::<&SmolStr, FxHashMap<&Kind, FxHashSet<&SmolStr>>>::default();
    let mut undefined = FxHashMap::<&SmolStr, FxHashSet<&SmolStr>>::default();
    let loose = index.own_files().flat_map(|(_, file)| &file.facts.loose);
    for word in loose.filter(|word| word.role == LooseRole::Value) {
        let name = fold(&word.name);
        let defined = index.table.defined(&name).next();
        if defined.is_none() && !name.contains('$') && evidence.prefix_in(&name).is_some() {
            undefined.entry(&word.key).or_default().insert(&word.name);
        }
        if let Some(defined) =
            defined.filter(|own| own.mention.mode != Mode::Sets && !own.mention.is_only_typed())
        {
            values
                .entry(&word.key)
                .or_default()
                .entry(&defined.mention.kind)
                .or_default()
                .insert(&word.name);
        }
    }
    let taught = values.into_iter().filter_map(|(key, kinds)| {
        let total: usize = kinds.values().map(FxHashSet::len).sum();
        let (kind, names) = kinds.into_iter().max_by_key(|(kind, names)| (names.len(), *kind))?;
        let exceptions = total - names.len() + undefined.get(key).map_or(0, FxHashSet::len);
        let is_plain = names.len() >= TAUGHT_VALUES && exceptions <= 1 + names.len() / 10;
        is_plain.then(|| (key.clone(), kind.clone()))
    });
    taught.collect()
}

fn habits(index: &Index) -> FxHashMap<SmolStr, Habit> {
    let mut habits = FxHashMap::<SmolStr, Habit>::default();
    let is_prefixed = |kind: &Kind| {
        index
            .profile()
            .kind_rules(kind)
            .is_some_and(|rules| rules.prefix.is_some() && !rules.is_set)
    };
    for used in index.own_files().flat_map(|(_, file)| &file.facts.references) {
        let Some(key) = used.key.as_ref().filter(|_| used.is_prefixed && is_prefixed(&used.kind))
        else {
            continue;
        };
        let new = || Habit { kind: used.kind.clone(), count: 0, first_words: FxHashSet::default() };
        let habit = habits.entry(key.clone()).or_insert_with(new);
        if habit.kind == used.kind {
            habit.count += 1;
            habit.first_words.insert(first_word(&used.name).into());
        }
    }
    // A key that often goes without the prefix takes both forms.
    for word in index.own_files().flat_map(|(_, file)| &file.facts.loose) {
        if let Some(habit) = habits.get_mut(&word.key).filter(|habit| habit.fits(&word.name)) {
            habit.count = habit.count.saturating_sub(HABIT);
        }
    }
    habits.retain(|_, habit| habit.count > 0);
    habits
}

impl Habit {
    /// Whether `name` looks like those that the key has after the prefix.
    pub fn fits(&self, name: &str) -> bool {
        let has_tags = self.first_words.iter().take(1).any(|word| is_tag(word));
        has_tags && is_tag(name)
            || name.contains('_') && self.first_words.contains(first_word(name))
    }
}
