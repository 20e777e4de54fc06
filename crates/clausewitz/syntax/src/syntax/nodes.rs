//! How a tree is stored: four bytes for each scalar and each brace, in the order of the text.
//!
//! An operator is only a flag on the node after it, and a plain scalar is only its offset. Which
//! operator it was and where the scalar ends are read from the text when they are asked for.

use modlang_base::{Encoding, Span};

use super::lazy::Deferred;
use crate::Game;

const AFTER_OPERATOR: u32 = 1 << 31;
/// The rest is not an offset but the size of a block, or with `IRREGULAR` an index.
const PACKED: u32 = 1 << 30;
const IRREGULAR: u32 = 1 << 29;
/// A packed block has its length in bytes in these low bits, and its length in nodes above them.
const LENGTH_BITS: u32 = 17;
const DISTANCE_BITS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(u32);

/// A node that four bytes cannot describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub kind: Kind,
    pub span: Span,
    /// How many nodes on the closing one is, or 0.
    pub distance: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    UnclosedString,
    /// Its span is that of the operator before it.
    MissingValue,
    Block,
    UnclosedBlock,
    /// A block that has no nodes here: it is parsed when it is first looked into.
    DeferredBlock,
    Condition,
    /// A condition whose braces do not pair up inside it, so that its items count as its parent's.
    Dissolved,
}

/// A parsed file without its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Nodes {
    pub list: Vec<Node>,
    pub extents: Vec<Extent>,
    /// One for each extent, if any block is deferred.
    pub deferred: Vec<Deferred>,
    pub header: Option<Span>,
    /// The text after any byte-order mark and header.
    pub body: Span,
    pub game: Option<Game>,
    pub encoding: Encoding,
    pub is_save: bool,
}

impl Node {
    /// A plain scalar, a `}`, or a `{` that is still open.
    #[inline(always)]
    pub fn at(offset: usize, after_operator: bool) -> Self {
        Self(offset as u32 | (u32::from(after_operator) * AFTER_OPERATOR))
    }

    #[inline(always)]
    pub fn follows_operator(self) -> bool {
        self.0 & AFTER_OPERATOR != 0
    }

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0 & PACKED == 0
    }

    /// The offset of a plain node.
    #[inline(always)]
    pub fn offset(self) -> usize {
        (self.0 & (PACKED - 1)) as usize
    }

    /// Where an irregular node is described.
    #[inline(always)]
    pub fn extent_index(self) -> usize {
        (self.0 % IRREGULAR) as usize
    }

    #[inline(always)]
    fn packing(self, bits: u32) -> Self {
        Self(self.0 & AFTER_OPERATOR | PACKED | bits)
    }
}

impl Nodes {
    /// What node `index` is, unless it is a plain scalar.
    #[inline(always)]
    pub fn extent(&self, index: usize) -> Option<Extent> {
        let node = self.list[index];
        let bits = node.0 & (IRREGULAR - 1);
        if node.is_plain() {
            return None;
        } else if node.0 & IRREGULAR != 0 {
            return Some(self.extents[node.extent_index()]);
        }
        let (distance, length) = (bits >> LENGTH_BITS, bits % (1 << LENGTH_BITS));
        let close = self.list[index + distance as usize].offset();
        Some(Extent {
            kind: Kind::Block,
            span: Span::new(close - length as usize, close + 1),
            distance,
        })
    }

    /// Joins the `{` at node `open` to the `}` at node `close`, whose offset is `end`.
    #[inline(always)]
    pub fn close_block(&mut self, open: usize, close: usize, end: usize) {
        let node = &mut self.list[open];
        let (start, distance) = (node.offset(), close - open);
        if (end - start) >> LENGTH_BITS | distance >> DISTANCE_BITS == 0 {
            *node = node.packing((distance << LENGTH_BITS | (end - start)) as u32);
        } else {
            self.describe(open, Kind::Block, Span::new(start, end + 1), close);
        }
    }

    /// Makes node `index` an irregular one that reaches to node `last`.
    #[cold]
    pub fn describe(&mut self, index: usize, kind: Kind, span: Span, last: usize) {
        self.list[index] = self.list[index].packing(IRREGULAR | self.extents.len() as u32);
        self.extents.push(Extent { kind, span, distance: (last - index) as u32 });
    }

    pub fn heap_bytes(&self) -> usize {
        self.list.capacity() * size_of::<Node>() + self.extents.capacity() * size_of::<Extent>()
    }
}
