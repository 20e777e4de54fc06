//! The shapes that jomini and rakaly give to script.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::narrowing::{Narrowing, trimmed};
use crate::query::value_of;
use crate::{Block, Condition, Entry, Item, Items, Operator, Value};

/// A block as objects and arrays, in the shapes of jomini and rakaly.
///
/// | Script | JSON |
/// |---|---|
/// | `b = { }` | `"b": []` |
/// | `c = rgb { 1 2 3 }` | `"c": {"rgb": [1, 2, 3]}` |
/// | `a > 1` | `"a": {"GREATER_THAN": 1}` |
/// | `l = { 10 0=2 }` | `"l": [10, {"0": 2}]` |
/// | `m = { c = 1 4 5 }` | `"m": {"c": 1, "remainder": [4, 5]}` |
/// | `[[P] a = 1 ] [[!Q] b ]` | `"[P]": {"a": 1}, "[!Q]": "b"` |
#[derive(Clone, Copy, Debug)]
pub struct Document<'t> {
    value: Value<'t>,
    /// A file is an object even if it is empty or starts with a bare value.
    is_file: bool,
    style: Style,
}

/// What becomes of a key that a block has more than once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DuplicateKeys {
    /// The object repeats it: `{"a": 1, "a": 2}`. Most JSON readers then keep only the last.
    #[default]
    Preserve,
    /// Its values form an array: `{"a": [1, 2]}`.
    Group,
    /// Every block says what it is: `{"type": "obj", "val": [["a", 1], ["a", 2]]}`.
    KeyValuePairs,
}

#[derive(Clone, Copy, Debug, Default)]
struct Style {
    duplicate_keys: DuplicateKeys,
    narrowing: Narrowing,
}

struct Styled<T>(T, Style);

/// What an object can hold.
#[derive(Clone, Copy)]
enum Field<'t> {
    Entry(Entry<'t>),
    Condition(Condition<'t>),
}

/// The fields at the start of a block. The first bare value ends them, and starts the remainder.
#[derive(Clone)]
struct Fields<'t>(Elements<'t>);

#[derive(Clone)]
struct Elements<'t> {
    items: Items<'t>,
    place: Place,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Array,
    RemainderOfBlock,
    RemainderOfFile,
}

/// In a remainder, jomini can lose track of `=` at the end of a block, and gives key and value as two
/// elements until the next bare word. Scripts that were written for its JSON expect that.
#[derive(Clone, Copy, PartialEq)]
enum Equals {
    Kept,
    KeptForNow,
    Dropped,
}

impl Equals {
    fn after(self, item: Item<'_>, place: Place) -> Self {
        match (self, value_of(item).and_then(Value::as_block)) {
            (Self::Dropped, None) if matches!(item, Item::Value(_)) => Self::KeptForNow,
            (Self::KeptForNow, Some(block))
                if place == Place::RemainderOfFile || block.is_empty() =>
            {
                Self::Dropped
            }
            (Self::KeptForNow, Some(_)) => Self::Kept,
            _ => self,
        }
    }
}

impl<'t> Document<'t> {
    /// A file's top level, which is always an object.
    pub fn new(root: Block<'t>) -> Self {
        Self { is_file: true, ..Self::of_value(Value::Block(root)) }
    }

    /// Any value, as it would stand in its file's document.
    pub fn of_value(value: Value<'t>) -> Self {
        Self { value, is_file: false, style: Style::default() }
    }

    /// Chooses what becomes of repeated keys.
    #[must_use]
    pub fn with_duplicate_keys(self, duplicate_keys: DuplicateKeys) -> Self {
        Self { style: Style { duplicate_keys, ..self.style }, ..self }
    }

    /// Chooses which scalars become booleans and numbers.
    #[must_use]
    pub fn with_narrowing(self, narrowing: Narrowing) -> Self {
        Self { style: Style { narrowing, ..self.style }, ..self }
    }
}

impl Serialize for Document<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.value {
            Value::Block(root) if self.is_file => self.style.object(
                Fields(Elements { items: root.items(), place: Place::RemainderOfFile }),
                serializer,
            ),
            value => Styled(value, self.style).serialize(serializer),
        }
    }
}

impl Style {
    fn block<S: Serializer>(self, block: Block<'_>, serializer: S) -> Result<S::Ok, S::Error> {
        let items = past_empty_blocks(block.items());
        let fields = Fields(Elements { items: items.clone(), place: Place::RemainderOfBlock });
        let elements = Elements { items, place: Place::Array };
        match (elements.items.clone().next(), self.duplicate_keys) {
            (Some(Item::Condition(_)), _) => self.object(fields, serializer),
            (Some(Item::Entry(entry)), _) if entry.operator().is_some() => {
                self.object(fields, serializer)
            }
            (_, DuplicateKeys::KeyValuePairs) => {
                typed("array", &Styled(elements, self), serializer)
            }
            _ => Styled(elements, self).serialize(serializer),
        }
    }

    fn object<S: Serializer>(
        self,
        mut fields: Fields<'_>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        if self.duplicate_keys == DuplicateKeys::KeyValuePairs {
            return typed("obj", &Styled(fields, self), serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        if self.duplicate_keys == DuplicateKeys::Group {
            for (key, group) in &self.groups(&mut fields) {
                match &group[..] {
                    [single] => map.serialize_entry(key, single)?,
                    _ => map.serialize_entry(key, group)?,
                }
            }
        }
        for field in &mut fields {
            map.serialize_entry(&field.key(), &Styled(field, self))?;
        }
        if let Some(remainder) = fields.remainder() {
            map.serialize_entry("remainder", &Styled(remainder, self))?;
        }
        map.end()
    }

    fn groups<'t>(self, fields: &mut Fields<'t>) -> IndexMap<Cow<'t, str>, Vec<Styled<Field<'t>>>> {
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for field in fields {
            groups.entry(field.key()).or_default().push(Styled(field, self));
        }
        groups
    }
}

impl<'t> Field<'t> {
    fn key(self) -> Cow<'t, str> {
        match self {
            Self::Entry(entry) => trimmed(entry.key()),
            Self::Condition(condition) => {
                let negation = if condition.is_negated() { "!" } else { "" };
                format!("[{negation}{}]", condition.parameter()).into()
            }
        }
    }
}

impl<'t> Fields<'t> {
    fn remainder(self) -> Option<Elements<'t>> {
        self.0.items.clone().next().map(|_| self.0)
    }
}

impl<'t> Iterator for Fields<'t> {
    type Item = Field<'t>;

    fn next(&mut self) -> Option<Field<'t>> {
        loop {
            let mut rest = self.0.items.clone();
            let field = match rest.next()? {
                Item::Entry(entry) => Some(Field::Entry(entry)),
                Item::Condition(condition) => Some(Field::Condition(condition)),
                item if is_empty_block(item) => None,
                Item::Value(_) => return None,
            };
            self.0.items = rest;
            if field.is_some() {
                return field;
            }
        }
    }
}

impl Serialize for Styled<Value<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(value, style) = self;
        match value {
            Value::Scalar(scalar) => style.narrowing.serialize(scalar, serializer),
            Value::Block(block) => style.block(block, serializer),
            Value::Tagged(tagged) => {
                Single(&tagged.tag().text(), Self(Value::Block(tagged.block()), style))
                    .serialize(serializer)
            }
        }
    }
}

/// The field's value.
impl Serialize for Styled<Field<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Field::Entry(entry) => {
                let value = entry.value().map(|value| Styled(value, self.1));
                match entry.operator().and_then(operator_name) {
                    Some(name) => Single(name, value).serialize(serializer),
                    None => value.serialize(serializer),
                }
            }
            Field::Condition(condition) => {
                let mut items = condition.block().items();
                let value = match (items.next(), items.next()) {
                    (Some(Item::Value(only)), None) => only,
                    _ => Value::Block(condition.block()),
                };
                Styled(value, self.1).serialize(serializer)
            }
        }
    }
}

/// The fields as pairs, then any remainder.
impl Serialize for Styled<Fields<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut pairs, mut fields) = (serializer.serialize_seq(None)?, self.0.clone());
        for field in &mut fields {
            pairs.serialize_element(&(field.key(), Styled(field, self.1)))?;
        }
        if let Some(remainder) = fields.remainder() {
            pairs.serialize_element(&Styled(remainder, self.1))?;
        }
        pairs.end()
    }
}

impl Serialize for Styled<Elements<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut array, style) = (serializer.serialize_seq(None)?, self.1);
        let mut equals =
            if self.0.place == Place::Array { Equals::Kept } else { Equals::KeptForNow };
        for item in self.0.items.clone() {
            let (word, value) = match item {
                Item::Value(Value::Tagged(tagged)) => {
                    (Some(tagged.tag()), Some(Value::Block(tagged.block())))
                }
                Item::Value(value) => (None, Some(value)),
                Item::Entry(entry) => match (entry.operator(), entry.value()) {
                    (None, value) => (Some(entry.key()), value),
                    (Some(Operator::Equal), value) if equals == Equals::Dropped => {
                        (Some(entry.key()), value)
                    }
                    // In an array, a tag is the entry's value, and its block is the next element.
                    (_, Some(Value::Tagged(tagged))) => {
                        let tag = Styled(Value::Scalar(tagged.tag()), style);
                        array.serialize_element(&Single(&trimmed(entry.key()), tag))?;
                        (None, Some(Value::Block(tagged.block())))
                    }
                    _ => {
                        let field = Field::Entry(entry);
                        array.serialize_element(&Single(&field.key(), Styled(field, style)))?;
                        (None, None)
                    }
                },
                Item::Condition(condition) => {
                    let field = Field::Condition(condition);
                    array.serialize_element(&Single(&field.key(), Styled(field, style)))?;
                    (None, None)
                }
            };
            for value in word.map(Value::Scalar).into_iter().chain(value) {
                array.serialize_element(&Styled(value, style))?;
            }
            equals = equals.after(item, self.0.place);
        }
        array.end()
    }
}

/// An object with one field.
struct Single<'k, T>(&'k str, T);

impl<T: Serialize> Serialize for Single<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(self.0, &self.1)])
    }
}

fn typed<S: Serializer>(
    kind: &str,
    value: &impl Serialize,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(2))?;
    map.serialize_entry("type", kind)?;
    map.serialize_entry("val", value)?;
    map.end()
}

fn is_empty_block(item: Item<'_>) -> bool {
    matches!(item, Item::Value(Value::Block(block)) if block.is_empty())
}

fn past_empty_blocks(mut items: Items<'_>) -> Items<'_> {
    while items.clone().next().is_some_and(is_empty_block) {
        items.next();
    }
    items
}

fn operator_name(operator: Operator) -> Option<&'static str> {
    Some(match operator {
        Operator::Equal => return None,
        Operator::Less => "LESS_THAN",
        Operator::LessOrEqual => "LESS_THAN_EQUAL",
        Operator::Greater => "GREATER_THAN",
        Operator::GreaterOrEqual => "GREATER_THAN_EQUAL",
        Operator::NotEqual => "NOT_EQUAL",
        Operator::Exact => "EXACT",
        Operator::Exists => "EXISTS",
    })
}
