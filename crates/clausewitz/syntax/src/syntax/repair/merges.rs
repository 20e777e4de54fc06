//! The lines that git leaves around a conflict, which read as operators and words.

use modlang_base::text::bom_len;
use modlang_base::{Diagnostic, Span};

use super::is_about_braces;
use super::marks::line_end;
use crate::syntax::lexer::{Token, Tokens, is_blank};
use crate::{Game, limits, rules};

const MARKER_LENGTH: usize = 7;

/// Puts one finding for each conflict in place of what its markers caused. Tells whether there was any.
pub(super) fn explain(
    text: &[u8],
    start: usize,
    game: Option<Game>,
    findings: &mut Vec<Diagnostic>,
) -> bool {
    if !may_have_marker(text) {
        return false;
    }
    let markers = Tokens::new(text, start, game)
        .filter(|(token, _)| matches!(token, Token::Operator(_)))
        .filter_map(|(_, span)| marker_at(text, span.start()));
    let (mut conflicts, mut is_inside) = (Vec::new(), false);
    for marker in markers {
        let sign = text[marker.start()];
        if !is_inside || sign == b'<' {
            conflicts.push(marker);
        }
        is_inside = sign != b'>';
    }
    let Some(first) = conflicts.first() else { return false };
    // Both sides of a conflict are in the text, so no brace or quote after it can be trusted.
    findings.retain(|found| found.span.end() < first.start() && !is_about_braces(found));
    findings.extend(conflicts.into_iter().take(limits::REPAIRS).map(|marker| {
        (rules::MERGE_MARKER.at(marker, "this marker of a merge conflict was left in the file"))
            .with_help("keep one side of the conflict, and remove the lines with markers")
    }));
    true
}

/// Whether a marker stands anywhere, which is far quicker to tell than whether one starts a line of script.
fn may_have_marker(text: &[u8]) -> bool {
    ["<<<<<<<", "=======", ">>>>>>>"]
        .iter()
        .any(|marker| memchr::memmem::find(text, marker.as_bytes()).is_some())
}

/// The line at `offset`, if `<<<<<<<`, `=======` or `>>>>>>>` starts it there.
fn marker_at(text: &[u8], offset: usize) -> Option<Span> {
    let (marker, rest) = text[offset..].split_at_checked(MARKER_LENGTH)?;
    let is_marker = marker.iter().all(|&byte| byte == marker[0])
        && rest.first().is_none_or(|&byte| is_blank(byte))
        && text[bom_len(text).min(offset)..offset]
            .iter()
            .rfind(|byte| !b" \t".contains(byte))
            .is_none_or(|&byte| byte == b'\n');
    let length = || text[offset..line_end(text, offset)].trim_ascii_end().len();
    is_marker.then(|| Span::new(offset, offset + length()))
}
