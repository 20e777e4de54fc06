//! Enough of Lua's tokens to find its strings and table constructors.

use logos::{Lexer, Logos};
use modlang_base::Span;
use modlang_base::text::bom_len;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(utf8 = false)]
#[logos(skip r"[ \t-\r]+")]
pub(super) enum Token {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex(r#"["']"#, quoted_string)]
    #[regex(r"\[=*\[", long_bracket)]
    String,
    #[token("--", comment)]
    Comment,
    #[token("{")]
    OpenBrace,
    #[token("[")]
    OpenBracket,
    #[token("(")]
    OpenParenthesis,
    #[regex(r"[}\])]")]
    Close,
    #[regex("function|do|if|repeat")]
    OpenBlock,
    #[regex("end|until")]
    CloseBlock,
    #[regex("elseif|break")]
    Jump,
    #[regex("[,;]")]
    Separator,
    #[token("=")]
    Assign,
    #[token("..")]
    Concatenate,
    #[regex("and|or")]
    Logical,
    #[regex("not|in|return|while|then|else|true|false|nil")]
    #[regex(r"[=~<>]=|\.\.\.|[0-9][0-9A-Za-z_.]*")]
    Other,
}

/// The tokens of `code`, without its comments.
pub(super) fn tokens(code: &[u8]) -> impl Iterator<Item = (Token, Span)> {
    let mut lexer = Token::lexer(code);
    lexer.bump(bom_len(code));
    let tokens = lexer.spanned().map(|(token, span)| (token.unwrap_or(Token::Other), span.into()));
    tokens.filter(|(token, _)| *token != Token::Comment)
}

fn quoted_string(lexer: &mut Lexer<'_, Token>) {
    let (quote, rest) = (lexer.slice()[0], lexer.remainder());
    let mut length = 0;
    while let Some(&byte) = rest.get(length) {
        length += match &rest[length..] {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            _ => 1,
        };
        if byte == quote || byte == b'\n' {
            break;
        }
    }
    lexer.bump(length);
}

fn long_bracket(lexer: &mut Lexer<'_, Token>) {
    lexer.bump(long_length(lexer.remainder(), lexer.slice().len() - 2));
}

fn comment(lexer: &mut Lexer<'_, Token>) {
    let rest = lexer.remainder();
    let level = rest.strip_prefix(b"[").map(equals_signs);
    lexer.bump(match level.filter(|level| rest.get(level + 1) == Some(&b'[')) {
        Some(level) => long_length(rest, level),
        None => rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len()),
    });
}

/// The length of `text` through the `]==]` that has `level` equals signs.
fn long_length(text: &[u8], level: usize) -> usize {
    let closes = |&at: &usize| {
        text[at] == b']'
            && equals_signs(&text[at + 1..]) == level
            && text.get(at + 1 + level) == Some(&b']')
    };
    (0..text.len()).find(closes).map_or(text.len(), |at| at + level + 2)
}

pub(super) fn equals_signs(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte == b'=').count()
}
