//! Everything that one file's expansion can draw on.

use std::sync::Arc;

use modlang_base::{Severity, Source, paths};

use super::variables::Variable;
use super::{CallKind, Declaration, Names};
use crate::profile::{Profile, Role};
use crate::{Game, Options};

#[derive(Clone)]
pub(crate) struct Library {
    pub game: Option<Game>,
    pub profile: &'static Profile,
    pub has_base: bool,
    /// The global scripted variables, without their `@`.
    pub variables: Arc<Names<Variable>>,
    /// By [`inline_name`](Self::inline_name), in lower case.
    pub inline_scripts: Arc<Names<Source>>,
    pub definitions: [Arc<Names<Declaration>>; 3],
}

impl Library {
    pub fn new(game: Option<Game>, has_base: bool) -> Self {
        Self {
            game,
            profile: Profile::of(game),
            has_base,
            variables: Arc::default(),
            inline_scripts: Arc::default(),
            definitions: Default::default(),
        }
    }

    /// What `inline_script =` calls the file at `path`, if that is an inline script.
    pub fn inline_name(path: &str) -> Option<&str> {
        let name = paths::under(Role::INLINE_SCRIPTS, path)?;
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

    pub fn options(&self) -> Options {
        Options::new().with_game(self.game)
    }

    /// How much it matters that a name is missing which the base game could define.
    pub fn absence(&self) -> Severity {
        if self.has_base { Severity::Error } else { Severity::Note }
    }
}
