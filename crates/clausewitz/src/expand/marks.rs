//! Which telling characters a word has. Most words have none, which one pass over them shows.

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Marks(u8);

/// From this length on, vector instructions are quicker than a table.
const LONG_TEXT: usize = 48;

const OF_BYTE: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = of_byte(byte as u8);
        byte += 1;
    }
    table
};

/// Without branches, so that a loop over it is vectorized.
#[inline(always)]
const fn of_byte(byte: u8) -> u8 {
    Marks::COLON.when(byte == b':')
        | Marks::DOLLAR.when(byte == b'$')
        | Marks::AT.when(byte == b'@')
        | Marks::DOT.when(byte == b'.')
        | Marks::CAPITAL.when(byte.is_ascii_uppercase())
        | Marks::EQUAL.when(byte == b'=')
        | Marks::ENCODED.when((byte == b'\\') | !byte.is_ascii())
}

impl Marks {
    pub const COLON: Self = Self(1);
    pub const DOLLAR: Self = Self(2);
    pub const AT: Self = Self(4);
    pub const DOT: Self = Self(8);
    pub const CAPITAL: Self = Self(16);
    pub const EQUAL: Self = Self(32);
    /// A byte that may not stand for itself.
    pub const ENCODED: Self = Self(64);

    #[inline]
    pub fn of(bytes: &[u8]) -> Self {
        if bytes.len() >= LONG_TEXT {
            return Self::of_long(bytes);
        }
        Self(bytes.iter().fold(0, |marks, &byte| marks | OF_BYTE[usize::from(byte)]))
    }

    #[inline(never)]
    fn of_long(bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(0, |marks, &byte| marks | of_byte(byte)))
    }

    #[inline(always)]
    const fn when(self, holds: bool) -> u8 {
        if holds { self.0 } else { 0 }
    }

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
