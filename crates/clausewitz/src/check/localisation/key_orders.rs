//! The keys of a mod, laid out to find those that are like a name. The index keeps them while only script is edited.

use std::cmp::{Ordering, Reverse};

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::Index;
use crate::index::Written;

/// A key is compared with this many neighbours in the order of its start, and as many in that of its end.
const NEIGHBOURS: usize = 48;

/// Shorter keys are too often one edit from another.
const SHORTEST_KEY: usize = 8;

/// This many keys make their last word a usual one.
const USUAL_ENDING: usize = 5;

pub(super) const SEPARATORS: [char; 3] = ['_', '.', '-'];

pub(crate) struct KeyOrders {
    by_outline: FxHashMap<String, Vec<Place>>,
    /// Each key, sorted by its start.
    forwards: Vec<Place>,
    /// The same, sorted by its end.
    backwards: Vec<Place>,
    /// The commonest last words of keys, such as `desc`.
    pub(super) endings: Vec<SmolStr>,
    /// In how many keys each word stands.
    words: FxHashMap<SmolStr, u32>,
}

/// The first entry of a key, among the texts of an index.
#[derive(Clone, Copy)]
struct Place {
    file: u32,
    entry: u32,
}

impl KeyOrders {
    pub fn of(index: &Index) -> Self {
        let mut seen = FxHashSet::default();
        let mut keys = Vec::new();
        for (texts, file) in index.texts.files.iter().zip(0..) {
            if texts.loaded.layer == index.own_layer && !texts.is_hidden {
                let entries =
                    texts.entries.iter().zip(0..).filter(|(own, _)| seen.insert(&own.key));
                keys.extend(entries.map(|(own, entry)| (own.key.as_str(), Place { file, entry })));
            }
        }
        let mut words = FxHashMap::<_, u32>::default();
        let mut endings = FxHashMap::<_, usize>::default();
        let mut by_outline = FxHashMap::<_, Vec<_>>::default();
        for &(key, place) in &keys {
            key.split(SEPARATORS).for_each(|word| *words.entry(word).or_default() += 1);
            *endings.entry(key.rsplit(SEPARATORS).next().unwrap_or(key)).or_default() += 1;
            let alike = by_outline.entry(outline(key)).or_default();
            alike.extend((alike.len() < NEIGHBOURS).then_some(place));
        }
        keys.sort_unstable_by_key(|&(key, _)| key);
        let forwards = keys.iter().map(|&(_, place)| place).collect();
        keys.sort_unstable_by(|(a, _), (b, _)| compare_backwards(a.as_bytes(), b.as_bytes()));
        let backwards = keys.iter().map(|&(_, place)| place).collect();
        let mut endings: Vec<_> =
            endings.into_iter().filter(|&(_, count)| count >= USUAL_ENDING).collect();
        endings.sort_unstable_by_key(|&(ending, count)| (Reverse(count), ending));
        let endings =
            endings.into_iter().map(|(ending, _)| ending.into()).take(NEIGHBOURS).collect();
        let words = words.into_iter().map(|(word, count)| (word.into(), count)).collect();
        Self { by_outline, forwards, backwards, endings, words }
    }

    /// The keys that differ from `name` only in case, separators or a doubled word.
    pub(super) fn respelt<'i>(
        &'i self,
        index: &'i Index,
        name: &str,
    ) -> impl Iterator<Item = Written<'i>> + use<'i> {
        self.by_outline.get(&outline(name)).into_iter().flatten().map(|place| place.written(index))
    }

    /// The keys that start or end as `name` does. A slip spoils only one of the two.
    pub(super) fn neighbours<'i>(
        &'i self,
        index: &'i Index,
        name: &str,
    ) -> impl Iterator<Item = Written<'i>> + use<'i> {
        let key = |place: &Place| place.written(index).text.key.as_bytes();
        let name = name.as_bytes();
        let start = self.forwards.partition_point(|own| key(own) < name);
        let end = self.backwards.partition_point(|own| compare_backwards(key(own), name).is_lt());
        let count = if name.len() < SHORTEST_KEY { 0 } else { NEIGHBOURS };
        [(&self.forwards, start), (&self.backwards, end)]
            .into_iter()
            .flat_map(move |(order, middle)| {
                order[middle.saturating_sub(count / 2)..].iter().take(count)
            })
            .map(|place| place.written(index))
    }

    pub(super) fn keys_with(&self, word: &str) -> u32 {
        self.words.get(word).copied().unwrap_or_default()
    }
}

impl Place {
    fn written(self, index: &Index) -> Written<'_> {
        let file = &index.texts.files[self.file as usize];
        Written { file, text: &file.entries[self.entry as usize] }
    }
}

/// `key` in lower case, without doubled words, and with separators only between digits.
fn outline(key: &str) -> String {
    let (mut outline, mut last) = (String::with_capacity(key.len()), "");
    for word in key.split(SEPARATORS) {
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        if is_number && last.ends_with(|end: char| end.is_ascii_digit()) {
            outline.push('.');
        }
        if !is_doubled(last, word) {
            outline.push_str(word);
        }
        last = word;
    }
    outline.make_ascii_lowercase();
    outline
}

pub(super) fn is_doubled(word: &str, next: &str) -> bool {
    word == next && word.len() > 1 && !word.starts_with(|first: char| first.is_ascii_digit())
}

/// Compares from the last byte to the first, eight at a time.
fn compare_backwards(mut a: &[u8], mut b: &[u8]) -> Ordering {
    while let (Some((a_rest, a_end)), Some((b_rest, b_end))) =
        (a.split_last_chunk(), b.split_last_chunk())
    {
        if a_end != b_end {
            return u64::from_le_bytes(*a_end).cmp(&u64::from_le_bytes(*b_end));
        }
        (a, b) = (a_rest, b_rest);
    }
    a.iter().rev().cmp(b.iter().rev())
}
