//! A missing quote turns every later string inside out, so the one that is left open is only the last.

use modlang_base::text::line_ending;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::is_about_braces;
use super::marks::{blanks_at, indent_at, line_end, line_start};
use crate::syntax::lexer::{Token, Tokens, ends_word, is_blank};
use crate::{Game, limits, rules};

/// A quote that has lost its partner, and the edit that gives it one.
struct Lost {
    quote: Span,
    edit: Edit,
}

/// Puts one finding for a lost quote in place of all that it caused. Tells whether there was one.
pub(super) fn explain(
    text: &[u8],
    start: usize,
    game: Option<Game>,
    findings: &mut Vec<Diagnostic>,
) -> bool {
    let unclosed = findings.iter().filter(|found| *found.rule == rules::UNCLOSED_STRING);
    let mut causes: Vec<_> = unclosed.map(|found| refined(text, start, game, found)).collect();
    if causes.is_empty() && may_hide_a_quote(text) {
        causes.extend(hidden(text, start, game).map(|lost| lost.describe()));
    }
    let Some(first) = causes.first() else { return false };
    // While a string is open, braces that are text look like code and the other way round.
    let line = line_start(text, first.span.start());
    findings.retain(|found| found.span.start() < line && !is_about_braces(found));
    findings.append(&mut causes);
    true
}

/// Whether some line has an odd number of quotes. This is far quicker than the search itself.
fn may_hide_a_quote(text: &[u8]) -> bool {
    let mut quotes = memchr::memchr_iter(b'"', text);
    while let Some(open) = quotes.next() {
        if quotes.next().is_none_or(|close| text[open..close].contains(&b'\n')) {
            return true;
        }
    }
    false
}

impl Lost {
    fn of(string: Span, edit: Edit) -> Self {
        Self { quote: Span::new(string.start(), string.start() + 1), edit }
    }

    fn describe(self) -> Diagnostic {
        let message = match self.edit.span.start() < self.quote.start() {
            true => "this `\"` closes a string that was never opened",
            false => "this string is never closed",
        };
        (rules::UNCLOSED_STRING.at(self.quote, message).with_help("add the missing `\"`"))
            .with_fix(Fix::guess("add the `\"`", [self.edit]))
    }
}

/// `found`, a string that is left open, moved to the quote that is to blame.
fn refined(text: &[u8], start: usize, game: Option<Game>, found: &Diagnostic) -> Diagnostic {
    let noticed = found.span;
    // Where strings end with their line, so does the confusion.
    let (text, start) = match game {
        Some(Game::Hoi4) => {
            (&text[..line_end(text, noticed.start())], line_start(text, noticed.start()).max(start))
        }
        _ => (text, start),
    };
    let mends = |lost: &Lost| {
        let at = lost.edit.span.start().max(start);
        let mended = [&text[start..at], &lost.edit.replacement, &text[at..]].concat();
        Tokens::new(&mended, 0, game).all(|(token, _)| token != Token::String(false))
    };
    let likeliest = (suspects(text, start, game).take(limits::REPAIRS).find(mends))
        .or_else(|| suspects(text, start, game).next());
    let Some(lost) = likeliest.filter(|_| !found.is_cutoff) else { return found.clone() };
    match lost.quote == noticed {
        true => lost.describe(),
        false => lost.describe().with_related(noticed, "so this quote is left over"),
    }
}

/// The strings that look as if they began or ended at the wrong quote.
fn suspects(text: &[u8], start: usize, game: Option<Game>) -> impl Iterator<Item = Lost> {
    let is_in_word =
        move |offset: usize| (start..text.len()).contains(&offset) && !ends_word(text[offset]);
    Tokens::new(text, start, game).filter_map(move |(token, span)| {
        let Token::String(is_closed) = token else { return None };
        let edit = if is_in_word(span.start().wrapping_sub(1)) {
            opening(text, span, start)
        } else if is_alone(text, span.start()) {
            opening_code(text, span).unwrap_or_else(|| closing(text, span))
        } else if !is_closed || is_in_word(span.end()) || swallows_a_line(&text[span.range()]) {
            closing(text, span)
        } else {
            return None;
        };
        Some(Lost::of(span, edit))
    })
}

/// A lost quote that leaves no string open, since a second is lost too or another falls into a comment.
fn hidden(text: &[u8], start: usize, game: Option<Game>) -> Option<Lost> {
    let mut before = None;
    Tokens::new(text, start, game).find_map(|(token, span)| {
        let (bytes, before) = (&text[span.range()], before.replace((token, span)));
        match (before, token) {
            (_, Token::String(true)) if ends_at_an_opening_quote(text, span) => {
                let is_after_word = span.start() > start && !ends_word(text[span.start() - 1]);
                let edit =
                    if is_after_word { opening(text, span, start) } else { closing(text, span) };
                Some(Lost::of(span, edit))
            }
            // `text = #bold Dues#!"`
            (Some((Token::Operator(_), operator)), Token::Comment)
                if !text[operator.end()..span.start()].contains(&b'\n')
                    && memchr::memchr(b'"', bytes) == Some(bytes.len() - 1) =>
            {
                let quote = Span::new(span.end() - 1, span.end());
                Some(Lost { quote, edit: Edit::insert(span.start(), "\"") })
            }
            _ => None,
        }
    })
}

/// Whether `string` starts like a value, and runs on to a later line's quote that has its text right after it.
fn ends_at_an_opening_quote(text: &[u8], string: Span) -> bool {
    let inside = &text[string.start() + 1..string.end() - 1];
    let is_touched = text.get(string.end()).is_some_and(|&byte| byte == b'#' || !ends_word(byte));
    is_touched
        && inside.contains(&b'\n')
        && inside.last().is_some_and(|byte| b" \t={".contains(byte))
        && !inside.contains(&b'\\')
}

/// Whether a string ends where another would start: after `=` on a later line.
fn swallows_a_line(string: &[u8]) -> bool {
    let inside = &string[..string.len() - 1];
    inside.contains(&b'\n') && inside.trim_ascii_end().ends_with(b"=")
}

/// A quote at the start of the value that `string`'s first quote ends.
fn opening(text: &[u8], string: Span, start: usize) -> Edit {
    let start = line_start(text, string.start()).max(start);
    let before = text[start..string.start()].iter().rposition(|byte| b"={}\"".contains(byte));
    let value = before.map_or(start, |at| start + at + 1);
    Edit::insert(value + blanks_at(text, value).len(), "\"")
}

fn is_alone(text: &[u8], quote: usize) -> bool {
    let before = text[..quote].iter().rev().find(|byte| !b" \t".contains(byte));
    let after = text.get(quote + 1 + blanks_at(text, quote + 1).len());
    before == Some(&b'\n') && after.is_none_or(|byte| b"\r\n".contains(byte))
}

/// A quote after the `=` that starts the code which `string`'s first quote ends.
fn opening_code(text: &[u8], string: Span) -> Option<Edit> {
    let own = line_start(text, string.start());
    let mut starts =
        memchr::memrchr_iter(b'\n', &text[..own]).skip(1).map(|newline| newline + 1).chain([0]);
    let line = |start: usize| &text[start..line_end(text, start)];
    let head = starts.find(|&at| {
        indent_at(text, at) <= indent_at(text, own) && !line(at).trim_ascii().is_empty()
    })?;
    let is_entry = line(head).trim_ascii_end().ends_with(b"=");
    is_entry.then(|| {
        Edit::insert(head + line(head).strip_suffix(b"\r").unwrap_or(line(head)).len(), "\"")
    })
}

/// A quote where the text of `string` stops looking like a value.
fn closing(text: &[u8], string: Span) -> Edit {
    let start = string.start() + 1;
    let line = &text[start..line_end(text, start).min(string.end())];
    if line.trim_ascii().is_empty() && start + line.len() < string.end() {
        return closing_code(text, string);
    }
    let mut value = line.strip_suffix(b"\"").unwrap_or(line);
    if let Some(stop) =
        value.windows(2).position(|pair| is_blank(pair[0]) && b"#}".contains(&pair[1]))
    {
        value = &value[..stop];
    }
    // What comes before an `=` is the next key.
    if let Some(operator) = value.iter().position(|&byte| byte == b'=') {
        let key_start = value[..operator].trim_ascii_end().iter().rposition(|&byte| is_blank(byte));
        value = &value[..key_start.unwrap_or(value.len())];
    }
    let value = value.trim_ascii_end();
    Edit::insert(start + value.strip_suffix(b"}").unwrap_or(value).len(), "\"")
}

/// Quoted code starts on the next line, and ends where the indentation comes back.
fn closing_code(text: &[u8], string: Span) -> Edit {
    let head = line_start(text, string.start());
    let indent = indent_at(text, head);
    let mut end = string.start() + 1;
    for newline in memchr::memchr_iter(b'\n', &text[string.range()]) {
        let start = string.start() + newline + 1;
        let line = text[start..line_end(text, start)].trim_ascii_end();
        if !line.is_empty() && indent_at(text, start) <= indent {
            break;
        } else if !line.is_empty() {
            end = start + line.len();
        }
    }
    Edit::insert(end, [line_ending(text).as_bytes(), blanks_at(text, head), b"\""].concat())
}
