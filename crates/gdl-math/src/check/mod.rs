//! Checking a folder: each game with each of its variants flipped, and each fragment inside its games.

mod playable;
mod survey;

mod verdicts;
mod whole_mod;

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use modlang_base::{Diagnostic, Files, Severity, Source, Span};

use self::survey::Survey;
use self::verdicts::Verdicts;
pub use self::whole_mod::{CheckOptions, check_mod};
use crate::eval::{Kind, Place, Text};
use crate::load::{
    self, Flip, Inclusion, Library, Loading, Options, Plan, comes_with_xconq, module_name,
};
use crate::{Game, limits, rules};

/// Everything that is wrong in the `.g` files among `files`. See [`check_modules`].
///
/// ```
/// use gdl_math::{MemoryFiles, Options};
///
/// let files = MemoryFiles::from_iter([
///     ("game.g", "(unit-type tank) (include \"armour\")"),
///     ("armour.g", "(add tank hp-max 3) (add tank hpmax 3)"),
/// ]);
/// let findings = gdl_math::check(&files, &Options::new());
/// assert_eq!(findings.len(), 1);
/// assert_eq!(findings[0].help.as_deref(), Some("did you mean `hp-max`?"));
/// ```
pub fn check(files: &dyn Files, options: &Options<'_>) -> Vec<Diagnostic> {
    let paths = files.list("").into_iter().filter(|path| module_name(path).is_some());
    let modules: Vec<_> = paths.filter_map(|path| files.read(&path).ok()).collect();
    check_modules(files, &modules, options)
}

/// Everything that is wrong in `modules` and in what they load, each finding once.
///
/// A module that no other among `files` names is a game. It is loaded with its default variants, and again
/// with each variant flipped. Any other module is judged inside the games that load it, and also by itself if
/// it is complete that way.
pub fn check_modules(
    files: &dyn Files,
    modules: &[Source],
    options: &Options<'_>,
) -> Vec<Diagnostic> {
    let mut library = Library::new(files, options);
    let survey = Survey::of(files, modules, &mut library);
    let count = modules.iter().collect::<HashSet<_>>().len();
    let bytes: usize = survey.modules.iter().map(|module| module.bytes().len()).sum();
    let mut checker = Checker::new(
        library,
        options,
        limits::FOLDER_STEPS + limits::FOLDER_STEPS_PER_BYTE * bytes,
    );
    let (roots, named): (Vec<_>, Vec<_>) =
        survey.leading_to(count).into_iter().partition(|&module| survey.is_root(module));
    for &root in &roots {
        checker.play(&survey.modules[root], true);
    }
    // Some modules are named only in a cycle, or by forms that never run.
    for module in named.iter().map(|&module| &survey.modules[module]) {
        if !checker.loaded.contains(module) || checker.stands_alone(module) {
            checker.play(module, false);
        }
    }
    checker.flip_included_variants(&survey);
    checker.verdicts.extend(survey.missing_bases(&mut checker.library));

    let wanted = survey.reached_from(count);
    let is_wanted = |found: &Diagnostic| match found
        .file
        .as_ref()
        .and_then(|file| survey.modules.get_index_of(file))
    {
        Some(module) => wanted.contains(&module),
        None => found.is_error(),
    };
    let found = checker.verdicts.into_diagnostics().filter(is_wanted).map(excuse_library_module);
    found.chain(checker.overrun).collect()
}

/// The game as it stands just before the form at `offset` in `file` runs: what an editor needs to know.
///
/// If `file` is a fragment, this is the first game among `files` that loads it. Where `offset` is in no form
/// that runs, or in a variant, it is the whole game.
pub fn game_at(files: &dyn Files, file: &Source, offset: usize, options: &Options<'_>) -> Game {
    let mut library = Library::new(files, options);
    let survey = Survey::of(files, std::slice::from_ref(file), &mut library);
    let root = survey.leading_to(1).into_iter().find(|&module| survey.is_root(module));
    let cursor = Place::new(file, Span::new(offset, offset + 1));
    let plan = Plan { tolerant: true, flip: None, until: Some(&cursor) };
    load::run(&mut library, root.map_or(file, |root| &survey.modules[root]), options, plan).game
}

struct Checker<'c, 'f> {
    library: Library<'f>,
    options: &'c Options<'c>,
    verdicts: Verdicts,
    /// Every module that a game has loaded.
    loaded: HashSet<Source>,
    played: HashSet<Source>,
    /// The flips of included modules' variants, each with the first game that applies that variant.
    included_flips: IndexMap<Flip, Source>,
    /// The steps that all games together may take, and have taken.
    allowance: usize,
    effort: usize,
    /// The finding for the first game that was left out for lack of steps.
    overrun: Option<Diagnostic>,
}

impl<'c, 'f> Checker<'c, 'f> {
    fn new(library: Library<'f>, options: &'c Options<'c>, allowance: usize) -> Self {
        Self {
            library,
            options,
            verdicts: Verdicts::default(),
            loaded: HashSet::new(),
            played: HashSet::new(),
            included_flips: IndexMap::new(),
            allowance,
            effort: 0,
            overrun: None,
        }
    }

    fn load(&mut self, root: &Source, flip: Option<&Flip>) -> Loading {
        let plan = Plan { tolerant: true, flip, until: None };
        let loading = load::run(&mut self.library, root, self.options, plan);
        self.effort += loading.effort;
        loading
    }

    /// Whether the folder has steps left to load `root`.
    fn can_afford(&mut self, root: &Source) -> bool {
        if self.effort > self.allowance && self.overrun.is_none() {
            let message =
                format!("this folder's games take more steps than its limit of {}", self.allowance);
            let found = rules::LIMIT.at(Span::at(0), message).in_file(root);
            self.overrun =
                Some(found.with_help("this game and the later ones are not checked in full"));
        }
        self.overrun.is_none()
    }

    /// Judges the game `root`, as a player could set it up.
    fn play(&mut self, root: &Source, is_only_a_game: bool) {
        if !self.can_afford(root) {
            return;
        }
        self.played.insert(root.clone());
        let loading = self.load(root, None);
        if is_only_a_game {
            self.verdicts.extend(playable::faults(&loading));
        }
        let (own, included): (IndexSet<_>, IndexSet<_>) =
            loading.trail.flips.iter().cloned().partition(|flip| flip.place.file == *root);
        for flip in included {
            self.included_flips.entry(flip).or_insert_with(|| root.clone());
        }
        let findings = self.findings_of(root, loading);
        self.verdicts.extend(findings);
        self.flip_each(root, &own, |_, _| true);
    }

    /// No player can flip these, and the game may rely on that, so only the variant's own forms are judged.
    fn flip_included_variants(&mut self, survey: &Survey) {
        let mut by_game: IndexMap<Source, IndexSet<Flip>> = IndexMap::new();
        for (flip, root) in std::mem::take(&mut self.included_flips) {
            if survey.modules.contains(&flip.place.file) && !self.played.contains(&flip.place.file)
            {
                by_game.entry(root).or_default().insert(flip);
            }
        }
        for (root, flips) in by_game {
            self.flip_each(&root, &flips, |flip, found| flip.place.contains(&Place::of(found)));
        }
    }

    fn flip_each(
        &mut self,
        root: &Source,
        flips: &IndexSet<Flip>,
        keep: fn(&Flip, &Diagnostic) -> bool,
    ) {
        let mut effort = 0;
        for flip in flips {
            if effort > limits::VARIANT_STEPS {
                let message = format!(
                    "checking this game's variants takes more steps than the limit of {}",
                    limits::VARIANT_STEPS
                );
                self.verdicts.add(flip.place.finding(&rules::LIMIT, message));
                return;
            }
            if !self.can_afford(root) {
                return;
            }
            let loading = self.load(root, Some(flip));
            effort += loading.effort;
            let kept =
                self.findings_of(root, loading).into_iter().filter(|found| keep(flip, found));
            self.verdicts.extend(kept.map(|found| verdicts::with_flip(found, flip)));
        }
    }

    /// Whether `module` has types, and needs nothing from the games that load it.
    fn stands_alone(&mut self, module: &Source) -> bool {
        if !self.can_afford(module) {
            return false;
        }
        let alone = self.load(module, None);
        let lacks_something = |found: &Diagnostic| {
            let is_news = found.severity > Severity::Note && !self.verdicts.contains(found);
            rules::depends_on_definitions(found.rule) && is_news
        };
        !alone.trail.fell_back
            && !alone.game.types(Kind::Unit).is_empty()
            && !alone.diagnostics.iter().any(lacks_something)
    }

    fn findings_of(&mut self, root: &Source, loading: Loading) -> Vec<Diagnostic> {
        self.loaded.extend(loading.game.modules);
        let inclusions = loading.trail.inclusions;
        let mut findings: Vec<_> = loading.diagnostics.into_iter().map(Some).collect();
        let mut summaries = Vec::new();
        // An inclusion ends after those inside it, so the outermost come first this way.
        for inclusion in inclusions.iter().rev() {
            summaries.extend(
                self.blame_late_inclusion(inclusion, &mut findings[inclusion.diagnostics.clone()]),
            );
        }
        let in_game = |(index, found): (usize, Option<_>)| {
            Some(verdicts::in_game(found?, index, root, &inclusions))
        };
        findings.into_iter().enumerate().filter_map(in_game).chain(summaries).collect()
    }

    /// When a sound module's types come too late, the fault lies with the form that loads it. Takes the
    /// findings that this causes out of `findings`, and sums them up.
    fn blame_late_inclusion(
        &mut self,
        inclusion: &Inclusion,
        findings: &mut [Option<Diagnostic>],
    ) -> Vec<Diagnostic> {
        let is_late = |found: &Diagnostic| found.rule == &rules::LATE_TYPE;
        if !findings.iter().flatten().any(is_late) || !self.can_afford(&inclusion.module) {
            return Vec::new();
        }
        let alone = self.load(&inclusion.module, None).diagnostics;
        if alone.iter().any(|found| is_late(found) || rules::depends_on_definitions(found.rule)) {
            return Vec::new();
        }
        let mut own = Verdicts::default();
        own.extend(alone);
        let caused =
            findings.iter_mut().filter_map(|found| found.take_if(|found| !own.contains(found)));
        verdicts::blamed_on(inclusion, caused.collect())
    }
}

/// A module that comes with the game is not missing, only not supplied.
fn excuse_library_module(found: Diagnostic) -> Diagnostic {
    if ![&rules::MISSING_MODULE, &rules::MODULE_NOT_FOUND].contains(&found.rule) {
        return found;
    }
    let place = Place::of(&found);
    let name = crate::parse(place.spelling())
        .tree
        .forms
        .first()
        .and_then(|name| name.text().map(Text::from));
    if name.as_ref().is_some_and(comes_with_xconq) {
        found.with_severity(Severity::Note)
    } else {
        found
    }
}
