//! The lists that the games write of their own triggers, effects, links, modifiers and on-actions.

mod entry;
#[cfg(feature = "serde")]
mod json;
mod logs;

use std::fmt;

use indexmap::IndexSet;
use modlang_base::text::bom_len;
use modlang_base::{Encoding, Files, paths};

use self::entry::{Entry, Section};
use crate::Game;
use crate::expand::Names;
use crate::profile::Holds;

/// What the games log while they run. These can be huge, and lie beside the docs.
const GAME_LOGS: [&str; 4] = ["debug.log", "error.log", "game.log", "setup.log"];

/// The game's own list of triggers, effects, links, modifiers and on-actions, with their scopes.
///
/// Stellaris writes it to `logs/script_documentation` on every start, and Hearts of Iron IV ships it in
/// `documentation`. The games from Imperator on write it when given the console command `script_docs`.
#[derive(Default)]
pub struct ScriptDocs {
    pub(super) triggers: Names<Documented>,
    pub(super) effects: Names<Documented>,
    pub(super) links: Names<Documented>,
    /// The links that take data after a colon, as `culture:norse` does.
    pub(super) data_links: Names<Documented>,
    pub(super) modifiers: Names<()>,
    /// The scope that each on-action starts in, where the game says.
    pub(super) on_actions: Names<Option<ScopeType>>,
    /// The scopes that the engine saves under a name, such as `actor`.
    pub(super) saved_scopes: Names<()>,
    scope_names: IndexSet<String>,
    game: Option<Game>,
}

/// A type of scope that the docs name, such as `planet`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeType(pub u32);

#[derive(Default)]
pub(super) struct Documented {
    /// Empty if it works in all.
    pub scopes: Vec<ScopeType>,
    /// Where a link or an iterator leads, if that is always one type.
    pub output: Option<ScopeType>,
    pub takes: Takes,
    pub description: Box<str>,
}

/// The value of a trigger, where the docs give it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Takes {
    #[default]
    Unknown,
    Bool,
    Number,
    Scope,
}

impl ScriptDocs {
    /// Reads every `.log` and `.md` file among `files`, and with the feature `serde` every `.json` file.
    /// Each game's format is told by its content. `None` if they list no trigger or no effect.
    pub fn read(files: &dyn Files) -> Option<Self> {
        let mut docs = Self::default();
        for path in files.list("") {
            let has = |extension| paths::has_extension(&path, extension);
            let is_game_log = GAME_LOGS.contains(&paths::file_name(&path));
            if is_game_log || !(has("log") || has("md") || has("json")) {
                continue;
            }
            let Ok(file) = files.read(&path) else { continue };
            let text = Encoding::Utf8.decode(&file.bytes()[bom_len(file.bytes())..]);
            if has("json") {
                #[cfg(feature = "serde")]
                json::read(&text, &mut docs);
            } else {
                logs::read(paths::file_name(&path), &text, &mut docs);
            }
        }
        let is_complete = docs.triggers.iter().next().and(docs.effects.iter().next()).is_some();
        docs.game = docs.game.or_else(|| docs.game_by_scopes());
        is_complete.then_some(docs)
    }

    /// The game that wrote them, if their format or their scopes tell.
    pub fn game(&self) -> Option<Game> {
        self.game
    }

    /// The newer games share their formats, but each has a scope of its own.
    fn game_by_scopes(&self) -> Option<Game> {
        let marks = [
            ("landed_title", Game::Ck3),
            ("interest_group", Game::Vic3),
            ("international_organization", Game::Eu5),
            ("governorship", Game::Imperator),
        ];
        marks.into_iter().find(|(scope, _)| self.scope(scope).is_some()).map(|(_, game)| game)
    }

    fn add(&mut self, section: Section, entry: Entry<'_>) {
        let name = entry.name.to_ascii_lowercase();
        let scopes = self.scope_list(&entry.scopes);
        let output = match *self.scope_list(&entry.outputs) {
            [only] => Some(only),
            _ => None,
        };
        let names = match section {
            Section::Triggers => &mut self.triggers,
            Section::Effects => &mut self.effects,
            Section::Links if entry.is_wild_card => return,
            Section::Links if entry.requires_data => &mut self.data_links,
            Section::Links => &mut self.links,
            Section::Modifiers => return self.modifiers.insert(name, ()),
            Section::OnActions => return self.on_actions.insert(name, scopes.first().copied()),
        };
        let description = entry.text.join("\n").trim().into();
        let mut documented = Documented { scopes, output, takes: entry.takes, description };
        if let Some(namesake) = names.get(&name) {
            documented.widen(namesake);
        }
        names.insert(name, documented);
    }

    /// Empty if one of `names` stands for any scope.
    fn scope_list(&mut self, names: &[&str]) -> Vec<ScopeType> {
        let is_open = |name: &&str| {
            ["all", "any", "none", "various"].iter().any(|open| name.eq_ignore_ascii_case(open))
        };
        if names.iter().any(is_open) {
            return Vec::new();
        }
        let spellings = names.iter().map(|name| name.to_ascii_lowercase().replace(' ', "_"));
        spellings.map(|name| ScopeType(self.scope_names.insert_full(name).0 as u32)).collect()
    }

    pub(super) fn scope(&self, name: &str) -> Option<ScopeType> {
        self.scope_names.get_index_of(name).map(|index| ScopeType(index as u32))
    }

    /// The names of the scopes, in the order of their numbers.
    pub(super) fn scope_names(&self) -> impl Iterator<Item = &str> {
        self.scope_names.iter().map(String::as_str)
    }

    pub(super) fn statements(&self, holds: Holds) -> &Names<Documented> {
        if holds == Holds::Triggers { &self.triggers } else { &self.effects }
    }
}

impl Documented {
    /// Allows whatever `other`, a second entry of the same name, allows.
    fn widen(&mut self, other: &Self) {
        if self.scopes.is_empty() || other.scopes.is_empty() {
            self.scopes.clear();
        } else {
            self.scopes.retain(|scope| !other.scopes.contains(scope));
            self.scopes.extend(&other.scopes);
        }
        if self.output != other.output {
            self.output = None;
        }
        if self.takes != other.takes {
            self.takes = Takes::Unknown;
        }
    }
}

impl fmt::Debug for ScriptDocs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptDocs")
            .field("game", &self.game)
            .field("triggers", &self.triggers.iter().count())
            .field("effects", &self.effects.iter().count())
            .field("links", &(self.links.iter().count() + self.data_links.iter().count()))
            .field("modifiers", &self.modifiers.iter().count())
            .field("on_actions", &self.on_actions.iter().count())
            .field("saved_scopes", &self.saved_scopes.iter().count())
            .finish()
    }
}

#[cfg(test)]
mod tests;
