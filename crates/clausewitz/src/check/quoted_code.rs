//! Script inside a string, which breaks only once it has been passed on as an argument.

use std::collections::{HashMap, HashSet};

use modlang_base::{Diagnostic, Source, Span};

use crate::{Game, rules};
use clausewitz_syntax::internal::{Token, Tokens};

/// Gives one warning for each string that has syntax errors inside it. The file itself is sound,
/// so to say that it lacks a brace would mislead.
pub(super) fn regroup(findings: Vec<Diagnostic>, game: Option<Game>) -> Vec<Diagnostic> {
    let syntax = [
        &rules::MISSING_VALUE,
        &rules::STRAY_CLOSE,
        &rules::STRAY_OPERATOR,
        &rules::UNCLOSED_BLOCK,
        &rules::UNCLOSED_STRING,
    ];
    let (mut strings, mut reported) = (HashMap::new(), HashSet::new());
    let regrouped = findings.into_iter().filter_map(|found| {
        let Some(file) = found.file.clone().filter(|_| syntax.contains(&found.rule)) else {
            return Some(found);
        };
        let strings = strings.entry(file.clone()).or_insert_with(|| strings_of(&file, game));
        let after = strings.partition_point(|string| string.start() < found.span.start());
        match strings[..after].last().filter(|string| found.span.end() < string.end()) {
            Some(&string) if !found.related.is_empty() => {
                reported.insert((file, string)).then(|| broken(found))
            }
            _ => Some(found),
        }
    });
    regrouped.collect()
}

fn strings_of(file: &Source, game: Option<Game>) -> Vec<Span> {
    let tokens = Tokens::new(file.bytes(), 0, game);
    tokens.filter(|&(token, _)| token == Token::String(true)).map(|(_, span)| span).collect()
}

fn broken(cause: Diagnostic) -> Diagnostic {
    let mut found = (rules::QUOTED_CODE)
        .at(cause.span, "the script in this string is not whole by the time that it is read")
        .with_label(cause.message)
        .with_help("count its braces and backslashes: each call that passes it on undoes one level of `\\\"`");
    (found.file, found.related) = (cause.file, cause.related);
    found
}
