//! Running top-level forms, from one expression up to a whole game.

mod clause;
mod conditions;
mod forms;
mod library;
mod modules;
mod options;
mod symbols;
mod tables;
mod types;
mod variants;

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use modlang_base::{Diagnostic, Files, MemoryFiles, Parsed, Source, Span, paths};

pub(crate) use self::library::{Library, comes_with_xconq, module_name};
pub(crate) use self::modules::{Inclusion, Need, not_found};
pub use self::options::Options;
pub(crate) use self::variants::Flip;

use self::library::Script;
use self::modules::Loaded;
use self::tables::Filling;
use crate::eval::{Evaluator, Place, Run, Scope, Term, Text, Value};
use crate::game::{Game, Settings};
use crate::{Dialect, limits};

/// Runs all forms of `text` but the last as a module's forms, and gives the value of the last.
///
/// There is no value if there is no finished form, or if the engine would not live to give one.
pub fn eval(text: &[u8]) -> Parsed<Option<Value>> {
    eval_with(text, &Options::new())
}

/// The same as [`eval()`], as `options` say.
///
/// ```
/// use gdl_math::{Dialect, Options, Value};
///
/// let engine = Options::new().with_dialect(Dialect::Xconq).with_symbol("bonus", 10);
/// let sum = gdl_math::eval_with(b"(+ bonus (1 2 3))", &engine);
/// assert_eq!(sum.tree, Some(Value::from_iter([11, 15])));
/// assert_eq!(sum.diagnostics[0].code(), "gdl/engine-differs");
/// ```
pub fn eval_with(text: &[u8], options: &Options<'_>) -> Parsed<Option<Value>> {
    let evaluator = Evaluator::new(scope(options), options.dialect.unwrap_or(Dialect::Announced));
    eval_in(evaluator, text, options)
}

/// Loads the game whose root module is `root`, and applies its variants.
///
/// The modules that it names are looked for in its own folder of `files`, then in the folders above, then
/// in the libraries of `options`.
pub fn load(files: &dyn Files, root: &Source, options: &Options<'_>) -> Parsed<Game> {
    let loading = run(&mut Library::new(files, options), root, options, Plan::default());
    Parsed { tree: loading.game, diagnostics: loading.diagnostics }
}

impl Game {
    /// The same as [`eval()`], with this game's symbols, types and dialect. The game is not changed.
    pub fn eval(&self, text: &[u8]) -> Parsed<Option<Value>> {
        eval_in(Evaluator::new(self.scope.clone(), self.dialect), text, &Options::new())
    }
}

/// How a checker or an editor departs from loading a game as the engine does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plan<'p> {
    /// Whether to go on into the forms that the engine drops after an unclosed `(`.
    pub(crate) tolerant: bool,
    pub(crate) flip: Option<&'p Flip>,
    /// Stops before the top-level form that holds this place.
    pub(crate) until: Option<&'p Place>,
}

/// A game, and what loading it showed.
pub(crate) struct Loading {
    pub(crate) game: Game,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) trail: Trail,
    pub(crate) effort: usize,
}

/// The course that loading took.
#[derive(Default)]
pub(crate) struct Trail {
    pub(crate) inclusions: Vec<Inclusion>,
    /// The other settings that the applied variants could have had.
    pub(crate) flips: Vec<Flip>,
    /// Whether a form needed types that no module had declared.
    pub(crate) fell_back: bool,
    /// The root module's title, which a module has when it is meant to be played.
    pub(crate) title: Option<Place>,
    /// The form that made each side, by its number.
    pub(crate) sides: IndexMap<i32, Place>,
    /// Whether a part of the game could not be loaded.
    pub(crate) is_incomplete: bool,
}

pub(crate) fn run<'f>(
    library: &mut Library<'f>,
    root: &Source,
    options: &Options<'_>,
    plan: Plan<'_>,
) -> Loading {
    let evaluator = Evaluator::new(scope(options), options.dialect.unwrap_or(Dialect::Xconq));
    let mut loader = Loader::new(evaluator, library, root, options, plan);
    // Whatever halted it has been reported, and the game is what was loaded up to there.
    loader.trail.is_incomplete = loader.load_root(&options.variants).is_err();
    loader.finish()
}

struct Loader<'l, 'f> {
    evaluator: Evaluator,
    library: &'l mut Library<'f>,
    plan: Plan<'l>,
    root: Source,
    settings: Settings,
    modules: IndexMap<Source, Loaded>,
    /// How many modules and variants are running inside each other.
    depth: usize,
    /// The flag that `if`, `else` and `end-if` switch.
    reading: bool,
    /// The variant's clause that is running.
    clause: Option<Place>,
    /// For each kind, the table or variant after which its types are late.
    closed_by: [Option<Place>; 4],
    /// The last form that wrote to each table.
    fillings: HashMap<Text, Filling>,
    /// What a form that places a unit may start with.
    unit_names: HashSet<Text>,
    sides: i32,
    /// What is loaded when types are needed and there are none.
    default_base: Text,
    trail: Trail,
}

impl<'l, 'f> Loader<'l, 'f> {
    fn new(
        evaluator: Evaluator,
        library: &'l mut Library<'f>,
        root: &Source,
        options: &Options<'_>,
        plan: Plan<'l>,
    ) -> Self {
        let own_tables =
            options.tables.iter().map(|spec| (spec.name.as_str().into(), spec.clone()));
        Self {
            evaluator,
            library,
            plan,
            root: root.clone(),
            settings: Settings { own_tables: own_tables.collect(), ..Settings::default() },
            modules: IndexMap::from([(root.clone(), Loaded::default())]),
            depth: 0,
            reading: true,
            clause: None,
            closed_by: Default::default(),
            fillings: HashMap::new(),
            unit_names: HashSet::new(),
            sides: 0,
            default_base: "standard".into(),
            trail: Trail::default(),
        }
    }

    fn find(&mut self, module: &Text) -> Option<Source> {
        self.library.find(paths::folder(self.root.path()), module)
    }

    fn last_value(&mut self, script: &Script) -> Run<Option<Value>> {
        self.take_in(script, &self.root.clone())?;
        let mut open = Vec::new();
        let (last, earlier) = match script.forms.split_last() {
            Some((last, earlier)) if script.unfinished.is_empty() => (Some(last), earlier),
            _ => (None, &script.forms[..]),
        };
        for form in earlier {
            self.read_form(form, &mut open)?;
        }
        let Some(last) = last.filter(|_| !script.was_refused()) else { return Ok(None) };
        let last = if self.reading { last.clone() } else { conditions::blanked(last) };
        Ok(Some(self.evaluator.eval(&last)?.value))
    }

    fn finish(mut self) -> Loading {
        self.refuse_too_many_cells();
        self.trail.is_incomplete |= self.evaluator.findings.incomplete;
        let (effort, dialect) = (self.evaluator.effort(), self.evaluator.dialect());
        let Evaluator { scope, findings, .. } = self.evaluator;
        let modules = self.modules.into_keys().collect();
        let game = Game { scope, dialect, settings: self.settings, modules };
        Loading { game, diagnostics: findings.into_diagnostics(), trail: self.trail, effort }
    }

    /// Cells are only worked out when asked for, so their number is known before they take any room.
    fn refuse_too_many_cells(&mut self) {
        let count = |kind| self.evaluator.scope.types(kind).len();
        let mut cells = 0;
        let excess = self.settings.tables.values().position(|history| {
            cells += count(history.spec.rows) * count(history.spec.columns);
            cells > limits::CELLS
        });
        if let Some(index) = excess {
            self.settings.tables.truncate(index);
            let place = Place::new(&self.root, Span::at(0));
            self.evaluator.limit(&place, "this game's tables have more cells", limits::CELLS);
        }
    }
}

fn scope(options: &Options<'_>) -> Scope {
    let mut scope = Scope::new();
    for (name, value) in &options.symbols {
        scope.bind(&name.as_str().into(), Term::new(value.clone(), &Place::nowhere()));
    }
    scope
}

fn eval_in(evaluator: Evaluator, text: &[u8], options: &Options<'_>) -> Parsed<Option<Value>> {
    let (no_files, input) = (MemoryFiles::new(), Source::new("<input>", text));
    let mut library = Library::new(&no_files, options);
    let mut loader = Loader::new(evaluator, &mut library, &input, options, Plan::default());
    let value = loader.last_value(&Script::read(&input)).ok().flatten();
    let mut diagnostics = loader.finish().diagnostics;
    for found in &mut diagnostics {
        found.file.take_if(|file| *file == input);
    }
    Parsed { tree: value, diagnostics }
}
