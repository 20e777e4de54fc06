//! What each translation lacks.

use std::collections::BTreeMap;

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, paths};
use rustc_hash::FxHashSet;

use super::own_files;
use crate::index::Written;
use crate::{Index, rules};

/// How many of the keys a note shows.
const SHOWN_KEYS: usize = 3;

/// No game has this many languages, and a mod that does is not compared.
const MOST_LANGUAGES: usize = 32;

/// One note for each language that lacks keys of the fullest one, which need not be English.
pub(super) fn check(index: &Index) -> Vec<Diagnostic> {
    let mut languages = BTreeMap::<&str, Vec<Written<'_>>>::new();
    for file in
        own_files(index).filter(|file| paths::file_name(file.loaded.path()) != "languages.yml")
    {
        for text in file.entries.iter().filter(|text| !text.language.is_empty()) {
            languages.entry(&text.language).or_default().push(Written { file, text });
        }
    }
    let fullest =
        languages.iter().max_by_key(|&(&name, entries)| (entries.len(), name == "english"));
    let Some((source, originals)) = fullest.filter(|_| languages.len() <= MOST_LANGUAGES) else {
        return Vec::new();
    };
    let translations = languages.iter().filter(|(language, _)| *language != source);
    let notes = translations.filter_map(|(language, entries)| {
        let mut known: FxHashSet<_> = entries.iter().map(|own| &own.text.key).collect();
        let lacking: Vec<_> = originals.iter().filter(|own| known.insert(&own.text.key)).collect();
        let first = lacking.first()?;
        let shown: Vec<_> =
            lacking.iter().take(SHOWN_KEYS).map(|own| quoted(&own.text.key)).collect();
        let such_as = if lacking.len() > SHOWN_KEYS { ", such as" } else { ":" };
        let message = format!(
            "{} lacks {} that {} has{such_as} {}",
            quoted(language),
            counted(lacking.len(), "key"),
            quoted(source),
            shown.join(", ")
        );
        let found = rules::MISSING_TRANSLATION.at(first.text.key_span, message);
        Some(
            found
                .with_help("copy each into the translation, even untranslated")
                .in_file(first.file.source()),
        )
    });
    notes.collect()
}
