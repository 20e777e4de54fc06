//! An Eternity block's text to tokens.

use logos::Logos;
use modlang_base::Span;

use crate::syntax::token::{Kind, Token};

#[derive(Logos)]
#[logos(skip r"[ \t]+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
// A dot after a whole integer is a decimal point. Any other is the name's one dot, and ends its `::`.
#[logos(subpattern word = r"(-?[0-9]+\.|[A-Za-z0-9_-])([A-Za-z0-9_]|::)*(\.[A-Za-z0-9_]*)?")]
enum Lexeme {
    #[regex("(?&word)")]
    Word,
    #[regex("(?i-u:stop|wait|loop|goto)", priority = 20)]
    Reserved,
    #[regex("(?&word):")]
    Label,
    #[regex(r"[A-Za-z]*[\[\\\]][A-Za-z\[\\\]]*")]
    BareLetters,
    #[regex(r#""[^"\n]*""#)]
    Quoted,
    #[regex(r#""[^"\n]*"#)]
    Unclosed,
    #[token("\n")]
    Newline,
    #[regex("[!-~]", priority = 0)]
    Symbol,
}

pub(super) fn tokens(text: &str, mut in_file: impl FnMut(Span) -> Span) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(text.len() / 4);
    let mut lexer = Lexeme::lexer(text);
    while let Some(lexeme) = lexer.next() {
        let kind = match lexeme {
            Ok(Lexeme::Word) => Kind::Word,
            Ok(Lexeme::Reserved) => Kind::Reserved,
            Ok(Lexeme::Label) => Kind::Label,
            Ok(Lexeme::BareLetters) => Kind::BareLetters,
            Ok(Lexeme::Quoted) => Kind::Quoted,
            Ok(Lexeme::Unclosed) => Kind::Unclosed,
            Ok(Lexeme::Newline) => Kind::Newline,
            Ok(Lexeme::Symbol) | Err(()) => Kind::Symbol,
        };
        tokens.push(Token { kind, text: lexer.slice(), span: in_file(lexer.span().into()) });
    }
    tokens
}
