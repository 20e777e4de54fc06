//! Whole `.effect` files: the preprocessor, the markup, then the model.

mod attributes;
mod branches;
mod elements;
mod markup;
pub(crate) mod model;
mod preprocess;
mod schema;
pub(crate) mod source_map;
mod tags;
mod values;

use std::collections::BTreeSet;
use std::sync::Arc;

use modlang_base::report::Report;
use modlang_base::{Diagnostic, Files, MemoryFiles, Parsed, Source};

pub(crate) use self::branches::Branches;
use self::model::Effect;
use self::preprocess::Branch;
use self::source_map::{Findings, SourceMap};
use crate::syntax::Options;

/// How to load a file.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    syntax: Options,
    flags: BTreeSet<String>,
    whole_game: bool,
}

impl LoadOptions {
    /// Strict mode, no flags, and a base game that may hold more files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads expressions as [`Options::with_lenient`] says.
    #[must_use]
    pub fn with_lenient(self, lenient: bool) -> Self {
        Self { syntax: self.syntax.with_lenient(lenient), ..self }
    }

    /// Sets a flag for `%if`, as the game sets `GFX_VFX_LOW`.
    #[must_use]
    pub fn with_flag(mut self, flag: impl Into<String>) -> Self {
        self.flags.insert(flag.into());
        self
    }

    /// Says that the files take in the base game's, so that a missing include is an error and not a note.
    #[must_use]
    pub fn with_whole_game(self, whole_game: bool) -> Self {
        Self { whole_game, ..self }
    }
}

/// Reads one file that stands alone, in strict mode.
///
/// The names in its expressions are looked up later, by [`Effect::timeline`].
pub fn read(bytes: &[u8]) -> Parsed<Effect> {
    let mut parsed = load(&MemoryFiles::new(), &Source::new("", bytes), &LoadOptions::new());
    for found in &mut parsed.diagnostics {
        found.file = None;
        found.related.iter_mut().for_each(|label| label.file = None);
    }
    parsed
}

/// Reads `file` as `options` say, with what it includes from `files`.
pub fn load(files: &dyn Files, file: &Source, options: &LoadOptions) -> Parsed<Effect> {
    let mut findings = Findings::default();
    let tree = Loaded::new(files, file, options, &mut findings).unwrap_or_default().effect;
    Parsed { tree, diagnostics: findings.into_diagnostics() }
}

/// The effect with the flags of `options`, then with others until every side of each `%if` has
/// been read. It is for tools that must see all of a file; [`check`](crate::check()) gives the faults.
pub fn load_branches(files: &dyn Files, file: &Source, options: &LoadOptions) -> Vec<Effect> {
    let mut branches = Branches::new(files, file, options);
    std::iter::from_fn(|| branches.load_next(&mut Findings::default())).collect()
}

/// An effect under one set of flags.
#[derive(Default)]
struct Loaded {
    effect: Effect,
    branches: Vec<Branch>,
    /// The bytes that the preprocessor handled.
    cost: usize,
}

/// Turns expanded text into the model.
struct Reader<'a> {
    text: &'a str,
    map: Arc<SourceMap>,
    syntax: Options,
    has_gaps: bool,
    findings: &'a mut Findings,
}

impl Loaded {
    /// `None` if the file is refused.
    fn new(
        files: &dyn Files,
        file: &Source,
        options: &LoadOptions,
        findings: &mut Findings,
    ) -> Option<Self> {
        let expanded = preprocess::expand(file, files, options, findings);
        let preprocess::Expanded { text, map, branches, has_gaps, cost, includes } =
            expanded.map_err(|refusal| findings.push(*refusal)).ok()?;
        let mut reader =
            Reader { text: &text, map: Arc::new(map), syntax: options.syntax, has_gaps, findings };

        let mut report = Report::new();
        let outermost = markup::elements(&text, has_gaps, &mut report);
        report.into_diagnostics().into_iter().for_each(|found| reader.report(found));
        let outermost = outermost.map_err(|refusal| reader.report(*refusal)).ok()?;
        Some(Self { effect: Effect { includes, ..reader.effect(&outermost) }, branches, cost })
    }
}

impl Reader<'_> {
    /// Adds a finding whose spans are in the expanded text.
    fn report(&mut self, found: Diagnostic) {
        self.findings.push(self.map.locate(found));
    }
}
