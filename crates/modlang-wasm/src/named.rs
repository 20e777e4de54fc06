//! Options that are written as on the command line.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

/// A game, a dialect, a language or a rule, by its name.
#[derive(Clone, Copy)]
pub(crate) struct Named<T>(T);

impl<T> Named<T> {
    pub fn value(self) -> T {
        self.0
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
