//! Plain text to nodes, 64 bytes at a time.
//!
//! Each chunk becomes bitmasks, and a few operations on those find its tokens and show that each
//! operator stands between a key and a value. At anything else the scanner backs up to the last
//! brace and lets the lexer read on, so it never has to explain a fault.

mod chunk;
mod marks;
mod quoting;
mod skipper;

use fearless_simd::{Level, Simd, dispatch};
use modlang_base::Span;

use self::chunk::{CHUNK, Chunk, padded};
use self::marks::{Marker, Marks};
pub(crate) use self::skipper::Skipper;
use super::nodes::Node;
use super::parser::Parser;
use crate::limits::NESTING;

/// Why the scanner stopped, and at which offset.
enum Halt {
    Irregular(usize),
    DeferredBlock(usize),
}

impl Parser<'_> {
    /// Reads on from `start`, which lies between items. Gives the text that needs the lexer next, if any.
    pub(super) fn scan(&mut self, mut start: usize) -> Option<Span> {
        if self.is_selecting() {
            return Some(Span::at(start));
        }
        let (first_node, irregular) = loop {
            let first_node = self.nodes.list.len();
            match dispatch!(Level::new(), simd => self.scan_chunks(simd, start))? {
                Halt::Irregular(offset) => break (first_node, offset),
                Halt::DeferredBlock(end) => start = end,
            }
        };
        let scanned = &self.nodes.list[first_node..];
        // A closed block's `}` comes after its packed `{`, so every node looked at here is plain.
        let brace = scanned.iter().rposition(|node| b"{}".contains(&self.text[node.offset()]));
        let restart = brace.map_or(start, |brace| scanned[brace].offset() + 1);
        self.nodes.list.truncate(first_node + brace.map_or(0, |brace| brace + 1));
        Some(Span::new(restart, irregular + 1))
    }

    #[inline(always)]
    fn scan_chunks<S: Simd>(&mut self, simd: S, start: usize) -> Option<Halt> {
        let (whole, end) = self.text[start..].as_chunks();
        let mut marker = Marker::new(self.nodes.game);
        for (index, bytes) in whole.iter().chain([&padded(end)]).enumerate() {
            let (base, first_node) = (start + index * CHUNK, self.nodes.list.len());
            let marks = match marker.mark(Chunk::load(simd, bytes)) {
                Ok(marks) => marks,
                Err(irregular) => return Some(Halt::Irregular(base + irregular)),
            };
            self.push_nodes(base, marks);
            if let Err(brace) = self.pair_braces(bytes, base, first_node, marks) {
                return Some(Halt::Irregular(brace));
            }
            if self.can_defer()
                && let Some(end) = self.defer(Skipper::resume(marker.quoting), base + CHUNK)
            {
                return Some(Halt::DeferredBlock(end));
            }
        }
        marker.is_midway().then_some(Halt::Irregular(self.text.len()))
    }

    #[inline(always)]
    fn push_nodes(&mut self, base: usize, Marks { mut nodes, after_operator, .. }: Marks) {
        self.nodes.list.extend((0..nodes.count_ones()).map(|_| {
            let bit = nodes.trailing_zeros();
            nodes &= nodes.wrapping_sub(1);
            Node::at(base + bit as usize, after_operator.wrapping_shr(bit) & 1 != 0)
        }));
    }

    /// Opens and closes the blocks of one chunk. At a brace that needs the lexer, drops the nodes from there on.
    #[inline(always)]
    fn pair_braces(
        &mut self,
        bytes: &[u8; CHUNK],
        base: usize,
        first_node: usize,
        Marks { nodes, mut braces, .. }: Marks,
    ) -> Result<(), usize> {
        // Where top-level blocks are selected, the lexer must see each of them end.
        let least_depth = usize::from(self.wanted.is_some());
        while braces != 0 {
            let bit = braces.trailing_zeros() as usize;
            let node = first_node + (nodes & ((1 << bit) - 1)).count_ones() as usize;
            braces &= braces - 1;
            let depth = self.open_blocks.len();
            if bytes[bit % CHUNK] == b'{' && depth < NESTING {
                self.open_blocks.push(node as u32);
            } else if bytes[bit % CHUNK] == b'}'
                && depth > least_depth
                && !self.nodes.list[node].follows_operator()
                && let Some(open) = self.open_blocks.pop()
            {
                self.nodes.close_block(open as usize, node, base + bit);
            } else {
                self.nodes.list.truncate(node);
                return Err(base + bit);
            }
        }
        Ok(())
    }
}
