//! Opening a script or a save, for `modlang clausewitz tree`, `json`, `get`, `text` and the edits.

mod running;

use std::borrow::Cow;
use std::path::Path;

use modlang::clausewitz::{
    BinaryOptions, Editor, Game, Options, Save, Script, TokenList, WriteError,
};
use modlang::{Diagnostic, Errors, Source};
use modlang_check::{Language, Mod, Project, Settings};

pub use self::running::{distinct, run_tests};
use crate::{Error, Reply};

/// A script or a save as it is stored, and how to read it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Input {
    /// The file, which may be zipped or binary.
    pub stored: Source,
    /// The game, where the save's own header is not to decide.
    pub game: Option<Game>,
    /// The member of a zipped save, in place of the gamestate.
    pub member: Option<String>,
    /// The names in a binary save.
    pub tokens: Option<TokenList>,
    /// Whether an integer in a binary save that looks like a date becomes one.
    pub guesses_dates: bool,
}

/// Why a file was left unchanged.
#[derive(Debug)]
pub enum Unchanged {
    /// It has these errors.
    Faulty(Vec<Diagnostic>),
    /// The edit cannot be made.
    Refused(WriteError),
}

/// The game of the mod that holds the file at `path`, by its configuration or its layout.
pub fn game_around(path: &Path, mut settings: Settings) -> Result<Option<Game>, Error> {
    settings.language = Some(Language::Clausewitz);
    Ok(Project::unsaved(path, &[], &settings)?.mods().first().and_then(Mod::clausewitz_game))
}

impl Input {
    /// The whole of a script, or the gamestate of a save.
    pub fn new(stored: Source) -> Self {
        Self { stored, game: None, member: None, tokens: None, guesses_dates: true }
    }

    /// Whether it is a binary save whose names will be shown by number.
    pub fn lacks_tokens(&self) -> bool {
        self.tokens.is_none() && self.open().is_ok_and(|save| save.is_binary())
    }

    /// Its tree, unless it cannot be unpacked or is not script at all.
    pub fn parse(&self) -> Reply<Option<Script>> {
        let text = match self.open().and_then(|save| self.unpack(&save)) {
            Ok(text) => text,
            Err(errors) => return Reply { result: None, diagnostics: self.place(errors) },
        };
        let parsed = Script::parse(text, &Options::new().with_game(self.game));
        let is_script = !(parsed.tree.root().span().is_empty() && parsed.has_errors());
        Reply { result: is_script.then_some(parsed.tree), diagnostics: parsed.diagnostics }
    }

    /// The whole save as one text, or the member that was named.
    pub fn text(&self) -> Result<Source, Vec<Diagnostic>> {
        let text = self.open().and_then(|save| match self.member {
            Some(_) => self.unpack(&save),
            None => Ok(Source::new(self.stored.name(), save.to_text()?)),
        });
        text.map_err(|errors| self.place(errors))
    }

    /// The whole file after `change`, and the number of places that it changed.
    pub fn edit(
        &self,
        change: impl FnOnce(&mut Editor) -> Result<usize, WriteError>,
    ) -> Result<(Vec<u8>, usize), Unchanged> {
        let faulty = |errors| Unchanged::Faulty(self.place(errors));
        let save = Save::open(self.stored.bytes()).map_err(faulty)?;
        let text = self.unpack(&save).map_err(faulty)?;
        let mut editor =
            Editor::open(text, &Options::new().with_game(self.game)).map_err(faulty)?;
        let count = change(&mut editor).map_err(Unchanged::Refused)?;
        let repacked = match &self.member {
            Some(name) => save.with_member(name, editor.bytes()),
            None => save.with_gamestate(editor.bytes()),
        };
        Ok((repacked.map_err(faulty)?, count))
    }

    fn open(&self) -> Result<Save<'_>, Errors> {
        let game = Options::new().with_game(self.game).for_path(self.stored.name()).game();
        let options = (BinaryOptions::new().with_tokens(self.tokens.as_ref()).with_game(game))
            .with_guessed_dates(self.guesses_dates);
        Save::open_with(self.stored.bytes(), options)
    }

    /// The text to work on, named after its member if it was zipped.
    fn unpack(&self, save: &Save<'_>) -> Result<Source, Errors> {
        let (member, text) = match (&self.member, save.gamestate_name()) {
            (Some(name), _) => (name.as_str(), Cow::Owned(save.member(name)?)),
            (None, Some(name)) => (name, save.gamestate()?),
            (None, None) if save.is_binary() => {
                return Ok(Source::new(self.stored.name(), save.gamestate()?));
            }
            (None, None) => return Ok(self.stored.clone()),
        };
        Ok(Source::under(self.stored.name(), member, text))
    }

    fn place(&self, errors: Errors) -> Vec<Diagnostic> {
        // A fault of the zip has no text to show.
        let name_only = Source::new(self.stored.name(), "");
        let place = |error: Diagnostic| {
            let file = if error.span.is_empty() { &name_only } else { &self.stored };
            error.in_file(file)
        };
        errors.into_iter().map(place).collect()
    }
}
