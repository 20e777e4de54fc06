//! ZScript's `States`. A `;` ends each frame and keyword, and expressions are skipped.

use std::ops::Range;

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::Text;
use super::parser::{FLAGS, KEYWORDS, LETTERS, TICS};
use crate::rules;
use crate::syntax::ast::{
    Call, Code, Flag, FlagKind, Frames, Goto, Offset, Statement, StatementKind, Tics, Word,
};
use crate::syntax::brackets::Bracketed;
use crate::syntax::number::integer;
use crate::syntax::token::{Kind, Token, cover};

/// What a duration counts as if only the compiler can work it out.
const COMPUTED_TICS: Tics = Tics::Fixed(1);

struct Reader<'t> {
    text: Text<'t>,
    block: Bracketed<'t>,
    at: usize,
}

/// The error says what was expected at the reader's place.
type Read<T> = Result<T, &'static str>;

pub(super) fn statements<'t>(
    text: Text<'t>,
    tokens: Vec<Token<'t>>,
    report: &mut Report,
) -> Vec<Statement<'t>> {
    let mut reader = Reader { text, block: Bracketed::new(tokens.into_iter()), at: 0 };
    let mut statements = Vec::new();
    while reader.peek().is_some() {
        let start = reader.at;
        let kind = reader.statement().unwrap_or_else(|expected| {
            report.push(reader.fault(expected));
            reader.skip_statement(start);
            StatementKind::Error
        });
        statements.push(Statement { kind, span: reader.span_from(start) });
    }
    statements
}

impl<'t> Reader<'t> {
    /// `statement := word ":" | keyword ";" | "goto" word ("+" expression)? ";" | frames`
    fn statement(&mut self) -> Read<StatementKind<'t>> {
        if self.block.is(self.at + 1, ":") {
            let name = self.name().ok_or("a label")?;
            self.at += 1;
            return Ok(StatementKind::Label(name));
        }
        let kind = match KEYWORDS.into_iter().find(|keyword| self.take_word(keyword.name())) {
            Some(keyword) => StatementKind::Keyword(keyword),
            None if self.take_word("goto") => StatementKind::Goto(self.goto()?),
            None => return self.frames().map(StatementKind::Frames),
        };
        self.end().map(|()| kind)
    }

    fn goto(&mut self) -> Read<Goto<'t>> {
        let label = self.name().ok_or("a label")?;
        let written =
            if self.take("+") { Some(self.expression().ok_or("an offset")?) } else { None };
        let offset = written.clone().and_then(|range| self.number(range)).unwrap_or(0);
        Ok(Goto { label, offset, written_offset: written.map(|range| self.word(range)) })
    }

    /// `frames := sprite letters expression flag* ("{" .. "}" | call? ";")`
    fn frames(&mut self) -> Read<Frames<'t>> {
        let sprite = self.unbroken().ok_or("a label, frame or keyword")?;
        let letters = self.unbroken().ok_or(LETTERS)?;
        let tics = self.expression().ok_or(TICS)?;
        let flags = std::iter::from_fn(|| self.flag()).collect();
        let code = if self.block.is(self.at, "{") {
            let function = self.function();
            self.take(";");
            Some(function)
        } else {
            let call = self.call();
            self.end()?;
            call.map(Code::Call)
        };
        Ok(Frames {
            sprite,
            letters,
            duration: self.duration(tics.clone()),
            tics: self.word(tics),
            flags,
            code,
        })
    }

    fn duration(&self, written: Range<usize>) -> Tics {
        let clamped = |tics: i32| tics.clamp(-1, i16::MAX.into()) as i16;
        let is_random = self.block.tokens[written.start].is_word("random")
            && self.block.after(written.start + 1) == written.end;
        match (self.pair(written.start + 1).filter(|_| is_random), self.number(written)) {
            (Some((a, b)), _) => Tics::Random(clamped(a.min(b)), clamped(a.max(b))),
            (None, Some(tics)) => Tics::Fixed(clamped(tics).into()),
            (None, None) => COMPUTED_TICS,
        }
    }

    fn flag(&mut self) -> Option<Flag> {
        let (start, word) = (self.at, self.peek()?);
        let has_arguments = self.block.is(start + 1, "(");
        let kind = if has_arguments && word.is_word("offset") {
            let (x, y) = self.pair(start + 1).unwrap_or_default();
            FlagKind::Offset(Offset { x, y, interpolate: false })
        } else if has_arguments && word.is_word("light") {
            FlagKind::Light
        } else {
            FLAGS.into_iter().find(|flag| word.is_word(flag.0))?.1
        };
        self.at = if has_arguments { self.block.after(start + 1) } else { start + 1 };
        Some(Flag { kind, span: self.span_from(start) })
    }

    fn call(&mut self) -> Option<Call<'t>> {
        // After a frame that lacks its `;`, this would be the next one's sprite.
        let is_call = ["(", ";"].iter().any(|symbol| self.block.is(self.at + 1, symbol));
        let is_keyword =
            |word: Token<'_>| KEYWORDS.iter().any(|keyword| word.is_word(keyword.name()));
        self.peek().filter(|&word| {
            word.kind == Kind::Word && !is_keyword(word) && (is_call || !self.starts_line())
        })?;
        let call = self.call_at(self.at);
        self.at = self.block.tokens.partition_point(|token| token.span.start() < call.span.end());
        Some(call)
    }

    fn call_at(&self, name: usize) -> Call<'t> {
        let open = self.block.is(name + 1, "(").then_some(name + 1);
        let args = open.into_iter().flat_map(|open| self.block.arguments(open));
        let end = open.map_or(name + 1, |open| self.block.after(open));
        Call {
            name: self.block.tokens[name].word(),
            args: args.filter(|range| !range.is_empty()).map(|range| self.word(range)).collect(),
            span: cover(&self.block.tokens[name..end]),
        }
    }

    /// An anonymous function, with the calls that start its statements or that it returns.
    fn function(&mut self) -> Code<'t> {
        let start = self.at;
        self.at = self.block.after(start);
        let starts_statement = |index: usize| {
            let before = &self.block.tokens[index - 1];
            ["{", "}", ";", ")"].iter().any(|symbol| before.is(symbol))
                || before.is_word("return")
                || before.is_word("else")
        };
        let is_call = |&index: &usize| {
            let word = &self.block.tokens[index];
            let is_control =
                ["if", "while", "for", "switch", "return"].iter().any(|own| word.is_word(own));
            word.kind == Kind::Word
                && !is_control
                && self.block.is(index + 1, "(")
                && starts_statement(index)
        };
        let calls = (start + 1..self.at).filter(is_call).map(|index| self.call_at(index)).collect();
        Code::Function(self.span_from(start), calls)
    }

    /// `expression := sign* operand (operator+ operand)*`, where `operand := word? bracket?`
    fn expression(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        loop {
            while self.take_operator() {}
            let before = self.at;
            self.name();
            if self.block.is(self.at, "(") {
                self.at = self.block.after(self.at);
            }
            if self.at == before {
                return None;
            } else if !self.take_operator() {
                return Some(start..self.at);
            }
        }
    }

    /// Everything up to the next blank.
    fn unbroken(&mut self) -> Option<Word<'t>> {
        let start = self.at;
        while let Some(token) =
            self.peek().filter(|token| !token.is(";") && token.kind != Kind::Unclosed)
            && (self.at == start || self.block.tokens[self.at - 1].span.end() == token.span.start())
        {
            self.at += 1;
        }
        (self.at > start).then(|| self.word(start..self.at))
    }

    fn pair(&self, open: usize) -> Option<(i32, i32)> {
        let [first, second] = self.block.arguments(open).try_into().ok()?;
        self.number(first).zip(self.number(second))
    }

    fn number(&self, range: Range<usize>) -> Option<i32> {
        match &self.block.tokens[range] {
            [digits] => integer(digits.text),
            [minus, digits] if minus.is("-") => integer(digits.text).map(i32::wrapping_neg),
            _ => None,
        }
    }

    fn end(&mut self) -> Read<()> {
        if self.take(";") { Ok(()) } else { Err(super::code::SEMICOLON) }
    }

    fn fault(&self, expected: &str) -> Diagnostic {
        let end_of_previous =
            self.block.tokens[..self.at].last().map_or(self.text.start, |last| last.span.end());
        match self.peek() {
            Some(token) if !self.starts_line() || expected != super::code::SEMICOLON => {
                rules::SYNTAX
                    .at(token.span, format!("expected {expected}, found {}", quoted(token.text)))
            }
            _ if expected == super::code::SEMICOLON => rules::SYNTAX
                .at(Span::at(end_of_previous), "in ZScript, a `;` ends each frame and keyword")
                .with_fix(Fix::guess("add a semicolon", [Edit::insert(end_of_previous, ";")])),
            _ => rules::SYNTAX.at(
                Span::at(end_of_previous),
                format!("expected {expected}, found the end of the block"),
            ),
        }
    }

    /// Goes on after the `;` or the line of a statement that began at `start` and has a fault.
    fn skip_statement(&mut self, start: usize) {
        while self.peek().is_some() && (self.at == start || !self.starts_line()) && !self.take(";")
        {
            self.at = self.block.after(self.at);
        }
    }

    fn starts_line(&self) -> bool {
        let Some([before, token]) = self.block.tokens.get(self.at.saturating_sub(1)..=self.at)
        else {
            return true;
        };
        self.text.text[before.span.end() - self.text.start..token.span.start() - self.text.start]
            .contains('\n')
    }

    fn peek(&self) -> Option<Token<'t>> {
        self.block.tokens.get(self.at).copied()
    }

    fn take_if(&mut self, wanted: impl FnOnce(&Token<'t>) -> bool) -> Option<Token<'t>> {
        self.peek().filter(wanted).inspect(|_| self.at += 1)
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.take_if(|token| token.is(symbol)).is_some()
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.take_if(|token| token.is_word(word)).is_some()
    }

    fn take_operator(&mut self) -> bool {
        self.take_if(|token| token.kind == Kind::Symbol && "+-*/%&|^~!<>=.".contains(token.text))
            .is_some()
    }

    fn name(&mut self) -> Option<Word<'t>> {
        self.take_if(|token| token.kind == Kind::Word).map(|token| token.word())
    }

    fn word(&self, range: Range<usize>) -> Word<'t> {
        self.text.word(&self.block.tokens[range])
    }

    fn span_from(&self, start: usize) -> Span {
        cover(&self.block.tokens[start..self.at])
    }
}
