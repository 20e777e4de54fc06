//! The `custom:NAME` references in weapon and unit files.

use modlang_base::paths::{has_extension, under};
use modlang_base::{Files, Source};

use super::table::{Table, Value};
use super::{Text, tdf};
use crate::limits;

const FOLDERS: [&str; 2] = ["units", "weapons"];
const PREFIX: &str = "custom:";

pub(crate) fn is_weapon_file(path: &str) -> bool {
    FOLDERS.iter().any(|folder| under(folder, path).is_some())
        && ["lua", "tdf", "fbi"].iter().any(|extension| has_extension(path, extension))
}

/// These files are not effect files, so whatever else is wrong with them is not reported.
pub(super) fn find(files: &dyn Files) -> Vec<Text> {
    let mut references = Vec::new();
    for path in FOLDERS.iter().flat_map(|folder| files.list(folder)) {
        let read = || files.read(&path).ok().filter(may_hold_references);
        if has_extension(&path, "tdf") || has_extension(&path, "fbi") {
            read().inspect(|file| collect(&tdf::read(file).tree, &mut references));
        }
        #[cfg(feature = "lua")]
        if has_extension(&path, "lua") {
            references
                .extend(read().iter().flat_map(super::lua::whole_strings).filter(is_reference));
        }
    }
    references
}

fn may_hold_references(file: &Source) -> bool {
    let is_prefix = |bytes: &[u8]| bytes.eq_ignore_ascii_case(PREFIX.as_bytes());
    file.bytes().len() <= limits::FILE_BYTES && file.bytes().windows(PREFIX.len()).any(is_prefix)
}

fn collect(table: &Table, references: &mut Vec<Text>) {
    for entry in table.entries() {
        match &entry.value {
            Value::Text(text) if is_reference(text) => references.push(text.clone()),
            Value::Text(_) => {}
            Value::Table(inner) => collect(inner, references),
        }
    }
}

/// A bare prefix, a pattern and a format are code that handles references.
fn is_reference(text: &Text) -> bool {
    text.as_str().split_at_checked(PREFIX.len()).is_some_and(|(prefix, name)| {
        prefix.eq_ignore_ascii_case(PREFIX) && !name.is_empty() && !name.contains(['%', '(', '*'])
    })
}
