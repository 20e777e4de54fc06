//! The script or save that a command works on.

use std::path::PathBuf;

use anyhow::{Context, Result};
use modlang::clausewitz::{Block, Game, TokenList};
use modlang::{Diagnostic, Source};
use modlang_commands::clausewitz::{Input, game_around};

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
        let input = self.open()?;
        let parsed = input.parse();
        let Some(script) = &parsed.result else { return refuse(&parsed.diagnostics, output) };
        remark_on_names(&input, output);
        reply(script.root(), &parsed.diagnostics)
    }

    /// Hands `reply` the whole save as one text, or the member that was named.
    pub fn read_whole(
        &self,
        output: &Output,
        reply: impl FnOnce(Source) -> Result<Status>,
    ) -> Result<Status> {
        let input = self.open()?;
        let text = input.text().inspect(|_| remark_on_names(&input, output));
        text.map_or_else(|errors| refuse(&errors, output), reply)
    }

    fn open(&self) -> Result<Input> {
        let mut input = self.file.open()?;
        (input.tokens, input.guesses_dates) = (self.token_list()?, !self.no_dates);
        Ok(input)
    }

    fn token_list(&self) -> Result<Option<TokenList>> {
        let Some(path) = &self.tokens else { return Ok(None) };
        let list = TokenList::parse(input::read(path)?.bytes());
        list.map(Some).with_context(|| format!("cannot read {}", path.display()))
    }
}

impl File {
    pub fn open(&self) -> Result<Input> {
        let mut opened = Input::new(input::read(&self.file)?);
        opened.member.clone_from(&self.member);
        opened.game = match self.game {
            None if !input::is_stdin(&self.file) => game_around(&self.file, input::settings())?,
            game => game,
        };
        Ok(opened)
    }
}

fn remark_on_names(input: &Input, output: &Output) {
    if input.lacks_tokens() {
        output.remarks([
            "this save is binary, and without --tokens FILE its names are shown by number",
        ]);
    }
}

/// Replies with `errors` and no result.
pub fn refuse(errors: &[Diagnostic], output: &Output) -> Result<Status> {
    output.reply(errors, || (), |_| Ok(()))
}
