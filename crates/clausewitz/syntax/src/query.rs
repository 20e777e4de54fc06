//! Finding values by path.

use crate::{Block, Item, Value};

/// One part of a path.
#[derive(Debug, PartialEq)]
pub(crate) struct Step<'p> {
    /// `None` for `*`.
    pub key: Option<&'p str>,
    /// Which of the matches in each block is meant, if only one is.
    pub nth: Option<usize>,
}

impl<'t> Block<'t> {
    /// Every value at `path`, in the order of the text.
    ///
    /// | Step | Selects |
    /// |---|---|
    /// | `key` | Each value of that key. Letter case counts |
    /// | `*` | Each value, with or without a key |
    /// | `key[2]`, `*[2]` | The third of those |
    /// | `2` | In a block without keys, the third value |
    /// | `"a/b"` | A key that holds `/`, `*` or `[` |
    ///
    /// Steps are joined by `/`. They see through parameter conditions and tags such as `rgb`.
    ///
    /// ```
    /// # use clausewitz_syntax as clausewitz;
    /// let tape = clausewitz::parse(b"country = { 0 = { name = Rome } 1 = { name = Tyre } }").tree;
    /// let names = tape.root().select("country/*/name").map(|name| name.to_string());
    /// assert_eq!(names.collect::<Vec<_>>(), ["Rome", "Tyre"]);
    /// ```
    pub fn select(self, path: &str) -> impl Iterator<Item = Value<'t>> + use<'t> {
        let steps = steps(path);
        let itself = steps.is_empty().then_some(Value::Block(self));
        itself.into_iter().chain(find(self, &steps).into_iter().filter_map(value_of))
    }
}

pub(crate) fn steps(mut path: &str) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    while !path.is_empty() {
        let quoted = path.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let unquoted = quoted.map_or(path, |(_, after)| after);
        let (text, rest) = unquoted.split_once('/').unwrap_or((unquoted, ""));
        let indexed = text.strip_suffix(']').and_then(|text| text.rsplit_once('['));
        let indexed = indexed.and_then(|(key, digits)| Some((key, Some(digits.parse().ok()?))));
        let (word, nth) = indexed.unwrap_or((text, None));
        match quoted {
            Some((key, _)) => steps.push(Step { key: Some(key), nth }),
            None if text.is_empty() => {}
            None => steps.push(Step { key: (word != "*").then_some(word), nth }),
        }
        path = rest;
    }
    steps
}

/// The entries and bare values that `steps` lead to.
pub(crate) fn find<'t>(root: Block<'t>, steps: &[Step<'_>]) -> Vec<Item<'t>> {
    let Some((last, before)) = steps.split_last() else { return Vec::new() };
    blocks(root, before).into_iter().flat_map(|block| last.matches(block)).collect()
}

/// The blocks that `steps` lead to.
pub(crate) fn blocks<'t>(root: Block<'t>, steps: &[Step<'_>]) -> Vec<Block<'t>> {
    steps.iter().fold(vec![root], |blocks, step| {
        let items = blocks.into_iter().flat_map(|block| step.matches(block));
        items.filter_map(|item| value_of(item)?.as_block()).collect()
    })
}

pub(crate) fn value_of(item: Item<'_>) -> Option<Value<'_>> {
    match item {
        Item::Entry(entry) => entry.value(),
        Item::Value(value) => Some(value),
        Item::Condition(_) => None,
    }
}

impl Step<'_> {
    fn matches<'t>(&self, block: Block<'t>) -> Vec<Item<'t>> {
        let position = self.key.and_then(|key| key.parse::<usize>().ok());
        let position = position.filter(|_| block.entries().next().is_none());
        let key = self.key.filter(|_| position.is_none());
        let mut found = through_conditions(block).filter(|item| {
            key.is_none_or(|key| matches!(item, Item::Entry(entry) if entry.key().spells(key)))
        });
        match position.or(self.nth) {
            Some(nth) => found.nth(nth).into_iter().collect(),
            None => found.collect(),
        }
    }
}

fn through_conditions(block: Block<'_>) -> impl Iterator<Item = Item<'_>> {
    let (mut items, mut outer) = (block.items(), Vec::new());
    std::iter::from_fn(move || {
        loop {
            match items.next() {
                Some(Item::Condition(condition)) => {
                    outer.push(std::mem::replace(&mut items, condition.block().items()));
                }
                Some(item) => return Some(item),
                None => items = outer.pop()?,
            }
        }
    })
}
