//! Tokens with their brackets paired, for the readers that skip more than they parse.

use std::ops::Range;

use super::token::{Kind, Token};

/// Tokens without line ends.
pub(crate) struct Bracketed<'t> {
    pub tokens: Vec<Token<'t>>,
    /// For each token, the index after it or, if it opens a bracket, after what closes that.
    ends: Vec<usize>,
}

impl<'t> Bracketed<'t> {
    /// Pairs `(` and `{`. A `[` may be a frame letter, and holds no separator.
    pub fn new(tokens: impl Iterator<Item = Token<'t>>) -> Self {
        let tokens: Vec<_> = tokens.filter(|token| token.kind != Kind::Newline).collect();
        let mut ends = Vec::from_iter(1..=tokens.len());
        let mut open = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            if token.is("(") || token.is("{") {
                open.push(index);
            } else if (token.is(")") || token.is("}"))
                && let Some(opener) = open.pop()
            {
                ends[opener] = index + 1;
            }
        }
        Self { tokens, ends }
    }

    pub fn is(&self, index: usize, symbol: &str) -> bool {
        self.tokens.get(index).is_some_and(|token| token.is(symbol))
    }

    /// The index after the token at `index`, and after all that it encloses.
    pub fn after(&self, index: usize) -> usize {
        self.ends.get(index).copied().unwrap_or(index)
    }

    /// The indexes in `range` that no bracket of it encloses.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let indexes =
            std::iter::successors(Some(range.start), |&index| self.ends.get(index).copied());
        indexes.take_while(move |&index| index < range.end)
    }

    /// The parts between the commas in the bracket that opens at `open`.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let inside = open + 1..self.after(open).saturating_sub(1);
        if inside.is_empty() {
            return Vec::new();
        }
        let commas = self.outermost(inside.clone()).filter(|&index| self.is(index, ","));
        let mut start = inside.start;
        commas.chain([inside.end]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
    }
}
