//! What the parser says about each fault in a text.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Rule, Severity, Span};

use super::lexer::is_blank;
use super::separators::{ends_line, joins_two_words};
use crate::limits::NESTING;
use crate::{Game, rules};

#[derive(Clone, Copy)]
pub(super) enum Fault {
    Comma,
    Semicolon,
    EndOfFileMark,
    Bang,
    OperatorWithoutKey,
    /// With the span of that value.
    OperatorAfterValue(Span),
    ReversedComparison,
    MissingValue,
    StrayClose,
    UnclosedBlock,
    UnclosedCondition,
    UnclosedString,
    TooDeep,
}

pub(super) struct Faults<'a> {
    text: &'a [u8],
    game: Option<Game>,
    report: Report,
    /// The rules that have reached the report's limit. A text may have millions of faults.
    exhausted: Vec<&'static Rule>,
}

impl Fault {
    fn rule(self) -> &'static Rule {
        match self {
            Self::Comma => &rules::COMMA,
            Self::Semicolon => &rules::SEMICOLON,
            Self::EndOfFileMark => &rules::END_OF_FILE_MARK,
            Self::Bang | Self::OperatorWithoutKey | Self::OperatorAfterValue(_) => {
                &rules::STRAY_OPERATOR
            }
            Self::ReversedComparison => &rules::REVERSED_COMPARISON,
            Self::MissingValue => &rules::MISSING_VALUE,
            Self::StrayClose => &rules::STRAY_CLOSE,
            Self::UnclosedBlock | Self::UnclosedCondition => &rules::UNCLOSED_BLOCK,
            Self::UnclosedString => &rules::UNCLOSED_STRING,
            Self::TooDeep => &rules::LIMIT,
        }
    }
}

impl<'a> Faults<'a> {
    pub fn new(text: &'a [u8], game: Option<Game>) -> Self {
        Self { text, game, report: Report::new(), exhausted: Vec::new() }
    }

    pub fn into_report(self) -> Report {
        self.report
    }

    #[cold]
    pub fn report(&mut self, fault: Fault, span: Span) {
        let rule = fault.rule();
        if self.exhausted.iter().any(|&full| std::ptr::eq(full, rule)) {
            return;
        }
        let before = self.report.diagnostics().len();
        if let Some(found) = self.describe(fault, span) {
            self.report.push(found);
            if self.report.diagnostics().len() == before {
                self.exhausted.push(rule);
            }
        }
    }

    fn describe(&self, fault: Fault, span: Span) -> Option<Diagnostic> {
        let at = |message: &str| fault.rule().at(span, message);
        let first_byte = Span::new(span.start(), span.start() + 1);
        Some(match fault {
            Fault::Comma => self.comma(span),
            Fault::Semicolon => self.semicolon(span),
            Fault::EndOfFileMark if self.text[span.end()..].iter().copied().all(is_blank) => {
                return None;
            }
            Fault::EndOfFileMark => {
                // Editors also put this byte in place of a letter that they cannot encode.
                let fix = if joins_two_words(self.text, span) { Fix::guess } else { Fix::safe };
                at("the byte 0x1A ends the file here for some games")
                    .with_help("remove it")
                    .with_fix(fix("remove the byte", [self.removal(span)]))
            }
            Fault::Bang => at("`!` is only an operator as part of `!=`")
                .with_help("negate with `NOT = { }`, and put text that holds a `!` in quotes"),
            Fault::OperatorWithoutKey => {
                at(&format!("this {} has no key before it", self.show(span)))
                    .with_help("write a key before it, or remove it")
            }
            Fault::OperatorAfterValue(value) => {
                at(&format!("this {} follows a value, not a key", self.show(span)))
                    .with_related(value, "this is the value of the entry before")
                    .with_help(format!(
                        "if {} is meant as a key, the entry before it lacks a value or a `{{`",
                        self.show(value)
                    ))
            }
            Fault::ReversedComparison => {
                let meant = if self.text[span.end() - 1] == b'>' { ">=" } else { "<=" };
                at(&format!("{} is read as `=` and a value, not as a comparison", self.show(span)))
                    .with_help(format!("write `{meant}`"))
                    .with_fix(Fix::guess(format!("write `{meant}`"), [Edit::replace(span, meant)]))
            }
            Fault::MissingValue => at(&format!("this {} has no value after it", self.show(span)))
                .with_help("write a value, or remove the entry"),
            Fault::StrayClose => {
                let is_tolerated = self.game.is_some_and(Game::is_older);
                at("this `}` has no block to close")
                    .with_severity(if is_tolerated { Severity::Warning } else { Severity::Error })
                    .with_help("remove it, or add the `{` that it belongs to")
            }
            Fault::UnclosedBlock => at("this `{` is never closed").with_help("add its `}`"),
            Fault::UnclosedCondition => {
                at("this condition is never closed").with_help("add its `]`")
            }
            Fault::UnclosedString => (fault.rule().at(first_byte, "this string is never closed"))
                .with_help("add the missing `\"`"),
            Fault::TooDeep => at(&format!("blocks nest deeper than the limit of {NESTING}"))
                .with_label("the rest of the file is not read"),
        })
    }

    fn comma(&self, span: Span) -> Diagnostic {
        let found = rules::COMMA.at(span, "a comma is not a separator in script");
        let (before, after) = (&self.text[..span.start()], &self.text[span.end()..]);
        let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
        if is_digit(before.last()) && is_digit(after.first()) {
            // `0,5` may be a decimal comma, and `{ 1,2 }` a list.
            return found.with_help("write a point for a decimal, or a space between two numbers");
        }
        // A particle ties a number to its curve in this way, wherever its file is kept.
        let is_curve = is_digit(before.last()) && joins_two_words(self.text, span);
        let fix = if is_curve { Fix::guess } else { Fix::safe };
        (found.with_help("separate items with blanks alone"))
            .with_fix(fix("remove the comma", [self.removal(span)]))
    }

    fn semicolon(&self, span: Span) -> Diagnostic {
        let mark = Span::new(span.start(), span.start() + 1);
        let removal = [self.removal(mark)];
        if ends_line(self.text, mark.end()) {
            return (rules::SEMICOLON.at(mark, "a semicolon does not end a statement in script"))
                .with_help("remove it")
                .with_fix(Fix::safe("remove the semicolon", removal));
        }
        let message = match self.game {
            Some(Game::Stellaris) => "this semicolon turns the rest of its line into a comment",
            _ => "a semicolon is not a separator in script, and in Stellaris it starts a comment",
        };
        (rules::SEMICOLON.at(span, message))
            .with_help("remove it, or write `#` if a comment is meant")
            .with_fix(Fix::guess("remove the semicolon", removal))
    }

    /// Removes `span` without joining its neighbours.
    fn removal(&self, span: Span) -> Edit {
        let is_open = |byte: Option<&u8>| byte.is_none_or(|&byte| is_blank(byte));
        let is_apart =
            is_open(self.text[..span.start()].last()) || is_open(self.text.get(span.end()));
        Edit::replace(span, if is_apart { "" } else { " " })
    }

    fn show(&self, span: Span) -> String {
        quoted(&self.game.map(Game::encoding).unwrap_or_default().decode(&self.text[span.range()]))
    }
}
