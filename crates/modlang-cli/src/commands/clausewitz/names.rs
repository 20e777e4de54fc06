//! `modlang clausewitz where` and `conflicts`.

use std::path::PathBuf;

use anyhow::Result;
use modlang::base::text::{counted, printable};
use modlang::clausewitz::Game;
use modlang_commands::names::{self, Side};

use super::mods::ModArgs;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Where {
    /// An event, flag, variable, scripted effect, localisation key or any other name
    name: String,
    /// The mods to search [default: the last --mod, or else the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    mods: ModArgs,
}

#[derive(clap::Args, Debug)]
pub struct Conflicts {
    /// The mods, in load order
    #[arg(value_name = "MOD", num_args = 2.., required = true)]
    mods: Vec<PathBuf>,
    /// The Paradox game [default: from the mods' layout]
    #[arg(long)]
    game: Option<Game>,
}

impl Where {
    pub fn run(self, output: &Output) -> Result<Status> {
        let paths = match (&self.paths[..], self.mods.mods.last()) {
            ([], Some(last)) => vec![last.clone()],
            ([], None) => vec![".".into()],
            _ => self.paths.clone(),
        };
        let reply = names::occurrences(&self.name, &paths, &self.mods.settings())?;
        let status = output.show(&reply, |out| {
            for found in &reply.result {
                let line = format!(
                    "{}:{}:{}: {} of the {}: {}",
                    found.file, found.line, found.column, found.role, found.kind, found.text
                );
                writeln!(out, "{}", printable(&line.replace('\t', " ")))?;
            }
            let definitions = reply.result.iter().filter(|own| own.role == "definition").count();
            let uses = counted(reply.result.len() - definitions, "use");
            writeln!(out, "{}, {uses}", counted(definitions, "definition"))
        })?;
        Ok(Status::failed_if(reply.result.is_empty() || status == Status::Errors))
    }
}

impl Conflicts {
    pub fn run(self, output: &Output) -> Result<Status> {
        let reply = names::conflicts(&self.mods, self.game)?;
        output.show(&reply, |out| {
            for found in &reply.result {
                let verb = if found.sure { "wins" } else { "probably wins" };
                let (winner, loser) = (place(&found.winner), place(&found.loser));
                let line = format!("{} {}: {winner} {verb} over {loser}", found.kind, found.name);
                writeln!(out, "{}", printable(&line))?;
            }
            writeln!(out, "{}", counted(reply.result.len(), "conflict"))
        })
    }
}

fn place(side: &Side) -> String {
    match (&side.path, side.line) {
        (Some(path), Some(line)) => format!("{}/{path}:{line}", side.game_mod),
        (Some(_), None) => side.game_mod.clone(),
        (None, _) => format!("{}, which replaces the folder,", side.game_mod),
    }
}
