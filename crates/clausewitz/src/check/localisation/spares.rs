//! Finds the key that a missing key was meant to be. The likeliest are the spare ones, which nothing asks for.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::key_orders::{KeyOrders, SEPARATORS, is_doubled, is_one_edit};
use crate::Index;
use crate::index::{Written, fold};

/// A changed letter in a shorter word tends to make another word, as in `.t` and `.d`.
const SHORTEST_WORD: usize = 4;

pub(super) struct Spares<'i> {
    index: &'i Index,
    keys: &'i KeyOrders,
    /// The keys that script or another text is known to name.
    asked: OnceCell<FxHashSet<&'i [u8]>>,
}

impl<'i> Spares<'i> {
    pub fn of(index: &'i Index) -> Self {
        Self { index, keys: index.key_orders(), asked: OnceCell::new() }
    }

    /// The key that `name` is a slip for. Unless `name` `is_sure` to be a key, only a spare one will do.
    pub fn meant(&self, name: &str, is_sure: bool) -> Option<Written<'i>> {
        // Script ignores the case of most names, so only a known key can have the wrong one.
        let is_likely = |own: &Written<'_>| {
            is_sure || self.is_spare(*own) && !own.text.key.eq_ignore_ascii_case(name)
        };
        let respelt = self.keys.respelt(self.index, name).find(is_likely);
        respelt.or_else(|| {
            self.keys.neighbours(self.index, name).find(|&near| self.is_meant(name, near, is_sure))
        })
    }

    /// The key of other languages that the spare `own` is a slip for, if its own language lacks that.
    pub fn translated(&self, own: Written<'_>) -> Option<Written<'i>> {
        let (key, texts) = (&own.text.key, &self.index.texts);
        let is_lacking = |near: &Written<'_>| {
            texts.compared(&near.text.key).all(|other| other.text.language != own.text.language)
        };
        let respelt = self.keys.respelt(self.index, key);
        let slipped = self
            .keys
            .neighbours(self.index, key)
            .filter(|near| is_slip(key, &near.text.key).is_some());
        respelt.chain(slipped).find(is_lacking)
    }

    /// The ending that many keys have, if the last word of `key` is a slip for it and stands in no other key.
    pub fn usual_ending(&self, key: &str) -> Option<&'i str> {
        let (_, word) =
            key.rsplit_once(SEPARATORS).filter(|(_, word)| self.keys.keys_with(word) == 1)?;
        let is_meant = |ending: &&str| {
            is_slip(word, ending).is_some() && word.strip_suffix('s') != Some(ending)
        };
        self.keys.endings.iter().map(SmolStr::as_str).find(is_meant)
    }

    /// Whether nothing asks for the key. One in a `replace` folder is the base game's.
    pub fn is_spare(&self, Written { file, text }: Written<'_>) -> bool {
        !file.replaces() && !is_named(self.index, &text.key) && !self.is_asked(&text.key)
    }

    /// Whether script or another text has the key, in just this spelling.
    pub fn is_asked(&self, key: &str) -> bool {
        let asked = self.asked.get_or_init(|| {
            let facts = self.index.table.read_files().map(|file| &file.facts);
            let script = facts.flat_map(|facts| facts.texts.iter().chain(&facts.implied_texts));
            let included = self.index.texts.read_files().flat_map(|file| {
                file.references.iter().map(|&(_, name)| &file.source().bytes()[name.range()])
            });
            script.map(|used| used.name.as_bytes()).chain(included).collect()
        });
        asked.contains(key.as_bytes())
    }

    /// Whether `near` is the one to mend rather than `name`, if the mod's other keys tell.
    pub fn is_key_at_fault(&self, name: &str, near: Written<'_>) -> Option<bool> {
        let key = &near.text.key;
        if has_doubled_word(name) != has_doubled_word(key) {
            return Some(has_doubled_word(key));
        }
        let is_recased = key.eq_ignore_ascii_case(name) && !self.is_asked(key);
        if !is_recased && !self.is_spare(near) {
            return Some(false);
        }
        let (of_name, of_key) = differing_words(name, key)?;
        let (with_name, with_key) = (self.keys.keys_with(of_name), self.keys.keys_with(of_key) - 1);
        (with_name != with_key).then_some(with_name > with_key)
    }

    fn is_meant(&self, name: &str, near: Written<'_>, is_sure: bool) -> bool {
        let key = &near.text.key;
        let Some((word, other)) = is_slip(name, key) else {
            // `.bx` for `.b`: even a short word is a slip if no other key has it.
            let is_odd = |(word, other): (&str, &str)| {
                other.len() > word.len()
                    && self.keys.keys_with(other) == 1
                    && !other.contains(char::is_numeric)
            };
            return is_sure
                && differing_words(name, key).is_some_and(is_odd)
                && self.is_spare(near);
        };
        // A word that other keys have too is no accident.
        let (is_word, is_other_word) =
            (self.keys.keys_with(word) > 0, self.keys.keys_with(other) > 1);
        if self.is_spare(near) { !(is_word && is_other_word) } else { is_sure && !is_word }
    }
}

/// Whether any script has the name, in any letter case.
pub(super) fn is_named(index: &Index, key: &str) -> bool {
    let name = fold(key);
    index.table.tally(&name).is_some_and(|tally| tally.is_mentioned())
        || index
            .base
            .as_ref()
            .is_some_and(|base| base.table().tally(&name).is_some() || base.texts().has(key))
}

fn has_doubled_word(key: &str) -> bool {
    key.split(SEPARATORS)
        .zip(key.split(SEPARATORS).skip(1))
        .any(|(word, next)| is_doubled(word, next))
}

/// The words in which two keys differ, if that is by one typing slip and not by a number or a short suffix.
fn is_slip<'a>(a: &'a str, b: &'a str) -> Option<(&'a str, &'a str)> {
    let digits = |text: &'a str| text.bytes().filter(u8::is_ascii_digit);
    let is_numeral = |text: &str| text.bytes().all(|byte| b"ivxIVX".contains(&byte));
    let (a, b) = is_one_edit(a.as_bytes(), b.as_bytes()).then(|| differing_words(a, b))??;
    let is_telling = a.len().max(b.len()) >= SHORTEST_WORD
        && digits(a).eq(digits(b))
        && !(is_numeral(a) && is_numeral(b));
    is_telling.then_some((a, b))
}

fn differing_words<'a>(a: &'a str, b: &'a str) -> Option<(&'a str, &'a str)> {
    (a.len().abs_diff(b.len()) <= 1)
        .then(|| a.split(SEPARATORS).zip(b.split(SEPARATORS)).find(|(a, b)| a != b))?
}
