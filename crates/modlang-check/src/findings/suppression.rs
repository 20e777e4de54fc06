//! `modlang: ignore RULE` comments.

use std::collections::HashMap;

use memchr::memmem::Finder;
use modlang::base::report::Report;
use modlang::base::{names, text::quoted};
use modlang::{Diagnostic, Rule, Source, Span};

use crate::{Language, rules};

const MARK: &str = "modlang:";

/// How many rules one comment can name.
const MOST_NAMES: usize = 32;

/// One rule named in one comment.
struct Suppression {
    name: String,
    span: Span,
    silenced: Option<Target>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    OwnLine,
    NextLine,
}

/// A file's suppressions, by line.
type Suppressions = HashMap<usize, Vec<Suppression>>;

/// Drops the findings that a comment silences, and adds a note for each comment that silences none.
pub(super) fn apply(
    language: Language,
    files: &[Source],
    mut diagnostics: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let finder = Finder::new(MARK);
    let mut by_file: HashMap<Source, Suppressions> = (files.iter())
        .map(|file| {
            (file.clone(), find(file, &finder, language.frontend().comment_openers(file.path())))
        })
        .filter(|(_, suppressions)| !suppressions.is_empty())
        .collect();
    // A comment serves its own line first, so that one which trails a line does not also silence the next.
    for target in [Target::OwnLine, Target::NextLine] {
        diagnostics.retain(|found| {
            // A cutoff stands for findings that no comment was compared with.
            let Some(file) = found.file.as_ref().filter(|_| !found.is_cutoff) else { return true };
            let Some(suppressions) = by_file.get_mut(file) else { return true };
            let line =
                file.position(found.span.start()).line - usize::from(target == Target::NextLine);
            let silencer = suppressions.get_mut(&line).into_iter().flatten().find(|suppression| {
                suppression.names(found.rule)
                    && suppression.silenced.is_none_or(|served| served == target)
            });
            silencer.map(|suppression| suppression.silenced = Some(target)).is_none()
        });
    }
    for cutoff in diagnostics.iter().filter(|found| found.is_cutoff) {
        let suppressions = cutoff.file.as_ref().and_then(|file| by_file.get_mut(file));
        for on_line in suppressions.into_iter().flat_map(Suppressions::values_mut) {
            on_line.retain(|suppression| !suppression.names(cutoff.rule));
        }
    }
    for (file, suppressions) in by_file {
        diagnostics.extend(unused(language, &file, suppressions));
    }
    diagnostics
}

fn find(file: &Source, finder: &Finder<'_>, openers: &[&str]) -> Suppressions {
    let bytes = file.bytes();
    let mut suppressions = Suppressions::new();
    for mark in finder.find_iter(bytes) {
        let number = file.position(mark).line;
        let Some(line) = file.line(number).filter(|_| !suppressions.contains_key(&number)) else {
            continue;
        };
        let before = bytes[line.start()..mark].trim_ascii_end();
        let after = bytes[mark + MARK.len()..line.end()].trim_ascii_start();
        if let Some(list) = after
            .strip_prefix(b"ignore")
            .filter(|list| list.first().is_some_and(u8::is_ascii_whitespace))
            && openers.iter().any(|opener| before.ends_with(opener.as_bytes()))
        {
            suppressions.insert(number, named(list, line.end()));
        }
    }
    suppressions
}

/// The comma-separated names that start `list`, which runs to `end`. What follows them is the author's reason.
fn named(mut list: &[u8], end: usize) -> Vec<Suppression> {
    let mut suppressions = Vec::new();
    while suppressions.len() < MOST_NAMES {
        list = list.trim_ascii_start();
        let word =
            list.split(|&byte| !(byte.is_ascii_alphanumeric() || b"/-_".contains(&byte))).next();
        let word = String::from_utf8_lossy(word.unwrap_or_default());
        // The dashes of a closing `-->` may touch the name.
        let name = word.trim_end_matches('-');
        let span = Span::new(0, name.len()).shifted(end - list.len());
        suppressions.push(Suppression { name: name.into(), span, silenced: None });
        match list[name.len()..].trim_ascii_start().strip_prefix(b",") {
            Some(rest) => list = rest,
            None => break,
        }
    }
    suppressions
}

fn unused(language: Language, file: &Source, suppressions: Suppressions) -> Vec<Diagnostic> {
    let mut unused: Vec<_> =
        suppressions.into_values().flatten().filter(|one| one.silenced.is_none()).collect();
    unused.sort_by_key(|suppression| suppression.span);
    let known = language.frontend().rules();
    let mut report = Report::new();
    for suppression in unused {
        if report.is_full(&rules::UNUSED_SUPPRESSION, Some(file)) {
            break;
        }
        let (name, span) = (&suppression.name, suppression.span);
        let found = if known.iter().any(|rule| suppression.names(rule)) {
            let message = format!("{} reports nothing on this line or the next", quoted(name));
            rules::UNUSED_SUPPRESSION.at(span, message).with_help("remove the comment")
        } else {
            let near = names::nearest(name, known.iter().map(|rule| rule.code()));
            let message = format!("{language} has no rule {}", quoted(name));
            rules::UNUSED_SUPPRESSION.at(span, message).with_near_name(near)
        };
        report.push(found.in_file(file));
    }
    report.into_diagnostics()
}

impl Suppression {
    /// The prefix may be left out, since the file's language gives it.
    fn names(&self, rule: &Rule) -> bool {
        rule.code() == self.name
            || rule.code().split_once('/').is_some_and(|(_, kind)| kind == self.name)
    }
}
