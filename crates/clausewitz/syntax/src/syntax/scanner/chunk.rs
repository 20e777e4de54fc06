//! 64 bytes of text as bitmasks, with the first byte in the lowest bit.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

pub(super) const CHUNK: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Chunk<S: Simd>([u8x32<S>; 2]);

/// Bytes that differ in their low four bits, each stored at those, so that one shuffle tests for all.
struct ByteSet([u8; 32]);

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
        let (mut table, mut index) = ([0; 32], 0);
        (table[0], table[16]) = (1, 1);
        while index < bytes.len() {
            let place = (bytes[index] % 16) as usize;
            (table[place], table[place + 16]) = (bytes[index], bytes[index]);
            index += 1;
        }
        Self(table)
    }

    #[inline(always)]
    fn holds<S: Simd>(&self, bytes: u8x32<S>) -> mask8x32<S> {
        u8x32::from_slice(bytes.simd, &self.0).swizzle_dyn_within_blocks(bytes & 15).simd_eq(bytes)
    }
}

/// The bits of both halves for which `$test` holds. A closure would be compiled without the vector instructions.
macro_rules! bits {
    ($chunk:expr, $half:ident => $test:expr) => {{
        let $half = $chunk.0[0];
        let low = $test.to_bitmask();
        let $half = $chunk.0[1];
        low | $test.to_bitmask() << 32
    }};
}

impl<S: Simd> Chunk<S> {
    #[inline(always)]
    pub fn load(simd: S, bytes: &[u8; CHUNK]) -> Self {
        Self([u8x32::from_slice(simd, &bytes[..32]), u8x32::from_slice(simd, &bytes[32..])])
    }

    #[inline(always)]
    pub fn equal_to(self, byte: u8) -> u64 {
        bits!(self, half => half.simd_eq(byte))
    }

    #[inline(always)]
    pub fn blanks(self) -> u64 {
        bits!(self, half => BLANKS.holds(half))
    }

    #[inline(always)]
    pub fn operators(self) -> u64 {
        bits!(self, half => OPERATORS.holds(half))
    }

    #[inline(always)]
    pub fn braces(self) -> u64 {
        bits!(self, half => BRACES.holds(half))
    }

    /// What may start a comment or an escape, and what only the lexer reads.
    #[inline(always)]
    pub fn rare(self) -> u64 {
        bits!(self, half => RARE[0].holds(half) | RARE[1].holds(half))
    }

    /// What may start a comment or an escape.
    #[inline(always)]
    pub fn quoting(self) -> u64 {
        bits!(self, half => QUOTING.holds(half))
    }
}
