//! What a key means, wherever it stands.

use rustc_hash::FxHashMap;

use super::{Holds, Kind};

/// No word of the tables is longer.
const LONGEST_WORD: usize = 64;

/// A word of the language itself, whose block is no list of fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    And,
    Or,
    Not,
    Nor,
    Nand,
    If,
    ElseIf,
    Else,
    Limit,
    /// Runs or tests its block without showing it.
    Hidden,
    /// Shows its effects without running them.
    Shown,
    /// Runs or tests its block under a text of its own.
    CustomTooltip,
    While,
    CalcTrueIf,
    Switch,
    InvertedSwitch,
    Random,
    RandomList,
    Break,
}

/// The blocks that mix triggers or effects with fields of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fields {
    /// An event's option.
    Option,
    /// `every_`, `random_`, `any_` and their like.
    Iterator,
    /// The `modifier` of a weight.
    Modifier,
    /// `random`, and a branch of `random_list`.
    Chance,
    /// A custom tooltip.
    Text,
    /// A branch, `while` and `calc_true_if`.
    Count,
}

/// Why a value may have no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bare {
    /// The block of this key mixes entries and bare values.
    Inside,
    /// This word is a statement by itself.
    Alone,
    /// A name follows this word, as in `scripted_trigger name = { }`.
    BeforeName,
    /// This word says what the block after it holds, as `rgb` does.
    BeforeBlock,
}

/// Where a name of the game's own may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Trigger,
    Effect,
    Either,
}

/// That some part of a key's value is a name.
#[derive(Clone, Debug)]
pub(crate) struct Naming {
    pub kind: Kind,
    pub part: Part,
    /// Whether it sets the name, and does not just use it.
    pub sets: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    /// The value, or each bare word in it.
    Value,
    /// The value of one field.
    Field(&'static str),
    /// The value of every entry whose key is a weight.
    Weighted,
    /// The key of every field.
    Keys,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Meaning {
    pub keyword: Option<Keyword>,
    pub usage: Option<Usage>,
    /// What its block usually holds, in a folder that does not say.
    pub holds: Option<Holds>,
    pub field_of: Vec<Fields>,
    pub namings: Vec<Naming>,
    /// Whether it leads to another scope, as `owner` does.
    pub is_link: bool,
    /// Whether its value is a scope.
    pub takes_scope: bool,
    /// Whether its value is a label or a text, and so refers to no definition.
    pub takes_label: bool,
    /// Whether its value, or the `text` in its block, is a localisation key.
    pub takes_text: bool,
    pub bare: Option<Bare>,
    /// Whether it is a trigger that holds for one value at a time, as `tag` is.
    pub is_exclusive: bool,
    /// Whether an object has at most one block of this name.
    pub is_single: bool,
    /// Whether it fires only events that are defined under the same key.
    pub fires_typed_event: bool,
}

#[derive(Default)]
pub(super) struct Words {
    exact: FxHashMap<&'static [u8], Meaning>,
    /// The start and the end of a word such as `set_*_flag`. The longest come first.
    patterns: Vec<(&'static str, &'static str, Meaning)>,
    /// For each byte, the patterns that a word can fit if it starts with that byte, a bit each.
    by_first_byte: Vec<u64>,
    /// The same for its last byte.
    by_last_byte: Vec<u64>,
    unknown: Meaning,
}

impl Words {
    pub fn meaning(&self, word: &str) -> &Meaning {
        let word = word.as_bytes();
        self.exact.get(word).or_else(|| self.matching(word).next()).unwrap_or(&self.unknown)
    }

    pub fn exact(&self, word: &[u8]) -> &Meaning {
        let mut buffer = [0; LONGEST_WORD];
        let Some(lowered) = buffer.get_mut(..word.len()) else { return &self.unknown };
        lowered.copy_from_slice(word);
        buffer.make_ascii_lowercase();
        self.exact.get(&buffer[..word.len()]).unwrap_or(&self.unknown)
    }

    /// The meaning of a word or pattern, to add to.
    pub fn entry(&mut self, written: &'static str) -> &mut Meaning {
        let Some((start, end)) = written.split_once('*') else {
            return self.exact.entry(written.as_bytes()).or_default();
        };
        let known = self.patterns.iter().position(|own| (own.0, own.1) == (start, end));
        let index = known.unwrap_or_else(|| {
            let is_longer = |own: &(&str, &str, _)| own.0.len() + own.1.len() >= written.len() - 1;
            let index = self.patterns.partition_point(is_longer);
            self.patterns.insert(index, (start, end, Meaning::default()));
            index
        });
        &mut self.patterns[index].2
    }

    /// Fills in each word from the patterns that it fits, so that `set_*` covers `set_variable`.
    pub fn inherit(&mut self) {
        self.by_first_byte = self.patterns_by_byte(|start, _| start.bytes().next());
        self.by_last_byte = self.patterns_by_byte(|_, end| end.bytes().next_back());
        let namings_of = |word: &[u8]| {
            self.matching(word).map(|own| &own.namings).find(|own| !own.is_empty()).cloned()
        };
        let namings: Vec<_> = self.exact.keys().map(|word| namings_of(word)).collect();
        for (meaning, namings) in self.exact.values_mut().zip(namings) {
            for naming in namings.unwrap_or_default() {
                if !meaning.namings.iter().any(|own| own.part == naming.part) {
                    meaning.namings.push(naming);
                }
            }
        }
        let takes_label = |word: &[u8]| self.matching(word).any(|meaning| meaning.takes_label);
        let labels: Vec<_> = self.exact.keys().map(|word| takes_label(word)).collect();
        self.exact.values_mut().zip(labels).for_each(|(own, label)| own.takes_label |= label);
        let patterns = self.patterns.iter().map(|(start, end, _)| format!("{start}*{end}"));
        let usage_of = |word: &[u8]| self.matching(word).find_map(|meaning| meaning.usage);
        let of_patterns: Vec<_> = patterns.map(|word| usage_of(word.as_bytes())).collect();
        let of_words: Vec<_> = self.exact.keys().map(|word| usage_of(word)).collect();
        let meanings = self.patterns.iter_mut().map(|own| &mut own.2).zip(of_patterns);
        for (meaning, usage) in meanings.chain(self.exact.values_mut().zip(of_words)) {
            if meaning.keyword.is_none() && !meaning.is_link {
                meaning.usage = meaning.usage.or(usage);
            }
        }
    }

    /// For each byte, the patterns whose `edge` is that byte, or is left open.
    fn patterns_by_byte(&self, edge: impl Fn(&str, &str) -> Option<u8>) -> Vec<u64> {
        assert!(self.patterns.len() <= u64::BITS as usize, "each pattern needs a bit");
        let allowing = |byte| {
            let patterns = self.patterns.iter().enumerate();
            let fitting = patterns
                .filter(|(_, (start, end, _))| edge(start, end).is_none_or(|own| own == byte));
            fitting.fold(0, |bits, (index, _)| bits | 1 << index)
        };
        (0..=u8::MAX).map(allowing).collect()
    }

    fn matching(&self, word: &[u8]) -> impl Iterator<Item = &Meaning> {
        // Few words share even their first and last letter with a pattern.
        let mut left = word.first().zip(word.last()).map_or(0, |(&first, &last)| {
            self.by_first_byte[usize::from(first)] & self.by_last_byte[usize::from(last)]
        });
        let candidates = std::iter::from_fn(move || {
            let pattern = self.patterns.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(pattern)
        });
        let fits = move |start: &str, end: &str| {
            word.len() > start.len() + end.len()
                && word.starts_with(start.as_bytes())
                && word.ends_with(end.as_bytes())
        };
        candidates.filter(move |(start, end, _)| fits(start, end)).map(|own| &own.2)
    }
}
