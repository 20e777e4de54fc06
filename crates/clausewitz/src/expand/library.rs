//! Everything that one file's expansion can draw on.

use std::sync::atomic::{AtomicUsize, Ordering};

use modlang_base::{Severity, Source, paths};

use super::variables::Variable;
use super::{CallKind, Declaration, Names};
use crate::{Game, Options};

pub(crate) const INLINE_SCRIPTS: &str = "common/inline_scripts";
pub(crate) const VARIABLES: &str = "common/scripted_variables";

#[derive(Default)]
pub(crate) struct Library {
    pub game: Option<Game>,
    pub has_base: bool,
    /// The global scripted variables, without their `@`.
    pub variables: Names<Variable>,
    /// By [`inline_name`](Self::inline_name), in lower case.
    pub inline_scripts: Names<Source>,
    definitions: [Names<Declaration>; 3],
    /// How many files have passed a limit.
    pub oversized_files: AtomicUsize,
}

impl Library {
    pub fn new(game: Option<Game>, has_base: bool) -> Self {
        Self { game, has_base, ..Self::default() }
    }

    /// What `inline_script =` calls the file at `path`, if that is an inline script.
    pub fn inline_name(path: &str) -> Option<&str> {
        let name = paths::under(INLINE_SCRIPTS, path)?;
        paths::has_extension(name, "txt").then(|| &name[..name.len() - ".txt".len()])
    }

    pub fn inline_script(&self, name: &str) -> Option<&Source> {
        self.inline_scripts
            .get(name)
            .or_else(|| self.inline_scripts.get(&paths::join("", name)?.to_ascii_lowercase()))
    }

    pub fn definitions(&self, kind: CallKind) -> &Names<Declaration> {
        &self.definitions[kind as usize]
    }

    pub fn set_definitions(&mut self, kind: CallKind, definitions: Names<Declaration>) {
        self.definitions[kind as usize] = definitions;
    }

    pub fn forget_oversized_files(&self) {
        self.oversized_files.store(0, Ordering::Relaxed);
    }

    pub fn options(&self) -> Options {
        Options::new().with_game(self.game)
    }

    pub fn is_stellaris(&self) -> bool {
        self.game == Some(Game::Stellaris)
    }

    /// Whether the game is one of those that `test` accepts, or is not known.
    pub fn may_be(&self, test: impl FnOnce(Game) -> bool) -> bool {
        self.game.is_none_or(test)
    }

    /// How much it matters that a name is missing which the base game could define.
    pub fn absence(&self) -> Severity {
        if self.has_base { Severity::Error } else { Severity::Note }
    }
}
