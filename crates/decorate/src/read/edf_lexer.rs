//! An EDF file's text to tokens.

use logos::{Lexer, Logos};
use modlang_base::Span;

use crate::syntax::token::{Kind, Token};
use crate::syntax::zdoom::lexer::comment;

#[derive(Logos)]
#[logos(skip r"[ \t\r\n;]+")]
#[logos(skip(r"(#|//)[^\n]*", allow_greedy = true))]
#[logos(subpattern double = r#""([^"\\\n]|\\\r?[^\r])*"#)]
#[logos(subpattern single = r"'([^'\\\n]|\\\r?[^\r])*")]
enum Lexeme {
    #[regex(r#"([^ \t\r\n"'={}()+,#/;:]|::)+"#)]
    Word,
    #[regex(r#"(?&double)"|(?&single)'"#)]
    Quoted,
    #[regex("(?&double)|(?&single)")]
    Unclosed,
    #[token("@\"", |lexer| heredoc(lexer, "\"@"))]
    #[token("@'", |lexer| heredoc(lexer, "'@"))]
    Heredoc(bool),
    #[token("/*", comment)]
    Comment(bool),
    #[regex("[={}()+,/:]")]
    Symbol,
}

/// The tokens of `file` from `start` on.
pub(super) fn tokens(file: &str, start: usize) -> impl Iterator<Item = Token<'_>> {
    Lexeme::lexer(&file[start..]).spanned().filter_map(move |(lexeme, range)| {
        let kind = match lexeme {
            Ok(Lexeme::Word) => Kind::Word,
            Ok(Lexeme::Quoted) => Kind::Quoted,
            Ok(Lexeme::Heredoc(true)) => Kind::Heredoc,
            Ok(Lexeme::Comment(true)) => return None,
            Ok(Lexeme::Unclosed | Lexeme::Heredoc(false) | Lexeme::Comment(false)) => {
                Kind::Unclosed
            }
            Ok(Lexeme::Symbol) | Err(()) => Kind::Symbol,
        };
        let span = Span::from(range).shifted(start);
        Some(Token { kind, text: &file[span.range()], span })
    })
}

/// Reads to the end of a heredoc, and says whether it has one.
fn heredoc(lexer: &mut Lexer<'_, Lexeme>, closer: &str) -> bool {
    let end = lexer.remainder().find(closer);
    lexer.bump(end.map_or(lexer.remainder().len(), |end| end + closer.len()));
    end.is_some()
}
