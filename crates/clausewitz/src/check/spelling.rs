//! Tokens that parse, but that a game reads otherwise than they look.

use clausewitz_syntax::internal::{Token, Tokens};
use modlang_base::report::Report;
use modlang_base::text::{bom_len, line_ending, quoted};
use modlang_base::{Diagnostic, Edit, Fix, Severity, Span, paths};

use crate::profile::{Profile, Role, SpellingRules};
use crate::{Fixed, Game, Item, Operator, Script, rules};

pub(super) fn check(script: &Script, game: Option<Game>, report: &mut Report) {
    let (file, profile) = (script.source(), Profile::of(game));
    let (text, path, rules) = (file.bytes(), profile.inner_path(file.path()), &profile.spelling);
    if !paths::has_extension(path, "txt") || paths::under("common/defines", path).is_some() {
        return;
    }
    let most_decimals = rules.most_decimals.filter(|_| !profile.has_floats(path));
    let start = script.root().span().start().max(bom_len(text));
    // Most files need no second reading, but for their end.
    let is_suspect = may_be_misread(text, rules, most_decimals);
    let start = if is_suspect { start } else { last_closing_brace(script).unwrap_or(start) };
    let mut last = None;
    for (token, span) in Tokens::new(text, start, game) {
        let (bytes, is_value) =
            (&text[span.range()], matches!(last, Some((Token::Operator(_), _))));
        match token {
            Token::Comment => continue,
            Token::Operator(operator) if !is_value && !is_before_operator(text, span) => {
                report.extend(foreign_operator(operator, span, rules))
            }
            Token::String(true) => report.extend(
                rules.longest_string.filter(|&most| bytes.len() - 2 > most).map(|most| {
                    let message =
                        format!("this string is longer than the {most} bytes that the game reads");
                    rules::LONG_STRING
                        .at(span, message)
                        .with_help("shorten it, or move it to localisation")
                }),
            ),
            // The numbers in a list are colours and positions, which are floats.
            Token::Word if is_value => report.extend(
                most_decimals.filter(|&most| has_more_decimals(bytes, most)).map(|most| {
                    let message = format!("a number with more than {most} decimals is read as 0");
                    rules::TOO_MANY_DECIMALS.at(span, message).with_help("round it")
                }),
            ),
            _ => {}
        }
        last = Some((token, span));
    }
    let role = profile.role(path);
    if rules.reads_ahead && role != Role::InlineScript {
        report.extend(last.and_then(|last| ending(script, role, last)));
    }
}

/// Whether `text` has something, if only in a comment, that looks like a token which `rules` forbid.
fn may_be_misread(text: &[u8], rules: &SpellingRules, most_decimals: Option<usize>) -> bool {
    let has_operator = |(operator, _): &(Operator, _)| {
        memchr::memmem::find(text, operator.to_string().as_bytes()).is_some()
    };
    let has_long_fraction = |most: usize| {
        let points = memchr::memchr_iter(b'.', text);
        let mut fractions = points.filter_map(|point| text[point + 1..].get(..=most));
        fractions.any(|fraction| fraction.iter().all(u8::is_ascii_digit))
    };
    rules.longest_string.is_some() && memchr::memchr(b'"', text).is_some()
        || rules.foreign_operators.iter().any(has_operator)
        || most_decimals.is_some_and(has_long_fraction)
}

/// The offset of the brace that closes the last block at the top of the file.
fn last_closing_brace(script: &Script) -> Option<usize> {
    let blocks = script.root().entries().filter_map(|entry| entry.value()?.as_block());
    let closed = blocks.filter(|block| block.inner_span().end() < block.span().end());
    let brace = closed.last()?.inner_span().end();
    // What a `]` is depends on the text before it.
    Some(brace).filter(|_| !script.source().bytes()[brace..].contains(&b']'))
}

fn has_more_decimals(word: &[u8], most: usize) -> bool {
    word.iter().rposition(|&byte| byte == b'.').is_some_and(|point| word.len() - point - 1 > most)
        && Fixed::parse(word).is_some()
}

/// Two operators in a row are stray text, and neither can be mended alone.
fn is_before_operator(text: &[u8], operator: Span) -> bool {
    text[operator.end()..].trim_ascii_start().first().is_some_and(|next| b"=<>".contains(next))
}

fn foreign_operator(operator: Operator, span: Span, rules: &SpellingRules) -> Option<Diagnostic> {
    let &(_, severity) = rules.foreign_operators.iter().find(|(own, _)| *own == operator)?;
    let message = format!("this game has no operator `{operator}`");
    let found = rules::FOREIGN_OPERATOR.at(span, message).with_severity(severity);
    Some(match operator {
        Operator::Exists if rules.has_optional_links => {
            found.with_help("write `link? = { }`, or test `exists = link` first")
        }
        Operator::Exists => found.with_help("test that the scope exists, and write `=`"),
        _ => found
            .with_help("write `=`")
            .with_fix(Fix::safe("write `=`", [Edit::replace(span, "=")])),
    })
}

/// Stellaris's reader looks one token ahead, and stumbles where there is none.
fn ending(script: &Script, role: Role, (token, span): (Token, Span)) -> Option<Diagnostic> {
    let (file, text) = (script.source(), script.source().bytes());
    let word = &text[span.range()];
    if token == Token::Word
        && word.starts_with(b"@[")
        && word.iter().any(u8::is_ascii_whitespace)
        && role != Role::Variables
    {
        let found = rules::FILE_ENDING
            .at(span, "math with blanks in it as the last value of a file hangs the game");
        return Some(found.with_severity(Severity::Error).with_help("put another entry after it"));
    }
    if token == Token::Word && span.end() == text.len() {
        let message =
            format!("the game may lose {}, since no blank follows it", quoted(&file.text(span)));
        let fix = Fix::safe("end the line", [Edit::insert(span.end(), line_ending(text))]);
        return Some(
            rules::FILE_ENDING
                .at(span, message)
                .with_help("end the file with a line break")
                .with_fix(fix),
        );
    }
    let mut entries = script.root().items().filter_map(|item| match item {
        Item::Entry(entry) => Some((entry.key().bytes().starts_with(b"@"), entry)),
        _ => None,
    });
    entries.find(|(is_variable, _)| !is_variable).filter(|_| role != Role::Variables)?;
    let (_, last) = entries
        .last()
        .filter(|&(is_variable, last)| is_variable && last.span().end() == span.end())?;
    let message = "after a variable at the end of a file, the game reads the key before it again";
    Some(
        rules::FILE_ENDING
            .at(last.span(), message)
            .with_help("move it up, or remove it: nothing can use it here"),
    )
}
