//! A list, or the values of a repeated key, as a sequence.

use serde::de::{DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::single::Variant;
use super::{Error, Names, Single};
use crate::data::types::{COLOR, COMPARED};
use crate::{Block, Entry, Item, Items, Scalar, Value};

/// In `a = { 1 2 } a = { 3 }`, the elements are two lists or three numbers: it depends on what is asked for.
pub(super) struct Elements<'de, 't> {
    text: &'de [u8],
    /// The values of the key that are still to come.
    values: std::vec::IntoIter<Single<'de, 't>>,
    /// Whether `{ }` is an empty struct among others, not an empty list.
    keeps_empty_blocks: bool,
    /// The list that is being read.
    list: Option<Items<'t>>,
    /// The block of `13 { }`, which in a list is an element of its own.
    pending: Option<Value<'t>>,
    next: Option<Next<'de, 't>>,
}

#[derive(Clone, Copy)]
enum Next<'de, 't> {
    /// A value of the key: an element, or a list of them.
    OfKey(Single<'de, 't>),
    Listed(Value<'t>),
    Entry(Entry<'t>),
}

/// What the type of the elements asks for.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Scalar,
    Entries,
    List,
    /// Two things, which may be a key and its value.
    Pair,
    Any,
}

impl<'de, 't> Elements<'de, 't> {
    pub fn of_list(text: &'de [u8], list: Block<'t>) -> Self {
        Self { list: Some(list.items()), ..Self::of_key(text, Vec::new()) }
    }

    pub fn of_key(text: &'de [u8], values: Vec<Single<'de, 't>>) -> Self {
        let keeps_empty_blocks = values.len() > 1
            && values.iter().any(|single| single.value.as_block().is_some_and(holds_entries));
        Self {
            text,
            values: values.into_iter(),
            keeps_empty_blocks,
            list: None,
            pending: None,
            next: None,
        }
    }

    pub fn is_finished(&mut self) -> bool {
        self.advance().is_none()
    }

    #[inline]
    fn advance(&mut self) -> Option<Next<'de, 't>> {
        self.next =
            self.pending.take().map(Next::Listed).or_else(|| self.next_listed()).or_else(|| {
                let is_empty_list =
                    |value| matches!(value, Value::Block(block) if block.is_empty());
                let keeps_empty_blocks = self.keeps_empty_blocks;
                self.values
                    .find(|single| keeps_empty_blocks || !is_empty_list(single.value))
                    .map(Next::OfKey)
            });
        self.next
    }

    #[inline]
    fn next_listed(&mut self) -> Option<Next<'de, 't>> {
        self.list.as_mut()?.find_map(|item| match item {
            Item::Value(value) => Some(Next::Listed(value)),
            Item::Entry(entry) => Some(Next::Entry(entry)),
            Item::Condition(_) => None,
        })
    }

    /// Steps into the key's value, if that is a list of things of this `shape`.
    #[inline]
    fn enter(&mut self, shape: Shape) -> Result<Next<'de, 't>, Error> {
        if let Some(Next::OfKey(single @ Single { value: Value::Block(block), .. })) = self.next
            && is_list_of(shape, block)
        {
            self.list = Some(single.block()?.items());
            self.next = self.next_listed();
        }
        self.next.ok_or_else(|| Error::new("expected a value, found an empty block"))
    }

    #[inline]
    fn single(&mut self, shape: Shape) -> Result<Single<'de, 't>, Error> {
        match self.enter(shape)? {
            Next::OfKey(single) => Ok(single),
            Next::Listed(value) => Ok(Single::bare(self.text, value)),
            Next::Entry(entry) if entry.operator().is_none() => {
                self.pending = entry.value();
                Ok(Single::bare(self.text, Value::Scalar(entry.key())))
            }
            Next::Entry(_) => Err(Error::new("expected a value, found an entry")),
        }
    }

    fn pair<V: Visitor<'de>>(&self, entry: Entry<'t>, visitor: V) -> Result<V::Value, Error> {
        let key = Single::bare(self.text, Value::Scalar(entry.key()));
        let value = Single::of_entry(self.text, entry, entry.key())?;
        visitor.visit_seq(Pair::new(key, value)).map_err(|error| error.under(entry.key()))
    }
}

impl<'de> SeqAccess<'de> for Elements<'de, '_> {
    type Error = Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if self.advance().is_none() {
            return Ok(None);
        }
        seed.deserialize(&mut *self).map(Some).map_err(|error| match self.next {
            Some(Next::OfKey(Single { value, .. }) | Next::Listed(value)) => error.at(value.span()),
            Some(Next::Entry(entry)) => error.at(entry.span()),
            None => error,
        })
    }
}

/// The next element.
impl<'de> Deserializer<'de> for &mut Elements<'de, '_> {
    type Error = Error;

    forward_scalars!(self => self.single(Shape::Scalar)?);
    forward!(self => self.single(Shape::Entries)?; deserialize_map);
    forward!(self => self.single(Shape::List)?; deserialize_seq);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.enter(Shape::Any)? {
            Next::Entry(entry) if entry.operator().is_some() => self.pair(entry, visitor),
            _ => self.single(Shape::Any)?.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.enter(Shape::Any)?;
        visitor.visit_unit()
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let shape = if name == COMPARED { Shape::Any } else { Shape::Entries };
        self.single(shape)?.deserialize_struct(name, fields, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let shape = if length == 2 { Shape::Pair } else { Shape::List };
        match self.enter(shape)? {
            Next::Entry(entry) if shape == Shape::Pair => self.pair(entry, visitor),
            _ => self.single(shape)?.deserialize_tuple(length, visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let shape = if name == COLOR { Shape::List } else { Shape::Scalar };
        match self.enter(shape)? {
            Next::Entry(entry) if name != COLOR => {
                visitor.visit_enum(Variant::of_entry(self.text, entry)?)
            }
            _ => self.single(shape)?.deserialize_enum(name, variants, visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let word = match self.enter(Shape::Any)? {
            Next::OfKey(Single { value, .. }) | Next::Listed(value) => value.as_scalar(),
            Next::Entry(entry) => entry.operator().is_none().then(|| entry.key()),
        };
        if !word.is_some_and(Scalar::is_none) {
            return visitor.visit_some(self);
        }
        self.single(Shape::Any)?;
        visitor.visit_none()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }
}

/// Whether `block` starts with an entry, past the stray `{ }` that saves have.
pub(super) fn holds_entries(block: Block<'_>) -> bool {
    let is_stray =
        |item: &Item<'_>| matches!(item, Item::Value(Value::Block(block)) if block.is_empty());
    matches!(block.items().find(|item| !is_stray(item)), Some(Item::Entry(entry)) if entry.operator().is_some())
}

fn is_list_of(shape: Shape, block: Block<'_>) -> bool {
    let starts_with_block =
        || matches!(block.items().next(), Some(Item::Value(first)) if first.as_block().is_some());
    !block.is_empty()
        && match shape {
            Shape::Scalar => true,
            Shape::Entries => {
                !holds_entries(block) && matches!(block.items().next(), Some(Item::Value(_)))
            }
            Shape::Any => !holds_entries(block),
            Shape::List => starts_with_block() && !holds_entries(block),
            Shape::Pair => starts_with_block() || holds_entries(block),
        }
}

/// A key or an operator, then a value.
pub(super) struct Pair<'de, 't, D> {
    first: Option<D>,
    second: Option<Single<'de, 't>>,
}

impl<'de, 't, D> Pair<'de, 't, D> {
    pub fn new(first: D, second: Single<'de, 't>) -> Self {
        Self { first: Some(first), second: Some(second) }
    }
}

impl<'de, D: Deserializer<'de, Error = Error>> SeqAccess<'de> for Pair<'de, '_, D> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        match self.first.take() {
            Some(first) => seed.deserialize(first).map(Some),
            None => self.second.take().map(|second| second.feed(seed)).transpose(),
        }
    }
}
