//! The tree as written.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Block, Item, Operator, Scalar, Value};

/// A block exactly as written: an array of its items, with every operator, quote and spelling.
///
/// | Item | JSON |
/// |---|---|
/// | Word, string | `"1.50"`, `{"q": "text"}` |
/// | Entry | `{"key": …, "op": "=", "value": …}`, with `null` for a part that is absent |
/// | Tagged block | `{"tag": "rgb", "block": […]}` |
/// | Condition | `{"cond": "NAME", "neg": false, "items": […]}` |
#[derive(Clone, Copy, Debug)]
pub struct Tree<'t>(Block<'t>);

struct Written<T>(T);

impl<'t> Tree<'t> {
    /// The tree of `block`.
    pub fn new(block: Block<'t>) -> Self {
        Self(block)
    }
}

impl Serialize for Tree<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.items().map(Written))
    }
}

impl Serialize for Written<Item<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Item::Value(value) => Written(value).serialize(serializer),
            Item::Entry(entry) => {
                let mut map = serializer.serialize_map(Some(3))?;
                map.serialize_entry("key", &Written(entry.key()))?;
                map.serialize_entry("op", &entry.operator().map(Operator::symbol))?;
                map.serialize_entry("value", &entry.value().map(Written))?;
                map.end()
            }
            Item::Condition(condition) => {
                let mut map = serializer.serialize_map(Some(3))?;
                map.serialize_entry("cond", &condition.parameter().text())?;
                map.serialize_entry("neg", &condition.is_negated())?;
                map.serialize_entry("items", &Tree(condition.block()))?;
                map.end()
            }
        }
    }
}

impl Serialize for Written<Value<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Scalar(scalar) => Written(scalar).serialize(serializer),
            Value::Block(block) => Tree(block).serialize(serializer),
            Value::Tagged(tagged) => {
                let mut map = serializer.serialize_map(Some(2))?;
                map.serialize_entry("tag", &tagged.tag().text())?;
                map.serialize_entry("block", &Tree(tagged.block()))?;
                map.end()
            }
        }
    }
}

impl Serialize for Written<Scalar<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.is_quoted() {
            true => serializer.collect_map([("q", self.0.text())]),
            false => serializer.serialize_str(&self.0.text()),
        }
    }
}
