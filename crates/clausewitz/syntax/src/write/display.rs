//! Values and items on one line, for people to read.

use std::fmt;

use super::literal::in_quotes;
use crate::{Block, Entry, Item, Scalar, Value};

/// A scalar's text without its quotes, or a block as script on one line and without comments.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Block(block) => write_items(f, "{", block, " }"),
            Self::Tagged(tagged) => write!(f, "{} {}", tagged.tag(), Self::Block(tagged.block())),
        }
    }
}

/// The item as script on one line, without comments.
impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Entry(entry) => write_entry(f, entry),
            Self::Value(Value::Scalar(scalar)) => write_scalar(f, scalar),
            Self::Value(value) => value.fmt(f),
            Self::Condition(condition) => {
                let negation = if condition.is_negated() { "!" } else { "" };
                let opener = format!("[[{negation}{}]", condition.parameter());
                write_items(f, &opener, condition.block(), " ]")
            }
        }
    }
}

fn write_items(
    f: &mut fmt::Formatter<'_>,
    opener: &str,
    block: Block<'_>,
    closer: &str,
) -> fmt::Result {
    f.write_str(opener)?;
    for item in block {
        write!(f, " {item}")?;
    }
    f.write_str(closer)
}

fn write_entry(f: &mut fmt::Formatter<'_>, entry: Entry<'_>) -> fmt::Result {
    write_scalar(f, entry.key())?;
    entry.operator().map_or(Ok(()), |operator| write!(f, " {operator}"))?;
    entry.value().map_or(Ok(()), |value| write!(f, " {}", Item::Value(value)))
}

fn write_scalar(f: &mut fmt::Formatter<'_>, scalar: Scalar<'_>) -> fmt::Result {
    match scalar.is_quoted() {
        true => f.write_str(&in_quotes(&scalar.text())),
        false => f.write_str(&scalar.text()),
    }
}
