//! Lua's string literals, and where each byte of their values is written.

use modlang_base::{Source, Span};

use super::lexer::{self, Token, equals_signs};
use crate::load::text::{Origin, Text};

/// A string literal, or a name that is used as a key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Literal {
    /// What lies between the delimiters.
    pub(super) content: Span,
    has_escapes: bool,
}

/// The string literals in `file` that are not joined to anything with `..`.
pub(in crate::load) fn whole_strings(file: &Source) -> Vec<Text> {
    let tokens: Vec<_> = lexer::tokens(file.bytes()).collect();
    let is_joined = |at: usize| {
        let neighbours = &tokens[at.saturating_sub(1)..tokens.len().min(at + 2)];
        neighbours.iter().any(|(token, _)| *token == Token::Concatenate)
    };
    (tokens.iter().enumerate())
        .filter(|&(at, (token, _))| *token == Token::String && !is_joined(at))
        .map(|(_, &(_, span))| Literal::string(file.bytes(), span).text(file, Origin::Literal))
        .collect()
}

impl Literal {
    pub(super) fn name(span: Span) -> Self {
        Self { content: span, has_escapes: false }
    }

    /// The string token at `span` of `code`.
    pub(super) fn string(code: &[u8], span: Span) -> Self {
        let Some(after_bracket) = code[span.range()].strip_prefix(b"[") else {
            return Self {
                content: Span::new(span.start() + 1, span.end() - 1),
                has_escapes: true,
            };
        };
        let delimiter = equals_signs(after_bracket) + 2;
        let start = span.start() + delimiter;
        // A line end directly after the opening bracket is no part of the string.
        Self::name(Span::new(start + line_end(&code[start..]), span.end() - delimiter))
    }

    pub(super) fn value(self, code: &[u8]) -> Vec<u8> {
        self.bytes(code).map(|(_, byte)| byte).collect()
    }

    pub(super) fn text(self, file: &Source, origin: Origin) -> Text {
        let value = self.value(file.bytes());
        let text = Text::new(&value, file, self.content, origin);
        if value.len() == self.content.len() {
            return text;
        }
        text.with_starts(self.bytes(file.bytes()).map(|(start, _)| start))
    }

    /// Each byte of the value, with the offset where it is written.
    fn bytes(self, code: &[u8]) -> impl Iterator<Item = (usize, u8)> {
        let mut rest = &code[self.content.range()];
        std::iter::from_fn(move || {
            let (byte, length) = match rest {
                [] => return None,
                [b'\\', escaped @ ..] if self.has_escapes && !escaped.is_empty() => {
                    let (byte, length) = escape(escaped);
                    (byte, length + 1)
                }
                [b'\r' | b'\n', ..] => (b'\n', line_end(rest)),
                [byte, ..] => (*byte, 1),
            };
            let start = self.content.end() - rest.len();
            rest = &rest[length..];
            Some((start, byte))
        })
    }
}

/// The byte that the text after a backslash stands for, and the length of that text.
fn escape(text: &[u8]) -> (u8, usize) {
    let digits = text.iter().take(3).take_while(|byte| byte.is_ascii_digit());
    let add_digit = |(value, length): (u8, usize), digit: &u8| {
        (value.wrapping_mul(10).wrapping_add(digit - b'0'), length + 1)
    };
    match text[0] {
        b'0'..=b'9' => digits.fold((0, 0), add_digit),
        b'\r' | b'\n' => (b'\n', line_end(text)),
        letter => {
            let control = b"abtnvfr".iter().zip(7..).find(|(known, _)| **known == letter);
            (control.map_or(letter, |(_, control)| control), 1)
        }
    }
}

/// The length of the line end that `text` starts with.
fn line_end(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}
