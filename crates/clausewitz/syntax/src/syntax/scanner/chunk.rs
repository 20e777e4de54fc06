//! 64 bytes of text as bitmasks, with the first byte in the lowest bit.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

pub(super) const CHUNK: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Chunk<S: Simd>(u8x64<S>);

/// Bytes that differ in their low four bits, each stored at those, so that one shuffle tests for all.
struct ByteSet([u8; CHUNK]);

const BLANKS: ByteSet = ByteSet::of(b" \t\n\x0b\x0c\r");
const OPERATORS: ByteSet = ByteSet::of(b"<=>");
const BRACES: ByteSet = ByteSet::of(b"{}");
const RARE: [ByteSet; 2] = [ByteSet::of(b"#!,;?]\x1a"), ByteSet::of(b"[\\")];
const QUOTING: ByteSet = ByteSet::of(b"#;\\");

/// The end of a text, which is shorter than a chunk, filled up with blanks.
#[inline(always)]
pub(super) fn padded(end: &[u8]) -> [u8; CHUNK] {
    let mut chunk = [b' '; CHUNK];
    chunk[..end.len()].copy_from_slice(end);
    chunk
}

impl ByteSet {
    const fn of(bytes: &[u8]) -> Self {
        // No byte equals a filler, as none has the low bits of its place.
        let mut table = [0; CHUNK];
        table[0] = 1;
        let mut index = 0;
        while index < bytes.len() {
            table[(bytes[index] % 16) as usize] = bytes[index];
            index += 1;
        }
        // A shuffle looks each 16 bytes up in its own part of the table.
        let mut place = 16;
        while place < CHUNK {
            table[place] = table[place % 16];
            place += 1;
        }
        Self(table)
    }

    #[inline(always)]
    fn holds<S: Simd>(&self, bytes: u8x64<S>) -> mask8x64<S> {
        u8x64::from_slice(bytes.simd, &self.0).swizzle_dyn_within_blocks(bytes & 15).simd_eq(bytes)
    }
}

impl<S: Simd> Chunk<S> {
    #[inline(always)]
    pub fn load(simd: S, bytes: &[u8; CHUNK]) -> Self {
        Self(u8x64::from_slice(simd, bytes))
    }

    /// The chunk at the offset `start` of `text`, filled up with blanks if the text ends in it.
    #[inline(always)]
    pub fn at(simd: S, text: &[u8], start: usize) -> Self {
        match text[start..].first_chunk() {
            Some(bytes) => Self::load(simd, bytes),
            None => Self::load(simd, &padded(&text[start..])),
        }
    }

    #[inline(always)]
    pub fn equal_to(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    pub fn blanks(self) -> u64 {
        BLANKS.holds(self.0).to_bitmask()
    }

    #[inline(always)]
    pub fn operators(self) -> u64 {
        OPERATORS.holds(self.0).to_bitmask()
    }

    #[inline(always)]
    pub fn braces(self) -> u64 {
        BRACES.holds(self.0).to_bitmask()
    }

    /// What may start a comment or an escape, and what only the lexer reads.
    #[inline(always)]
    pub fn rare(self) -> u64 {
        (RARE[0].holds(self.0) | RARE[1].holds(self.0)).to_bitmask()
    }

    /// What may start a comment or an escape.
    #[inline(always)]
    pub fn quoting(self) -> u64 {
        QUOTING.holds(self.0).to_bitmask()
    }
}
