//! ZDoom's text to tokens, for whole files and for blocks alike.

use logos::{Lexer, Logos};
use modlang_base::Span;

use crate::syntax::token::{Kind, Token};

#[derive(Logos)]
#[logos(skip r"[\x00-\x09\x0b-\x19\x1b- ]+")]
#[logos(skip(r"(//|#region|#endregion)[^\n]*", allow_greedy = true))]
#[logos(subpattern name = r"[A-Za-z0-9_\x1a\u{80}-\u{10ffff}]+")]
#[logos(subpattern letter = "[A-Za-z_]")]
enum Lexeme {
    // Blanks may surround a dot only between names: `Scale .5` and `5. Mass` are two words each.
    #[regex(r"(?&name)((\.|::)(?&name))*")]
    #[regex(
        r"(?&letter)(?&name)?((\.|::)(?&name)|[ \t]*(\.|::)[ \t]*(?&letter)(?&name)?)+",
        priority = 20
    )]
    #[regex(r"'[^'\n]*'|####|----")]
    Word,
    #[token("\"", string)]
    Quoted(bool),
    #[token("/*", comment)]
    Comment(bool),
    #[token("\n")]
    Newline,
    #[regex("[!-~]", priority = 0)]
    Symbol,
}

/// The tokens of `text`, which starts at `start` in its file.
pub(crate) fn tokens(text: &str, start: usize) -> impl Iterator<Item = Token<'_>> {
    Lexeme::lexer(text).spanned().filter_map(move |(lexeme, range)| {
        let text = &text[range.clone()];
        let kind = match lexeme {
            Ok(Lexeme::Word) => Kind::Word,
            Ok(Lexeme::Quoted(true)) => Kind::Quoted,
            Ok(Lexeme::Comment(true)) if !text.contains('\n') => return None,
            Ok(Lexeme::Newline | Lexeme::Comment(true)) => Kind::Newline,
            Ok(Lexeme::Quoted(false) | Lexeme::Comment(false)) => Kind::Unclosed,
            Ok(Lexeme::Symbol) | Err(()) => Kind::Symbol,
        };
        Some(Token { kind, text, span: Span::from(range).shifted(start) })
    })
}

/// Reads to the end of a comment, and says whether it has one.
pub(crate) fn comment<'t, T: Logos<'t, Source = str>>(lexer: &mut Lexer<'t, T>) -> bool {
    let end = lexer.remainder().find("*/");
    lexer.bump(end.map_or(lexer.remainder().len(), |end| end + 2));
    end.is_some()
}

/// Reads to the end of a string, and says whether it has one.
fn string(lexer: &mut Lexer<'_, Lexeme>) -> bool {
    let rest = lexer.remainder();
    let mut quotes = rest.match_indices('"').map(|(at, _)| at).enumerate();
    let end = quotes.find(|&(nth, at)| {
        let (inside, after) = (&rest[..at], &rest[at + 1..]);
        let backslashes = inside.len() - inside.trim_end_matches('\\').len();
        backslashes % 2 == 0 || nth == 0 && is_frame_letters(inside, after)
    });
    lexer.bump(end.map_or(rest.len(), |(_, end)| end + 1));
    end.is_some()
}

/// Frame letters have no escapes, so in `"Z[\" 4` the second quote ends them.
fn is_frame_letters(inside: &str, after: &str) -> bool {
    let tics = after.trim_start_matches([' ', '\t']);
    inside.bytes().all(|byte| matches!(byte.to_ascii_uppercase(), b'A'..=b'^' | b'#'))
        && tics.len() < after.len()
        && tics.starts_with(|first: char| first.is_ascii_digit() || "-rR".contains(first))
}
