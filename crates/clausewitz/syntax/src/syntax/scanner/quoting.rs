//! Which bytes of each chunk lie in strings and comments.

use fearless_simd::Simd;

use super::chunk::Chunk;
use crate::Game;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Within {
    Script,
    String,
    /// A string, just after a backslash.
    Escape,
    Comment,
}

/// Where the chunks so far have left off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quoting {
    within: Within,
    semicolon_starts_comment: bool,
    line_ends_string: bool,
}

#[derive(Default)]
pub(super) struct Quoted {
    /// Strings with their quotes, and comments.
    pub hidden: u64,
    pub string_starts: u64,
    /// What is hidden but needs a diagnostic: a `;` that starts a comment, a line end that cuts a string short.
    pub faults: u64,
}

impl Quoting {
    pub fn new(game: Option<Game>) -> Self {
        Self {
            within: Within::Script,
            semicolon_starts_comment: game == Some(Game::Stellaris),
            line_ends_string: game == Some(Game::Hoi4),
        }
    }

    pub fn is_in_string(&self) -> bool {
        matches!(self.within, Within::String | Within::Escape)
    }

    /// Reads the next chunk, in which no comment or escape starts outside `rare`.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, chunk: Chunk<S>, rare: u64) -> Quoted {
        let quotes = chunk.equal_to(b'"');
        if rare == 0 && matches!(self.within, Within::Script | Within::String) {
            let carried = if self.within == Within::String { u64::MAX } else { 0 };
            let inside = prefix_xor(quotes) ^ carried;
            if !self.line_ends_string || inside & chunk.equal_to(b'\n') == 0 {
                self.within = if inside >> 63 == 0 { Within::Script } else { Within::String };
                return Quoted {
                    hidden: inside | quotes,
                    string_starts: inside & quotes,
                    faults: 0,
                };
            }
        }
        match self.read_comments_first(chunk, quotes) {
            Some(quoted) => quoted,
            None => self.walk(chunk, quotes),
        }
    }

    /// Takes each `#` for the start of a comment, and the quotes outside those for strings. That
    /// needs no loop, and is right unless a string holds a `#` or an escape.
    #[inline(always)]
    fn read_comments_first<S: Simd>(&mut self, chunk: Chunk<S>, quotes: u64) -> Option<Quoted> {
        let line_ends = chunk.equal_to(b'\n');
        let starts = chunk.equal_to(b'#') | u64::from(self.within == Within::Comment);
        // An addition carries each start to the end of its line.
        let comments = (((!line_ends).wrapping_add(starts) ^ !line_ends) | starts) & !line_ends;
        let quotes = quotes & !comments;
        let carried = if self.within == Within::String { u64::MAX } else { 0 };
        let inside = prefix_xor(quotes) ^ carried;
        let cuts = if self.line_ends_string { line_ends } else { 0 };
        let semicolons = if self.semicolon_starts_comment { chunk.equal_to(b';') } else { 0 };
        let doubtful =
            inside & (comments | cuts | chunk.equal_to(b'\\')) | semicolons & !(inside | comments);
        if doubtful != 0 || self.within == Within::Escape {
            return None;
        }
        self.within = match (inside >> 63, comments >> 63) {
            (0, 0) => Within::Script,
            (0, _) => Within::Comment,
            _ => Within::String,
        };
        let hidden = inside | quotes | comments;
        Some(Quoted { hidden, string_starts: inside & quotes, faults: 0 })
    }

    /// Goes from one string or comment to the next, as a quote in a comment is none, and the reverse.
    #[inline(always)]
    fn walk<S: Simd>(&mut self, chunk: Chunk<S>, quotes: u64) -> Quoted {
        let (line_ends, backslashes) = (chunk.equal_to(b'\n'), chunk.equal_to(b'\\'));
        let semicolons = if self.semicolon_starts_comment { chunk.equal_to(b';') } else { 0 };
        let openers = quotes | semicolons | chunk.equal_to(b'#');
        let string_stops = quotes | backslashes | if self.line_ends_string { line_ends } else { 0 };
        let (mut quoted, mut unread) = (Quoted::default(), u64::MAX);
        while unread != 0 {
            let stops = unread
                & match self.within {
                    Within::Script => openers,
                    Within::String => string_stops,
                    Within::Escape => u64::MAX,
                    Within::Comment => line_ends,
                };
            let stop = stops & stops.wrapping_neg();
            let read = unread & (stops ^ stops.wrapping_sub(1));
            unread &= !read;
            quoted.hidden |= if self.within == Within::Script { stop } else { read };
            self.within = match self.within {
                _ if stop == 0 => self.within,
                Within::Script if stop & quotes != 0 => {
                    quoted.string_starts |= stop;
                    Within::String
                }
                Within::Script => {
                    quoted.faults |= stop & semicolons;
                    Within::Comment
                }
                Within::Comment => Within::Script,
                _ if stop & line_ends & string_stops != 0 => {
                    quoted.faults |= stop;
                    Within::Script
                }
                Within::Escape => Within::String,
                Within::String if stop & backslashes != 0 => Within::Escape,
                Within::String => Within::Script,
            };
        }
        quoted
    }
}

/// Each bit is the parity of `bits` up to and including it.
#[inline(always)]
fn prefix_xor(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].iter().fold(bits, |bits, shift| bits ^ bits << shift)
}
