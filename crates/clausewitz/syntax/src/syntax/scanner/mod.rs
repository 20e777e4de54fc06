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

use self::chunk::{CHUNK, Chunk};
use self::marks::{Marker, Marks};
pub(crate) use self::skipper::Skipper;
use super::nodes::Node;
use super::parser::Parser;
use crate::limits::NESTING;

/// Few chunks of script have more nodes than this.
pub(super) const NODE_GROUP: usize = 8;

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
        let mut marker = Marker::new(self.nodes.game);
        let mut base = start;
        let mut marked = marker.mark(Chunk::at(simd, self.text, base));
        loop {
            let marks = match marked {
                Ok(marks) => marks,
                Err(irregular) => return Some(Halt::Irregular(base + irregular)),
            };
            let (next, quoting) = (base + CHUNK, marker.quoting);
            let is_last = next > self.text.len();
            // Marking runs one chunk ahead, so that it goes on while a branch below is mispredicted.
            if !is_last {
                marked = marker.mark(Chunk::at(simd, self.text, next));
            }
            let first_node = self.nodes.list.len();
            self.push_nodes(base, marks);
            if let Err(brace) = self.pair_braces(base, first_node, marks) {
                return Some(Halt::Irregular(brace));
            }
            if self.can_defer()
                && let Some(end) = self.defer(Skipper::resume(quoting), next)
            {
                return Some(Halt::DeferredBlock(end));
            }
            if is_last {
                return marker.is_midway().then_some(Halt::Irregular(self.text.len()));
            }
            base = next;
        }
    }

    /// Pushes whole groups and drops the surplus, which is quicker than a loop of unknown length.
    #[inline(always)]
    fn push_nodes(&mut self, base: usize, Marks { mut nodes, after_operator, .. }: Marks) {
        let list = &mut self.nodes.list;
        let length = list.len() + nodes.count_ones() as usize;
        loop {
            list.extend((0..NODE_GROUP).map(|_| {
                let bit = nodes.trailing_zeros();
                nodes &= nodes.wrapping_sub(1);
                Node::at(base + bit as usize, after_operator.wrapping_shr(bit) & 1 != 0)
            }));
            if nodes == 0 {
                return list.truncate(length);
            }
        }
    }

    /// Opens and closes the blocks of one chunk. At a brace that needs the lexer, drops the nodes from there on.
    #[inline(always)]
    fn pair_braces(
        &mut self,
        base: usize,
        first_node: usize,
        Marks { nodes, mut braces, opens, .. }: Marks,
    ) -> Result<(), usize> {
        // Where top-level blocks are selected, the lexer must see each of them end.
        let least_depth = usize::from(self.wanted.is_some());
        while braces != 0 {
            let bit = braces.trailing_zeros() as usize;
            let node = first_node + (nodes & ((1 << bit) - 1)).count_ones() as usize;
            braces &= braces - 1;
            let depth = self.open_blocks.len();
            let is_open = opens >> bit & 1 != 0;
            if is_open && depth < NESTING {
                self.open_blocks.push(node as u32);
            } else if !is_open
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
