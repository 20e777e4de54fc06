//! Writing. A value is first gathered into nodes, since its layout depends on what it turns out to hold.

use serde::Serialize;
use serde::ser::{self, Serializer};

use super::Error;
use super::types::{self, COLOR, COMPARED, RECORDS, REPEATED};
use crate::{Literal, Operator, Writer};

pub(super) enum Node {
    None,
    Text(String),
    Literal(Literal),
    List(Vec<Node>),
    Tuple(Vec<Node>),
    Repeated(Vec<Node>),
    Entries(Vec<(Literal, Node)>),
    Variant(&'static str, Box<Node>),
    Tagged(&'static str, Box<Node>),
    Compared(Operator, Box<Node>),
}

impl Node {
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Result<Self, Error> {
        value.serialize(Gatherer)
    }

    pub fn write_file(self, writer: &mut Writer) -> Result<(), Error> {
        match self {
            Self::None
            | Self::Text(_)
            | Self::Literal(_)
            | Self::Tagged(..)
            | Self::Compared(..) => {
                Err(Error::new("a file has to be a struct, a map or a sequence"))
            }
            _ => {
                self.write_inside(writer);
                Ok(())
            }
        }
    }

    fn write_inside(self, writer: &mut Writer) {
        match self {
            Self::Entries(entries) => {
                entries.into_iter().for_each(|(key, value)| value.write_entry(&key, writer))
            }
            Self::Variant(name, value) => value.write_once(&name.into(), writer),
            Self::Tuple(values) => values.into_iter().for_each(|value| value.write_value(writer)),
            Self::List(values) | Self::Repeated(values) => {
                values.into_iter().for_each(|value| value.write_element(writer));
            }
            scalar => scalar.write_value(writer),
        }
    }

    fn write_element(self, writer: &mut Writer) {
        match self {
            Self::Variant(..) => self.write_inside(writer),
            Self::Tuple(values) => match <[Self; 2]>::try_from(values) {
                Ok([Self::Text(key), value]) => value.write_once(&key.into(), writer),
                Ok(pair) => Self::Tuple(pair.into()).write_value(writer),
                Err(values) => Self::Tuple(values).write_value(writer),
            },
            _ => self.write_value(writer),
        }
    }

    fn write_entry(self, key: &Literal, writer: &mut Writer) {
        let has_entries =
            |value: &Self| matches!(value, Self::Entries(entries) if !entries.is_empty());
        let is_compared = |value: &Self| matches!(value, Self::Compared(..));
        match self {
            Self::List(values)
                if values.is_empty()
                    || !values.iter().all(|value| has_entries(value) || is_compared(value)) =>
            {
                Self::List(values).write_once(key, writer);
            }
            Self::List(values) | Self::Repeated(values) => {
                values.into_iter().for_each(|value| value.write_once(key, writer));
            }
            _ => self.write_once(key, writer),
        }
    }

    fn write_once(self, key: &Literal, writer: &mut Writer) {
        match self {
            Self::Compared(operator, value) => value.write_value(writer.key(key, operator)),
            _ => self.write_value(writer.key(key, Operator::Equal)),
        }
    }

    fn write_value(self, writer: &mut Writer) {
        match self {
            Self::None => _ = writer.value("none"),
            // Without quotes it would be read as no value.
            Self::Text(text) if text.eq_ignore_ascii_case("none") => {
                _ = writer.value(Literal::quoted(text))
            }
            Self::Text(text) => _ = writer.value(text),
            Self::Literal(literal) => _ = writer.value(literal),
            Self::Tagged(tag, block) => block.write_value(writer.value(tag)),
            Self::Compared(_, value) => value.write_value(writer),
            block => _ = writer.braces(|writer| block.write_inside(writer)),
        }
    }

    fn into_key(self) -> Result<Literal, Error> {
        match self {
            Self::Text(text) => Ok(text.into()),
            Self::Literal(literal) => Ok(literal),
            _ => Err(Error::new("a key has to be text, a number or a date")),
        }
    }
}

struct Gatherer;

/// The parts of a value so far, in the order that serde gives them. In a map, keys and values take turns.
struct Parts {
    nodes: Vec<Node>,
    kind: Kind,
    variant: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    List,
    Tuple,
    Map,
    Compared,
}

impl Parts {
    fn new(kind: Kind, variant: Option<&'static str>) -> Result<Self, Error> {
        Ok(Self { nodes: Vec::new(), kind, variant })
    }

    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        Node::of(value).map(|node| self.nodes.push(node))
    }

    /// A field that is `None` is left out.
    fn push_field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Result<(), Error> {
        match Node::of(value)? {
            Node::None => {}
            value => self.nodes.extend([Node::Text(key.into()), value]),
        }
        Ok(())
    }

    fn finish(self) -> Result<Node, Error> {
        let mut nodes = self.nodes.into_iter();
        let node = match self.kind {
            Kind::List => Node::List(nodes.collect()),
            Kind::Tuple => Node::Tuple(nodes.collect()),
            Kind::Map => {
                let entries = std::iter::from_fn(|| nodes.next().zip(nodes.next()));
                Node::Entries(
                    entries
                        .map(|(key, value)| Ok((key.into_key()?, value)))
                        .collect::<Result<_, Error>>()?,
                )
            }
            Kind::Compared => {
                let operator = match nodes.nth(1) {
                    Some(Node::Text(symbol)) => types::operator(&symbol),
                    _ => None,
                };
                Node::Compared(
                    operator.unwrap_or(Operator::Equal),
                    nodes.nth(1).unwrap_or(Node::None).into(),
                )
            }
        };
        Ok(match self.variant {
            Some(name) => Node::Variant(name, node.into()),
            None => node,
        })
    }
}

macro_rules! literals {
    ($($method:ident: $kind:ty),+) => {$(
        fn $method(self, value: $kind) -> Result<Node, Error> {
            Ok(Node::Literal(value.into()))
        }
    )+};
}

type Name = &'static str;

impl Serializer for Gatherer {
    type Ok = Node;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    literals! {
        serialize_bool: bool, serialize_char: char, serialize_f32: f32, serialize_f64: f64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128
    }

    fn serialize_str(self, text: &str) -> Result<Node, Error> {
        Ok(Node::Text(text.into()))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Node, Error> {
        self.serialize_str(str::from_utf8(bytes).map_err(Error::new)?)
    }

    fn serialize_none(self) -> Result<Node, Error> {
        Ok(Node::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Node, Error> {
        Node::of(value)
    }

    fn serialize_unit(self) -> Result<Node, Error> {
        Ok(Node::Entries(Vec::new()))
    }

    fn serialize_unit_struct(self, _: Name) -> Result<Node, Error> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<Node, Error> {
        Ok(Node::Literal(variant.into()))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<Node, Error> {
        match (name, Node::of(value)?) {
            (REPEATED, Node::List(values)) => Ok(Node::Repeated(values)),
            (RECORDS, Node::List(records)) => {
                let fields = records.into_iter().map(|record| match record {
                    Node::Entries(fields) => Ok(fields),
                    _ => Err(Error::new("a record has to be a struct")),
                });
                Ok(Node::Entries(
                    fields.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect(),
                ))
            }
            (_, node) => Ok(node),
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<Node, Error> {
        let value = Node::of(value)?.into();
        Ok(if name == COLOR { Node::Tagged(variant, value) } else { Node::Variant(variant, value) })
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts, Error> {
        Parts::new(Kind::List, None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts, Error> {
        Parts::new(Kind::Tuple, None)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Parts, Error> {
        Parts::new(Kind::Tuple, None)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Parts, Error> {
        Parts::new(Kind::Tuple, Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts, Error> {
        Parts::new(Kind::Map, None)
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Parts, Error> {
        Parts::new(if name == COMPARED { Kind::Compared } else { Kind::Map }, None)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Parts, Error> {
        Parts::new(Kind::Map, Some(variant))
    }
}

macro_rules! gather_parts {
    ($($family:ident { $($method:ident($($key:ident)?) => $push:ident),+ })+) => {$(
        impl ser::$family for Parts {
            type Ok = Node;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), Error> {
                self.$push($($key,)? value)
            })+

            fn end(self) -> Result<Node, Error> {
                self.finish()
            }
        }
    )+};
}

gather_parts! {
    SerializeSeq { serialize_element() => push }
    SerializeTuple { serialize_element() => push }
    SerializeTupleStruct { serialize_field() => push }
    SerializeTupleVariant { serialize_field() => push }
    SerializeMap { serialize_key() => push, serialize_value() => push }
    SerializeStruct { serialize_field(key) => push_field }
    SerializeStructVariant { serialize_field(key) => push_field }
}
