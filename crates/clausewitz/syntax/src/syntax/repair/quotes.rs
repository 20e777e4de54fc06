//! A missing quote turns every later string inside out, so the one that is left open is only the last.

use modlang_base::text::line_ending;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::marks::{blanks_at, indent_at, line_start};
use crate::syntax::lexer::{Token, Tokens, ends_word, is_blank};
use crate::{Game, limits};

pub(super) fn refine(text: &[u8], start: usize, game: Option<Game>, found: &mut Diagnostic) {
    // Where strings end with their line, so does the confusion.
    let (start, end) = match game {
        Some(Game::Hoi4) => {
            (line_start(text, found.span.start()).max(start), line_end(text, found.span.start()))
        }
        _ => (start, text.len()),
    };
    let is_in_word = |offset: usize| (start..end).contains(&offset) && !ends_word(text[offset]);
    let suspects = Tokens::new(&text[..end], start, game).filter_map(|(token, span)| match token {
        Token::String(_) if is_in_word(span.start().wrapping_sub(1)) => {
            Some((span, opening(text, span, start)))
        }
        Token::String(_) if is_alone(text, span.start()) => {
            Some((span, opening_code(text, span).unwrap_or_else(|| closing(text, span))))
        }
        Token::String(closed)
            if !closed || is_in_word(span.end()) || swallows_a_line(&text[span.range()]) =>
        {
            Some((span, closing(text, span)))
        }
        _ => None,
    });
    let mends = |(_, edit): &(Span, Edit)| {
        let mended = Edit::apply_all(&text[..end], [edit]);
        Tokens::new(&mended, start, game).all(|(token, _)| token != Token::String(false))
    };
    let Some((string, edit)) = suspects.take(limits::REPAIRS).find(mends) else { return };
    let (quote, noticed) = (Span::new(string.start(), string.start() + 1), found.span);
    let message = match edit.span.start() < quote.start() {
        true => "this `\"` closes a string that was never opened",
        false => "this string is never closed",
    };
    let mut refined = found.rule.at(quote, message).with_help("add the missing `\"`");
    if quote != noticed {
        refined = refined.with_related(noticed, "so this quote is left over");
    }
    *found = refined.with_fix(Fix::guess("add the `\"`", [edit]));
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

fn line_end(text: &[u8], offset: usize) -> usize {
    memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |newline| offset + newline)
}
