//! The tokens that every lexer here makes, and the small parsers that both grammars are built from.

use chumsky::DefaultExpected;
use chumsky::label::LabelError;
use chumsky::prelude::*;
use chumsky::util::MaybeRef;
use modlang_base::Span;
use modlang_base::text::quoted;

use super::ast::{Statement, StatementKind, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'t> {
    pub kind: Kind,
    /// All of the token, quotes included.
    pub text: &'t str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Eternity's `stop`, `wait`, `loop` and `goto`, which are never words.
    Reserved,
    /// Eternity's word with a colon.
    Label,
    /// Eternity's frame letters that hold a bare `[`, `\` or `]`.
    BareLetters,
    Quoted,
    Heredoc,
    /// A string or comment with no end.
    Unclosed,
    Newline,
    /// Any other character.
    Symbol,
}

/// Where a grammar stopped, and what it wanted there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    /// The index of the token.
    pub at: usize,
    pub expected: Option<&'static str>,
}

pub(super) type Tokens<'k, 't> = &'k [Token<'t>];
pub(super) type Extra = extra::Err<Fault>;

/// A parser of tokens that gives an `O`.
pub(super) trait Grammar<'k, 't: 'k, O>:
    Parser<'k, Tokens<'k, 't>, O, Extra> + Clone
{
}
impl<'k, 't: 'k, O, P: Parser<'k, Tokens<'k, 't>, O, Extra> + Clone> Grammar<'k, 't, O> for P {}

impl<'t> Token<'t> {
    pub fn is(&self, symbol: &str) -> bool {
        self.kind == Kind::Symbol && self.text == symbol
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.kind == Kind::Word && self.text.eq_ignore_ascii_case(word)
    }

    pub fn word(&self) -> Word<'t> {
        let quoted = self.kind == Kind::Quoted;
        let text = if quoted { &self.text[1..self.text.len() - 1] } else { self.text };
        Word { text, quoted, span: self.span }
    }
}

impl Fault {
    /// "expected X, found Y".
    pub fn message(self, found: Option<&Token<'_>>) -> String {
        let found = match found {
            Some(token) if token.kind == Kind::Unclosed => return unclosed(token),
            Some(token) if token.kind != Kind::Newline => quoted(token.text),
            _ => "the end of the line".into(),
        };
        format!("expected {}, found {found}", self.expected.unwrap_or("a label, frame or keyword"))
    }

    /// The token at fault, or the place where one is missing.
    pub fn span(self, tokens: &[Token<'_>]) -> Span {
        match tokens.get(self.at).filter(|token| token.kind != Kind::Newline) {
            Some(token) => token.span,
            None => Span::at(tokens[..self.at].last().map_or(0, |last| last.span.end())),
        }
    }
}

/// What to say of a token of [`Kind::Unclosed`].
pub(crate) fn unclosed(token: &Token<'_>) -> String {
    let what = match token.text.as_bytes() {
        [b'/', ..] => "comment",
        [b'@', ..] => "heredoc",
        _ => "string",
    };
    format!("this {what} is never closed")
}

/// A token that `pick` accepts.
pub(super) fn token<'k, 't: 'k, O>(
    pick: impl Fn(&'k Token<'t>) -> Option<O> + Clone,
) -> impl Grammar<'k, 't, O> {
    chumsky::primitive::select_ref(move |token, _| pick(token))
}

pub(super) fn symbol<'k, 't: 'k>(symbol: &'static str) -> impl Grammar<'k, 't, ()> {
    token(move |token| token.is(symbol).then_some(()))
}

pub(super) fn newline<'k, 't: 'k>() -> impl Grammar<'k, 't, ()> {
    token(|token| (token.kind == Kind::Newline).then_some(()))
}

/// A bare word or a string.
pub(super) fn word<'k, 't: 'k>() -> impl Grammar<'k, 't, Word<'t>> {
    token(|token| matches!(token.kind, Kind::Word | Kind::Quoted).then(|| token.word()))
}

/// `block := (statement | newline)*`, where a statement that fails takes the rest of its line along.
pub(super) fn statements<'k, 't: 'k>(
    statement: impl Grammar<'k, 't, StatementKind<'t>>,
    tokens: Tokens<'k, 't>,
) -> (Vec<Statement<'t>>, Vec<Fault>) {
    let rest_of_line = token(|token| (token.kind != Kind::Newline).then_some(()));
    let skipped = rest_of_line.repeated().at_least(1).map(|()| StatementKind::Error);
    let (statements, faults) = statement
        .recover_with(via_parser(skipped))
        .map_with(|kind, extra| Statement { kind, span: cover(extra.slice()) })
        .padded_by(newline().repeated())
        .repeated()
        .collect()
        .then_ignore(newline().repeated())
        .parse(tokens)
        .into_output_errors();
    (statements.unwrap_or_default(), faults)
}

/// The span from the first token to the last.
pub(crate) fn cover(tokens: &[Token<'_>]) -> Span {
    tokens.first().zip(tokens.last()).map_or_else(Span::default, |(a, b)| a.span.cover(b.span))
}

impl<'k, 't> chumsky::error::Error<'k, Tokens<'k, 't>> for Fault {
    /// What is tried last is what cannot be left out.
    fn merge(self, later: Self) -> Self {
        Self { expected: later.expected.or(self.expected), ..self }
    }
}

impl<'k, 't> LabelError<'k, Tokens<'k, 't>, DefaultExpected<'k, Token<'t>>> for Fault {
    fn expected_found<E>(_: E, _: Option<MaybeRef<'k, Token<'t>>>, span: SimpleSpan) -> Self {
        Self { at: span.start, expected: None }
    }
}

impl<'k, 't> LabelError<'k, Tokens<'k, 't>, &'static str> for Fault {
    fn expected_found<E: IntoIterator<Item = &'static str>>(
        expected: E,
        _: Option<MaybeRef<'k, Token<'t>>>,
        span: SimpleSpan,
    ) -> Self {
        Self { at: span.start, expected: expected.into_iter().next() }
    }

    fn label_with(&mut self, label: &'static str) {
        self.expected = Some(label);
    }
}
