//! Reading. Script does not say whether a block is a list or a struct, so the type that asks decides.

/// Hands each of these requests on to the deserializer that `$target` makes of `self`.
macro_rules! forward {
    ($this:ident => $target:expr; $($method:ident $(($($argument:ident: $kind:ty),+))?)+) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>($this, $($($argument: $kind,)+)? visitor: V) -> Result<V::Value, Error> {
            $target.$method($($($argument,)+)? visitor)
        }
    )+};
}

/// Does so for every request that a scalar answers.
macro_rules! forward_scalars {
    ($this:ident => $target:expr) => {
        forward! { $this => $target;
            deserialize_bool deserialize_char deserialize_str deserialize_string deserialize_identifier
            deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
            deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
            deserialize_f32 deserialize_f64 deserialize_bytes deserialize_byte_buf
            deserialize_unit deserialize_unit_struct(name: &'static str)
        }
    };
}

mod elements;
mod fields;
mod single;

use serde::de::{Deserializer, Visitor};

pub(super) use self::single::Single;
use super::Error;
use crate::syntax::parse_only;
use crate::{Diagnostic, Options, Value, parse_with};

type Names = &'static [&'static str];

/// A file that is parsed once it is known how much of it is wanted.
pub(super) struct File<'de, 'o> {
    pub text: &'de [u8],
    pub options: &'o Options,
}

impl<'de> File<'de, '_> {
    fn read<T>(
        self,
        wanted: Option<Names>,
        read: impl FnOnce(Single<'de, '_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let parsed = match wanted {
            Some(wanted) => parse_only(self.text, self.options, wanted),
            None => parse_with(self.text, self.options),
        };
        let outcome = refuse(&parsed.diagnostics).and_then(|()| {
            let outcome = read(Single::bare(self.text, Value::Block(parsed.tree.root())));
            refuse(parsed.tree.late_diagnostics()).and(outcome)
        });
        outcome.map_err(|error| error.locate(self.text, parsed.tree.encoding()))
    }
}

fn refuse<'d>(found: impl IntoIterator<Item = &'d Diagnostic>) -> Result<(), Error> {
    let error = found.into_iter().find(|found| found.is_error());
    error.map_or(Ok(()), |found| Err(Error::of_syntax(found)))
}

impl<'de> Deserializer<'de> for File<'de, '_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.read(Some(fields), |root| root.deserialize_struct(name, fields, visitor))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.read(None, |root| root.deserialize_any(visitor))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.read(None, |root| root.deserialize_map(visitor))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.read(None, |root| root.deserialize_seq(visitor))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.read(None, |root| root.deserialize_enum(name, variants, visitor))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match name {
            super::types::RECORDS => {
                self.read(None, |root| root.deserialize_newtype_struct(name, visitor))
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct tuple tuple_struct identifier ignored_any
    }
}
