//! Checking a mod's effects, and each fragment through the effects that include it.

use std::collections::HashSet;
use std::fmt;

use modlang_base::report::Report;
use modlang_base::{CheckedMod, Diagnostic, Files, Layers, Source, Span, paths};

use super::examine;
use crate::{Effect, LoadOptions, limits, load_branches, rules};

/// Which files of a mod to check, and what it builds on.
#[derive(Clone, Default)]
pub struct CheckOptions<'f> {
    selection: Option<&'f [String]>,
    dependencies: Vec<&'f dyn Files>,
    base: Option<&'f dyn Files>,
}

impl<'f> CheckOptions<'f> {
    /// Checks the whole mod, which builds on nothing that is at hand.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks only the files at `paths`, and what they include. The rest of the mod stays in view.
    #[must_use]
    pub fn with_selection(self, paths: &'f [String]) -> Self {
        Self { selection: Some(paths), ..self }
    }

    /// Adds a mod that is loaded before this one, and after those that were added earlier.
    #[must_use]
    pub fn with_dependency(mut self, files: &'f dyn Files) -> Self {
        self.dependencies.push(files);
        self
    }

    /// Supplies the base game's files.
    #[must_use]
    pub fn with_base(self, files: &'f dyn Files) -> Self {
        Self { base: Some(files), ..self }
    }

    fn layers(&self, own: &'f dyn Files) -> Layers<'f> {
        let behind = self.dependencies.iter().rev().copied().chain(self.base);
        Layers::new(std::iter::once(own).chain(behind))
    }

    fn load_options(&self) -> LoadOptions {
        LoadOptions::new().with_whole_game(self.base.is_some())
    }
}

impl fmt::Debug for CheckOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheckOptions").field("selection", &self.selection).finish_non_exhaustive()
    }
}

/// Everything that is wrong in a mod's effects and in what they include, each finding once.
///
/// ```
/// let files = effect_expr::MemoryFiles::from_iter([("effects/a.effect", "<effect>")]);
/// let checked = effect_expr::check_mod(&files, &effect_expr::CheckOptions::new());
/// assert!(checked.diagnostics[0].is_error());
/// ```
pub fn check_mod(files: &dyn Files, options: &CheckOptions<'_>) -> CheckedMod {
    let (game, load_options) = (options.layers(files), options.load_options());
    let paths = options.selection.map_or_else(|| effect_paths(files).collect(), Vec::from);
    let selected: Vec<_> = paths.iter().filter_map(|path| files.read(path).ok()).collect();
    let (fragments, own): (HashSet<_>, HashSet<_>) =
        selected.iter().partition(|file| is_fragment(file.path()));
    let mut roots: Vec<_> = selected.iter().filter(|file| own.contains(file)).cloned().collect();
    if !fragments.is_empty() {
        roots.extend(includers(&game).filter(|root| !own.contains(root)));
    }

    let bytes: usize = roots.iter().map(|root| root.bytes().len()).sum();
    let allowance = limits::MOD_BYTES + limits::MOD_BYTES_PER_BYTE * bytes;
    let (mut report, mut reached, mut cost) = (Report::new(), HashSet::new(), 0);
    for root in &roots {
        if cost > allowance {
            report.push(overrun(allowance).in_file(root));
            break;
        }
        let examined = examine(&game, root, &load_options);
        cost += examined.cost;
        reached.extend(examined.included.into_iter().chain([root.clone()]));
        let is_wanted = |found: &Diagnostic| {
            own.contains(root) || found.file.as_ref().is_some_and(|file| fragments.contains(file))
        };
        examined
            .diagnostics
            .into_iter()
            .filter(is_wanted)
            .for_each(|found| report.push_once(found));
    }
    let checked = selected.iter().filter(|file| reached.contains(file)).cloned().collect();
    CheckedMod::new(checked, report.into_diagnostics())
}

/// The effects through which `file` is read, under each set of flags: itself, or for a fragment
/// those that include it.
pub fn effects_through(
    files: &dyn Files,
    file: &Source,
    options: &CheckOptions<'_>,
) -> Vec<Effect> {
    let (game, load_options) = (options.layers(files), options.load_options());
    let branches = |root: &Source| load_branches(&game, root, &load_options);
    if !is_fragment(file.path()) {
        return branches(file);
    }
    let includes_it = |effects: &Vec<Effect>| {
        effects.iter().flat_map(|effect| &effect.includes).any(|include| include.file == *file)
    };
    includers(&game).map(|root| branches(&root)).filter(includes_it).flatten().collect()
}

/// Whether the file at `path` means something only where an effect includes it.
pub fn is_fragment(path: &str) -> bool {
    paths::has_extension(path, "inc")
}

fn effect_paths(files: &dyn Files) -> impl Iterator<Item = String> {
    files.list("").into_iter().filter(|path| paths::has_extension(path, "effect"))
}

/// The effects that include anything.
fn includers(files: &dyn Files) -> impl Iterator<Item = Source> {
    let effects = effect_paths(files).filter_map(|path| files.read(&path).ok());
    effects.filter(|root| String::from_utf8_lossy(root.bytes()).contains("%include"))
}

fn overrun(allowance: usize) -> Diagnostic {
    let message = format!("this mod's effects expand to more than its limit of {allowance} bytes");
    rules::LIMIT
        .at(Span::at(0), message)
        .with_help("this effect and the later ones are not checked")
}
