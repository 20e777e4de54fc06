//! What decides whether a game reads a file at all: its name, its mark and its header.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Encoding, Fix, Parsed, Source, Span, names, paths};

use crate::faults::Faults;
use crate::parser::{BOM, header_fix, marks_len};
use crate::rules::{LOCALISATION_ENCODING, LOCALISATION_FILE_NAME, LOCALISATION_HEADER};
use crate::{Dialect, Document, LineKind, markup, parse_csv, parse_with};

const LANGUAGES: &[&str] = &[
    "english",
    "french",
    "german",
    "spanish",
    "braz_por",
    "polish",
    "russian",
    "simp_chinese",
    "japanese",
    "korean",
    "turkish",
];

/// The list of languages, which has a header for each.
const LANGUAGE_LIST: &str = "languages.yml";

/// The language that the name of the file at `path` gives, such as `english` for `fair_l_english.yml`.
pub fn language_of(path: &str) -> Option<&'static str> {
    let name = paths::file_name(path).to_ascii_lowercase();
    name.rmatch_indices("l_").find_map(|(at, mark)| {
        LANGUAGES.iter().copied().find(|language| name[at + mark.len()..].starts_with(language))
    })
}

/// The encoding of the file at `path`: Windows-1252 for a `.csv`, and else UTF-8.
pub fn encoding_of(path: &str) -> Encoding {
    if paths::has_extension(path, "csv") { Encoding::Windows1252 } else { Encoding::Utf8 }
}

/// Parses a `.yml` or `.csv` file, and reports all that can be told from it alone.
pub fn check(file: &Source, dialect: Dialect) -> Parsed<Document<'_>> {
    if paths::has_extension(file.path(), "csv") {
        return parse_csv(file.bytes()).in_file(file);
    }
    let Parsed { tree: document, diagnostics: of_lines } = parse_with(file.bytes(), dialect);
    let mut diagnostics = Vec::new();
    // A file without entries loses nothing if it is not read.
    if document.entries().next().is_some() {
        diagnostics.extend(encoding(file.bytes()));
        if !paths::file_name(file.path()).eq_ignore_ascii_case(LANGUAGE_LIST) {
            diagnostics.extend(name(file.path(), &document));
            diagnostics.extend(header(file.path(), &document, &of_lines));
        }
    }
    let mut faults = Faults::new(file.bytes(), dialect);
    for entry in document.entries().filter(|entry| entry.is_sound) {
        markup::check(entry, dialect, &mut faults);
    }
    diagnostics.extend(of_lines.into_iter().chain(faults.into_diagnostics()));
    Parsed { tree: document, diagnostics }.in_file(file)
}

fn encoding(text: &[u8]) -> Option<Diagnostic> {
    let (marks, at) = (marks_len(text), |span, message| LOCALISATION_ENCODING.at(span, message));
    if let Err(error) = str::from_utf8(text) {
        let byte = Span::new(error.valid_up_to(), error.valid_up_to() + 1);
        let found = at(if marks == 0 { Span::at(0) } else { byte }, "this file is not UTF-8")
            .with_help("save it as UTF-8 with a byte-order mark");
        if marks > 0 {
            return Some(found);
        }
        let converted = [BOM, Encoding::Windows1252.decode(text).as_bytes()].concat();
        let edit = Edit::replace(Span::new(0, text.len()), converted);
        let found = found.with_related(byte, "this is the first byte that shows it");
        return Some(found.with_fix(Fix::guess("convert it from Windows-1252", [edit])));
    }
    match marks / BOM.len() {
        0 => Some(
            at(Span::at(0), "this file has no byte-order mark (BOM), so the game does not load it")
                .with_help("save it as UTF-8 with a byte-order mark")
                .with_fix(Fix::safe("add the mark", [Edit::insert(0, BOM)])),
        ),
        1 => None,
        _ => {
            let extra = Span::new(BOM.len(), marks);
            let found =
                at(extra, "this file has a second byte-order mark (BOM), so the game skips it");
            Some(found.with_fix(Fix::safe("remove it", [Edit::delete(extra)])))
        }
    }
}

fn name(path: &str, document: &Document<'_>) -> Option<Diagnostic> {
    let (name, declared) =
        (paths::file_name(path), document.entries().find_map(|entry| entry.language()));
    // A mod may add a language.
    let is_own = declared.is_some_and(|language| {
        name.contains(&format!("l_{language}")) && names::within(2, language, LANGUAGES).is_none()
    });
    let problem = match (language_of(path).is_some() || is_own, paths::has_extension(path, "yml")) {
        (true, true) => return None,
        (true, false) => "does not end in `.yml`",
        (false, _) => "names no language",
    };
    let language = declared
        .and_then(|language| names::within(2, language, LANGUAGES))
        .unwrap_or(&LANGUAGES[0]);
    let message = format!("the game never reads this file, since {} {problem}", quoted(name));
    let found = LOCALISATION_FILE_NAME.at(Span::at(marks_len(document.bytes())), message);
    Some(found.with_help(format!("end its name in `_l_{language}.yml`")))
}

fn header(path: &str, document: &Document<'_>, of_lines: &[Diagnostic]) -> Option<Diagnostic> {
    let (text, named) = (document.bytes(), language_of(path));
    let is_header = |kind| matches!(kind, LineKind::Header(_));
    let first = document.lines().iter().find(|line| !matches!(line.kind, LineKind::Empty))?;
    match first.kind {
        LineKind::Header(span) => {
            let (declared, named) = (Encoding::Utf8.decode(&text[span.range()]), named?);
            let message = format!(
                "this header is of {}, but the file is named `l_{named}`",
                quoted(&declared)
            );
            let found = (LOCALISATION_HEADER.at(span, message))
                .with_help("the game reads a file only if the two agree")
                .with_fix(Fix::guess(format!("write `l_{named}:`"), [Edit::replace(span, named)]));
            (declared != named).then_some(found)
        }
        // A misspelt header, or stray text before it, has been reported as a line.
        _ if of_lines.first().is_some_and(|found| found.span.start() < first.span.end())
            && !matches!(first.kind, LineKind::Entry(entry) if !entry.text.is_empty()) =>
        {
            None
        }
        _ => {
            let wanted = named.unwrap_or(LANGUAGES[0]);
            let found = (LOCALISATION_HEADER
                .at(Span::at(first.span.start()), "no header comes before the first entry"))
            .with_help(format!("start the file with `l_{wanted}:`"));
            let is_plain =
                named.is_some() && !document.lines().iter().any(|line| is_header(line.kind));
            Some(if is_plain {
                found.with_fix(header_fix(text, first.span.start(), wanted))
            } else {
                found
            })
        }
    }
}
