//! Why Eternity rejects a line, in a modder's words.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span, names};

use crate::rules;
use crate::syntax::ast::{Code, Statement, StatementKind};
use crate::syntax::text::SUBSTITUTE;
use crate::syntax::token::{Fault, Kind, Token, cover};

/// A line on which the grammar stopped.
struct Line<'k, 't> {
    /// The tokens between the last label and the fault.
    before: &'k [Token<'t>],
    /// The token at fault and the rest of the line.
    after: &'k [Token<'t>],
}

pub(super) fn report(
    tokens: &[Token<'_>],
    statements: &[Statement<'_>],
    faults: &[Fault],
    report: &mut Report,
) {
    for &fault in faults {
        if report.is_full(&rules::SYNTAX, None) {
            break;
        }
        let (before, after) = tokens.split_at(fault.at);
        let line = Line {
            before: (before.rsplit(|token| matches!(token.kind, Kind::Newline | Kind::Label)))
                .next()
                .unwrap_or_default(),
            after: after.split(|token| token.kind == Kind::Newline).next().unwrap_or_default(),
        };
        let plain = rules::SYNTAX.at(fault.span(tokens), fault.message(line.after.first()));
        report.push(line.zdoom_form().unwrap_or_else(|| line.advise(plain)));
    }
    for statement in statements {
        if let StatementKind::Frames(frames) = &statement.kind {
            let letters = frames.letters;
            if !letters.quoted && letters.text.bytes().any(|byte| matches!(byte, b'['..=b']')) {
                let message = r"the frame letters `[`, `\` and `]` need quotes";
                report.push(rules::SYNTAX.at(letters.span, message).with_fix(quote(letters.span)));
            }
            if let Some(Code::Call(call)) = &frames.code {
                report.extend(call.args.last().and_then(|last| trailing_comma(tokens, last.span)));
            }
        }
    }
}

/// The error for `name`, if it is a flag that only ZDoom has.
pub(crate) fn zdoom_flag(name: &str, span: Span) -> Option<Diagnostic> {
    let flags = ["nodelay", "slow", "canraise", "light"];
    let flag = flags.into_iter().find(|flag| flag.eq_ignore_ascii_case(name))?;
    let found = rules::ZDOOM_ONLY.at(span, format!("only ZDoom has the flag `{flag}`"));
    Some(found.with_help("Eternity's flags are `bright`, `fast` and `offset`"))
}

fn trailing_comma(tokens: &[Token<'_>], last_argument: Span) -> Option<Diagnostic> {
    let next = tokens.get(tokens.partition_point(|token| token.span <= last_argument))?;
    next.is(",").then(|| {
        rules::SYNTAX
            .at(next.span, "the engine allows no comma after the last argument")
            .with_fix(Fix::safe("remove the comma", [Edit::delete(next.span)]))
    })
}

fn quote(span: Span) -> Fix {
    Fix::safe("add quotes", [Edit::insert(span.start(), "\""), Edit::insert(span.end(), "\"")])
}

impl Line<'_, '_> {
    /// The error for a form that ZDoom has and Eternity lacks.
    fn zdoom_form(&self) -> Option<Diagnostic> {
        let only = |span, what: &str| rules::ZDOOM_ONLY.at(span, format!("only ZDoom has {what}"));
        let flag = self.before.iter().skip(3).take_while(|token| !token.is("("));
        if let Some(found) = flag.filter_map(|token| zdoom_flag(token.text, token.span)).next() {
            return Some(found);
        }
        let in_arguments = self.before.iter().any(|token| token.is("("))
            && !self.before.last().is_some_and(|token| token.is(")"));
        Some(match (self.before, self.after) {
            ([word], []) if word.is_word("fail") => only(word.span, "the keyword `fail`"),
            (_, [slash, star, ..]) if slash.is("/") && star.is("*") => {
                only(slash.span.cover(star.span), "`/* */` comments in a state block")
                    .with_help("start each line of the comment with `//`")
            }
            (_, [brace, ..]) if brace.is("{") => only(brace.span, "anonymous functions")
                .with_help("give each action a frame of its own, of 0 tics"),
            ([_, _, random], [open, ..]) if random.is_word("random") && open.is("(") => {
                only(random.span, "random durations").with_help("use `A_SetTics`")
            }
            ([name], [colon, ..]) if name.kind == Kind::Word && colon.is(":") => {
                let gap = Span::new(name.span.end(), colon.span.start());
                only(colon.span, "a space before a label's colon")
                    .with_fix(Fix::safe("remove the space", [Edit::delete(gap)]))
            }
            ([name], [dot, ..]) if name.text.contains('.') && dot.is(".") => {
                only(dot.span, "labels with more than one dot")
            }
            ([] | [_], [hash, rest @ ..])
                if hash.is("#") && (self.before.len() == 1 || rest.first()?.is("#")) =>
            {
                only(hash.span, "`#` to keep the sprite or the frame")
            }
            (_, [operator, ..]) if in_arguments && "|*/+&<>=!?(".contains(operator.text) => {
                only(operator.span, "expressions as arguments")
                    .with_help("an argument is one word or string; put a list of flags in quotes")
            }
            _ => return None,
        })
    }

    /// `plain` with a cause, a next step or a fix, where the mistake is a familiar one.
    fn advise(&self, plain: Diagnostic) -> Diagnostic {
        let Some(found) = self.after.first() else { return self.advise_at_end(plain) };
        let span = found.span;
        let after_statement = Span::new(cover(self.before).end(), span.start());
        match (self.before, found.text) {
            (_, "\r") => rules::SYNTAX
                .at(span, "a block cannot hold a carriage return")
                .with_help("EDF drops these from a file before it hands a block over"),
            (_, ";") if self.after.len() == 1 => {
                plain.with_fix(Fix::safe("remove the semicolon", [Edit::delete(span)]))
            }
            (_, "#") => plain
                .with_help("inside a state block, a comment starts with `//`")
                .with_fix(Fix::guess("write `//`", [Edit::replace(span, "//")])),
            (_, text)
                if found.kind == Kind::Symbol
                    && (!text.is_ascii() || text.contains(SUBSTITUTE)) =>
            {
                plain.with_help("only strings and comments may hold characters outside ASCII")
            }
            ([.., before], ".") if before.is("(") || before.is(",") => {
                plain.with_fix(Fix::safe("add a leading zero", [Edit::insert(span.start(), "0")]))
            }
            ([keyword], _) if keyword.kind == Kind::Reserved && self.after.len() > 1 => {
                plain.with_help(format!("a sprite named {} needs quotes", quoted(keyword.text)))
            }
            ([_, _, .., last], _)
                if found.kind == Kind::Reserved && !last.is("(") && !last.is(",") =>
            {
                let fix = Fix::safe("start a new line", [Edit::replace(after_statement, "\n")]);
                plain.with_help("a keyword needs a line of its own").with_fix(fix)
            }
            (_, text) if found.kind == Kind::Reserved => plain
                .with_help(format!("{} is a keyword unless it is in quotes", quoted(text)))
                .with_fix(quote(span)),
            ([_, _, _, _, ..], _) if found.is_word("bright") || found.is_word("fast") => {
                plain.with_help("flags go before the action")
            }
            ([_, _, action], "(") => plain.with_related(action.span, "this is read as the tics"),
            _ => plain,
        }
    }

    /// The same, for a line that ends too soon.
    fn advise_at_end(&self, plain: Diagnostic) -> Diagnostic {
        let end = plain.span.end();
        match self.before {
            [word] if word.kind == Kind::Word => {
                let message = format!("{} is not a label, a frame or a keyword", quoted(word.text));
                let stray = rules::SYNTAX.at(word.span, message);
                match names::nearest(word.text, ["stop", "wait", "loop"]) {
                    Some(keyword) => stray.with_near_name(Some(keyword)),
                    None => stray
                        .with_help("a label ends in a colon")
                        .with_fix(Fix::guess("add a colon", [Edit::insert(end, ":")])),
                }
            }
            [word, _]
                if word.kind == Kind::Word && names::nearest(word.text, ["goto"]).is_some() =>
            {
                rules::SYNTAX
                    .at(word.span, format!("{} is not a keyword", quoted(word.text)))
                    .with_near_name(Some("goto"))
            }
            _ => plain,
        }
    }
}
