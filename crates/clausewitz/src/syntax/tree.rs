//! A parsed file as blocks, entries and values. Each is a small handle on the tape, to be copied freely.

use std::fmt;

use modlang_base::{Encoding, Span};

use super::Operator;
use super::lexer::{Token, Tokens, closing_quote, plain_word_length};
use super::nodes::{Extent, Kind, Nodes};
use crate::{Color, Scalar};

/// The words that tag a block wherever they stand.
pub(super) const TAGS: [&str; 7] =
    ["rgb", "hsv", "hsv360", "hex", "list", "cylindrical", "cartesian"];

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

    fn is_listed_tag(self, node: usize) -> bool {
        let tag = self.scalar(node);
        !tag.is_quoted()
            && TAGS.iter().any(|listed| tag.bytes().eq_ignore_ascii_case(listed.as_bytes()))
    }

    /// Whether the value at `node` tags the `block` after it. Saves have stray `{ }` after other values.
    fn tags(self, node: usize, block: Extent) -> bool {
        let word = self.nodes.list[node];
        word.is_plain()
            && self.text[word.offset()].is_ascii_alphabetic()
            && (block.distance > 1 || self.is_listed_tag(node))
    }
}

#[inline]
fn is_block(extent: Extent) -> bool {
    matches!(extent.kind, Kind::Block | Kind::UnclosedBlock | Kind::DeferredBlock)
}

impl<'t> Items<'t> {
    /// The block at `node`, if one is there and within these items.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn block_at(&self, node: usize) -> Option<Extent> {
        if node < self.end {
            self.tree.nodes.extent(node).filter(|&extent| is_block(extent))
        } else {
            None
        }
    }

    /// The item that starts with the scalar at `node`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn starting_with_scalar(&mut self, node: usize) -> Item<'t> {
        let (tree, key, second) = (self.tree, node as u32, node + 1);
        let has_operator = second < self.end && tree.nodes.list[second].follows_operator();
        if let Some(block) = self.block_at(second) {
            self.next = second + block.distance as usize + 1;
            if !has_operator && tree.is_listed_tag(node) {
                return Item::Value(Value::Tagged(Tagged { tree, tag: key }));
            }
            Item::Entry(Entry { tree, key, is_tagged: false })
        } else if has_operator {
            let tagged = self.block_at(second + 1).filter(|&block| tree.tags(second, block));
            self.next = second + 1 + tagged.map_or(0, |block| block.distance as usize + 1);
            Item::Entry(Entry { tree, key, is_tagged: tagged.is_some() })
        } else {
            Item::Value(Value::Scalar(tree.scalar(node)))
        }
    }
}

impl<'t> Iterator for Items<'t> {
    type Item = Item<'t>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Item<'t>> {
        while self.next < self.end {
            let (tree, node) = (self.tree, self.next);
            let extent = tree.nodes.extent(node);
            self.next += 1 + extent.map_or(0, |extent| extent.distance as usize);
            return Some(match extent {
                Some(Extent { kind: Kind::Dissolved, .. }) => continue,
                Some(extent @ Extent { kind: Kind::Condition, .. }) => {
                    Item::Condition(Condition { tree, node: node as u32, extent })
                }
                Some(extent) if is_block(extent) => {
                    Item::Value(Value::Block(tree.block(node, extent)))
                }
                _ => self.starting_with_scalar(node),
            });
        }
        None
    }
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

impl<'t> Entry<'t> {
    /// The key. Any scalar can be one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn key(self) -> Scalar<'t> {
        self.tree.scalar(self.key as usize)
    }

    /// The operator, or `None` for `key { }`.
    #[inline]
    pub fn operator(self) -> Option<Operator> {
        self.spanned_operator().map(|(operator, _)| operator)
    }

    /// The value, or `None` where it is missing.
    #[inline]
    pub fn value(self) -> Option<Value<'t>> {
        match self.is_tagged {
            true => Some(Value::Tagged(Tagged { tree: self.tree, tag: self.key + 1 })),
            false => self.tree.value(self.key as usize + 1),
        }
    }

    /// From the start of the key to the end of the value.
    pub fn span(self) -> Span {
        let key = self.key().span();
        let last = self.value().map(Value::span).or_else(|| Some(self.spanned_operator()?.1));
        key.cover(last.unwrap_or(key))
    }

    #[inline]
    pub(crate) fn spanned_operator(self) -> Option<(Operator, Span)> {
        let Tree { text, nodes } = self.tree;
        if !nodes.list[self.key as usize + 1].follows_operator() {
            return None;
        }
        let key_end = self.key().span().end();
        let start = key_end + usize::from(text[key_end] == b' ');
        if let [b'=', next, ..] = text[start..]
            && next != b'='
        {
            return Some((Operator::Equal, Span::new(start, start + 1)));
        }
        Tokens::new(text, key_end, nodes.game).find_map(|(token, span)| match token {
            Token::Operator(operator) => Some((operator, span)),
            _ => None,
        })
    }
}

impl<'t> Value<'t> {
    /// The scalar, if it is one.
    #[inline]
    pub fn as_scalar(self) -> Option<Scalar<'t>> {
        if let Self::Scalar(scalar) = self { Some(scalar) } else { None }
    }

    /// The block, if it is one or tags one.
    #[inline]
    pub fn as_block(self) -> Option<Block<'t>> {
        match self {
            Self::Scalar(_) => None,
            Self::Block(block) => Some(block),
            Self::Tagged(tagged) => Some(tagged.block()),
        }
    }

    /// The first value of `key`, if this is a block that has one.
    pub fn get(self, key: &str) -> Option<Self> {
        self.as_block()?.get(key)
    }

    /// Reads `rgb`, `hsv`, `hsv360` or `hex` with its block, or a bare block of three or four numbers.
    pub fn to_color(self) -> Option<Color> {
        let tag = if let Self::Tagged(tagged) = self { tagged.tag().bytes() } else { b"rgb" };
        let parts = self.as_block()?.items().take(5).map(|item| match item {
            Item::Value(value) => value.as_scalar(),
            _ => None,
        });
        Color::read(tag, &parts.collect::<Option<Vec<_>>>()?)
    }

    /// Where it stands.
    #[inline]
    pub fn span(self) -> Span {
        match self {
            Self::Scalar(scalar) => scalar.span(),
            Self::Block(block) => block.span(),
            Self::Tagged(tagged) => tagged.span(),
        }
    }
}

impl<'t> Tagged<'t> {
    /// The word before the block.
    pub fn tag(self) -> Scalar<'t> {
        self.tree.scalar(self.tag as usize)
    }

    /// The block.
    pub fn block(self) -> Block<'t> {
        let node = self.tag as usize + 1;
        self.tree.block(node, self.tree.nodes.extent(node).expect("a tag stands before a block"))
    }

    /// From the start of the tag to the end of the block.
    pub fn span(self) -> Span {
        self.tag().span().cover(self.block().span())
    }
}

impl<'t> Condition<'t> {
    /// The parameter's name.
    pub fn parameter(self) -> Scalar<'t> {
        let header = &self.tree.text[self.header().range()];
        let skipped = header.iter().take_while(|byte| b"[ \t!".contains(byte)).count();
        let (start, name) =
            (self.header().start() + skipped, header[skipped..header.len() - 1].trim_ascii_end());
        Scalar::new(name, false, Span::new(start, start + name.len()), self.tree.nodes.encoding)
    }

    /// Whether it is kept when the parameter is not given.
    pub fn is_negated(self) -> bool {
        self.tree.text[self.header().range()].contains(&b'!')
    }

    /// The script that is kept or dropped.
    pub fn block(self) -> Block<'t> {
        let inner_span = Span::new(self.header().end(), self.span().end() - 1);
        Block { inner_span, ..self.tree.block(self.node as usize, self.extent) }
    }

    /// From `[[` to the last `]`.
    pub fn span(self) -> Span {
        self.extent.span
    }

    fn header(self) -> Span {
        let text = &self.tree.text[self.span().range()];
        Span::new(0, memchr::memchr(b']', text).map_or(0, |close| close + 1))
            .shifted(self.span().start())
    }
}

impl fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Block({:?})", self.span)
    }
}

impl fmt::Debug for Items<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry")
            .field(&self.key())
            .field(&self.operator())
            .field(&self.value())
            .finish()
    }
}

impl fmt::Debug for Tagged<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tagged").field(&self.tag()).field(&self.block()).finish()
    }
}

impl fmt::Debug for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Condition").field("parameter", &self.parameter()))
            .field("is_negated", &self.is_negated())
            .field("block", &self.block())
            .finish()
    }
}
