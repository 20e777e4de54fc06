//! What each game does. Code asks a [`Profile`], and never which game it is.
//!
//! Switches are constants in `games.rs`. Words, folders and kinds of name are tables in `tables/`,
//! written in script, which `tables/README.md` explains.

mod folders;
mod games;
mod reader;
mod spelling;
mod words;

use std::sync::OnceLock;

use modlang_base::paths;

pub(crate) use self::folders::{Definer, Folder, Holds, Kind, KindRules, Role, Winner};
use self::reader::Tables;
pub(crate) use self::spelling::{SpellingRules, TextRules};
pub(crate) use self::words::{Bare, Fields, Keyword, Meaning, Naming, Part, Usage};
use crate::Game;
use crate::expand::CallKind;

pub(crate) struct Profile {
    pub expansion: ExpansionRules,
    pub running: RunRules,
    pub loading: LoadRules,
    pub branching: BranchRules,
    pub spelling: SpellingRules,
    pub localisation: TextRules,
    pub naming: NameRules,
    /// The texts of its tables. A later one adds to those before it.
    texts: &'static [&'static str],
    tables: OnceLock<Tables>,
}

/// How variables, parameters and calls are worked out.
#[derive(Clone, Copy)]
pub(crate) struct ExpansionRules {
    pub parameters: Parameters,
    /// Whether a call that lacks an argument is refused, and not given an empty one.
    pub needs_every_argument: bool,
    pub recursion: Recursion,
    /// Whether `inline_script` includes a file.
    pub has_inline_scripts: bool,
    /// Whether `@:define` and `@:insert` work.
    pub has_directives: bool,
    /// Whether a script value is a block that `value:name|KEY|x|` calls.
    pub has_value_calls: bool,
    /// Whether a script value may be a single word.
    pub has_word_values: bool,
    /// Whether the base game has variables that hold in every file.
    pub has_global_variables: bool,
    /// Whether every `@word` is a variable, which is pasted as text when its file is read.
    pub pastes_variables: bool,
    /// Whether inline math rounds each step to five decimals.
    pub has_fixed_point_math: bool,
}

/// What a definition's text can do with its arguments.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Parameters {
    None,
    /// `$NAME$`.
    Plain,
    /// Also `$NAME|default$` and `[[NAME] text]`.
    Conditional,
    /// The same, but every `[` starts a condition, these do not nest, and `;` starts a comment.
    Bracketed,
}

/// What becomes of a definition that calls itself.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Recursion {
    /// Calls of one kind nest this deep, and deeper ones are dropped.
    CutAt(usize),
    /// It is called at run time, where a `limit` can end it.
    AtRunTime,
    Endless,
}

/// How triggers and effects run.
#[derive(Clone, Copy)]
pub(crate) struct RunRules {
    pub days_in_year: i32,
    /// Whether `key = 5` on a number means "at least 5".
    pub equal_is_at_least: bool,
}

/// How definitions are read from the folders.
#[derive(Clone, Copy)]
pub(crate) struct LoadRules {
    /// Whether a folder of definitions takes in its subfolders.
    pub reads_subfolders: bool,
    /// Whether it is established which of a mod's and the base game's definitions wins.
    pub has_known_winners: bool,
    /// Whether an event is written `id = { }`, and not `type = { id = id }`.
    pub keys_events_by_id: bool,
    /// Whether an event's id needs a declared namespace.
    pub needs_namespaces: bool,
    /// The key that declares one.
    pub namespace_key: &'static str,
    /// Whether a country's tag is a scope only after `c:`.
    pub needs_tag_prefix: bool,
}

/// How `if`, `else` and `limit` are read.
#[derive(Clone, Copy)]
pub(crate) struct BranchRules {
    /// Whether an `else` is lost unless it comes right after its `if`.
    pub else_must_follow: bool,
    /// Whether a call is pasted in as text, so that its `else` may continue the caller's `if`.
    pub pastes_calls: bool,
    /// Whether `else` may have a `limit`.
    pub else_takes_limit: bool,
    /// Whether any change of scope may have a `limit`, and `any_` lists also run effects.
    pub scopes_take_limit: bool,
}

/// What may stand for a scope or a number.
#[derive(Clone, Copy)]
pub(crate) struct NameRules {
    /// Whether tags, numbers and the names of definitions are scopes without any prefix.
    pub has_bare_names: bool,
    /// The type of scope that a bare number stands for.
    pub numbered_scope: Option<&'static str>,
    /// Whether what needs a country may work on the owner of another scope.
    pub falls_back_to_owner: bool,
    /// Whether a script value or a block of arithmetic may stand for almost any number.
    pub has_formulas: bool,
    /// Whether the game's docs list every trigger, effect and link, with none made from a mod's names.
    pub has_whole_docs: bool,
}

impl Profile {
    /// That of an unknown game accepts every syntax, and has no game's own rules.
    pub fn of(game: Option<Game>) -> &'static Self {
        games::profile(game)
    }

    /// What `word` means as a key. It must be in lower case.
    pub fn meaning(&self, word: &str) -> &Meaning {
        self.tables().words.meaning(word)
    }

    /// What `word`, in any letter case, means by itself: patterns do not count. This is far quicker.
    pub fn exact_meaning(&self, word: &[u8]) -> &Meaning {
        self.tables().words.exact(word)
    }

    /// The keys that are no triggers or effects in one sort of block.
    pub fn fields(&self, block: Fields) -> &[&'static str] {
        &self.tables().fields[block as usize]
    }

    /// The kind of name that follows `prefix` and a colon, as in `scope:actor`.
    pub fn kind_after(&self, prefix: &str) -> Option<&Kind> {
        self.tables().prefixes.get(prefix)
    }

    /// What is known about a kind of name, unless it is just that of a folder.
    pub fn kind_rules(&self, kind: &Kind) -> Option<&KindRules> {
        self.tables().kinds.get(kind)
    }

    /// The folders at a mod's root that each hold a `common` of their own; `""` is the root itself.
    pub fn stages(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once("").chain(self.tables().stages.iter().copied())
    }

    /// `path` without its stage.
    pub fn inner_path<'p>(&self, path: &'p str) -> &'p str {
        self.tables().stages.iter().find_map(|stage| paths::under(stage, path)).unwrap_or(path)
    }

    /// Whether the game reads the file at `path` as script.
    pub fn is_script(&self, path: &str) -> bool {
        self.tables().layout.is_script(self.inner_path(path))
    }

    /// Whether the file at `path` is localisation, or is meant to be but has the wrong folder or extension.
    pub fn is_localisation(&self, path: &str) -> bool {
        self.localisation.claim(self.inner_path(path))
    }

    /// Whether the numbers in the file at `path` are floats, and not the fixed point of script.
    pub fn has_floats(&self, path: &str) -> bool {
        self.is_in(&self.tables().layout.floats, path)
    }

    /// Whether any block in the file at `path` may mix entries and bare values.
    pub fn has_lists(&self, path: &str) -> bool {
        self.is_in(&self.tables().layout.lists, path)
    }

    /// The folders and files under which the game looks for script.
    pub fn script_places(&self) -> impl Iterator<Item = &'static str> {
        self.tables().layout.places()
    }

    pub fn role(&self, path: &str) -> Role {
        let path = self.inner_path(path);
        let is_in = |folder| paths::under(folder, path).is_some();
        match CallKind::ALL.into_iter().find(|kind| is_in(kind.folder())) {
            _ if paths::has_extension(path, "gui") => Role::Interface,
            Some(kind) => Role::Definitions(kind),
            None if is_in(self.variables_folder()) => Role::Variables,
            None if is_in(Role::INLINE_SCRIPTS) => Role::InlineScript,
            None if is_in(Role::EVENTS) => Role::Events,
            None => Role::Other,
        }
    }

    /// The folder whose variables hold in every file.
    pub fn variables_folder(&self) -> &'static str {
        self.tables().variables_folder
    }

    /// What is known about the blocks of the objects in the file at `path`.
    pub fn folder(&self, path: &str) -> Option<&Folder> {
        let path = self.inner_path(path);
        self.tables().folders.iter().rfind(|folder| self.reads(folder.path, path))
    }

    /// Where the file at `path` defines names.
    pub fn definers(&self, path: &str) -> impl Iterator<Item = &Definer> {
        let path = self.inner_path(path);
        self.tables().definers.iter().filter(move |definer| self.reads(definer.folder, path))
    }

    /// The folders that define names of `kind`.
    pub fn folders_defining(&self, kind: &Kind) -> impl Iterator<Item = &'static str> {
        let definers = self.tables().definers.iter();
        definers.filter(move |definer| definer.kind == *kind).map(|definer| definer.folder)
    }

    /// The type of the members of a list such as `owned_planet`.
    pub fn member_scope(&self, list: &str) -> Option<&'static str> {
        let ends_with = |end: &str| {
            list.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('_'))
        };
        let members = &self.tables().members;
        let exact = members.iter().find(|(end, _)| end.strip_prefix('^') == Some(list));
        exact.or_else(|| members.iter().find(|(end, _)| ends_with(end))).map(|&(_, scope)| scope)
    }

    /// Whether the file at `path` is one of `place`, which is a folder or a file.
    fn reads(&self, place: &str, path: &str) -> bool {
        let recurses = self.loading.reads_subfolders || place == Role::EVENTS;
        match paths::under(place, path) {
            Some(rest) => recurses || !rest.contains('/'),
            None => place.eq_ignore_ascii_case(path),
        }
    }

    fn is_in(&self, folders: &[&str], path: &str) -> bool {
        folders.iter().any(|folder| paths::under(folder, self.inner_path(path)).is_some())
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::read(self.texts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_reads() {
        for game in Game::ALL.iter().copied().map(Some).chain([None]) {
            assert!(Profile::of(game).is_script("common/a/a.txt"), "{game:?}");
        }
    }

    #[test]
    fn an_exact_word_beats_a_pattern_and_a_long_pattern_a_short_one() {
        let profile = Profile::of(Some(Game::Hoi4));
        assert_eq!(profile.meaning("set_country_flag").usage, Some(Usage::Effect));
        assert!(!profile.meaning("set_country_flag").namings.is_empty());
        assert_eq!(profile.meaning("set_temp_variable").usage, Some(Usage::Either));
        assert_eq!(profile.meaning("num_ships").usage, None);
    }
}
