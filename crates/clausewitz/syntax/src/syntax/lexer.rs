//! Bytes to tokens, for every form that any game has. The scanner is held to this lexer.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x16, u8x16};
use logos::Logos;
use modlang_base::Span;

use super::Operator;
use crate::Game;

/// A piece of script.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, extras = Context)]
#[logos(skip br"[ \t\n\x0b\x0c\r]+")]
pub enum Token {
    /// `{`
    #[token(b"{")]
    Open,
    /// `}`
    #[token(b"}")]
    Close,
    /// `=` or a comparison.
    #[token(b"=", |_| Operator::Equal)]
    #[token(b"<", |_| Operator::Less)]
    #[token(b"<=", |_| Operator::LessOrEqual)]
    #[token(b">", |_| Operator::Greater)]
    #[token(b">=", |_| Operator::GreaterOrEqual)]
    #[token(b"!=", |_| Operator::NotEqual)]
    #[token(b"==", |_| Operator::Exact)]
    #[token(b"?=", |_| Operator::Exists)]
    Operator(Operator),
    /// A scalar without quotes.
    #[regex(br##"[^ \t\n\x0b\x0c\r\x1a!"#,;<=>{}]"##, word)]
    Word,
    /// With its quotes; `false` if the closing one is missing.
    #[token(b"\"", string)]
    String(bool),
    /// `[[NAME]` or `[[!NAME]`.
    ConditionOpen,
    /// The `]` that ends a condition.
    ConditionClose,
    /// From `#` to the end of the line, without the line end.
    #[token(b"#", rest_of_line)]
    Comment,
    /// In Stellaris, with the rest of its line.
    #[token(b";", |lexer| if lexer.extras.is(Game::Stellaris) { rest_of_line(lexer) })]
    Semicolon,
    /// `,`
    #[token(b",")]
    Comma,
    /// A `!` that is not part of `!=`.
    #[token(b"!")]
    Bang,
    /// The byte 0x1A, with which DOS ended files.
    #[token(b"\x1a")]
    EndOfFileMark,
}

/// What decides where a token ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    game: Option<Game>,
    open_conditions: usize,
    after_operator: bool,
}

/// Every token of a text, comments included, with its span.
#[derive(Clone, Debug)]
pub struct Tokens<'t>(logos::Lexer<'t, Token>);

type Lexer<'t> = logos::Lexer<'t, Token>;

impl Context {
    pub(crate) fn new(game: Option<Game>) -> Self {
        Self { game, ..Self::default() }
    }

    fn is(&self, game: Game) -> bool {
        self.game == Some(game)
    }
}

impl<'t> Tokens<'t> {
    /// The tokens of `text` from the offset `start`.
    pub fn new(text: &'t [u8], start: usize, game: Option<Game>) -> Self {
        Self::resume(text, start, Context::new(game))
    }

    /// Goes on where a lexer stopped that had this `context`.
    pub(crate) fn resume(text: &'t [u8], start: usize, context: Context) -> Self {
        let mut lexer = Token::lexer_with_extras(text, context);
        lexer.bump(start);
        Self(lexer)
    }

    pub(crate) fn context(&self) -> Context {
        self.0.extras
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Span);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // Every byte starts some token, so there are no errors.
        let token = self.0.next()?.unwrap_or(Token::Word);
        if token != Token::Comment {
            self.0.extras.after_operator = matches!(token, Token::Operator(_));
        }
        Some((token, self.0.span().into()))
    }
}

#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Whether `byte` ends a word that has no brackets.
#[inline]
pub fn ends_word(byte: u8) -> bool {
    const ENDS_WORD: [bool; 256] = {
        let enders = b" \t\n\x0b\x0c\r\x1a!\"#,;<=>{}";
        let (mut table, mut index) = ([false; 256], 0);
        while index < enders.len() {
            table[enders[index] as usize] = true;
            index += 1;
        }
        table
    };
    ENDS_WORD[usize::from(byte)]
}

/// The length of the word without brackets that starts `text`.
#[inline]
pub(super) fn plain_word_length(text: &[u8]) -> usize {
    // Most words are short, so to look for wider instructions would cost more than they save.
    dispatch!(Level::baseline(), simd => plain_word_length_with(simd, text))
}

#[inline(always)]
fn plain_word_length_with<S: Simd>(simd: S, text: &[u8]) -> usize {
    let mut length = 0;
    // Sixteen bytes at a time, since the processor cannot predict where a word ends.
    while let Some(bytes) = text[length..].first_chunk::<16>() {
        let bytes = u8x16::from_slice(simd, bytes);
        let ends = is_between(bytes, b'\t', b'\r')
            | is_between(bytes, b' ', b'#')
            | is_between(bytes, b';', b'>')
            | bytes.simd_eq(b'\x1a')
            | bytes.simd_eq(b',')
            | bytes.simd_eq(b'{')
            | bytes.simd_eq(b'}');
        match ends.to_bitmask() {
            0 => length += 16,
            ends => return length + ends.trailing_zeros() as usize,
        }
    }
    length + text[length..].iter().take_while(|&&byte| !ends_word(byte)).count()
}

#[inline(always)]
fn is_between<S: Simd>(bytes: u8x16<S>, first: u8, last: u8) -> mask8x16<S> {
    (bytes - first).simd_le(last - first)
}

/// Where the string whose contents start `text` has its closing quote, or else where it stops.
#[inline]
pub(super) fn closing_quote(text: &[u8], ends_with_line: bool) -> Result<usize, usize> {
    let line_end = if ends_with_line { b'\n' } else { b'"' };
    let mut at = 0;
    while let Some(found) = memchr::memchr3(b'"', b'\\', line_end, &text[at..]) {
        at += found;
        match text[at..] {
            [b'"', ..] => return Ok(at),
            [b'\\', b'"' | b'\\', ..] => at += 2,
            [b'\\', ..] => at += 1,
            _ => return Err(at - usize::from(text[..at].ends_with(b"\r"))),
        }
    }
    Err(text.len())
}

fn string(lexer: &mut Lexer<'_>) -> bool {
    let end = closing_quote(lexer.remainder(), lexer.extras.is(Game::Hoi4));
    lexer.bump(end.map_or_else(|stop| stop, |quote| quote + 1));
    end.is_ok()
}

fn rest_of_line(lexer: &mut Lexer<'_>) {
    let rest = lexer.remainder();
    let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
    lexer.bump(line.strip_suffix(b"\r").unwrap_or(line).len());
}

/// A word, or one of a condition's brackets, which look like the start of one.
fn word(lexer: &mut Lexer<'_>) -> Token {
    let text = &lexer.source()[lexer.span().start..];
    let context = &mut lexer.extras;
    if text[0] == b']' && context.open_conditions > 0 {
        context.open_conditions -= 1;
        return Token::ConditionClose;
    }
    let header = condition_header(text);
    let length =
        if header.is_none() || context.after_operator { word_length(text, context) } else { 0 };
    if let (0, Some(header)) = (length, header) {
        context.open_conditions += 1;
        lexer.bump(header - 1);
        return Token::ConditionOpen;
    }
    lexer.bump(length - 1);
    Token::Word
}

/// The length of the word that starts `text`: 0 only for a condition that is more than part of a word.
fn word_length(text: &[u8], context: &Context) -> usize {
    let (mut at, mut open_brackets) = (0, 0_usize);
    while let Some(&byte) = text.get(at).filter(|&&byte| !ends_word(byte)) {
        let rest = &text[at..];
        at += match byte {
            b'?' if at > 0 && rest.starts_with(b"?=") && !context.is(Game::Stellaris) => break,
            b'@' if rest.starts_with(b"@[") || rest.starts_with(b"@\\[") => math_length(rest),
            b'\\' if rest.starts_with(b"\\]") => 2,
            b'[' => match condition_header(rest) {
                Some(header) => match condition_in_word(&rest[header..]) {
                    Some(body) => header + body,
                    None => break,
                },
                None => {
                    open_brackets += 1;
                    1
                }
            },
            b']' if open_brackets == 0 && context.open_conditions > 0 => break,
            b']' => {
                open_brackets = open_brackets.saturating_sub(1);
                1
            }
            _ => 1,
        };
    }
    at
}

/// Inline math runs to its `]`. Where that is missing, it stops before anything that math cannot hold.
fn math_length(text: &[u8]) -> usize {
    match text.iter().position(|byte| b"]{}\"#;=".contains(byte)) {
        Some(close) if text[close] == b']' => close + 1,
        stop => {
            let lines = &text[..stop.unwrap_or(text.len())];
            let line_end = memchr::memchr(b'\n', lines).unwrap_or(lines.len());
            lines[..line_end].trim_ascii_end().len()
        }
    }
}

/// The length of the `[[NAME]` or `[[ !NAME ]` that starts `text`.
#[inline]
fn condition_header(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"[[")?;
    let is_in_name =
        |byte: u8| !(ends_word(byte) || b"[]".contains(&byte)) || b" \t!".contains(&byte);
    let close = inside.iter().position(|&byte| !is_in_name(byte))?;
    (inside[close] == b']').then_some(close + "[[]".len())
}

/// The length of a condition's text and `]`, if that text could be part of a word.
fn condition_in_word(body: &[u8]) -> Option<usize> {
    let close = body.iter().position(|byte| b"[]\n{}\"#;=<>".contains(byte))?;
    (body[close] == b']').then_some(close + 1)
}
