//! Where the tokens of each chunk start.

use fearless_simd::Simd;

use super::chunk::Chunk;
use super::quoting::Quoting;
use crate::Game;

/// The nodes of one chunk, a bit at the first byte of each.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub nodes: u64,
    pub after_operator: u64,
    pub braces: u64,
    /// Which of the braces are `{`.
    pub opens: u64,
}

/// Marks one chunk after another. Each number is 1 if the last chunk ended so, and else 0.
pub(super) struct Marker {
    pub quoting: Quoting,
    in_word: u64,
    after_operator: u64,
    after_key: u64,
}

impl Marker {
    pub fn new(game: Option<Game>) -> Self {
        Self { quoting: Quoting::new(game), in_word: 0, after_operator: 0, after_key: 0 }
    }

    /// Whether a text that ended here would leave a string or an entry unfinished.
    pub fn is_midway(&self) -> bool {
        self.quoting.is_in_string() || self.after_operator != 0
    }

    /// The marks of the next chunk, or the index of its first byte that needs the lexer.
    #[inline(always)]
    pub fn mark<S: Simd>(&mut self, chunk: Chunk<S>) -> Result<Marks, usize> {
        let rare = chunk.rare();
        let quoted = self.quoting.read(chunk, rare);
        let (operators, braces) =
            (chunk.operators() & !quoted.hidden, chunk.braces() & !quoted.hidden);
        let words = !(chunk.blanks() | operators | braces | quoted.hidden);
        let scalars = words & !(words << 1 | self.in_word) | quoted.string_starts;
        self.in_word = words >> 63;

        let tokens = scalars | braces | operators;
        let after_operator = successors(operators, tokens, &mut self.after_operator);
        let after_key = successors(scalars & !after_operator, tokens, &mut self.after_key);
        let mut irregular = operators & !after_key | rare & !quoted.hidden | quoted.faults;
        if irregular != 0 {
            // The `=` of `<=` and `>=` is common enough to be worth keeping on this path.
            irregular &= !(chunk.equal_to(b'=') & (operators & after_key) << 1);
            if irregular != 0 {
                return Err(irregular.trailing_zeros() as usize);
            }
        }
        Ok(Marks { nodes: scalars | braces, after_operator, braces, opens: chunk.equal_to(b'{') })
    }
}

/// For each of `marked`, the next of `tokens`. An addition carries each mark across the gap between them.
#[inline(always)]
fn successors(marked: u64, tokens: u64, carry: &mut u64) -> u64 {
    let (sum, overflowed) = (!tokens).overflowing_add(marked << 1 | *carry);
    *carry = u64::from(overflowed) | marked >> 63;
    sum & tokens
}
