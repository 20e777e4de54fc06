//! The names that a binary save holds as numbers.

use std::fmt;

use modlang_base::text::{bom_len, quoted};

use crate::limits::TOKEN_NAME_BYTES;
use crate::syntax::lexer::ends_word;

/// The name of each token of one game. The games keep these lists to themselves, so users bring their own.
///
/// ```
/// # use clausewitz_syntax as clausewitz;
/// let tokens = clausewitz::TokenList::parse(b"0x7f01 harbour_dues\n7f02 date\n")?;
/// assert_eq!(tokens.name(0x7f01), Some("harbour_dues"));
/// # Ok::<(), clausewitz::BadTokenList>(())
/// ```
#[derive(Clone, Default)]
pub struct TokenList {
    /// By id. An id without a name has an empty one.
    names: Vec<Box<str>>,
}

/// A line of a token list that is not an id and a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadTokenList {
    line: usize,
    problem: String,
}

impl TokenList {
    /// Reads one token to a line: a hexadecimal id, with or without `0x`, a blank, and the name.
    /// Empty lines, and those that start with `#`, are passed over.
    pub fn parse(text: &[u8]) -> Result<Self, BadTokenList> {
        if text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff") {
            return Err(BadTokenList { line: 1, problem: "it is UTF-16; save it as UTF-8".into() });
        }
        let mut list = Self::default();
        for (line, number) in String::from_utf8_lossy(&text[bom_len(text)..]).lines().zip(1..) {
            let mut rows = line.split('\r');
            rows.try_for_each(|row| list.add(row.trim()))
                .map_err(|problem| BadTokenList { line: number, problem })?;
        }
        Ok(list)
    }

    /// The name of the token `id` as script has it: in quotes, if it is more than a word.
    #[inline]
    pub fn name(&self, id: u16) -> Option<&str> {
        self.names.get(usize::from(id)).map(|name| &**name).filter(|name| !name.is_empty())
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        let (id, name) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let digits = id.strip_prefix("0x").or(id.strip_prefix("0X")).unwrap_or(id);
        let id = u16::from_str_radix(digits, 16)
            .map_err(|_| format!("{} is not a hexadecimal id of up to four digits", quoted(id)))?;
        let name = name.trim_start();
        if name.is_empty() {
            return Err("a name must follow the id".into());
        } else if name.len() > TOKEN_NAME_BYTES {
            return Err(format!("the name is longer than the limit of {TOKEN_NAME_BYTES} bytes"));
        }
        let name = match is_plain_word(name.as_bytes()) {
            true => name.into(),
            // The games' own lists hold signs such as `=` and `{`, which must not become syntax.
            false => format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")).into(),
        };
        self.names.resize(self.names.len().max(usize::from(id) + 1), "".into());
        self.names[usize::from(id)] = name;
        Ok(())
    }
}

/// Whether `text` reads back as one word, without quotes around it.
#[inline]
pub(super) fn is_plain_word(text: &[u8]) -> bool {
    !text.is_empty()
        && !text.ends_with(b"?")
        && !text.iter().any(|&byte| ends_word(byte) || byte == b'[')
}

impl fmt::Debug for TokenList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.names.iter().filter(|name| !name.is_empty()).count();
        f.debug_struct("TokenList").field("names", &count).finish()
    }
}

impl fmt::Display for BadTokenList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} of the token list: {}", self.line, self.problem)
    }
}

impl std::error::Error for BadTokenList {}
