//! A parsed file as blocks, entries and values. Each is a small handle on the tape, to be copied freely.

mod debug;
mod items;
mod parts;

use modlang_base::{Encoding, Span};

pub(super) use self::items::TAGS;
use super::lexer::{closing_quote, plain_word_length};
use super::nodes::{Extent, Kind, Nodes};
use crate::Scalar;

#[derive(Clone, Copy)]
pub(super) struct Tree<'t> {
    pub text: &'t [u8],
    pub nodes: &'t Nodes,
}

/// What lies between two braces, or a whole file: entries and bare values, in any mixture.
#[derive(Clone, Copy)]
pub struct Block<'t> {
    tree: Tree<'t>,
    /// The nodes inside.
    first: u32,
    end: u32,
    span: Span,
    inner_span: Span,
}

/// One of the things in a [`Block`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Item<'t> {
    /// `key = value`
    Entry(Entry<'t>),
    /// A value without a key.
    Value(Value<'t>),
    /// `[[NAME] ... ]`
    Condition(Condition<'t>),
}

/// A key, an operator and a value.
#[derive(Clone, Copy)]
pub struct Entry<'t> {
    tree: Tree<'t>,
    key: u32,
    is_tagged: bool,
}

/// What a key is given, or a list holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'t> {
    /// A word or a string.
    Scalar(Scalar<'t>),
    /// `{ ... }`
    Block(Block<'t>),
    /// `rgb { ... }`
    Tagged(Tagged<'t>),
}

/// A block with a word before it that says what it holds, such as `rgb { 12 200 77 }`.
#[derive(Clone, Copy)]
pub struct Tagged<'t> {
    tree: Tree<'t>,
    tag: u32,
}

/// Script that is kept only if a parameter is given, `[[NAME] ... ]`, or is not, `[[!NAME] ... ]`.
#[derive(Clone, Copy)]
pub struct Condition<'t> {
    tree: Tree<'t>,
    node: u32,
    extent: Extent,
}

/// The items of a [`Block`], in order.
#[derive(Clone)]
pub struct Items<'t> {
    tree: Tree<'t>,
    next: usize,
    end: usize,
}

/// The word or closed string that starts at `start`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn plain_scalar(text: &[u8], start: usize, encoding: Encoding) -> Scalar<'_> {
    let (bytes, quotes) = match &text[start..] {
        [b'"', rest @ ..] => (&rest[..closing_quote(rest, false).unwrap_or(rest.len())], 2),
        rest => (&rest[..plain_word_length(rest)], 0),
    };
    Scalar::new(bytes, quotes > 0, Span::new(start, start + bytes.len() + quotes), encoding)
}

impl<'t> Tree<'t> {
    #[inline]
    pub fn root(self) -> Block<'t> {
        let (end, body) = (self.nodes.list.len() as u32, self.nodes.body);
        Block { tree: self, first: 0, end, span: body, inner_span: body }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scalar(self, node: usize) -> Scalar<'t> {
        let Some(Extent { kind, span, .. }) = self.nodes.extent(node) else {
            return plain_scalar(self.text, self.nodes.list[node].offset(), self.nodes.encoding);
        };
        let quote = usize::from(kind == Kind::UnclosedString);
        Scalar::new(
            &self.text[span.start() + quote..span.end()],
            quote > 0,
            span,
            self.nodes.encoding,
        )
    }

    #[inline]
    fn block(self, node: usize, Extent { kind, span, distance }: Extent) -> Block<'t> {
        if kind == Kind::DeferredBlock {
            return self.deferred_block(node, span);
        }
        let closer = usize::from(kind != Kind::UnclosedBlock);
        let inner_span = Span::new(span.start() + 1, span.end() - closer);
        Block { tree: self, first: node as u32 + 1, end: node as u32 + distance, span, inner_span }
    }

    #[cold]
    fn deferred_block(self, node: usize, span: Span) -> Block<'t> {
        let nodes = self.nodes.deferred_block(self.text, node, span);
        Self { nodes, ..self }.block(0, nodes.extent(0).expect("the text starts with a `{`"))
    }

    #[inline]
    fn value(self, node: usize) -> Option<Value<'t>> {
        match self.nodes.extent(node) {
            Some(extent) if is_block(extent) => Some(Value::Block(self.block(node, extent))),
            Some(Extent { kind: Kind::MissingValue, .. }) => None,
            _ => Some(Value::Scalar(self.scalar(node))),
        }
    }
}

#[inline]
fn is_block(extent: Extent) -> bool {
    matches!(extent.kind, Kind::Block | Kind::UnclosedBlock | Kind::DeferredBlock)
}

impl<'t> Block<'t> {
    /// Everything in it, in order.
    #[inline]
    pub fn items(self) -> Items<'t> {
        Items { tree: self.tree, next: self.first as usize, end: self.end as usize }
    }

    /// Its entries, in order and with every repeat of a key.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = Entry<'t>> + Clone {
        self.items()
            .filter_map(|item| if let Item::Entry(entry) = item { Some(entry) } else { None })
    }

    /// Its values that have no key, in order.
    #[inline]
    pub fn values(self) -> impl Iterator<Item = Value<'t>> + Clone {
        self.items()
            .filter_map(|item| if let Item::Value(value) = item { Some(value) } else { None })
    }

    /// The first value of `key`. Letter case counts.
    pub fn get(self, key: &str) -> Option<Value<'t>> {
        self.get_all(key).next()
    }

    /// Every value of `key`, in order.
    pub fn get_all(self, key: &str) -> impl Iterator<Item = Value<'t>> {
        self.entries().filter(move |entry| entry.key().spells(key)).filter_map(Entry::value)
    }

    /// Whether it holds nothing but blanks and comments.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.first == self.end
    }

    /// Where it stands, braces included.
    #[inline]
    pub fn span(self) -> Span {
        self.span
    }

    /// The text between its braces.
    #[inline]
    pub fn inner_span(self) -> Span {
        self.inner_span
    }

    /// The whole file that it stands in.
    #[cfg(feature = "serde")]
    pub(crate) fn file(self) -> (&'t [u8], Encoding) {
        (self.tree.text, self.tree.nodes.encoding)
    }
}

impl<'t> IntoIterator for Block<'t> {
    type Item = Item<'t>;
    type IntoIter = Items<'t>;

    fn into_iter(self) -> Items<'t> {
        self.items()
    }
}

impl Item<'_> {
    /// Where it stands.
    pub fn span(self) -> Span {
        match self {
            Self::Entry(entry) => entry.span(),
            Self::Value(value) => value.span(),
            Self::Condition(condition) => condition.span(),
        }
    }
}
