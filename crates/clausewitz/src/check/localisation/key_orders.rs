//! The keys of a mod, laid out to find those that are like a name. The index keeps them while only script is edited.

use std::cmp::Reverse;

use modlang_base::Span;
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
    forwards: Order,
    /// The same, each spelt backwards.
    backwards: Order,
    /// The commonest last words of keys, such as `desc`.
    pub(super) endings: Vec<SmolStr>,
    /// In how many keys each word stands.
    words: FxHashMap<SmolStr, u32>,
}

/// Sorted keys. Their bytes lie side by side, so that a search stays within the processor's cache.
#[derive(Default)]
struct Order {
    bytes: Vec<u8>,
    keys: Vec<(Span, Place)>,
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
        let forwards = Order::of(keys.iter().map(|&(key, place)| (key.bytes(), place)));
        let backwards = Order::of(keys.iter().map(|&(key, place)| (key.bytes().rev(), place)));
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

    /// The keys that are one edit from `name`, among those that start or end as it does. A slip
    /// spoils only one of the two.
    pub(super) fn neighbours<'i>(
        &'i self,
        index: &'i Index,
        name: &str,
    ) -> impl Iterator<Item = Written<'i>> + use<'i> {
        let mut near = Vec::new();
        if name.len() >= SHORTEST_KEY {
            near.extend(self.forwards.one_edit_from(name.as_bytes()));
            near.extend(self.backwards.one_edit_from(&Vec::from_iter(name.bytes().rev())));
        }
        near.into_iter().map(|place| place.written(index))
    }

    pub(super) fn keys_with(&self, word: &str) -> u32 {
        self.words.get(word).copied().unwrap_or_default()
    }
}

impl Order {
    fn of(keys: impl Iterator<Item = (impl Iterator<Item = u8>, Place)>) -> Self {
        let mut order = Self::default();
        for (key, place) in keys {
            let start = order.bytes.len();
            order.bytes.extend(key);
            order.keys.push((Span::new(start, order.bytes.len()), place));
        }
        order.keys.sort_unstable_by_key(|(key, _)| &order.bytes[key.range()]);
        order
    }

    /// Looks only among the keys around `name`.
    fn one_edit_from(&self, name: &[u8]) -> impl Iterator<Item = Place> {
        let middle = self.keys.partition_point(|(key, _)| self.bytes[key.range()] < *name);
        let around = self.keys[middle.saturating_sub(NEIGHBOURS / 2)..].iter().take(NEIGHBOURS);
        let near = around.filter(move |(key, _)| is_one_edit(name, &self.bytes[key.range()]));
        near.map(|&(_, place)| place)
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

/// Whether one byte is added, dropped or changed, or two neighbours are swapped.
pub(super) fn is_one_edit(a: &[u8], b: &[u8]) -> bool {
    if a.len().abs_diff(b.len()) > 1 {
        return false;
    }
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[start..], &b[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&a[..a.len() - end], &b[..b.len() - end]) {
        ([], [_]) | ([_], [] | [_]) => true,
        ([a, b], [c, d]) => (a, b) == (d, c),
        _ => false,
    }
}
