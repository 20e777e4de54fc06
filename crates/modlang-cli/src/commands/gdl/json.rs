//! GDL values as JSON.

use modlang::gdl_math::{Place, Value};
use serde::{Serialize, Serializer};

/// An integer, a list, or a string such as `"str:text"`, `"sym:name"` or `"unit:0"`.
pub struct Tagged<'v>(pub &'v Value);

/// A list that is written as it is worked out, since a large game has millions of cells.
pub struct Streamed<F>(pub F);

#[derive(Serialize)]
pub struct Location<'p> {
    file: &'p str,
    line: usize,
    column: usize,
    start: usize,
    end: usize,
}

impl Serialize for Tagged<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Number(number) => serializer.serialize_i32(*number),
            Value::List(list) => serializer.collect_seq(list.iter().map(Tagged)),
            Value::String(text) => serializer.collect_str(&format_args!("str:{text}")),
            Value::Symbol(name) => serializer.collect_str(&format_args!("sym:{name}")),
            Value::Namer(name) => serializer.collect_str(&format_args!("namer:{name}")),
            Value::Type(declared) => {
                serializer.collect_str(&format_args!("{}:{}", declared.kind(), declared.index()))
            }
            other => serializer.collect_str(other),
        }
    }
}

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl<'p> From<&'p Place> for Location<'p> {
    fn from(Place { file, span, .. }: &'p Place) -> Self {
        let position = file.position(span.start());
        let (line, column) = (position.line, position.column);
        Self { file: file.name(), line, column, start: span.start(), end: span.end() }
    }
}
