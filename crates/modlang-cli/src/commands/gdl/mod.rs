//! `modlang gdl`.

mod diff;
mod eval;
mod game;
mod property;
mod table;
mod why;

use anyhow::Result;

use crate::output::{Output, Status};

#[derive(clap::Subcommand, Debug)]
pub enum Command {
    /// Give the value of an expression
    Eval(eval::Eval),
    /// Show a game's tables as they are after loading
    Table(table::Tables),
    /// Show one property of each type of a kind
    Property(property::Property),
    /// List the clauses that wrote a cell, with their arithmetic
    Why(why::Why),
    /// List what differs between two games, or two settings of one game's variants
    Diff(diff::Diff),
}

impl Command {
    pub fn run(self, output: &Output) -> Result<Status> {
        match self {
            Self::Eval(command) => command.run(output),
            Self::Table(command) => command.run(output),
            Self::Property(command) => command.run(output),
            Self::Why(command) => command.run(output),
            Self::Diff(command) => command.run(output),
        }
    }
}
