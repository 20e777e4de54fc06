//! What an entry, a value, a tagged block and a condition are made of.

use modlang_base::Span;

use super::{Block, Condition, Entry, Item, Tagged, Tree, Value};
use crate::syntax::lexer::{Token, Tokens};
use crate::syntax::nodes::{Extent, Kind};
use crate::{Color, Operator, Scalar};

impl<'t> Entry<'t> {
    /// The key. Any scalar can be one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn key(self) -> Scalar<'t> {
        self.tree.scalar(self.key as usize)
    }

    /// The operator, or `None` for `key { }`.
    #[inline]
    pub fn operator(self) -> Option<Operator> {
        if self.is_spaced_equal() {
            return Some(Operator::Equal);
        }
        self.spanned_operator().map(|(operator, _)| operator)
    }

    /// Whether ` = ` stands right before the value. That is found without reading the key.
    #[inline]
    fn is_spaced_equal(self) -> bool {
        let (Tree { text, nodes }, value) = (self.tree, self.key as usize + 1);
        let start = match nodes.extent(value) {
            None => nodes.list[value].offset(),
            Some(Extent { kind: Kind::Block, span, .. }) => span.start(),
            Some(_) => return false,
        };
        nodes.list[value].follows_operator() && text[..start].ends_with(b" = ")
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
