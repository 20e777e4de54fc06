//! What an editor shows as a blank or a line end, but the games do not read as one.

use modlang_base::report::Report;
use modlang_base::{Diagnostic, Edit, Encoding, Fix, Span};

use super::lexer::{Token, Tokens};
use super::nodes::Nodes;
use crate::rules;

pub(super) fn false_blanks(text: &[u8], nodes: &Nodes) -> Vec<Diagnostic> {
    let space: &[u8] = if nodes.encoding == Encoding::Utf8 { b"\xc2\xa0" } else { b"\xa0" };
    let has_only_cr =
        memchr::memchr(b'\n', text).is_none() && memchr::memchr(b'\r', text).is_some();
    if nodes.body.is_empty() || !(has_only_cr || memchr::memmem::find(text, space).is_some()) {
        return Vec::new();
    }
    let mut report = Report::new();
    for (token, span) in Tokens::new(text, nodes.body.start(), nodes.game) {
        let bytes = &text[span.range()];
        match token {
            Token::Comment if has_only_cr && bytes.contains(&b'\r') => {
                report.push(endless_comment(text, span))
            }
            // Inside a name, a no-break space may be meant; after a byte that is not ASCII, it is half a letter.
            Token::Word
                if bytes.starts_with(space)
                    || bytes
                        .strip_suffix(space)
                        .and_then(<[u8]>::last)
                        .is_some_and(u8::is_ascii) =>
            {
                if report.is_full(&rules::FALSE_BLANK, None) {
                    break;
                }
                report.push(no_break_space(bytes, span, space));
            }
            _ => {}
        }
    }
    report.into_diagnostics()
}

fn endless_comment(text: &[u8], comment: Span) -> Diagnostic {
    let message =
        "this file ends its lines with CR alone, so this comment runs to the end of the file";
    let lines: Vec<_> = text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
    (rules::FALSE_BLANK.at(Span::new(comment.start(), comment.start() + 1), message))
        .with_help("save it with LF or CRLF line ends")
        .with_fix(Fix::guess(
            "end the lines with LF",
            [Edit::replace(Span::new(0, text.len()), lines)],
        ))
}

fn no_break_space(word: &[u8], span: Span, space: &[u8]) -> Diagnostic {
    let spaces = memchr::memmem::find_iter(word, space)
        .map(|at| Edit::replace(Span::new(at, at + space.len()).shifted(span.start()), " "));
    (rules::FALSE_BLANK
        .at(span, "this has a no-break space, which the game reads as part of the word"))
    .with_help("write an ordinary space")
    .with_fix(Fix::guess("write ordinary spaces", spaces))
}
