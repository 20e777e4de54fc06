//! The script or save that a command works on.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::Result;
use modlang::clausewitz::{Block, Game, Options, Save, Script};
use modlang::{Diagnostic, Errors, Source};
use modlang_check::{Language, Mod, Project};

use crate::input;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct File {
    /// A script, or a text save, plain or zipped; `-` is standard input
    #[arg(value_name = "FILE")]
    pub file: PathBuf,
    /// The Paradox game [default: from modlang.toml, the mod's layout or the save's header]
    #[arg(long)]
    game: Option<Game>,
    /// The member of a zipped save, such as `meta` [default: the gamestate]
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
}

impl File {
    /// Parses the file and hands it to `reply`, unless it cannot be unpacked.
    pub fn read(
        &self,
        output: &Output,
        reply: impl FnOnce(Block<'_>, &[Diagnostic]) -> Result<Status>,
    ) -> Result<Status> {
        let stored = input::read(&self.file)?;
        match Save::open(stored.bytes()).and_then(|save| self.unpack(&save, &stored)) {
            Ok(text) => {
                let parsed = Script::parse(text, &self.options()?);
                let root = parsed.tree.root();
                // What is not script at all, such as a binary member, has no tree.
                if root.span().is_empty() && parsed.has_errors() {
                    return output.reply(&parsed.diagnostics, || (), |_| Ok(()));
                }
                reply(root, &parsed.diagnostics)
            }
            Err(errors) => refuse(errors, &stored, output),
        }
    }

    /// The text to work on, named after its member if it was zipped.
    pub fn unpack(&self, save: &Save<'_>, stored: &Source) -> Result<Source, Errors> {
        let (member, text) = match (&self.member, save.gamestate_name()) {
            (Some(name), _) => (name.as_str(), Cow::Owned(save.member(name)?)),
            (None, Some(name)) => (name, save.gamestate()?),
            (None, None) => return Ok(stored.clone()),
        };
        Ok(Source::under(stored.name(), member, text))
    }

    /// The whole file with `text` in place of what [`unpack`](Self::unpack) gave.
    pub fn repack(&self, save: &Save<'_>, text: &[u8]) -> Result<Vec<u8>, Errors> {
        match &self.member {
            Some(name) => save.with_member(name, text),
            None => save.with_gamestate(text),
        }
    }

    pub fn options(&self) -> Result<Options> {
        if self.game.is_some() || input::is_stdin(&self.file) {
            return Ok(Options::new().with_game(self.game));
        }
        let mut settings = input::settings();
        settings.language = Some(Language::Clausewitz);
        let project = Project::unsaved(&self.file, &[], &settings)?;
        Ok(Options::new().with_game(project.mods().first().and_then(Mod::clausewitz_game)))
    }
}

/// Replies with `errors` and no result.
pub fn refuse(errors: Errors, file: &Source, output: &Output) -> Result<Status> {
    // A fault of the zip has no text to show.
    let name_only = Source::new(file.name(), "");
    let place = |error: Diagnostic| {
        let file = if error.span.is_empty() { &name_only } else { file };
        error.in_file(file)
    };
    let errors: Vec<_> = errors.into_iter().map(place).collect();
    output.reply(&errors, || (), |_| Ok(()))
}
