//! A base game and its mods, as the game loads them.

mod definitions;
mod order;
mod winners;

use std::fmt;
use std::sync::{Arc, OnceLock};

use modlang_base::{Diagnostic, Files, Parsed, Source, paths};
use rustc_hash::FxHashSet;

pub use self::definitions::{Definition, DefinitionKind};
pub(crate) use self::order::{Cover, Loaded, Stack, order_key};
use self::winners::{Declaring, Indexer};
pub(crate) use self::winners::{REPEAT_HELP, repeat_wording, split_mode};
use crate::expand::{CallKind, Declaration, Expander, Findings, Library, Names, Node};
use crate::profile::{Kind, Profile, Role, Winner};
use crate::{Block, Game, Item, Script};

/// How to load mods.
#[derive(Clone, Copy, Default)]
pub struct LoadOptions<'f> {
    game: Option<Game>,
    base: Option<&'f dyn Files>,
}

/// The variables, inline scripts, scripted effects, triggers and values, and events of a game with its mods.
///
/// ```
/// use clausewitz::expand::Printed;
/// use clausewitz::{LoadOptions, MemoryFiles, Source};
///
/// let files = MemoryFiles::from_iter([
///     ("common/scripted_variables/costs.txt", "@base_cost = 40\n"),
///     ("common/inline_scripts/cost.txt", "cost = { minerals = @[ base_cost * $TIER$ ] }\n"),
/// ]);
/// let mods = clausewitz::load(&[&files], &LoadOptions::new()).into_result()?;
///
/// let farm = Source::new("farm.txt", "inline_script = { script = cost TIER = 3 }");
/// let expanded = mods.expand(&farm).into_result()?;
/// assert_eq!(Printed(&expanded).to_string(), "cost = { minerals = 120 }\n");
/// # Ok::<(), clausewitz::Errors>(())
/// ```
pub struct Mods {
    pub(crate) library: Library,
    /// The files that others draw on, in load order.
    files: Arc<Vec<Declaring>>,
    /// A base game that other mods share, whose files are not among those.
    below: Option<(Arc<Mods>, Arc<Cover>)>,
    /// Whether a mod is checked beside others, whose faults show only where it calls them.
    pub(crate) has_other_mods: bool,
    /// What is wrong in the variables and definitions.
    pub(crate) diagnostics: Vec<Diagnostic>,
    events: Arc<OnceLock<Parsed<Names<Declaration>>>>,
    /// The lower-case paths and folders of the files that calls and variables draw on.
    library_places: OnceLock<FxHashSet<String>>,
}

/// Loads `mods`, which are in the launcher's order. The diagnostics are those of their definitions.
pub fn load(mods: &[&dyn Files], options: &LoadOptions<'_>) -> Parsed<Mods> {
    let layers: Vec<_> = options.base.into_iter().chain(mods.iter().copied()).collect();
    let game = options.game.or_else(|| layers.iter().find_map(|&files| Game::of_mod(files)));
    let profile = Profile::of(game);
    let others = [profile.variables_folder(), Role::INLINE_SCRIPTS, Role::EVENTS];
    let folders = CallKind::ALL.map(CallKind::folder).into_iter().chain(others);
    let (mut files, cover) = Stack { profile, mods: &layers, first_layer: 0 }
        .read(folders, |path| paths::has_extension(path, "txt"));
    files.retain(|file| cover.hider(profile, file).is_none());
    let mods = Mods::of_files(game, options.base.is_some(), &files);
    Parsed { diagnostics: mods.diagnostics.clone(), tree: mods }
}

impl<'f> LoadOptions<'f> {
    /// No base game, and the game that the mods' folders point to.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads as `game` does.
    #[must_use]
    pub fn with_game(self, game: impl Into<Option<Game>>) -> Self {
        Self { game: game.into(), ..self }
    }

    /// Loads the base game first. Without it, a name that the base game may define is only a note.
    #[must_use]
    pub fn with_base(self, base: &'f dyn Files) -> Self {
        Self { base: Some(base), ..self }
    }
}

impl Mods {
    /// The game that was given, or else the one that the folders point to.
    pub fn game(&self) -> Option<Game> {
        self.library.game
    }

    /// Parses and expands `file`, which need not be one of the mods' own.
    ///
    /// In a file of definitions or an inline script, parameters stay as they are written.
    pub fn expand(&self, file: &Source) -> Parsed<Vec<Node>> {
        let expanded = Script::parse(file.clone(), &self.library.options()).and_then(|script| {
            let role = self.library.profile.role(file.path());
            Expander::new(&self.library, role).file(script.source(), script.root())
        });
        let mut findings = Findings::default();
        findings.extend(expanded.diagnostics);
        Parsed { tree: expanded.tree.0, diagnostics: findings.into_diagnostics() }
    }

    /// Expands `block`, a part of `script`, with the variables that come before it.
    pub fn expand_block(&self, script: &Script, block: Block<'_>) -> Parsed<Vec<Node>> {
        Expander::new(&self.library, Role::Other).part(script, block.inner_span().start(), block)
    }

    /// Expands one `item` of `script`, with the variables that come before it.
    pub fn expand_item(&self, script: &Script, item: Item<'_>) -> Parsed<Vec<Node>> {
        Expander::new(&self.library, Role::Other).part(script, item.span().start(), [item])
    }

    /// Whether there is a scripted effect, trigger or value of this name.
    pub fn defines(&self, kind: CallKind, name: &str) -> bool {
        self.library.definitions(kind).get(name).is_some()
    }

    /// What a scripted effect, trigger or value comes to for these arguments, if there is one of this name.
    pub fn call(
        &self,
        kind: CallKind,
        name: &str,
        arguments: &[(&str, &str)],
    ) -> Option<Parsed<Arc<[Node]>>> {
        let definition = self.library.definitions(kind).get(name)?;
        Some(Expander::new(&self.library, Role::Other).call_directly(kind, definition, arguments))
    }

    /// The event with this id, expanded. Its key is its type, such as `planet_event`; in the newer games, its id.
    pub fn event(&self, id: &str) -> Option<Parsed<Node>> {
        Some(Expander::new(&self.library, Role::Events).declared(self.events().tree.get(id)?))
    }

    /// The id of every event, in load order.
    pub fn event_ids(&self) -> impl Iterator<Item = &str> {
        self.events().tree.iter().map(|(id, _)| id)
    }

    /// Takes `file` in place of the loaded file of the same [name](Source::name), without reading any other again.
    ///
    /// Gives `false` if it lies among the definitions but was not loaded: then [`load`] again.
    pub fn update(&mut self, file: &Source) -> bool {
        let role = self.library.profile.role(file.path());
        if matches!(role, Role::Interface | Role::Other) {
            return true;
        }
        let Some(index) = self.files.iter().position(|own| own.file.source == *file) else {
            return false;
        };
        if self.files[index].file.source.bytes() == file.bytes() {
            return true;
        }
        let files = Arc::make_mut(&mut self.files);
        files[index] = Declaring::new(Loaded { source: file.clone(), ..files[index].file }, role);
        let mut has_changed_definitions = !matches!(role, Role::Events | Role::InlineScript);
        for other in files.iter_mut().filter(|own| role == Role::Variables || own.includes(file)) {
            has_changed_definitions |= other.role != Role::Events;
            other.forget();
        }
        self.events = Arc::default();
        let scripts = Arc::get_mut(&mut self.library.inline_scripts);
        match (Library::inline_name(file.path()), scripts) {
            (Some(name), Some(scripts)) if !has_changed_definitions => {
                scripts.insert(name.to_ascii_lowercase(), file.clone())
            }
            _ if role == Role::Events => {}
            _ => self.index(),
        }
        true
    }

    /// Loads `files`, all of which the game reads.
    pub(crate) fn of_files(game: Option<Game>, has_base: bool, files: &[Loaded]) -> Self {
        Self::assemble(Library::new(game, has_base), files.iter().cloned(), None)
    }

    /// Loads `files` over a `base` that other mods share.
    pub(crate) fn over(
        game: Option<Game>,
        base: Option<&Arc<Self>>,
        files: &[Loaded],
        cover: &Arc<Cover>,
    ) -> Self {
        let library = Library::new(game, base.is_some());
        let profile = library.profile;
        let is_read = |file: &Loaded| cover.hider(profile, file).is_none();
        let files = files.iter().filter(|file| is_read(file)).cloned();
        match base {
            // Where a mod hides some of the base game's definitions, the winners are picked anew.
            Some(base) if base.game() != game || base.is_touched_by(cover) => {
                let of_base = base.files.iter().map(|own| own.file.clone()).filter(is_read);
                let mut all: Vec<_> = of_base.chain(files).collect();
                order::sort(profile, &mut all);
                Self::assemble(library, all.into_iter(), None)
            }
            _ => Self::assemble(library, files, base.map(|base| (base.clone(), cover.clone()))),
        }
    }

    /// A copy that shares all that was loaded.
    pub(crate) fn share(&self) -> Self {
        Self {
            library: self.library.clone(),
            files: self.files.clone(),
            below: self.below.clone(),
            has_other_mods: self.has_other_mods,
            diagnostics: self.diagnostics.clone(),
            events: self.events.clone(),
            library_places: OnceLock::new(),
        }
    }

    pub(crate) fn events(&self) -> &Parsed<Names<Declaration>> {
        self.events.get_or_init(|| {
            let profile = self.library.profile;
            let of_base = self.below.iter().flat_map(|(base, cover)| {
                base.with_role(Role::Events).filter(|own| cover.hider(profile, &own.file).is_none())
            });
            let mut files: Vec<_> = of_base.chain(self.with_role(Role::Events)).collect();
            files.sort_by_key(|own| order_key(profile, own.file.path()));
            winners::events(&self.library, &files)
        })
    }

    fn assemble(
        library: Library,
        files: impl Iterator<Item = Loaded>,
        below: Option<(Arc<Self>, Arc<Cover>)>,
    ) -> Self {
        let declaring = |file: Loaded| match library.profile.role(file.path()) {
            Role::Interface | Role::Other => None,
            role => Some(Declaring::new(file, role)),
        };
        let files = Arc::new(files.filter_map(declaring).collect());
        let (diagnostics, events, library_places) = Default::default();
        let mut mods = Self {
            library,
            files,
            below,
            has_other_mods: false,
            diagnostics,
            events,
            library_places,
        };
        mods.index();
        mods
    }

    fn is_touched_by(&self, cover: &Cover) -> bool {
        let places = self.library_places.get_or_init(|| {
            let profile = self.library.profile;
            let paths = self.files.iter().map(|own| own.file.path());
            let paths = paths.filter(|path| profile.role(path) != Role::Events);
            let places = paths.flat_map(|path| {
                [path, paths::folder(path), paths::folder(profile.inner_path(path))]
            });
            places.map(str::to_ascii_lowercase).collect()
        });
        cover.places().any(|place| places.contains(place))
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Declaring> {
        self.files.iter().filter(move |own| own.role == role)
    }

    fn index(&mut self) {
        let below = self.below.as_ref().map(|(base, _)| &base.library);
        let mut inline_scripts = Names::over(below.map(|own| &own.inline_scripts));
        for Declaring { file, .. } in self.with_role(Role::InlineScript) {
            if let Some(name) = Library::inline_name(file.path()) {
                inline_scripts.insert(name.to_ascii_lowercase(), file.source.clone());
            }
        }
        let mut library = Library {
            inline_scripts: Arc::new(inline_scripts),
            variables: Arc::new(Names::over(below.map(|own| &own.variables))),
            ..Library::new(self.library.game, self.library.has_base)
        };
        let mut findings = Findings::default();
        let files = |role| self.with_role(role).collect::<Vec<_>>();
        winners::add_variables(&mut library, &files(Role::Variables), &mut findings);
        library.definitions = CallKind::ALL.map(|kind| {
            Arc::new(Indexer { library: &library, findings: &mut findings }.definitions(
                Names::over(below.map(|own| &own.definitions[kind as usize])),
                &files(Role::Definitions(kind)),
                (&Kind::scripted(kind), Winner::Last),
                |found| Some(&found.name),
            ))
        });
        (self.library, self.diagnostics) = (library, findings.into_diagnostics());
    }
}

impl fmt::Debug for LoadOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("LoadOptions").field("game", &self.game))
            .field("has_base", &self.base.is_some())
            .finish()
    }
}

impl fmt::Debug for Mods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mods").field("game", &self.game()).finish_non_exhaustive()
    }
}
