//! ZDoom's dialect, as `thingdef_states.cpp` reads it.

mod code;
pub(crate) mod lexer;
mod parser;
mod zscript;

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::ast::{Statement, StatementKind, Word};
use super::token::{self, Fault, Kind, Token, cover};
use crate::{limits, rules};

/// A block's text, and where it starts in its file.
#[derive(Clone, Copy)]
struct Text<'t> {
    text: &'t str,
    start: usize,
}

pub(super) fn statements<'t>(
    text: &'t str,
    whole: Span,
    is_zscript: bool,
    report: &mut Report,
) -> Vec<Statement<'t>> {
    let text = Text { text, start: whole.start() };
    match text.tokens() {
        Ok(tokens) if is_zscript => zscript::statements(text, tokens, report),
        Ok(tokens) => {
            let (statements, faults) = token::statements(parser::statement(text), &tokens);
            let skipped = statements.iter().filter(|own| matches!(own.kind, StatementKind::Error));
            report
                .extend(skipped.zip(faults).map(|(own, fault)| explain(fault, own.span, &tokens)));
            statements
        }
        Err(too_deep) => {
            report.push(rules::limit(too_deep, limits::NESTING, "nested brackets"));
            vec![Statement { kind: StatementKind::Error, span: whole }]
        }
    }
}

impl<'t> Text<'t> {
    /// The tokens, with newlines only outside brackets, or the bracket that nests too deep.
    fn tokens(self) -> Result<Vec<Token<'t>>, Span> {
        let mut tokens = Vec::with_capacity(self.text.len() / 4);
        let mut depth = 0_usize;
        for token in lexer::tokens(self.text, self.start) {
            match (token.kind, token.text) {
                (Kind::Symbol, "(" | "{") => depth += 1,
                (Kind::Symbol, ")" | "}") => depth = depth.saturating_sub(1),
                // Outside brackets, these two are frame letters.
                (Kind::Symbol, "[") if depth > 0 => depth += 1,
                (Kind::Symbol, "]") if depth > 1 => depth -= 1,
                (Kind::Newline, _) if depth > 0 => continue,
                _ => {}
            }
            if depth > limits::NESTING {
                return Err(token.span);
            }
            tokens.push(token);
        }
        Ok(tokens)
    }

    /// Several tokens as one word.
    fn word(self, tokens: &[Token<'t>]) -> Word<'t> {
        if let [token] = tokens {
            return token.word();
        }
        let span = cover(tokens);
        let text = &self.text[span.start() - self.start..span.end() - self.start];
        Word { text, quoted: false, span }
    }
}

/// What is wrong with the statement whose first line is `skipped`.
fn explain(mut fault: Fault, skipped: Span, tokens: &[Token<'_>]) -> Diagnostic {
    let [first, end] = [skipped.start(), skipped.end()]
        .map(|offset| tokens.partition_point(|token| token.span.start() < offset));
    let follows_on_its_line = tokens[..first].last().is_some_and(|last| last.kind != Kind::Newline);
    if follows_on_its_line && parser::is_flag(&tokens[first]) {
        let message =
            format!("the flag {} must come before the action", quoted(tokens[first].text));
        return rules::SYNTAX.at(skipped, message);
    }
    // A frame can go on in the next line, but one that fails there was most likely cut short.
    if fault.at > end && matches!(fault.expected, Some(parser::LETTERS | parser::TICS)) {
        let missing = if end == first + 1 { parser::LETTERS } else { parser::TICS };
        fault = Fault { at: end, expected: Some(missing) };
    }
    let found = tokens.get(fault.at);
    let plain = rules::SYNTAX.at(fault.span(tokens), fault.message(found));
    let previous = tokens[..fault.at].last();
    let is_type = |token: &Token<'_>| {
        ["int", "float", "double", "bool", "let"].iter().any(|name| token.is_word(name))
    };
    let end_of_previous = previous.map_or(0, |token| token.span.end());
    match (fault.expected, found) {
        (Some(code::SEMICOLON), _) if previous.is_some_and(is_type) => plain
            .with_help("DECORATE, unlike ZScript, has no local variables; use a `var int user_…`"),
        (Some(code::SEMICOLON), _) => {
            plain.with_fix(Fix::guess("add a semicolon", [Edit::insert(end_of_previous, ";")]))
        }
        (Some(code::BRACE), _) => plain.with_help("in DECORATE, even one statement needs braces"),
        (Some(parser::TICS), Some(token))
            if ["[", "\\", "]", "#"].iter().any(|letter| token.is(letter)) =>
        {
            plain.with_help(r"frame letters with `[`, `\`, `]` or `#` among them need quotes")
        }
        (_, Some(token)) if token.is(";") => plain
            .with_help("in DECORATE, unlike ZScript, no semicolon ends a frame or a keyword")
            .with_fix(Fix::guess("remove the semicolon", [Edit::delete(token.span)])),
        (Some(parser::END_OF_FRAME), Some(token)) if token.kind == Kind::Word => {
            // The gap may hold a comment, which stays.
            let gap = Span::new(end_of_previous, token.span.start());
            let gap = if gap.len() < "/**/".len() { gap } else { Span::at(gap.end()) };
            plain
                .with_help("after a frame with no action, a keyword needs a line of its own")
                .with_fix(Fix::safe("start a new line", [Edit::replace(gap, "\n")]))
        }
        _ => plain,
    }
}
