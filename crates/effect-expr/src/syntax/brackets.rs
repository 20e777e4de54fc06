//! Pairing brackets before the grammar runs, so that it meets only balanced, shallow input.

use modlang_base::text::counted;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::lexer::Token;
use crate::builtins::Function;
use crate::{limits, rules};

/// Drops each stray `)` and closes each open `(` at the end. Gives what was wrong, or the one
/// error for brackets that nest too deep.
pub(super) fn balance(
    text: &str,
    tokens: &mut Vec<(Token, Span)>,
) -> Result<Vec<Diagnostic>, Box<Diagnostic>> {
    let (mut open, mut stray, mut too_deep) = (Vec::new(), Vec::new(), None);
    tokens.retain(|&(token, span)| {
        if token == Token::Open {
            open.push(span);
            too_deep = too_deep.or((open.len() > limits::BRACKET_DEPTH).then_some(span));
        } else if token == Token::Close && open.pop().is_none() {
            stray.push(span);
            return false;
        }
        true
    });
    if let Some(span) = too_deep {
        let message = format!("brackets nest deeper than the limit of {}", limits::BRACKET_DEPTH);
        return Err(rules::LIMIT.at(span, message).into());
    }

    let end = tokens.last().map_or(0, |(_, span)| span.end());
    let mut faults = Vec::new();
    if !stray.is_empty() {
        faults.push(unmatched(&stray, tokens, end));
    }
    if !open.is_empty() {
        faults.push(unclosed(text, &open, tokens, end));
        tokens.extend(open.iter().map(|_| (Token::Close, Span::at(end))));
    }
    Ok(faults)
}

fn unmatched(stray: &[Span], tokens: &[(Token, Span)], end: usize) -> Diagnostic {
    let (message, title) = match stray.len() {
        1 => ("this `)` closes nothing".into(), "remove the `)`".into()),
        count => (
            format!("this `)` and {} more close nothing", count - 1),
            format!("remove the {count} stray `)`"),
        ),
    };
    let found = rules::UNMATCHED_CLOSE_PAREN.at(stray[0], message);
    let edits = stray.iter().copied().map(Edit::delete);
    if has_outer(tokens, &[Token::Comma]) {
        found.with_help("the start of a call, such as `rpick(`, seems to be lost")
    } else if stray[0].start() >= end {
        found
            .with_help("remove it, or add the `(` that it was meant to close")
            .with_fix(Fix::safe(title, edits))
    } else {
        found
            .with_help("remove it, or add its `(`; the game may drop the text after it")
            .with_fix(Fix::guess(title, edits))
    }
}

fn unclosed(text: &str, open: &[Span], tokens: &[(Token, Span)], end: usize) -> Diagnostic {
    let message = match open.len() {
        1 => "this `(` is never closed".into(),
        count => format!("this `(` and {} more are never closed", count - 1),
    };
    let found = rules::UNCLOSED_PAREN.at(open[0], message);
    let attached = attached_to_values(tokens);
    if attached.len() == open.len() && attached.iter().all(|&(_, is_signed)| is_signed) {
        let edits = attached.iter().map(|&(bracket, _)| Edit::delete(bracket));
        return found
            .with_help("a `(` between a value and a sign is probably one too many")
            .with_fix(Fix::guess("remove the `(` before the sign", edits));
    }
    let mut places = closing_places(text, tokens, open.len());
    let all_at_end = places.is_empty();
    places.resize(open.len(), end);

    // With no operator after the bracket, there is nowhere else that it could close.
    let operators = [Token::Plus, Token::Minus, Token::Star, Token::Slash];
    let after = |bracket: &Span| &tokens[tokens.partition_point(|(_, span)| span <= bracket)..];
    let plain = all_at_end
        && attached.is_empty()
        && !open.iter().any(|bracket| has_outer(after(bracket), &operators));
    let place = if all_at_end { "at the end" } else { "where each call has all its arguments" };
    let title = format!("close {} {place}", counted(open.len(), "bracket"));
    let edits = places.iter().map(|&at| Edit::insert(at, ")"));
    found
        .with_help(
            "add the missing `)`; what the game makes of the expression without it is unknown",
        )
        .with_fix(if plain { Fix::safe(title, edits) } else { Fix::guess(title, edits) })
}

/// Each `(` that directly follows a value, and whether a sign follows it, as in `1(-t`.
fn attached_to_values(tokens: &[(Token, Span)]) -> Vec<(Span, bool)> {
    let attached = tokens.windows(3).filter_map(|three| match *three {
        [(Token::Number(_) | Token::Close, _), (Token::Open, span), (next, _)] => {
            Some((span, matches!(next, Token::Plus | Token::Minus)))
        }
        _ => None,
    });
    attached.collect()
}

/// The commas, up to `missing` of them, that lie in brackets with no room for another argument.
fn closing_places(text: &str, tokens: &[(Token, Span)], missing: usize) -> Vec<usize> {
    let mut places = Vec::new();
    let mut commas_left: Vec<usize> = Vec::new();
    let mut callee = None;
    for &(token, span) in tokens {
        match token {
            Token::Open => commas_left.push(callee.map_or(0, |name| {
                Function::named(name).map_or(usize::MAX, |known| known.parameters().len() - 1)
            })),
            Token::Close => drop(commas_left.pop()),
            Token::Comma => {
                if let Some(owner) = commas_left.iter().rposition(|&left| left > 0) {
                    let inner = commas_left.len() - 1 - owner;
                    if places.len() + inner <= missing {
                        places.resize(places.len() + inner, span.start());
                        commas_left.truncate(owner + 1);
                        commas_left[owner] -= 1;
                    }
                }
            }
            _ => {}
        }
        callee = (token == Token::Name).then(|| &text[span.range()]);
    }
    places
}

/// Whether one of `wanted` lies outside all the brackets in `tokens`.
fn has_outer(tokens: &[(Token, Span)], wanted: &[Token]) -> bool {
    let mut depth = 0;
    tokens.iter().any(|(token, _)| {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        depth == 0 && wanted.contains(token)
    })
}
