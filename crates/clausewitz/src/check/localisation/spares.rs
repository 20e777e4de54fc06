//! The keys of a mod, laid out to find the one that a missing key was meant to be. The likeliest are
//! the spare ones, which nothing asks for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::own_files;
use crate::Index;
use crate::index::{Written, fold};

/// A key is compared with this many neighbours in the order of its start, and as many in that of its end.
const NEIGHBOURS: usize = 48;

/// Shorter keys are too often one edit from another.
const SHORTEST_KEY: usize = 8;

/// A changed letter in a shorter word tends to make another word, as in `.t` and `.d`.
const SHORTEST_WORD: usize = 4;

const SEPARATORS: [char; 3] = ['_', '.', '-'];

pub(super) struct Spares<'i> {
    index: &'i Index,
    /// The keys that script or another text is known to name.
    asked: FxHashSet<&'i [u8]>,
    by_outline: FxHashMap<String, Written<'i>>,
    forwards: Vec<Written<'i>>,
    backwards: Vec<Written<'i>>,
    /// In how many keys each word stands.
    words: FxHashMap<&'i str, u32>,
}

impl<'i> Spares<'i> {
    pub fn of(index: &'i Index) -> Self {
        let script = index
            .table
            .read_files()
            .flat_map(|file| file.facts.texts.iter().chain(&file.facts.implied_texts));
        let included = index.texts.read_files().flat_map(|file| {
            file.references.iter().map(|&(_, name)| &file.source().bytes()[name.range()])
        });
        let asked: FxHashSet<_> = script.map(|used| used.name.as_bytes()).chain(included).collect();
        let (mut seen, mut words, mut forwards) =
            (FxHashSet::default(), FxHashMap::default(), Vec::new());
        let entries = own_files(index)
            .flat_map(|file| file.entries.iter().map(move |text| Written { file, text }));
        let mut by_outline = FxHashMap::default();
        for written in entries.filter(|own| seen.insert(&own.text.key)) {
            let key = &written.text.key;
            key.split(SEPARATORS).for_each(|word| *words.entry(word).or_default() += 1);
            by_outline.insert(outline(key), written);
            forwards.push(written);
        }
        forwards.sort_unstable_by_key(|own| &own.text.key);
        let mut backwards = forwards.clone();
        backwards.sort_unstable_by(|a, b| a.text.key.bytes().rev().cmp(b.text.key.bytes().rev()));
        Self { index, asked, by_outline, forwards, backwards, words }
    }

    /// The key that `name` is a slip for. Unless `name` `is_sure` to be a key, only a spare one will do.
    pub fn meant(&self, name: &str, is_sure: bool) -> Option<Written<'i>> {
        // Script ignores the case of most names, so only a known key can have the wrong one.
        let is_likely = |own: &Written<'_>| {
            is_sure || self.is_spare(*own) && !own.text.key.eq_ignore_ascii_case(name)
        };
        self.by_outline
            .get(&outline(name))
            .copied()
            .filter(is_likely)
            .or_else(|| self.slipped(name, is_sure))
    }

    /// Whether nothing asks for the key. One in a `replace` folder is the base game's.
    pub fn is_spare(&self, Written { file, text }: Written<'_>) -> bool {
        !self.asked.contains(text.key.as_bytes())
            && !file.replaces()
            && !is_named(self.index, &text.key)
    }

    fn slipped(&self, name: &str, is_sure: bool) -> Option<Written<'i>> {
        let around = |sorted: &'_ [Written<'i>], middle: usize| {
            let mut near = sorted[middle.saturating_sub(NEIGHBOURS / 2)..].iter().take(NEIGHBOURS);
            near.find(|own| self.is_slip(name, **own, is_sure)).copied()
        };
        let start = self.forwards.partition_point(|own| *own.text.key < *name);
        let end = || {
            self.backwards.partition_point(|own| own.text.key.bytes().rev().lt(name.bytes().rev()))
        };
        (name.len() >= SHORTEST_KEY)
            .then(|| around(&self.forwards, start).or_else(|| around(&self.backwards, end())))?
    }

    /// Whether `near` is the one to mend rather than `name`, if the mod's other keys tell.
    pub fn is_key_at_fault(&self, name: &str, near: Written<'_>) -> Option<bool> {
        let key = &near.text.key;
        if has_doubled_word(name) != has_doubled_word(key) {
            return Some(has_doubled_word(key));
        }
        let is_recased = key.eq_ignore_ascii_case(name) && !self.asked.contains(key.as_bytes());
        if !is_recased && !self.is_spare(near) {
            return Some(false);
        }
        let (of_name, of_key) = differing_words(name, key)?;
        let (with_name, with_key) = (self.keys_with(of_name), self.keys_with(of_key) - 1);
        (with_name != with_key).then_some(with_name > with_key)
    }

    fn is_slip(&self, name: &str, near: Written<'_>, is_sure: bool) -> bool {
        let key = &near.text.key;
        let Some((word, other)) =
            differing_words(name, key).filter(|_| is_one_edit(name.as_bytes(), key.as_bytes()))
        else {
            return false;
        };
        let digits = |text: &'_ str| text.bytes().filter(u8::is_ascii_digit).collect::<Vec<_>>();
        let is_numeral = |text: &str| text.bytes().all(|byte| b"ivxIVX".contains(&byte));
        // A word that other keys have too is no accident.
        let (is_word, is_other_word) = (self.keys_with(word) > 0, self.keys_with(other) > 1);
        let is_telling =
            if self.is_spare(near) { !(is_word && is_other_word) } else { is_sure && !is_word };
        word.len().max(other.len()) >= SHORTEST_WORD
            && digits(word) == digits(other)
            && !(is_numeral(word) && is_numeral(other))
            && is_telling
    }

    fn keys_with(&self, word: &str) -> u32 {
        self.words.get(word).copied().unwrap_or_default()
    }
}

/// Whether any script has the name, in any letter case.
fn is_named(index: &Index, key: &str) -> bool {
    let name = fold(key);
    index.table.tally(&name).is_some_and(|tally| tally.is_mentioned())
        || index
            .base
            .as_ref()
            .is_some_and(|base| base.table().tally(&name).is_some() || base.texts().has(key))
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

fn is_doubled(word: &str, next: &str) -> bool {
    word == next && word.len() > 1 && !word.starts_with(|first: char| first.is_ascii_digit())
}

fn has_doubled_word(key: &str) -> bool {
    key.split(SEPARATORS)
        .zip(key.split(SEPARATORS).skip(1))
        .any(|(word, next)| is_doubled(word, next))
}

fn differing_words<'a>(a: &'a str, b: &'a str) -> Option<(&'a str, &'a str)> {
    (a.len().abs_diff(b.len()) <= 1)
        .then(|| a.split(SEPARATORS).zip(b.split(SEPARATORS)).find(|(a, b)| a != b))?
}

/// Whether one byte is added, dropped or changed, or two neighbours are swapped.
fn is_one_edit(a: &[u8], b: &[u8]) -> bool {
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[start..], &b[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&a[..a.len() - end], &b[..b.len() - end]) {
        ([], [_]) | ([_], [] | [_]) => true,
        ([a, b], [c, d]) => (a, b) == (d, c),
        _ => false,
    }
}
