//! Which telling characters a word has. Most words have none, which one pass over them shows.

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Marks(u8);

const OF_BYTE: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b':' => Marks::COLON.0,
            b'$' => Marks::DOLLAR.0,
            b'@' => Marks::AT.0,
            b'.' => Marks::DOT.0,
            b'A'..=b'Z' => Marks::CAPITAL.0,
            b'=' => Marks::EQUAL.0,
            b'\\' | b'\r' | 0x80.. => Marks::ENCODED.0,
            _ => 0,
        };
        byte += 1;
    }
    table
};

impl Marks {
    pub const COLON: Self = Self(1);
    pub const DOLLAR: Self = Self(2);
    pub const AT: Self = Self(4);
    pub const DOT: Self = Self(8);
    pub const CAPITAL: Self = Self(16);
    pub const EQUAL: Self = Self(32);
    /// A byte that may not stand for itself.
    pub const ENCODED: Self = Self(64);

    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(0, |marks, &byte| marks | OF_BYTE[usize::from(byte)]))
    }

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
