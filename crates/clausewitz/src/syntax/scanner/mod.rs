//! Plain text to nodes, 64 bytes at a time.
//!
//! Each chunk becomes bitmasks, and a few operations on those find its tokens and show that each
//! operator stands between a key and a value. At anything else the scanner backs up to the last
//! brace and lets the lexer read on, so it never has to explain a fault.

mod chunk;
mod quoting;
mod skipper;

use fearless_simd::{Level, Simd, dispatch};
use modlang_base::Span;

use self::chunk::{CHUNK, Chunk, chunks};
use self::quoting::Quoting;
pub(crate) use self::skipper::Skipper;
use super::nodes::Node;
use super::parser::Parser;
use crate::limits::NESTING;

/// What one chunk leaves unfinished for the next. Each is 0 or 1.
#[derive(Default)]
struct Carry {
    in_word: u64,
    after_operator: u64,
    after_key: u64,
}

impl Parser<'_> {
    /// Reads on from `start`, which lies between items. Gives the text that needs the lexer next, if any.
    pub(super) fn scan(&mut self, start: usize) -> Option<Span> {
        if self.is_selecting() {
            return Some(Span::at(start));
        }
        let first_node = self.nodes.list.len();
        let irregular = dispatch!(Level::new(), simd => self.scan_chunks(simd, start))?;
        let scanned = &self.nodes.list[first_node..];
        // A closed block's `}` comes after its packed `{`, so every node looked at here is plain.
        let brace = scanned.iter().rposition(|node| b"{}".contains(&self.text[node.offset()]));
        let restart = brace.map_or(start, |brace| scanned[brace].offset() + 1);
        self.nodes.list.truncate(first_node + brace.map_or(0, |brace| brace + 1));
        Some(Span::new(restart, irregular + 1))
    }

    /// Gives the offset of the first byte that is not plain.
    #[inline(always)]
    fn scan_chunks<S: Simd>(&mut self, simd: S, start: usize) -> Option<usize> {
        let mut quoting = Quoting::new(self.nodes.game);
        let mut carry = Carry::default();
        let mut padded = [b' '; CHUNK];
        let mut base = start;
        for bytes in chunks(&self.text[start..], &mut padded) {
            let chunk = Chunk::load(simd, bytes);
            let rare = chunk.rare();
            let quoted = quoting.read(chunk, rare);
            let (operators, braces) =
                (chunk.operators() & !quoted.hidden, chunk.braces() & !quoted.hidden);
            let words = !(chunk.blanks() | operators | braces | quoted.hidden);
            let scalars = words & !(words << 1 | carry.in_word) | quoted.string_starts;
            carry.in_word = words >> 63;

            let tokens = scalars | braces | operators;
            let after_operator = successors(operators, tokens, &mut carry.after_operator);
            let after_key = successors(scalars & !after_operator, tokens, &mut carry.after_key);
            let mut irregular = operators & !after_key | rare & !quoted.hidden | quoted.faults;
            if irregular != 0 {
                // The `=` of `<=` and `>=` is common enough to be worth keeping on this path.
                irregular &= !(chunk.equal_to(b'=') & (operators & after_key) << 1);
                if irregular != 0 {
                    return Some(base + irregular.trailing_zeros() as usize);
                }
            }

            let first_node = self.nodes.list.len();
            self.push_nodes(base, scalars | braces, after_operator);
            if let Err(offset) = self.pair_braces(bytes, base, first_node, scalars | braces, braces)
            {
                return Some(offset);
            }
            base += CHUNK;
        }
        (quoting.is_in_string() || carry.after_operator != 0).then_some(self.text.len())
    }

    #[inline(always)]
    fn push_nodes(&mut self, base: usize, mut starts: u64, after_operator: u64) {
        self.nodes.list.extend((0..starts.count_ones()).map(|_| {
            let bit = starts.trailing_zeros();
            starts &= starts.wrapping_sub(1);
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
        starts: u64,
        mut braces: u64,
    ) -> Result<(), usize> {
        // Where top-level blocks are selected, the lexer must see each of them end.
        let least_depth = usize::from(self.wanted.is_some());
        while braces != 0 {
            let bit = braces.trailing_zeros() as usize;
            let node = first_node + (starts & ((1 << bit) - 1)).count_ones() as usize;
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

/// For each of `marked`, the next of `tokens`. An addition carries each mark across the gap between them.
#[inline(always)]
fn successors(marked: u64, tokens: u64, carry: &mut u64) -> u64 {
    let (sum, overflowed) = (!tokens).overflowing_add(marked << 1 | *carry);
    *carry = u64::from(overflowed) | marked >> 63;
    sum & tokens
}
