//! One line as `key:0 "text" # comment`, or as near to that as it comes.

use memchr::{memchr, memchr2, memrchr};
use modlang_base::Span;

use crate::document::trimmed;
use crate::faults::Fault;

pub(crate) struct Parts {
    pub key: Span,
    pub text: Span,
    /// The first fault, which is the one to mend.
    pub fault: Option<(Fault, Span)>,
}

impl Parts {
    /// Whether the line may as well be a sentence that has a colon or a quote in it.
    pub fn is_prose(&self) -> bool {
        use Fault::{BlankInKey, NoColon, NoOpeningQuote, NoQuotes, NoText, SignInKey};
        let is_loose = |fault| {
            matches!(fault, BlankInKey | SignInKey | NoColon | NoOpeningQuote | NoQuotes | NoText)
        };
        self.fault.is_some_and(|(fault, _)| is_loose(fault))
    }
}

pub(crate) fn is_in_key(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-' | b'\'') || !byte.is_ascii()
}

/// Reads `line`, which has no blanks around it. Without a key, it is no entry at all.
pub(crate) fn read(file: &[u8], line: Span) -> Option<Parts> {
    let stop = line.start() + memchr2(b':', b'"', &file[line.range()])?;
    let (key, has_colon) = (trimmed(file, Span::new(line.start(), stop)), file[stop] == b':');
    if key.is_empty() {
        return None;
    }
    let (text, text_fault) = read_text(file, Span::new(stop + usize::from(has_colon), line.end()));
    if has_colon {
        return Some(Parts { key, text, fault: key_fault(file, key, stop).or(text_fault) });
    }
    let length = file[key.range()].iter().take_while(|&&byte| is_in_key(byte)).count();
    let after = file[key.start() + length..key.end()].iter();
    let is_entry = length > 0 && !after.into_iter().any(u8::is_ascii_alphabetic);
    let key = Span::new(key.start(), key.start() + length);
    is_entry.then_some(Parts { key, text, fault: Some((Fault::NoColon, key)) })
}

fn key_fault(file: &[u8], key: Span, colon: usize) -> Option<(Fault, Span)> {
    match file[key.range()].iter().find(|&&byte| !is_in_key(byte)) {
        Some(_) if file[key.range()].iter().any(u8::is_ascii_whitespace) => {
            Some((Fault::BlankInKey, key))
        }
        Some(_) => Some((Fault::SignInKey, key)),
        None if key.end() < colon => Some((Fault::BlankBeforeColon, Span::new(key.end(), colon))),
        None => None,
    }
}

/// Reads what follows the colon: perhaps a number, then the text from the first quote to the last.
fn read_text(file: &[u8], rest: Span) -> (Span, Option<(Fault, Span)>) {
    let digits = file[rest.range()].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let value = trimmed(file, Span::new(rest.start() + digits, rest.end()));
    let bytes = &file[value.range()];
    let Some(first) = memchr(b'"', bytes) else {
        let fault = if bytes.is_empty() { (Fault::NoText, rest) } else { (Fault::NoQuotes, value) };
        return (value, Some(fault));
    };
    let last = memrchr(b'"', bytes).unwrap_or(first);
    let within = |start: usize, end: usize| Span::new(start, end).shifted(value.start());
    let (before, after) = (bytes[..first].trim_ascii_end(), bytes[last + 1..].trim_ascii_start());
    let is_ended = matches!(after, [] | [b'#', ..]);
    if first == last {
        return match first > 0 && is_ended {
            true => (within(0, last), Some((Fault::NoOpeningQuote, within(0, last + 1)))),
            false => (within(first + 1, bytes.len()), Some((Fault::NoClosingQuote, value))),
        };
    }
    let text = within(first + 1, last);
    let fault = match before {
        [] => inner_fault(file, text)
            .or((!is_ended)
                .then(|| (Fault::AfterText, within(bytes.len() - after.len(), bytes.len())))),
        _ if digits == 0 && before.iter().all(u8::is_ascii_digit) => {
            Some((Fault::BlankBeforeNumber, Span::new(rest.start(), value.start())))
        }
        [_] | [_, _] => Some((Fault::BeforeText, within(0, before.len()))),
        _ => return (within(0, last), Some((Fault::NoOpeningQuote, within(0, last + 1)))),
    };
    (text, fault)
}

/// What the quotes inside `text` give away.
fn inner_fault(file: &[u8], text: Span) -> Option<(Fault, Span)> {
    let bytes = &file[text.range()];
    let first = memchr(b'"', bytes)?;
    let backslashes = bytes.iter().rev().take_while(|&&byte| byte == b'\\').count();
    if backslashes % 2 == 1 && text.end() + 1 == trimmed_line_end(file, text.end()) {
        return Some((Fault::NoClosingQuote, Span::new(text.start() - 1, text.end() + 1)));
    }
    let after = trimmed(file, Span::new(text.start() + first + 1, text.end()));
    let (rest, is_apart) = (&file[after.range()], after.start() > text.start() + first + 1);
    if is_apart && rest.starts_with(b"#") && !rest.windows(2).any(|pair| pair == b"#!") {
        return Some((Fault::QuoteInComment, after));
    }
    let key = rest.iter().take_while(|&&byte| is_in_key(byte)).count();
    let is_entry = rest[..key].iter().any(|byte| b"_.".contains(byte))
        && rest[key..].strip_prefix(b":").is_some_and(|rest| {
            rest.iter().find(|byte| !byte.is_ascii_digit() && **byte != b' ') == Some(&b'"')
        });
    if is_entry {
        return Some((Fault::SecondEntry, Span::new(after.start(), after.start() + key)));
    }
    let is_only = memrchr(b'"', bytes) == Some(first);
    let is_doubled = first == 0 || (first + 1 == bytes.len() && !bytes.ends_with(b"\\\""));
    (is_only && is_doubled)
        .then(|| (Fault::DoubledQuote, Span::new(first, first + 1).shifted(text.start())))
}

/// The end of the last thing on the line of `offset`.
fn trimmed_line_end(file: &[u8], offset: usize) -> usize {
    let rest = &file[offset..];
    offset + rest[..memchr(b'\n', rest).unwrap_or(rest.len())].trim_ascii_end().len()
}
