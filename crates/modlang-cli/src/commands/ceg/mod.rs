//! `modlang ceg`.

mod charts;
mod eval;
mod explain;
mod plot;
mod spawn;
mod string;

use anyhow::Result;

use crate::output::{Output, Status};

#[derive(clap::Subcommand, Debug)]
pub enum Command {
    /// Run an operator string as the engine does
    Eval(eval::Eval),
    /// Show what each step of an operator string does, its formula and its range
    Explain(explain::Explain),
    /// Draw the values of an operator string
    Plot(plot::Plot),
    /// List what one explosion of a game spawns
    Spawn(spawn::Spawn),
}

impl Command {
    pub fn run(self, output: &Output) -> Result<Status> {
        match self {
            Self::Eval(command) => command.run(output),
            Self::Explain(command) => command.run(output),
            Self::Plot(command) => command.run(output),
            Self::Spawn(command) => command.run(output),
        }
    }
}
