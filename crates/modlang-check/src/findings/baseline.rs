//! The findings that a project has chosen to live with.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use modlang::base::text::bom_len;
use modlang::{Diagnostic, Source, Span};
use serde::{Deserialize, Serialize};

use crate::files::shown;
use crate::project::whole_path;
use crate::{Error, write_atomically};

const VERSION: u32 = 1;

/// How many bytes of a line are read on each side of a finding.
const CONTEXT: usize = 200;

/// Known findings. Each is its file, its rule and the text of its line, so it survives lines moving.
#[derive(Debug)]
pub struct Baseline {
    /// Files are named from here, so that the baseline works from any folder and any checkout.
    folder: PathBuf,
    counts: BTreeMap<Known, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
struct Known {
    file: String,
    code: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
struct Stored<Findings> {
    version: u32,
    findings: Findings,
}

#[derive(Serialize, Deserialize)]
struct Counted {
    #[serde(flatten)]
    known: Known,
    count: usize,
}

/// Matches findings against a baseline, each entry as often as it was counted.
pub(super) struct Matcher<'b> {
    baseline: &'b Baseline,
    names: HashMap<Source, String>,
    seen: HashMap<Known, usize>,
}

impl Baseline {
    /// Reads the baseline at `path`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let invalid = |problem| Error::Invalid(path.into(), format!("not a baseline: {problem}"));
        let bytes = std::fs::read(path).map_err(Error::reading(path))?;
        let stored: Stored<serde_json::Value> =
            serde_json::from_slice(&bytes[bom_len(&bytes)..]).map_err(invalid)?;
        if stored.version != VERSION {
            let problem = format!(
                "this baseline has version {}, which needs a newer modlang",
                stored.version
            );
            return Err(Error::Invalid(path.into(), problem));
        }
        let mut baseline = Self::empty(path)?;
        for Counted { known, count } in
            serde_json::from_value::<Vec<_>>(stored.findings).map_err(invalid)?
        {
            baseline.counts.insert(known, count);
        }
        Ok(baseline)
    }

    /// Makes the file at `path` a baseline of `diagnostics`.
    pub fn write(path: &Path, diagnostics: &[Diagnostic]) -> Result<(), Error> {
        let baseline = Self::empty(path)?;
        let mut matcher = baseline.matcher();
        let mut counts = BTreeMap::new();
        for known in diagnostics.iter().filter_map(|found| matcher.identify(found)) {
            *counts.entry(known).or_default() += 1;
        }
        let findings: Vec<_> =
            counts.into_iter().map(|(known, count)| Counted { known, count }).collect();
        let json = serde_json::to_string_pretty(&Stored { version: VERSION, findings })
            .map_err(|cause| Error::Write(path.into(), cause.into()))?;
        write_atomically(path, (json + "\n").as_bytes())
    }

    fn empty(path: &Path) -> Result<Self, Error> {
        let mut folder = whole_path(path).map_err(Error::reading(path))?;
        folder.pop();
        Ok(Self { folder, counts: BTreeMap::new() })
    }

    pub(super) fn matcher(&self) -> Matcher<'_> {
        Matcher { baseline: self, names: HashMap::new(), seen: HashMap::new() }
    }
}

impl Matcher<'_> {
    pub(super) fn takes(&mut self, found: &Diagnostic) -> bool {
        let Some(known) = self.identify(found) else { return false };
        let allowed = self.baseline.counts.get(&known).copied().unwrap_or(0);
        let seen = self.seen.entry(known).or_default();
        *seen += 1;
        *seen <= allowed
    }

    fn identify(&mut self, found: &Diagnostic) -> Option<Known> {
        let file = found.file.as_ref()?;
        let name = self.names.entry(file.clone()).or_insert_with(|| {
            let whole = whole_path(Path::new(file.name())).ok();
            let relative =
                whole.and_then(|whole| pathdiff::diff_paths(whole, &self.baseline.folder));
            relative.map_or_else(|| file.name().into(), |relative| shown(&relative))
        });
        Some(Known {
            file: name.clone(),
            code: found.code().into(),
            text: line_text(file, found.span),
        })
    }
}

/// The line that `span` starts on, with each run of blanks as one space, so that re-indenting keeps it.
pub(crate) fn line_text(file: &Source, span: Span) -> String {
    let line = file.line(file.position(span.start()).line).unwrap_or_default();
    let start = span.start().saturating_sub(CONTEXT).max(line.start());
    let text = file.text(Span::new(start, line.end().min(span.start() + CONTEXT)));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
