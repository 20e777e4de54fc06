//! Parsing no more of a save than is read.
//!
//! A struct takes a few fields of each province or country. So the top-level blocks that it has no
//! field for are skipped, and those three levels down are parsed only when they are first looked into.

use std::sync::OnceLock;

use modlang_base::{Diagnostic, Span};

use super::nodes::{Kind, Nodes};
use super::parser::Parser;
use super::scanner::{NODE_GROUP, Skipper};

/// The blocks inside this many others wait until they are wanted.
const EAGER_DEPTH: usize = 2;

/// The tape of a block that was put off, once it is parsed.
pub(super) type Deferred = OnceLock<Box<(Nodes, Vec<Diagnostic>)>>;

/// Parses `text`, but leaves empty each top-level block whose key is not `wanted`.
/// In a block that is never looked into, only the braces are checked.
#[cfg(any(test, feature = "serde", feature = "zip"))]
pub(crate) fn parse_only<'a>(
    text: &'a [u8],
    options: &super::Options,
    wanted: &[&str],
) -> modlang_base::Parsed<super::Tape<'a>> {
    let mut parsed = super::fill(Nodes::default(), text, options, Some(wanted));
    let nodes = &mut parsed.tree.nodes;
    nodes.deferred.resize_with(nodes.extents.len(), OnceLock::new);
    parsed
}

#[cfg(feature = "serde")]
impl super::Tape<'_> {
    /// What was found in the blocks that have been parsed since [`parse_only`] returned.
    pub(crate) fn late_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.nodes.deferred.iter().filter_map(OnceLock::get).flat_map(|parsed| &parsed.1)
    }
}

impl Nodes {
    /// The tape whose first node is the block at `span`, which this one put off as node `index`.
    #[cold]
    pub fn deferred_block(&self, text: &[u8], index: usize, span: Span) -> &Self {
        let parsed = self.deferred[self.list[index].extent_index()].get_or_init(|| {
            let &Self { game, encoding, is_save, .. } = self;
            let mut nodes = Self { body: span, game, encoding, is_save, ..Self::default() };
            nodes.list.reserve_exact(span.len() / super::BYTES_PER_NODE + NODE_GROUP);
            let report = Parser::new(&text[..span.end()], &mut nodes, None).run();
            Box::new((nodes, report.into_diagnostics()))
        });
        &parsed.0
    }
}

impl Parser<'_> {
    /// Whether the next block is at the top level, where only some are read.
    pub(super) fn is_selecting(&self) -> bool {
        self.wanted.is_some() && self.open_blocks.is_empty()
    }

    /// Whether the parser is in the value of a key that can wait.
    #[inline(always)]
    pub(super) fn can_defer(&self) -> bool {
        self.defers
            && (self.open_blocks.get(EAGER_DEPTH))
                .is_some_and(|&open| self.nodes.list[open as usize].follows_operator())
    }

    /// Puts off that value, whose text `skipper` is to follow from the offset `from`, and gives its end.
    pub(super) fn defer(&mut self, skipper: Skipper, from: usize) -> Option<usize> {
        let mut skipper = skipper.within(self.open_blocks.len() - EAGER_DEPTH);
        let Some(length) = self.text.get(from..).and_then(|rest| skipper.skip_to_end(rest)) else {
            // The block is never closed, and parsing it all will say so.
            self.defers = false;
            return None;
        };
        let open = self.open_blocks[EAGER_DEPTH] as usize;
        self.open_blocks.truncate(EAGER_DEPTH);
        self.nodes.list.truncate(open + 1);
        let span = Span::new(self.nodes.list[open].offset(), from + length);
        self.nodes.describe(open, Kind::DeferredBlock, span, open);
        Some(span.end())
    }
}
