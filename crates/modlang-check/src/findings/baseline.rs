//! The findings that a project has chosen to live with.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use modlang::{Diagnostic, Source, Span};
use serde::{Deserialize, Serialize};

use crate::files::{shown, utf8_text};
use crate::{Error, Storage, write_atomically};

const VERSION: u32 = 1;

/// How many bytes of a line are read on each side of a finding.
const CONTEXT: usize = 200;

/// Known findings. Each is its file, its rule and the text of its line, so it survives lines moving
/// and a new layout.
#[derive(Debug)]
pub struct Baseline {
    storage: Storage,
    /// Files are named from here, so that the baseline works from any folder and any checkout.
    folder: PathBuf,
    by_file_and_code: BTreeMap<(String, String), Counts>,
}

/// How many findings each text has.
type Counts = BTreeMap<String, usize>;

#[derive(Serialize, Deserialize)]
struct Stored<Findings> {
    version: u32,
    findings: Findings,
}

#[derive(Serialize, Deserialize)]
struct Known {
    file: String,
    code: String,
    text: String,
    count: usize,
}

impl Baseline {
    /// Reads the baseline at `path`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::read_from(&Storage::disk(), path)
    }

    /// The same, for a project in `storage`.
    pub fn read_from(storage: &Storage, path: &Path) -> Result<Self, Error> {
        let invalid = |problem| Error::Invalid(path.into(), format!("not a baseline: {problem}"));
        let bytes = storage.read(path)?;
        let text = utf8_text(&bytes).map_err(|cause| Error::Invalid(path.into(), cause.into()))?;
        let stored: Stored<serde_json::Value> = serde_json::from_str(text).map_err(invalid)?;
        if stored.version != VERSION {
            let problem = format!(
                "this baseline has version {}, which needs a newer modlang",
                stored.version
            );
            return Err(Error::Invalid(path.into(), problem));
        }
        let mut baseline = Self::empty(storage, path)?;
        for Known { file, code, text, count } in
            serde_json::from_value::<Vec<_>>(stored.findings).map_err(invalid)?
        {
            baseline.by_file_and_code.entry((file, code)).or_default().insert(text, count);
        }
        Ok(baseline)
    }

    /// Makes the file at `path` a baseline of `diagnostics`.
    pub fn write(path: &Path, diagnostics: &[Diagnostic]) -> Result<(), Error> {
        let baseline = Self::empty(&Storage::disk(), path)?;
        let mut findings = Vec::new();
        for ((file, code), group) in baseline.grouped(diagnostics) {
            let mut counts = Counts::new();
            for index in group {
                *counts.entry(text_of(&diagnostics[index])).or_default() += 1;
            }
            let known =
                |(text, count)| Known { file: file.clone(), code: code.clone(), text, count };
            findings.extend(counts.into_iter().map(known));
        }
        let json = serde_json::to_string_pretty(&Stored { version: VERSION, findings })
            .map_err(|cause| Error::Write(path.into(), cause.into()))?;
        write_atomically(path, (json + "\n").as_bytes())
    }

    /// Whether it has each of `diagnostics`, which are in file order. An entry serves as often as it was counted.
    pub(super) fn knows(&self, diagnostics: &[Diagnostic]) -> Vec<bool> {
        let mut known = vec![false; diagnostics.len()];
        for (key, indices) in self.grouped(diagnostics) {
            let Some(counts) = self.by_file_and_code.get(&key) else { continue };
            let group: Vec<_> = indices.iter().map(|&index| &diagnostics[index]).collect();
            let mut matched = match_lines(&group, counts);
            if matched.contains(&false) {
                let total = |matched: &[bool]| matched.iter().filter(|&&is_known| is_known).count();
                let in_any_layout = match_in_any_layout(&group, counts);
                if total(&in_any_layout) > total(&matched) {
                    matched = in_any_layout;
                }
            }
            for (index, is_known) in indices.into_iter().zip(matched) {
                known[index] = is_known;
            }
        }
        known
    }

    fn empty(storage: &Storage, path: &Path) -> Result<Self, Error> {
        let mut folder = storage.0.whole_path(path).map_err(Error::reading(path))?;
        folder.pop();
        Ok(Self { storage: storage.clone(), folder, by_file_and_code: BTreeMap::new() })
    }

    /// The indices of `diagnostics`, by the file and code that an entry would have.
    fn grouped(&self, diagnostics: &[Diagnostic]) -> BTreeMap<(String, String), Vec<usize>> {
        let mut names = BTreeMap::new();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, found) in diagnostics.iter().enumerate() {
            let Some(file) = &found.file else { continue };
            let name = names.entry(file.name()).or_insert_with(|| self.name_of(file));
            groups.entry((name.clone(), found.code().into())).or_default().push(index);
        }
        groups
    }

    fn name_of(&self, file: &Source) -> String {
        let whole = self.storage.0.whole_path(Path::new(file.name())).ok();
        let relative = whole.and_then(|whole| pathdiff::diff_paths(whole, &self.folder));
        relative.map_or_else(|| file.name().into(), |relative| shown(&relative))
    }
}

/// Matches the findings of one file and rule by their whole text.
fn match_lines(group: &[&Diagnostic], counts: &Counts) -> Vec<bool> {
    let mut left = counts.clone();
    let take = |found: &&Diagnostic| {
        let count = left.get_mut(&text_of(found)).filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_some()
    };
    group.iter().map(take).collect()
}

/// Matches each finding to the longest entry whose text still surrounds it, blanks and line ends aside.
fn match_in_any_layout(group: &[&Diagnostic], counts: &Counts) -> Vec<bool> {
    let Some(file) = group.iter().find_map(|found| found.file.as_ref()) else { return Vec::new() };
    let (mut packed, mut copied, mut places) = (String::new(), 0, Vec::new());
    for found in group {
        packed += &without_blanks(&file.text(Span::new(copied, found.span.start())));
        copied = found.span.start();
        places.push(packed.len());
    }
    packed += &without_blanks(&file.text(Span::new(copied, file.bytes().len().max(copied))));

    let mut left: Vec<_> =
        counts.iter().map(|(text, &count)| (without_blanks(text), count)).collect();
    left.retain(|(text, _)| !text.is_empty());
    left.sort_by_key(|(text, _)| Reverse(text.len()));
    let take = |(found, place): (&&Diagnostic, usize)| {
        if found.is_cutoff {
            return counts.contains_key(&text_of(found));
        }
        // A finding at a blank may lie just after its line's text. Any other lies inside it.
        let is_inside = file.bytes().get(found.span.start()).is_some_and(u8::is_ascii_graphic);
        let surrounds = |text: &str| {
            let start = (place + usize::from(is_inside)).saturating_sub(text.len());
            let window = &packed.as_bytes()[start..packed.len().min(place + text.len())];
            memchr::memmem::find(window, text.as_bytes()).is_some()
        };
        let entry = left.iter_mut().find(|(text, count)| *count > 0 && surrounds(text));
        entry.map(|(_, count)| *count -= 1).is_some()
    };
    group.iter().zip(places).map(take).collect()
}

/// Also without the half characters that cutting a long line leaves.
fn without_blanks(text: &str) -> String {
    let is_noise = |character: char| matches!(character, '\u{feff}' | char::REPLACEMENT_CHARACTER);
    text.chars().filter(|&character| !character.is_whitespace() && !is_noise(character)).collect()
}

/// What a finding is known by. A cutoff stands for all that follows it, so any change there makes it new.
fn text_of(found: &Diagnostic) -> String {
    let Some(file) = &found.file else { return String::new() };
    if !found.is_cutoff {
        return line_text(file, found.span);
    }
    let rest = file.text(Span::new(found.span.start(), file.bytes().len().max(found.span.start())));
    let checksum = crc32fast::hash(without_blanks(&rest).as_bytes());
    format!("(the rest of the file, with checksum {checksum:08x})")
}

/// The line that `span` starts on, with each run of blanks as one space, so that re-indenting keeps it.
pub(crate) fn line_text(file: &Source, span: Span) -> String {
    let line = file.line(file.position(span.start()).line).unwrap_or_default();
    let start = span.start().saturating_sub(CONTEXT).max(line.start());
    let text = file.text(Span::new(start, line.end().min(span.start() + CONTEXT)));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
