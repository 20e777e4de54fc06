//! Finding the end of a block without reading what is in it.

use fearless_simd::{Level, Simd, dispatch};

use super::chunk::{CHUNK, Chunk, padded};
use super::quoting::Quoting;
use crate::Game;

/// Follows one block, from just after its `{`, through text that may come in pieces.
#[derive(Debug)]
pub(crate) struct Skipper {
    quoting: Quoting,
    depth: u64,
}

impl Skipper {
    pub fn new(game: Option<Game>) -> Self {
        Self::resume(Quoting::new(game))
    }

    pub(super) fn resume(quoting: Quoting) -> Self {
        Self { quoting, depth: 1 }
    }

    /// Follows the outermost of `depth` blocks that are open.
    pub fn within(self, depth: usize) -> Self {
        Self { depth: depth as u64, ..self }
    }

    /// `Ok` with the length of `text` up to and including the block's `}`, or else `Err` with how
    /// much of it was read. That leaves a few bytes, with which the next piece must start.
    pub fn skip(&mut self, text: &[u8]) -> Result<usize, usize> {
        let chunks = text.as_chunks().0;
        dispatch!(Level::new(), simd => self.skip_chunks(simd, chunks)).ok_or(chunks.len() * CHUNK)
    }

    /// The same for the last piece.
    pub fn skip_to_end(&mut self, text: &[u8]) -> Option<usize> {
        let read = match self.skip(text) {
            Ok(length) => return Some(length),
            Err(read) => read,
        };
        Some(read + self.skip(&padded(&text[read..])).ok()?)
    }

    #[inline(always)]
    fn skip_chunks<S: Simd>(&mut self, simd: S, chunks: &[[u8; CHUNK]]) -> Option<usize> {
        let (mut quoting, mut depth) = (self.quoting, self.depth);
        for (index, bytes) in chunks.iter().enumerate() {
            let chunk = Chunk::load(simd, bytes);
            let hidden = quoting.read(chunk, chunk.quoting()).hidden;
            let (opens, closes) = (chunk.equal_to(b'{') & !hidden, chunk.equal_to(b'}') & !hidden);
            let closed = u64::from(closes.count_ones());
            if closed >= depth
                && let Some(length) = closing_brace(depth, opens, closes)
            {
                return Some(index * CHUNK + length);
            }
            depth = depth + u64::from(opens.count_ones()) - closed;
        }
        (self.quoting, self.depth) = (quoting, depth);
        None
    }
}

/// The length of a chunk up to and including the `}` that brings `depth` to zero.
#[inline(always)]
fn closing_brace(depth: u64, opens: u64, mut closes: u64) -> Option<usize> {
    let mut closed = 0;
    while closes != 0 {
        let before = !closes & (closes - 1);
        closed += 1;
        if depth + u64::from((opens & before).count_ones()) == closed {
            return Some(closes.trailing_zeros() as usize + 1);
        }
        closes &= closes - 1;
    }
    None
}
