//! Lua's errors as findings.

use std::collections::BTreeSet;

use mlua::Value;
use modlang_base::text::{printable, quoted};
use modlang_base::{Diagnostic, Source, Span};

use super::globals::{NEVER_THERE, unknown_global};
use super::host::Host;
use super::meter::Line;
use crate::rules;

/// How many missing names are remembered for one file.
const MISSING_NAMES: usize = 64;

/// How many characters of an error are shown.
const MESSAGE_LENGTH: usize = 300;

pub(super) const DISCARDED: &str = "the engine discards the whole file";

/// What is known of a file's run besides its result.
#[derive(Default)]
pub(super) struct Trace {
    pub(super) file: Option<Source>,
    /// The globals that it read and did not find, the latest last.
    missing: Vec<(String, Option<Line>)>,
    pub(super) failed_at: Option<Line>,
    /// The lower-case paths of the files that it included.
    pub(super) included: BTreeSet<String>,
}

#[derive(Debug)]
struct Reported;

impl Trace {
    pub(super) fn of(file: &Source) -> Self {
        Self { file: Some(file.clone()), ..Self::default() }
    }

    pub(super) fn note_missing(&mut self, name: String, line: Option<Line>) {
        self.missing.retain(|(earlier, _)| *earlier != name);
        self.missing.drain(..self.missing.len().saturating_sub(MISSING_NAMES));
        self.missing.push((name, line));
    }

    /// The missing global that `error` is about: the one that it names, or else the latest.
    fn culprit(&self, error: &str) -> Option<&(String, Option<Line>)> {
        let is_named =
            |name: &str| error.contains(&format!("'{}'", name.rsplit('.').next().unwrap_or(name)));
        let named = self.missing.iter().rfind(|(name, _)| is_named(name));
        let latest = || self.missing.last().filter(|(name, _)| !NEVER_THERE.contains(&&**name));
        named.or_else(latest).filter(|_| error.contains("a nil value") || error.contains("got nil"))
    }
}

impl Host<'_> {
    /// The finding for the `error` that ended a file, unless one has been made already.
    pub(super) fn failure(&self, error: &Value) -> Option<Diagnostic> {
        let text = match error {
            Value::Error(error) if error.downcast_ref::<Reported>().is_some() => return None,
            Value::Error(error) => match error.downcast_ref::<Diagnostic>() {
                Some(found) => return Some(found.clone()),
                None => message(error),
            },
            Value::String(text) => text.to_string_lossy(),
            other => format!("an error that is a {}", other.type_name()),
        };
        let trace = self.trace.borrow();
        Some(match trace.culprit(&text) {
            Some((name, line)) => self.place(self.missing_global(name), *line),
            None => {
                let (_, problem) = split_line(&text);
                let found =
                    rules::LUA_ERROR.at(Span::at(0), format!("this fails: {}", shown(problem)));
                self.place(found.with_label(DISCARDED), trace.failed_at)
            }
        })
    }

    /// The finding for a file that ran to its end and returned no table.
    pub(super) fn no_table(&self) -> Diagnostic {
        match self.trace.borrow().missing.last() {
            Some((name, line)) => self.place(unknown_global(name), *line),
            None => (rules::NO_EFFECTS.at(Span::at(0), "this file returns no table"))
                .with_help("end it with `return` and the table of its effects"),
        }
    }

    /// In a file that ran well, a missing global matters only where it silently drops a field.
    pub(super) fn lost_field(&self) -> Option<Diagnostic> {
        let outlines = self.outlines.borrow();
        self.trace.borrow().missing.iter().find_map(|(name, line)| {
            let outline = outlines.get((*line)?.chunk)?;
            let message = format!("there is no global {}, so this field is left out", quoted(name));
            let found = rules::UNKNOWN_GLOBAL.at(outline.use_as_value(name)?, message);
            Some(
                found
                    .with_help("a string needs quotes, and `true` is lower-case")
                    .in_file(&outline.file),
            )
        })
    }
}

/// An error whose cause has been reported already.
pub(super) fn reported() -> mlua::Error {
    mlua::Error::external(Reported)
}

/// The finding for the compiler's `message` about `file`.
pub(super) fn syntax(file: &Source, message: &str) -> Diagnostic {
    let (line, problem) = split_line(message);
    let line = line_span(file, line.unwrap_or(1));
    // Lua names the token that it stopped at, but not its column.
    let token = problem.rsplit_once(" near '").and_then(|(_, token)| token.strip_suffix('\''));
    let place = token.and_then(|token| only_place(token, file, line)).unwrap_or(line);
    let found = if problem.contains("too many syntax levels") {
        rules::LIMIT.at(place, "this code nests deeper than Lua's limit of 200")
    } else if token.is_some_and(|token| token.starts_with(char::REPLACEMENT_CHARACTER)) {
        (rules::SYNTAX.at(place, "outside strings and comments, Lua takes only ASCII"))
            .with_help("look for an accent, a no-break space or a curly quote")
    } else {
        rules::SYNTAX.at(place, shown(problem))
    };
    found.with_label(DISCARDED).in_file(file)
}

/// Where `token` is in `line`, if it is there just once.
fn only_place(token: &str, file: &Source, line: Span) -> Option<Span> {
    let token =
        Some(token.as_bytes()).filter(|token| (1..MESSAGE_LENGTH).contains(&token.len()))?;
    let windows = file.bytes()[line.range()].windows(token.len()).enumerate();
    let mut places = windows.filter(|(_, window)| *window == token);
    let (only, _) = places.next().filter(|_| places.next().is_none())?;
    Some(Span::new(only, only + token.len()).shifted(line.start()))
}

/// Line `number` of `file` without its blanks, or the last line if there are fewer.
pub(super) fn line_span(file: &Source, number: usize) -> Span {
    let Some(line) = file.line(number) else { return Span::at(file.bytes().len()) };
    let text = file.bytes()[line.range()].trim_ascii_start();
    Span::new(0, text.trim_ascii_end().len()).shifted(line.end() - text.len())
}

/// The text of the innermost cause, without a traceback.
pub(super) fn message(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => message(cause),
        mlua::Error::RuntimeError(text) | mlua::Error::MemoryError(text) => {
            text.split("\nstack traceback:").next().unwrap_or_default().into()
        }
        other => other.to_string(),
    }
}

pub(super) fn is_out_of_memory(error: &Value) -> bool {
    const TEXT: &str = "not enough memory";
    match error {
        Value::String(text) => *text.as_bytes() == *TEXT.as_bytes(),
        Value::Error(error) => message(error) == TEXT,
        _ => false,
    }
}

/// `chunk:line: problem`
fn split_line(message: &str) -> (Option<usize>, &str) {
    let split = message.split_once(": ").and_then(|(place, problem)| {
        Some((Some(place.rsplit_once(':')?.1.parse().ok()?), problem))
    });
    split.unwrap_or((None, message))
}

/// The guards call Lua's own functions `native`, which would mean nothing to an author.
fn shown(problem: &str) -> String {
    let short: String = problem.chars().take(MESSAGE_LENGTH).collect();
    printable(&short.replace(" to 'native'", "").replace(" to 'body'", "")).into_owned()
}

impl std::fmt::Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the file lies outside the game")
    }
}

impl std::error::Error for Reported {}
