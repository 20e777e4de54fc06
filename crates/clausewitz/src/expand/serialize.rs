//! An expanded tree in the shape of [`json::Tree`](crate::json::Tree).

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Call, CallKind, Content, Node, Word};
use crate::Operator;

/// An entry is `{"key": …, "op": "=", "value": …}`. A bare value stands alone, and so does the call
/// of a scripted effect or trigger.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.key.is_none() || self.call().is_some_and(|call| call.kind != CallKind::Value) {
            return self.content.serialize(serializer);
        }
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("key", &self.key)?;
        map.serialize_entry("op", &self.operator.map(Operator::symbol))?;
        map.serialize_entry("value", &self.content)?;
        map.end()
    }
}

impl Serialize for Content {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Word(word) => word.serialize(serializer),
            Self::Block(nodes) => nodes[..].serialize(serializer),
            Self::Tagged(tag, nodes) => {
                let mut map = serializer.serialize_map(Some(2))?;
                map.serialize_entry("tag", tag.text())?;
                map.serialize_entry("block", &nodes[..])?;
                map.end()
            }
            Self::Call(call) => call.serialize(serializer),
            Self::Missing => serializer.serialize_none(),
        }
    }
}

/// `{"call": "name", "neg": false, "items": […]}`
impl Serialize for Call {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("call", self.name.text())?;
        map.serialize_entry("neg", &self.is_negated)?;
        map.serialize_entry("items", &*self.body)?;
        map.end()
    }
}

/// `"word"`, or `{"q": "text"}` for a string.
impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.is_quoted() {
            true => serializer.collect_map([("q", self.text())]),
            false => serializer.serialize_str(self.text()),
        }
    }
}
