//! The script or save that a command works on.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use modlang::clausewitz::{BinaryOptions, Block, Game, Options, Save, Script, TokenList};
use modlang::{Diagnostic, Errors, Source};
use modlang_check::{Language, Mod, Project};

use crate::input;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct File {
    /// A script, or a save, plain or zipped; `-` is standard input
    #[arg(value_name = "FILE")]
    pub file: PathBuf,
    /// The Paradox game [default: from modlang.toml, the mod's layout or the save's header]
    #[arg(long)]
    game: Option<Game>,
    /// The member of a zipped save, such as `meta` [default: the gamestate]
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
}

/// A file that is only read, so may be a binary save.
#[derive(clap::Args, Debug)]
pub struct ReadFile {
    #[command(flatten)]
    file: File,
    /// The names in a binary (ironman) save: a hexadecimal id and a name on each line
    #[arg(long, value_name = "FILE")]
    tokens: Option<PathBuf>,
    /// In a binary save, keep each integer that looks like a date as the integer
    #[arg(long)]
    no_dates: bool,
}

impl ReadFile {
    /// Parses the file and hands it to `reply`, unless it cannot be unpacked.
    pub fn read(
        &self,
        output: &Output,
        reply: impl FnOnce(Block<'_>, &[Diagnostic]) -> Result<Status>,
    ) -> Result<Status> {
        self.open(
            output,
            |save, stored| self.file.unpack(save, stored),
            |text| {
                let parsed = Script::parse(text, &self.file.options()?);
                let root = parsed.tree.root();
                // What is not script at all, such as UTF-16, has no tree.
                if root.span().is_empty() && parsed.has_errors() {
                    return output.reply(&parsed.diagnostics, || (), |_| Ok(()));
                }
                reply(root, &parsed.diagnostics)
            },
        )
    }

    /// Hands `reply` the whole save as one text, or the member that was named.
    pub fn read_whole(
        &self,
        output: &Output,
        reply: impl FnOnce(Source) -> Result<Status>,
    ) -> Result<Status> {
        let whole = |save: &Save<'_>, stored: &Source| match self.file.member {
            Some(_) => self.file.unpack(save, stored),
            None => Ok(Source::new(stored.name(), save.to_text()?)),
        };
        self.open(output, whole, reply)
    }

    fn open(
        &self,
        output: &Output,
        unpack: impl FnOnce(&Save<'_>, &Source) -> Result<Source, Errors>,
        reply: impl FnOnce(Source) -> Result<Status>,
    ) -> Result<Status> {
        let (stored, tokens) = (input::read(&self.file.file)?, self.token_list()?);
        let game = Options::new().with_game(self.file.game).for_path(stored.name()).game();
        let options = (BinaryOptions::new().with_tokens(tokens.as_ref()).with_game(game))
            .with_guessed_dates(!self.no_dates);
        let opened = Save::open_with(stored.bytes(), options)
            .and_then(|save| Ok((unpack(&save, &stored)?, save.is_binary())));
        match opened {
            Ok((text, is_binary)) => {
                if is_binary && tokens.is_none() {
                    output.remark("modlang: this save is binary, and without --tokens FILE its names are shown by number");
                }
                reply(text)
            }
            Err(errors) => refuse(errors, &stored, output),
        }
    }

    fn token_list(&self) -> Result<Option<TokenList>> {
        let Some(path) = &self.tokens else { return Ok(None) };
        let list = TokenList::parse(input::read(path)?.bytes());
        list.map(Some).with_context(|| format!("cannot read {}", path.display()))
    }
}

impl File {
    /// The text to work on, named after its member if it was zipped.
    pub fn unpack(&self, save: &Save<'_>, stored: &Source) -> Result<Source, Errors> {
        let (member, text) = match (&self.member, save.gamestate_name()) {
            (Some(name), _) => (name.as_str(), Cow::Owned(save.member(name)?)),
            (None, Some(name)) => (name, save.gamestate()?),
            (None, None) if save.is_binary() => {
                return Ok(Source::new(stored.name(), save.gamestate()?));
            }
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
