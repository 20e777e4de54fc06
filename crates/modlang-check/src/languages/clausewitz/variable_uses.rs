//! Where a file spells out the names of scripted variables.
//!
//! This goes by the text, since variables are also named in math, in script that is passed as a
//! string, and in localisation.

use modlang::{Source, Span};

use super::files;

/// The name of a variable, without its `@`.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub span: Span,
    pub is_definition: bool,
}

/// Each variable in `file` that is written out whole, in order.
pub(super) fn written_in(file: &Source) -> Vec<Written> {
    let bytes = file.bytes();
    let is_localisation = files::is_localisation(file.path());
    let mut found = Vec::new();
    let mut is_in_string = false;
    let mut is_in_math = false;
    let mut at = modlang::base::text::bom_len(bytes);
    while let Some(&byte) = bytes.get(at) {
        let (before, rest) = bytes.split_at(at);
        let length = match byte {
            b'#' if !is_in_string => rest.iter().take_while(|&&next| next != b'\n').count(),
            b'\\' if is_in_string && rest.starts_with(b"\\\"") => 2,
            _ if is_in_name(byte) => rest.iter().take_while(|&&next| is_in_name(next)).count(),
            _ => 1,
        };
        let after = &rest[length..];
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\n' if is_localisation => is_in_string = false,
            b'[' if before.ends_with(b"@") || before.ends_with(b"@\\") => is_in_math = true,
            b']' | b'{' | b'}' => is_in_math = false,
            _ if byte.is_ascii_alphabetic() => {
                let is_variable = if is_localisation {
                    before.ends_with(b"$@")
                } else {
                    let is_built = before.ends_with(b"$") || after.starts_with(b"$");
                    is_in_math && !is_built || follows_sign(before) && !is_continued(after, before)
                };
                if is_variable {
                    let is_set = after.trim_ascii_start().starts_with(b"=");
                    let is_definition = is_set && !is_in_math && !is_localisation;
                    found.push(Written { span: Span::new(at, at + length), is_definition });
                }
            }
            _ => {}
        }
        at += length;
    }
    found
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// In `flag@root`, the `@` starts no variable.
fn follows_sign(before: &[u8]) -> bool {
    let ends_a_word = |&byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(&byte);
    before.strip_suffix(b"@").is_some_and(|earlier| !earlier.last().is_some_and(ends_a_word))
}

/// A parameter follows in `@cost_$TIER$`, but ends in `$COST|@cost$`.
fn is_continued(after: &[u8], before: &[u8]) -> bool {
    after.starts_with(b"$") && !before.ends_with(b"|@")
}
