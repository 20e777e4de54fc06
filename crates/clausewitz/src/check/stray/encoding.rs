//! A byte-order mark that is missing or unwanted, and letters that were saved in the wrong encoding.

use clausewitz_syntax::internal::{Token, Tokens};
use modlang_base::text::{bom_len, quoted};
use modlang_base::{Diagnostic, Edit, Encoding, Fix, Severity, Source, Span, paths};

use super::Stray;
use crate::profile::Profile;
use crate::{Game, rules};

const BOM: &[u8] = b"\xef\xbb\xbf";

/// A mod keeps to the rule if it has this many files with a mark for each one without.
const MARKED_FOR_EACH_UNMARKED: usize = 5;

/// With this many more files in the wrong encoding, one warning stands for all.
const HABIT: usize = 10;

/// The garbled words that a file shows.
const SHOWN_WORDS: usize = 3;

impl Stray<'_> {
    pub(super) fn encoding(&mut self, game: Option<Game>) {
        let (text, file) = (self.text, self.script.source());
        let body = &text[bom_len(text)..];
        let start = if body.is_ascii() { text.len() } else { bom_len(text) };
        let mut accented = Tokens::new(text, start, game)
            .filter(|&(token, span)| token != Token::Comment && !text[span.range()].is_ascii())
            .map(|(_, span)| span)
            .peekable();
        self.report.extend(self.mark(accented.peek().copied()));
        let mut shown = 0;
        for span in accented {
            let bytes = &text[span.range()];
            let found = match (file.encoding(), str::from_utf8(bytes)) {
                (Encoding::Utf8, Ok(word)) => garbled(word, span.start()),
                (Encoding::Utf8, Err(_)) => {
                    let found = rules::NOT_UTF8
                        .at(span, "this text is not UTF-8, in which the game reads it");
                    return self
                        .report
                        .extend(game.map(|_| found.with_help("save the file as UTF-8")));
                }
                (_, Ok(word)) if is_likely_text(word) => {
                    return self.report.push(saved_as_utf8(file, span, word));
                }
                _ => None,
            };
            shown += usize::from(found.is_some());
            self.report.extend(found);
            if shown == SHOWN_WORDS {
                return;
            }
        }
    }

    /// What is wrong with the file's mark, or with its having none. `accented` is its first word that needs one.
    fn mark(&self, accented: Option<Span>) -> Option<Diagnostic> {
        let (is_marked, mark) = (bom_len(self.text) > 0, Span::new(0, BOM.len()));
        if self.script.root().is_empty() {
            return None;
        }
        if is_marked && is_in(self.profile.spelling.marks.unwanted, self.path) {
            let message =
                "this file starts with a byte-order mark (BOM), which the game takes for text";
            let found = rules::BYTE_ORDER_MARK
                .at(mark, message)
                .with_help("save the file without the mark");
            // Without the mark, a game that reads Windows-1252 would still misread the accents.
            let is_enough = accented.is_none() || self.profile.spelling.marks.unwanted != [""];
            let fix = if is_enough { Fix::safe } else { Fix::guess };
            return Some(found.with_fix(fix("remove the mark", [Edit::delete(mark)])));
        }
        if is_marked || !wants_mark(self.profile, self.path) || str::from_utf8(self.text).is_err() {
            return None;
        }
        let message = "this file has no byte-order mark (BOM), which the game asks for";
        let found = (rules::BYTE_ORDER_MARK.at(Span::at(0), message))
            .with_help("save it as UTF-8 with a byte-order mark")
            .with_fix(Fix::safe("add the mark", [Edit::insert(0, BOM)]));
        Some(match accented {
            Some(word) => found.with_related(word, "without one, this may be misread"),
            None => found.with_severity(Severity::Note),
        })
    }
}

/// Weighs the `findings` about encodings by what the mod's other `files` do.
pub(crate) fn weigh_by_habit<'f>(
    profile: &Profile,
    files: impl Iterator<Item = &'f Source>,
    findings: &mut [Diagnostic],
) {
    raise_lone_missing_marks(profile, files, findings);
    let is_utf8_file = |found: &&mut Diagnostic| {
        *found.rule == rules::GARBLED_TEXT
            && found.file.as_ref().is_some_and(|file| file.encoding() != Encoding::Utf8)
    };
    if let [first, others @ ..] =
        &mut findings.iter_mut().filter(is_utf8_file).collect::<Vec<_>>()[..]
        && others.len() >= HABIT
    {
        first.message += &format!("; {} more files are UTF-8, and get notes", others.len());
        others.iter_mut().for_each(|found| found.severity = Severity::Note);
    }
}

/// Makes a warning of each note about a missing mark, if nearly all of the mod's `files` have theirs.
fn raise_lone_missing_marks<'f>(
    profile: &Profile,
    files: impl Iterator<Item = &'f Source>,
    findings: &mut [Diagnostic],
) {
    let mut missing =
        findings.iter_mut().filter(|found| *found.rule == rules::BYTE_ORDER_MARK).peekable();
    if missing.peek().is_none() {
        return;
    }
    let wanting = files.filter(|file| {
        !file.bytes().is_empty() && wants_mark(profile, profile.inner_path(file.path()))
    });
    let (marked, unmarked): (Vec<_>, Vec<_>) = wanting.partition(|file| bom_len(file.bytes()) > 0);
    if marked.len() >= MARKED_FOR_EACH_UNMARKED * unmarked.len() {
        missing.for_each(|found| found.severity = Severity::Warning);
    }
}

/// A finding for the first letters of `text`, which starts at `offset`, that were encoded as UTF-8 twice.
pub(in crate::check) fn garbled(text: &str, offset: usize) -> Option<Diagnostic> {
    let runs = text.split(|letter: char| letter.is_ascii()).filter(|run| run.len() >= "Ã©".len());
    let mut mended = runs.filter_map(|run| {
        let start = offset + (run.as_ptr().addr() - text.as_ptr().addr());
        let meant = String::from_utf8(Encoding::Windows1252.encode(run)?.into()).ok()?;
        is_likely_text(&meant).then(|| (run, Span::new(start, start + run.len()), meant))
    });
    let (run, span, meant) = mended.next()?;
    let message = format!("{} is {} encoded as UTF-8 twice", quoted(run), quoted(&meant));
    let edits = std::iter::once((run, span, meant))
        .chain(mended)
        .map(|(_, span, meant)| Edit::replace(span, meant));
    let found = rules::GARBLED_TEXT
        .at(span, message)
        .with_help("an editor opened the file as Windows-1252; write the letters again");
    Some(found.with_fix(Fix::guess("write the letters that were meant", edits)))
}

fn saved_as_utf8(file: &Source, span: Span, word: &str) -> Diagnostic {
    let message = format!(
        "the game reads Windows-1252, and shows {} as {}",
        quoted(word),
        quoted(&file.text(span))
    );
    let found = rules::GARBLED_TEXT.at(span, message).with_help("save the file as Windows-1252");
    match str::from_utf8(file.bytes()).ok().and_then(|text| Encoding::Windows1252.encode(text)) {
        Some(bytes) => found.with_fix(Fix::guess(
            "convert the file",
            [Edit::replace(Span::new(0, file.bytes().len()), bytes)],
        )),
        None => found,
    }
}

/// Whether the letters beyond ASCII are such as people write. Two accents in a row can spell an odd one by chance.
fn is_likely_text(text: &str) -> bool {
    let is_common = |letter: char| matches!(letter, '\0'..='\u{17f}' | '\u{218}'..='\u{21b}' | '\u{1e00}'..='\u{1eff}' | '\u{2010}'..='\u{20ac}' | '\u{fffd}');
    text.chars().all(is_common) || text.chars().filter(|letter| !letter.is_ascii()).count() >= 2
}

fn wants_mark(profile: &Profile, path: &str) -> bool {
    let marks = profile.spelling.marks;
    paths::has_extension(path, "txt") && is_in(marks.wanted, path) && !is_in(marks.optional, path)
}

fn is_in(folders: &[&str], path: &str) -> bool {
    folders.iter().any(|folder| paths::under(folder, path).is_some())
        && !paths::has_extension(path, "mod")
}
