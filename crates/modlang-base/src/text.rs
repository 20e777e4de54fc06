//! Files as people save them, and users' text in messages.

use std::borrow::Cow;

use crate::{Diagnostic, Rule, Span};

/// How many characters of a user's text a message repeats.
const QUOTED_LENGTH: usize = 80;

/// The length of the UTF-8 byte-order mark that `file` starts with: 3 or 0.
#[inline]
pub fn bom_len(file: &[u8]) -> usize {
    if file.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 }
}

/// The line end that new text in `file` should use: that of its first line.
pub fn line_ending(file: &[u8]) -> &'static str {
    match memchr::memchr(b'\n', file) {
        Some(newline) if file[..newline].ends_with(b"\r") => "\r\n",
        _ => "\n",
    }
}

/// The one diagnostic for a file saved as UTF-16, which none of the engines can read.
pub fn utf16(file: &[u8], rule: &'static Rule) -> Option<Diagnostic> {
    let (encoding, bom) = encoding_rs::Encoding::for_bom(file)?;
    (encoding != encoding_rs::UTF_8).then(|| {
        rule.at(Span::new(0, bom), "this file is saved as UTF-16, which the game cannot read")
            .with_help("save it as UTF-8")
    })
}

/// `text` with each character that could steer a terminal or end a line written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_steering) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_steering(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// A user's `text` as a message shows it: printable, in backticks, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED_LENGTH) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// `count` followed by `noun`, which gets an `s` unless there is exactly one.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Control characters, line separators, the marks that reorder text, and the two that XML forbids.
pub fn is_steering(character: char) -> bool {
    let reorders = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control()
        || reorders
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_short_and_cannot_steer_a_terminal() {
        assert_eq!(quoted("é\x1b[2J\n"), "`é\\u{1b}[2J\\n`");
        assert_eq!(quoted(&"é".repeat(500)), format!("`{}…`", "é".repeat(80)));
    }
}
