//! Keys that one language of a mod has twice.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, paths};

use super::folded;
use crate::index::{TextFile, Texts, Written};
use crate::rules;

/// A finding for each entry of `file` whose key has come before. To override a key is the purpose of
/// another mod, and of a `replace` folder.
pub(super) fn check(texts: &Texts, file: &TextFile) -> Vec<Diagnostic> {
    if !is_read(file) {
        return Vec::new();
    }
    let (mut different, mut same) = (Vec::new(), Vec::new());
    for text in &file.entries {
        let is_rival = |other: &Written<'_>| {
            std::ptr::eq(other.text, text)
                || other.text.language == text.language
                    && other.file.loaded.layer == file.loaded.layer
                    && other.file.replaces() == file.replaces()
                    && is_read(other.file)
        };
        let Some(first) = texts
            .compared(&text.key)
            .find(is_rival)
            .filter(|first| !std::ptr::eq(first.text, text))
        else {
            continue;
        };
        let is_same = first.text() == Written { file, text }.text();
        let outcome =
            if is_same { "with the same text" } else { "and one of its texts is never shown" };
        let found = rules::DUPLICATE_KEY
            .at(text.key_span, format!("the key {} is defined twice, {outcome}", quoted(&text.key)))
            .with_help("remove or rename one, or put the one that is meant in a `replace` folder")
            .in_file(file.source())
            .with_related_in(first.file.source(), first.text.key_span, "it is first defined here");
        match is_same {
            true => same.push(found.with_severity(Severity::Note)),
            false => different.push(found),
        }
    }
    [folded(different), folded(same)].concat()
}

fn is_read(file: &TextFile) -> bool {
    let is_misnamed = || {
        file.diagnostics.iter().take(2).any(|found| *found.rule == rules::LOCALISATION_FILE_NAME)
    };
    !file.is_hidden && !is_misnamed() && paths::file_name(file.loaded.path()) != "languages.yml"
}
