//! The tokens that matter to structure, each with its place on its line.

use modlang_base::Span;

use super::braces::Change;
use crate::Game;
use crate::syntax::lexer::{Token, Tokens};

const TAB_WIDTH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Open,
    Close,
    Operator,
    Scalar,
    /// A condition's bracket, or the start or the end of the text.
    Edge,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub kind: Kind,
    pub span: Span,
    pub line: u32,
    /// The indentation of its line, in columns.
    pub indent: u32,
}

/// The marks of a text, between two edges.
pub(super) struct Marks<'a> {
    pub text: &'a [u8],
    pub list: Vec<Mark>,
}

impl<'a> Marks<'a> {
    pub fn new(text: &'a [u8], start: usize, game: Option<Game>) -> Self {
        let mut list = vec![Mark { kind: Kind::Edge, span: Span::at(start), line: 0, indent: 0 }];
        let (mut at, mut line, mut indent) = (start, 1, indent_at(text, start));
        // The braces in `[[!X] ]` count for nothing outside it.
        let (mut conditions, mut negated_at) = (0, None);
        for (token, span) in Tokens::new(text, start, game) {
            if let Some(newline) = memchr::memrchr(b'\n', &text[at..span.start()]) {
                (line, indent) = (line + 1, indent_at(text, at + newline + 1));
            }
            at = span.end();
            let kind = match token {
                Token::ConditionOpen => {
                    negated_at =
                        negated_at.or(text[span.range()].contains(&b'!').then_some(conditions));
                    conditions += 1;
                    Kind::Edge
                }
                Token::ConditionClose => {
                    conditions -= 1;
                    negated_at.take_if(|depth| *depth == conditions);
                    Kind::Edge
                }
                _ if negated_at.is_some() => continue,
                Token::Open => Kind::Open,
                Token::Close => Kind::Close,
                Token::Operator(_) => Kind::Operator,
                Token::Word | Token::String(_) => Kind::Scalar,
                _ => continue,
            };
            list.push(Mark { kind, span, line, indent });
        }
        list.push(Mark { kind: Kind::Edge, span: Span::at(text.len()), line: line + 1, indent: 0 });
        Self { text, list }
    }

    /// The kind of the mark at `index`; an edge beyond the text.
    pub fn kind(&self, index: usize) -> Kind {
        self.list.get(index).map_or(Kind::Edge, |mark| mark.kind)
    }

    pub fn text(&self, index: usize) -> &'a [u8] {
        &self.text[self.list[index].span.range()]
    }

    pub fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.list[index - 1].line != self.list[index].line
    }

    pub fn ends_line(&self, index: usize) -> bool {
        index + 1 == self.list.len() || self.starts_line(index + 1)
    }

    /// The blanks and comments before the mark at `index`.
    pub fn gap(&self, index: usize) -> Span {
        Span::new(self.list[index - 1].span.end(), self.list[index].span.start())
    }

    /// Each line that starts and ends in the gap before `index`, without its line end.
    pub fn lines_in_gap(&self, index: usize) -> impl Iterator<Item = Span> {
        let gap = self.gap(index);
        let breaks =
            || memchr::memchr_iter(b'\n', &self.text[gap.range()]).map(move |at| gap.start() + at);
        let ends = breaks().skip(1).map(|end| end - usize::from(self.text[end - 1] == b'\r'));
        breaks().zip(ends).map(|(before, end)| Span::new(before + 1, end))
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Remove { brace, .. } => _ = self.list.remove(brace),
            Change::Add { kind, before, partner } => {
                let previous = self.list[before - 1];
                let indent =
                    if kind == Kind::Close { self.list[partner].indent } else { previous.indent };
                self.list.insert(
                    before,
                    Mark { kind, span: Span::at(previous.span.end()), indent, ..previous },
                );
            }
        }
    }
}

/// The spaces and tabs at `offset`.
pub(super) fn blanks_at(text: &[u8], offset: usize) -> &[u8] {
    let rest = &text[offset..];
    &rest[..rest.iter().take_while(|byte| b" \t".contains(byte)).count()]
}

/// The indentation of the line that starts at `offset`, in columns.
pub(super) fn indent_at(text: &[u8], offset: usize) -> u32 {
    blanks_at(text, offset).iter().fold(0, |column, &byte| match byte {
        b'\t' => column + TAB_WIDTH - column % TAB_WIDTH,
        _ => column + 1,
    })
}

pub(super) fn line_start(text: &[u8], offset: usize) -> usize {
    let after_newline = memchr::memrchr(b'\n', &text[..offset]).map(|newline| newline + 1);
    after_newline.unwrap_or(modlang_base::text::bom_len(text))
}

pub(super) fn line_end(text: &[u8], offset: usize) -> usize {
    memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |newline| offset + newline)
}
