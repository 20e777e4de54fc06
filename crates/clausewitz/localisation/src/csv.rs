//! The tables of CK2 and Victoria 2: `key;English;French;…;x`, in Windows-1252.

use modlang_base::text::{bom_len, utf16};
use modlang_base::{Encoding, Parsed, Span};

use crate::document::split_lines;
use crate::{Document, Entry, Line, LineKind, rules};

/// Parses a `.csv` file. Each entry has the text of the first column, which is English.
pub fn parse_csv(text: &[u8]) -> Parsed<Document<'_>> {
    if let Some(found) = utf16(text, &rules::LOCALISATION_ENCODING) {
        return Parsed { tree: Document::unread(text), diagnostics: vec![found] };
    }
    let lines = split_lines(text, bom_len(text));
    let lines = lines.map(|(span, row)| Line { span, kind: read_row(text, row) }).collect();
    Parsed { tree: Document { text, lines }, diagnostics: Vec::new() }
}

fn read_row(file: &[u8], row: Span) -> LineKind<'_> {
    let mut cells = file[row.range()].split(|&byte| byte == b';');
    match (cells.next().unwrap_or_default(), cells.next()) {
        ([] | [b'#', ..], _) => LineKind::Empty,
        (_, None) => LineKind::Broken,
        (key, Some(text)) => LineKind::Entry(Entry {
            file,
            encoding: Encoding::Windows1252.of(file),
            language: Some("english"),
            key: Span::new(0, key.len()).shifted(row.start()),
            text: Span::new(0, text.len()).shifted(row.start() + key.len() + 1),
            is_sound: true,
        }),
    }
}
