//! Things by name, with near names for those that are not there.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use indexmap::IndexMap;
use modlang_base::names;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A name is compared with this many neighbours in the order of its start, and as many in that of
/// its end. A slip spoils only one of the two, and a huge mod takes no longer for each name.
const NEIGHBOURS: usize = 96;

pub(crate) struct Names<T> {
    by_name: IndexMap<Box<str>, T, FxBuildHasher>,
    /// The names of a base game, which many mods share. Those above hide them.
    below: Option<Arc<Self>>,
    orders: OnceLock<[Order; 2]>,
    /// The index of the near name for each question so far.
    answers: Mutex<FxHashMap<Question, Option<usize>>>,
}

/// A name, and how many slips are allowed.
type Question = (Box<str>, usize);

/// Lower-case names, forwards or backwards, sorted, each with its index.
type Order = Vec<(Vec<u8>, usize)>;

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self {
            by_name: IndexMap::default(),
            below: None,
            orders: OnceLock::new(),
            answers: Mutex::default(),
        }
    }
}

impl<T> Names<T> {
    pub fn over(below: Option<&Arc<Self>>) -> Self {
        Self { below: below.cloned(), ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.by_name.get(name).or_else(|| self.below.as_ref()?.by_name.get(name))
    }

    pub fn insert(&mut self, name: impl Into<Box<str>>, value: T) {
        let is_new = self.by_name.insert(name.into(), value).is_none();
        if is_new && self.orders.take().is_some() {
            self.answers = Mutex::default();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        let below = self.below.iter().flat_map(|below| &below.by_name);
        let shown = below.filter(|(name, _)| !self.by_name.contains_key(*name));
        shown.chain(&self.by_name).map(|(name, value)| (&**name, value))
    }

    /// The name that was probably meant.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        self.within((name.len() / 3).clamp(1, 2), name)
    }

    /// The closest name that is at most `slips` away, ignoring ASCII case.
    pub fn within(&self, slips: usize, name: &str) -> Option<&str> {
        let below = || self.below.as_ref()?.within(slips, name);
        self.own_within(slips, name).or_else(below)
    }

    fn own_within(&self, slips: usize, name: &str) -> Option<&str> {
        let answers = || self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let question = (name.into(), slips);
        let known = answers().get(&question).copied();
        let index = known.unwrap_or_else(|| {
            let near = names::within(slips, name, self.neighbours(slips, name));
            let index = near.and_then(|near| self.by_name.get_index_of(near));
            answers().insert(question, index);
            index
        });
        Some(self.by_name.get_index(index?)?.0)
    }

    /// The names around `name` whose length is within `slips` of its own.
    fn neighbours(&self, slips: usize, name: &str) -> impl Iterator<Item = &str> {
        let orders = self.orders.get_or_init(|| {
            [false, true].map(|backwards| {
                let keys = self.by_name.keys().map(|name| sort_key(name, backwards));
                let mut order: Order = keys.zip(0..).collect();
                order.sort_unstable();
                order
            })
        });
        let around = orders.iter().zip([false, true]).flat_map(move |(order, backwards)| {
            let key = sort_key(name, backwards);
            let middle = order.partition_point(|(other, _)| *other < key);
            order[middle.saturating_sub(NEIGHBOURS / 2)..].iter().take(NEIGHBOURS)
        });
        let alike = around.filter(move |(key, _)| key.len().abs_diff(name.len()) <= slips);
        alike.filter_map(|&(_, index)| Some(&**self.by_name.get_index(index)?.0))
    }
}

fn sort_key(name: &str, backwards: bool) -> Vec<u8> {
    let mut key = name.to_ascii_lowercase().into_bytes();
    if backwards {
        key.reverse();
    }
    key
}
