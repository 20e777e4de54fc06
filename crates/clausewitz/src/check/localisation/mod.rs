//! A mod's localisation, judged as a whole and against its script.

mod cycles;
mod key_orders;
mod missing;
mod repeats;
mod spares;
mod translations;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Encoding, Source, Span, paths};
use rustc_hash::FxHashSet;

pub(crate) use self::key_orders::KeyOrders;
use super::stray::garbled;
use crate::index::TextFile;
use crate::localisation::{self, Document, fold};
use crate::profile::Profile;
use crate::{Index, rules};

/// Parses a file. If it `is_checked`, this also gives all that it shows by itself.
pub(crate) fn examine_texts<'f>(
    profile: &Profile,
    file: &'f Source,
    is_checked: bool,
) -> (Document<'f>, Vec<Diagnostic>) {
    let parsed = localisation::check(file, profile.localisation.dialect);
    let (document, mut findings) = (parsed.tree, parsed.diagnostics);
    if !is_checked {
        return (document, Vec::new());
    }
    if file.encoding() == Encoding::Utf8 {
        let accented = document.entries().filter_map(|entry| {
            let text =
                Some(&file.bytes()[entry.text_span().range()]).filter(|text| !text.is_ascii())?;
            Some((str::from_utf8(text).ok()?, entry.text_span().start()))
        });
        let (mut twice, mut unshown) = (Vec::new(), None);
        for (text, offset) in accented {
            twice.extend(garbled(text, offset));
            unshown = unshown.or_else(|| {
                unshown_letter(text, offset).filter(|_| profile.localisation.shows_only_latin)
            });
        }
        findings.extend(folded(twice).into_iter().chain(unshown).map(|found| found.in_file(file)));
    }
    (document, findings)
}

/// The findings about the localisation files that are `shown`, and about the keys that the script files `ids` name.
pub(crate) fn judge_texts(index: &Index, ids: &[usize], shown: &[&TextFile]) -> Vec<Diagnostic> {
    let mut findings = missing::check(index, ids, shown);
    if shown.is_empty() {
        return findings;
    }
    let mut of_mod = translations::check(index);
    of_mod.extend(cycles::check(index));
    of_mod.extend(misspelt_folder(index));
    let sources: FxHashSet<_> = shown.iter().map(|file| file.source()).collect();
    let is_shown =
        |found: &Diagnostic| found.file.as_ref().is_some_and(|file| sources.contains(file));
    findings.extend(of_mod.into_iter().filter(is_shown));
    for file in shown {
        findings.extend(file.diagnostics.iter().cloned());
        findings.extend(repeats::check(&index.texts, file));
    }
    findings
}

/// The mod's files that no later mod hides.
fn own_files(index: &Index) -> impl Iterator<Item = &TextFile> {
    index.own_texts().filter(|file| !file.is_hidden)
}

/// The first of a file's findings of one kind, which then counts the others.
fn folded(findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let count = findings.len();
    fold(findings, count, 1)
}

/// One finding for all the files in the folder that other games read.
fn misspelt_folder(index: &Index) -> Option<Diagnostic> {
    let profile = index.profile();
    let is_read = |path: &str| {
        profile.localisation.folders.iter().any(|folder| paths::under(folder, path).is_some())
    };
    let (file, path) = own_files(index)
        .map(|file| (file, profile.inner_path(file.loaded.path())))
        .find(|(file, path)| !file.entries.is_empty() && !is_read(path))?;
    let (written, meant) = (path.split('/').next()?, profile.localisation.folders[0]);
    let message = format!("this game reads `{meant}`, and no file in {}", quoted(written));
    let found = rules::LOCALISATION_FILE_NAME.at(Span::at(0), message);
    Some(found.with_help(format!("rename the folder to `{meant}`")).in_file(file.source()))
}

fn unshown_letter(text: &str, offset: usize) -> Option<Diagnostic> {
    let lacks = |letter: char| {
        !letter.is_ascii()
            && Encoding::Windows1252.encode(letter.encode_utf8(&mut [0; 4])).is_none()
    };
    let (at, letter) = text.char_indices().find(|&(_, letter)| lacks(letter))?;
    let span = Span::new(0, letter.len_utf8()).shifted(offset + at);
    let message = format!("the game's fonts lack {}", quoted(&letter.to_string()));
    Some(rules::UNSHOWN_LETTER.at(span, message).with_help("keep to the letters of Windows-1252"))
}
