//! A `.yml` file, line by line. A fault never reaches beyond its line.

use modlang_base::text::{line_ending, utf16};
use modlang_base::{Diagnostic, Edit, Encoding, Fix, Parsed, Span};

use crate::document::split_lines;
use crate::entry::{self, Parts};
use crate::faults::{Fault, Faults};
use crate::{Dialect, Document, Entry, Line, LineKind, rules};

pub(crate) const BOM: &[u8] = b"\xef\xbb\xbf";
const MERGE_MARKERS: [&[u8]; 3] = [b"<<<<<<<", b"=======", b">>>>>>>"];

/// Parses a `.yml` file of any game.
pub fn parse(text: &[u8]) -> Parsed<Document<'_>> {
    parse_with(text, Dialect::Common)
}

/// Parses a `.yml` file, and reports the lines that are no entries. [`check`](crate::check) also judges
/// the file's name, mark, header and markup.
pub fn parse_with(text: &[u8], dialect: Dialect) -> Parsed<Document<'_>> {
    if let Some(found) = utf16(text, &rules::LOCALISATION_ENCODING) {
        return Parsed { tree: Document::unread(text), diagnostics: vec![found] };
    }
    if let Some(found) = lone_carriage_returns(text) {
        return Parsed { tree: Document::unread(text), diagnostics: vec![found] };
    }
    let faults = Faults::new(text, dialect);
    let mut parser =
        Parser { text, faults, language: None, is_text_open: false, is_in_conflict: false };
    let lines = split_lines(text, marks_len(text))
        .map(|(span, content)| Line { span, kind: parser.line(content) })
        .collect();
    Parsed { tree: Document { text, lines }, diagnostics: parser.faults.into_diagnostics() }
}

/// The one finding for a file whose lines all end in CR alone, and so are one line.
fn lone_carriage_returns(text: &[u8]) -> Option<Diagnostic> {
    let first = memchr::memchr(b'\r', text.trim_ascii_end()).filter(|_| !text.contains(&b'\n'))?;
    let lines: Vec<_> = text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
    let found =
        rules::LOCALISATION_ENTRY.at(Span::at(first), "this file ends its lines with CR alone");
    let fix = Fix::guess("end the lines with LF", [Edit::replace(Span::new(0, text.len()), lines)]);
    Some(found.with_help("save it with LF or CRLF line ends").with_fix(fix))
}

/// The length of all the byte-order marks that `text` starts with.
pub(crate) fn marks_len(text: &[u8]) -> usize {
    text.chunks(BOM.len()).take_while(|&chunk| chunk == BOM).count() * BOM.len()
}

/// A fix that puts the header of `language` before the offset `line`.
pub(crate) fn header_fix(text: &[u8], line: usize, language: &str) -> Fix {
    Fix::safe("add the header", [Edit::insert(line, format!("l_{language}:{}", line_ending(text)))])
}

struct Parser<'t> {
    text: &'t [u8],
    faults: Faults<'t>,
    language: Option<&'t str>,
    /// Whether the last entry lacks its closing quote, so that its text may go on in the next lines.
    is_text_open: bool,
    is_in_conflict: bool,
}

impl<'t> Parser<'t> {
    fn line(&mut self, content: Span) -> LineKind<'t> {
        let bytes = &self.text[content.range()];
        if matches!(bytes, [] | [b'#', ..]) {
            return LineKind::Empty;
        }
        if MERGE_MARKERS.iter().any(|marker| bytes.starts_with(marker)) {
            if !std::mem::replace(&mut self.is_in_conflict, bytes[0] != b'>') {
                self.faults.report(Fault::MergeMarker, content);
            }
            return LineKind::Broken;
        }
        if let Some(language) = self.header(content) {
            self.language = str::from_utf8(&self.text[language.range()]).ok();
            return LineKind::Header(language);
        }
        let parts = entry::read(self.text, content);
        if self.is_text_open && parts.as_ref().is_none_or(Parts::is_prose) {
            self.is_text_open = !bytes.ends_with(b"\"");
            self.faults.text_goes_on();
            return LineKind::Broken;
        }
        let Some(Parts { key, text, fault }) = parts else {
            self.faults.report(Fault::NoEntry, content);
            return LineKind::Broken;
        };
        self.is_text_open = matches!(fault, Some((Fault::NoClosingQuote, _)));
        if let Some((fault, span)) = fault {
            self.faults.report(fault, span);
        }
        let (file, language, is_sound) = (self.text, self.language, fault.is_none());
        LineKind::Entry(Entry { file, encoding: Encoding::Utf8, language, key, text, is_sound })
    }

    /// The language of `l_english:`, if that is all that the line holds.
    fn header(&mut self, content: Span) -> Option<Span> {
        let rest = self.text[content.range()].strip_prefix(b"l_")?;
        let length = rest.iter().take_while(|&&byte| entry::is_in_key(byte)).count();
        let language = Span::new(0, length).shifted(content.start() + "l_".len());
        let after = rest[length..].split(|&byte| byte == b'#').next().unwrap_or_default();
        match after.trim_ascii() {
            b":" => {}
            b"" => self.faults.report(Fault::HeaderWithoutColon, language),
            _ => return None,
        }
        Some(language)
    }
}
