//! The entries of a block, as a struct or a map.

use std::collections::HashMap;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::elements::Elements;
use super::{Error, Names, Single};
use crate::data::types::REPEATED;
use crate::{Block, Entry, Item, Items, Scalar, Value};

pub(super) struct Fields<'de, 't> {
    text: &'de [u8],
    /// What comes after `current`.
    rest: Items<'t>,
    current: Option<(Entry<'t>, Scalar<'t>)>,
    /// The fields of a struct. A map takes any key.
    names: Option<Names>,
    /// The key at which the next record starts.
    stop: Option<&'static str>,
    /// A struct's keys whose every value has been given to a sequence.
    gathered: Vec<&'t [u8]>,
    /// A map may have as many sequences as keys, so it sorts its entries once. A key that is given out is removed.
    by_key: Option<HashMap<&'t [u8], Vec<Entry<'t>>>>,
}

impl<'de, 't> Fields<'de, 't> {
    #[inline]
    pub fn new(text: &'de [u8], rest: Items<'t>, names: Option<Names>) -> Self {
        Self { text, rest, current: None, names, stop: None, gathered: Vec::new(), by_key: None }
    }

    #[inline]
    pub fn visit<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Error> {
        // What serde finds wrong between a key and its value, such as a repeat, is at that key.
        visitor.visit_map(&mut *self).map_err(|error| match self.current {
            Some((_, key)) => error.under(key),
            None => error,
        })
    }

    #[inline]
    fn is_gathered(&self, key: &[u8]) -> bool {
        self.gathered.contains(&key)
            || self.by_key.as_ref().is_some_and(|left| !left.contains_key(key))
    }

    /// The later entries with `key`, which are then passed over.
    fn gather(&mut self, key: Scalar<'t>) -> Vec<Entry<'t>> {
        let entries = self.rest.clone().filter_map(|item| match item {
            Item::Entry(entry) => Some(entry),
            _ => None,
        });
        if self.names.is_some() {
            self.gathered.push(key.bytes());
            let entries =
                entries.take_while(|entry| self.stop.is_none_or(|stop| !entry.key().spells(stop)));
            return entries.filter(|entry| entry.key().bytes() == key.bytes()).collect();
        }
        let by_key = self.by_key.get_or_insert_with(|| {
            let mut by_key = HashMap::<_, Vec<_>>::new();
            entries.for_each(|entry| by_key.entry(entry.key().bytes()).or_default().push(entry));
            by_key
        });
        let mut same = by_key.remove(key.bytes()).unwrap_or_default();
        same.retain(|entry| entry.key().span() > key.span());
        same
    }
}

impl<'de> MapAccess<'de> for Fields<'de, '_> {
    type Error = Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let is_first = self.current.take().is_none();
        loop {
            let before = self.rest.clone();
            let entry = match self.rest.next() {
                Some(Item::Entry(entry)) => entry,
                Some(_) => continue,
                None => return Ok(None),
            };
            let key = entry.key();
            if !is_first && self.stop.is_some_and(|stop| key.spells(stop)) {
                self.rest = before;
                return Ok(None);
            }
            if self.is_gathered(key.bytes()) {
                continue;
            }
            self.current = Some((entry, key));
            // A derived struct matches its fields as bytes, so most keys need no decoding.
            return match self.names.is_some() && key.bytes().is_ascii() {
                true => seed.deserialize(serde::de::value::BytesDeserializer::new(key.bytes())),
                false => seed.deserialize(Single::bare(self.text, Value::Scalar(key))),
            }
            .map(Some);
        }
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (entry, key) =
            self.current.ok_or_else(|| Error::new("a value was asked for before its key"))?;
        seed.deserialize(Field { fields: self, entry, key })
            .map_err(|error| error.at(entry.value().map_or(key.span(), Value::span)))
    }
}

/// The value of a key that may come again.
struct Field<'f, 'de, 't> {
    fields: &'f mut Fields<'de, 't>,
    entry: Entry<'t>,
    key: Scalar<'t>,
}

impl<'de, 't> Field<'_, 'de, 't> {
    #[inline]
    fn single(&self) -> Result<Single<'de, 't>, Error> {
        Single::of_entry(self.fields.text, self.entry, self.key)
    }

    fn all(self) -> Result<Vec<Single<'de, 't>>, Error> {
        let (text, first) = (self.fields.text, self.single());
        let later = self.fields.gather(self.key).into_iter();
        [first]
            .into_iter()
            .chain(later.map(|entry| Single::of_entry(text, entry, entry.key())))
            .collect()
    }
}

impl<'de> Deserializer<'de> for Field<'_, 'de, '_> {
    type Error = Error;

    forward_scalars!(self => self.single()?);
    forward! { self => self.single()?;
        deserialize_any
        deserialize_map
        deserialize_struct(name: &'static str, fields: Names)
        deserialize_enum(name: &'static str, variants: Names)
        deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
    }

    #[inline]
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.single()?.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Elements::of_key(self.fields.text, self.all()?))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match name {
            REPEATED => {
                let each = Each(self.all()?.into_iter());
                visitor.visit_newtype_struct(SeqAccessDeserializer::new(each))
            }
            crate::data::types::RECORDS => self.single()?.deserialize_newtype_struct(name, visitor),
            _ => visitor.visit_newtype_struct(self),
        }
    }
}

/// The values of a repeated key, each one element.
struct Each<'de, 't>(std::vec::IntoIter<Single<'de, 't>>);

impl<'de> SeqAccess<'de> for Each<'de, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|single| single.feed(seed)).transpose()
    }
}

/// A block in which the fields of a struct come round again and again.
pub(super) struct Records<'de, 't> {
    text: &'de [u8],
    rest: Items<'t>,
    is_finished: bool,
}

impl<'de, 't> Records<'de, 't> {
    pub fn new(text: &'de [u8], block: Block<'t>) -> Self {
        Self { text, rest: block.items(), is_finished: false }
    }

    /// Goes on to the next entry with `key`, and gives its place.
    fn seek(&mut self, key: &str) -> Option<modlang_base::Span> {
        loop {
            match self.rest.clone().next()? {
                Item::Entry(entry) if entry.key().spells(key) => return Some(entry.key().span()),
                _ => self.rest.next(),
            };
        }
    }
}

impl<'de> SeqAccess<'de> for Records<'de, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        // Only the struct knows the key that starts a record, so it has to ask before the end is known.
        match seed.deserialize(&mut *self) {
            Err(_) if self.is_finished => Ok(None),
            record => record.map(Some),
        }
    }
}

impl<'de> Deserializer<'de> for &mut Records<'de, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::new("a record has to be a struct"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let stop = names.first().copied();
        let Some(start) = stop.and_then(|key| self.seek(key)) else {
            self.is_finished = true;
            return Err(Error::new("there is no further record"));
        };
        let mut fields = Fields { stop, ..Fields::new(self.text, self.rest.clone(), Some(names)) };
        let record = fields.visit(visitor).map_err(|error| error.at(start));
        self.rest.next();
        record
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
