//! A base game and its mods, as the game loads them.

mod definitions;
mod index;
mod order;

use std::fmt;
use std::sync::{Arc, OnceLock};

use modlang_base::{Diagnostic, Files, Parsed, Source};

pub use self::definitions::{Definition, DefinitionKind};
use self::index::Indexer;
pub(crate) use self::index::{Winner, defined_twice};
use self::order::{Layers, Loaded};
use crate::expand::{
    CallKind, Declaration, Expander, Findings, INLINE_SCRIPTS, Library, Names, Node, Role,
    VARIABLES,
};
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
    /// The files of each of [`FOLDERS`], in load order.
    folders: [Vec<Loaded>; FOLDERS.len()],
    /// What is wrong in the variables and definitions.
    pub(crate) diagnostics: Vec<Diagnostic>,
    events: OnceLock<Parsed<Names<Declaration>>>,
}

/// The folders that other files draw on. The first three are those of the kinds of call, in their order.
const FOLDERS: [&str; 6] = [
    CallKind::Effect.folder(),
    CallKind::Trigger.folder(),
    CallKind::Value.folder(),
    VARIABLES,
    INLINE_SCRIPTS,
    "events",
];

/// Loads `mods`, which are in the launcher's order. The diagnostics are those of their definitions.
pub fn load(mods: &[&dyn Files], options: &LoadOptions<'_>) -> Parsed<Mods> {
    let layers: Vec<_> = options.base.into_iter().chain(mods.iter().copied()).collect();
    let game = options.game.or_else(|| layers.iter().find_map(|&files| Game::of_mod(files)));
    let layers = Layers::new(layers);
    let mut mods = Mods {
        library: Library::new(game, options.base.is_some()),
        folders: FOLDERS.map(|folder| layers.read(folder)),
        diagnostics: Vec::new(),
        events: OnceLock::new(),
    };
    mods.index();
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
        self.library.forget_oversized_files();
        let expanded = Script::parse(file.clone(), &self.library.options()).and_then(|script| {
            Expander::new(&self.library, Role::of(file.path())).file(script.source(), script.root())
        });
        let mut findings = Findings::default();
        findings.extend(expanded.diagnostics);
        Parsed { tree: expanded.tree, diagnostics: findings.into_diagnostics() }
    }

    /// Expands `block`, a part of `script`, with the variables that come before it.
    pub fn expand_block(&self, script: &Script, block: Block<'_>) -> Parsed<Vec<Node>> {
        self.library.forget_oversized_files();
        Expander::new(&self.library, Role::Other).part(script, block.inner_span().start(), block)
    }

    /// Expands one `item` of `script`, with the variables that come before it.
    pub fn expand_item(&self, script: &Script, item: Item<'_>) -> Parsed<Vec<Node>> {
        self.library.forget_oversized_files();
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
        let is_in = |folder: &&str| modlang_base::paths::under(folder, file.path()).is_some();
        let Some(folder) = FOLDERS.iter().position(is_in) else { return true };
        let Some(loaded) = self.folders[folder].iter_mut().find(|loaded| loaded.source == *file)
        else {
            return false;
        };
        if loaded.source.bytes() != file.bytes() {
            loaded.source = file.clone();
            self.events.take();
            if Role::of(file.path()) != Role::Events {
                self.index();
            }
        }
        true
    }

    pub(crate) fn events(&self) -> &Parsed<Names<Declaration>> {
        let [.., events] = &self.folders;
        self.events.get_or_init(|| index::events(&self.library, events))
    }

    fn index(&mut self) {
        self.library = Library::new(self.library.game, self.library.has_base);
        let [definitions @ .., variables, inline_scripts, _] = &self.folders;
        let mut indexer = Indexer { library: &mut self.library, findings: Findings::default() };
        indexer.add_inline_scripts(inline_scripts);
        indexer.add_variables(variables);
        for (kind, files) in CallKind::ALL.into_iter().zip(definitions) {
            indexer.add_definitions(kind, files);
        }
        self.diagnostics = indexer.findings.into_diagnostics();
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
