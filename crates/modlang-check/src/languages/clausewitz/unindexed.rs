//! Uses of a name that the index cannot see, since no expansion shows them for what they are.
//!
//! They stand in a call that passes on its caller's parameters, or in script inside a string.

use modlang::{Source, Span};

/// Each place outside comments where `name`, of this `kind`, stands as a whole word that can mean it.
pub(super) fn uses_in(file: &Source, kind: &str, name: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut is_in_string = false;
    let mut at = modlang::base::text::bom_len(file.bytes());
    while let Some(&byte) = file.bytes().get(at) {
        let (before, rest) = file.bytes().split_at(at);
        let length = match byte {
            b'#' if !is_in_string => rest.iter().take_while(|&&next| next != b'\n').count(),
            b'\\' if rest.starts_with(b"\\\"") => 2,
            _ => rest.iter().take_while(|&&next| is_in_word(next)).count().max(1),
        };
        is_in_string ^= byte == b'"';
        let (word, after) = rest.split_at(length);
        if word == name.as_bytes() && can_mean(kind, before, after) {
            found.push(Span::new(at, at + length));
        }
        at += length;
    }
    found
}

/// A parameter or a path makes one word with the letters beside it.
fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.-/$".contains(&byte) || !byte.is_ascii()
}

fn can_mean(kind: &str, before: &[u8], after: &[u8]) -> bool {
    let is_key = after.trim_ascii_start().starts_with(b"=");
    let key = key_before(before).map(<[u8]>::to_ascii_lowercase);
    match kind {
        "scripted effect" | "scripted trigger" => {
            is_key && !before.ends_with(b":") && !before.ends_with(b"@")
        }
        "script value" => before.ends_with(b"value:"),
        "event" => key.is_some(),
        "flag" => key.is_some_and(|key| key.ends_with(b"flag")),
        _ => false,
    }
}

/// The key, if `text` ends where its value starts.
fn key_before(text: &[u8]) -> Option<&[u8]> {
    let text = text.strip_suffix(b"\\\"").or(text.strip_suffix(b"\"")).unwrap_or(text);
    let key = text.trim_ascii_end().strip_suffix(b"=")?.trim_ascii_end();
    key.rsplit(|&byte| !is_in_word(byte)).next()
}
