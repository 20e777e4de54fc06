//! One value.

use std::borrow::Cow;

use modlang_base::text::counted;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::elements::{Elements, Pair, holds_entries};
use super::fields::{Fields, Records};
use super::{Error, Names};
use crate::data::types::{COLOR, COMPARED, RECORDS, mismatch};
use crate::{Block, Entry, Item, Operator, Scalar, Value};

/// A value of the tape `'t`, whose text lives on for `'de`.
#[derive(Clone, Copy)]
pub(in crate::data) struct Single<'de, 't> {
    pub(super) text: &'de [u8],
    pub(super) value: Value<'t>,
    operator: Operator,
}

impl<'de, 't> Single<'de, 't> {
    #[inline]
    pub fn bare(text: &'de [u8], value: Value<'t>) -> Self {
        Self { text, value, operator: Operator::Equal }
    }

    /// The value of `entry`, whose key the caller has read already.
    #[inline]
    pub(super) fn of_entry(
        text: &'de [u8],
        entry: Entry<'t>,
        key: Scalar<'t>,
    ) -> Result<Self, Error> {
        let value = entry.value().ok_or_else(|| Error::new("the value is missing"))?;
        let operator = match text[key.span().end()..] {
            [b'=', next, ..] if next != b'=' => Operator::Equal,
            _ => entry.operator().unwrap_or(Operator::Equal),
        };
        Ok(Self { text, value, operator })
    }

    #[inline]
    pub(super) fn is_none(self) -> bool {
        self.value.as_scalar().is_some_and(Scalar::is_none)
    }

    /// Gives `self` to `seed`, and the place to any error.
    #[inline]
    pub(super) fn feed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| error.at(self.value.span()))
    }

    #[inline]
    pub(super) fn plain(self) -> Result<Value<'t>, Error> {
        match self.operator {
            Operator::Equal | Operator::Exact | Operator::Exists => Ok(self.value),
            other => Err(Error::new(format!(
                "expected `=`, found `{other}`, which only `Compared` keeps"
            ))),
        }
    }

    #[inline]
    fn scalar<T>(
        self,
        expected: &str,
        read: impl FnOnce(Scalar<'t>) -> Option<T>,
    ) -> Result<T, Error> {
        self.plain()?.as_scalar().and_then(read).ok_or_else(|| self.mismatch(expected))
    }

    #[inline]
    pub(super) fn block(self) -> Result<Block<'t>, Error> {
        self.plain()?.as_block().ok_or_else(|| self.mismatch("a block"))
    }

    #[cold]
    fn mismatch(self, expected: &str) -> Error {
        let message = match self.value {
            Value::Scalar(scalar) => mismatch(expected, &scalar.text()),
            _ => format!("expected {expected}, found a block"),
        };
        Error::new(message).at(self.value.span())
    }

    /// The bytes of `scalar` again, for as long as the text lives.
    #[inline]
    fn borrow(self, scalar: Scalar<'t>) -> &'de [u8] {
        &self.text[scalar.span().start() + usize::from(scalar.is_quoted())..]
            [..scalar.bytes().len()]
    }

    fn color<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let color = self.plain()?.to_color().ok_or_else(|| self.mismatch("a colour"))?;
        let parts: Vec<_> = color.components.into_iter().chain(color.alpha).collect();
        let tagged = MapDeserializer::new([(color.space.tag(), parts)].into_iter());
        visitor.visit_enum(MapAccessDeserializer::new(tagged))
    }
}

macro_rules! integers {
    ($visit:ident, $read:ident, $expected:literal: $($method:ident)+) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.scalar($expected, |scalar| {
                // Saves write whole numbers as `3.000` too.
                scalar.$read().or_else(|| without_zero_fraction(scalar)?.$read())
            })?)
        }
    )+};
}

impl<'de> Deserializer<'de> for Single<'de, '_> {
    type Error = Error;

    integers!(visit_i64, to_i64, "an integer":
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128);
    integers!(visit_u64, to_u64, "an integer that is not negative":
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.text;
        if self.plain().is_err() {
            return self.deserialize_struct(COMPARED, &[], visitor);
        }
        match self.value {
            Value::Scalar(scalar) if scalar.is_quoted() => self.deserialize_str(visitor),
            Value::Scalar(scalar) => {
                match (scalar.to_bool(), scalar.to_u64(), scalar.to_i64(), scalar.to_f64()) {
                    (Some(flag), ..) => visitor.visit_bool(flag),
                    (_, Some(number), ..) => visitor.visit_u64(number),
                    (_, _, Some(number), _) => visitor.visit_i64(number),
                    (.., Some(number)) => visitor.visit_f64(number),
                    _ => self.deserialize_str(visitor),
                }
            }
            Value::Block(block) if holds_entries(block) => self.deserialize_map(visitor),
            Value::Block(_) => self.deserialize_seq(visitor),
            Value::Tagged(tagged) => {
                let parts = [Value::Scalar(tagged.tag()), Value::Block(tagged.block())];
                let [tag, block] = parts.map(|part| Single::bare(text, part));
                visitor.visit_map(MapDeserializer::new([(tag, block)].into_iter()))
            }
        }
    }

    #[inline]
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.scalar("`yes` or `no`", Scalar::to_bool)?)
    }

    #[inline]
    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.scalar("a number", Scalar::to_f64)?)
    }

    #[inline]
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_f64(visitor)
    }

    #[inline]
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let scalar = self.scalar("text", Some)?;
        let bytes = self.borrow(scalar);
        let is_plain = bytes.iter().all(|&byte| byte.is_ascii() && byte != b'\\');
        match str::from_utf8(bytes) {
            Ok(text) if is_plain || scalar.text() == text => visitor.visit_borrowed_str(text),
            _ => visitor.visit_string(Cow::into_owned(scalar.text())),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_borrowed_bytes(self.borrow(self.scalar("text", Some)?))
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_bytes(visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match name {
            RECORDS => visitor.visit_newtype_struct(SeqAccessDeserializer::new(Records::new(
                self.text,
                self.block()?,
            ))),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Elements::of_list(self.text, self.block()?))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut elements = Elements::of_list(self.text, self.block()?);
        let tuple = visitor.visit_seq(&mut elements)?;
        match elements.is_finished() {
            true => Ok(tuple),
            false => Err(Error::new(format!("expected {}, found more", counted(length, "value")))),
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

    #[inline]
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        Fields::new(self.text, self.block()?.items(), None).visit(visitor)
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == COMPARED {
            let value = Single::bare(self.text, self.value);
            return visitor.visit_seq(Pair::new(self.operator.symbol().into_deserializer(), value));
        }
        Fields::new(self.text, self.block()?.items(), Some(fields)).visit(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == COLOR {
            return self.color(visitor);
        }
        let bare = |value| Single::bare(self.text, value);
        visitor.visit_enum(match self.plain()? {
            Value::Scalar(_) => Variant { name: self, value: None },
            Value::Tagged(tagged) => Variant {
                name: bare(Value::Scalar(tagged.tag())),
                value: Some(bare(Value::Block(tagged.block()))),
            },
            Value::Block(block) => match block.items().take(2).collect::<Vec<_>>()[..] {
                [Item::Entry(only)] => Variant::of_entry(self.text, only)?,
                _ => return Err(Error::new("expected a block with one entry")),
            },
        })
    }
}

impl<'de> IntoDeserializer<'de, Error> for Single<'de, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[cold]
fn without_zero_fraction(scalar: Scalar<'_>) -> Option<Scalar<'_>> {
    let point = scalar.bytes().iter().rposition(|&byte| byte != b'0')?;
    let whole = scalar.bytes()[..=point].strip_suffix(b".")?;
    Some(Scalar::new(whole, false, scalar.span(), Default::default()))
}

/// The name of an enum's variant, and what it holds.
pub(super) struct Variant<'de, 't> {
    name: Single<'de, 't>,
    value: Option<Single<'de, 't>>,
}

impl<'de, 't> Variant<'de, 't> {
    pub fn of_entry(text: &'de [u8], entry: Entry<'t>) -> Result<Self, Error> {
        let value = Single::of_entry(text, entry, entry.key())?;
        Ok(Self { name: Single::bare(text, Value::Scalar(entry.key())), value: Some(value) })
    }

    fn read<T>(self, read: impl FnOnce(Single<'de, 't>) -> Result<T, Error>) -> Result<T, Error> {
        let name = self.name.scalar("a name", Some)?;
        let value = self.value.ok_or_else(|| self.name.mismatch("an entry"))?;
        read(value).map_err(|error| error.at(value.value.span()).under(name))
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'de, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((self.name.feed(seed)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.read(|value| seed.deserialize(value))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.read(|value| value.deserialize_tuple(length, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.read(|value| value.deserialize_struct("", fields, visitor))
    }
}
