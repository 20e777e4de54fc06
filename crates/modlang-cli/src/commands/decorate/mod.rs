//! `modlang decorate`.

mod graph;
mod pictures;
mod playing;
mod preview;
mod run;
mod subject;
mod table;

use anyhow::Result;

use crate::output::{Output, Status};

#[derive(clap::Subcommand, Debug)]
pub enum Command {
    /// Show the engine's state table for a bare block, or for a thing of a file
    Table(table::StateTable),
    /// Play a thing's states from one label on, tic by tic
    Run(run::Run),
    /// Play a label with the real sprites, into a GIF or a sheet of frames
    Preview(preview::Preview),
    /// Write the states as a Graphviz graph, in DOT
    Graph(graph::Graph),
}

impl Command {
    pub fn run(self, output: &Output) -> Result<Status> {
        match self {
            Self::Table(command) => command.run(output),
            Self::Run(command) => command.run(output),
            Self::Preview(command) => command.run(output),
            Self::Graph(command) => command.run(output),
        }
    }
}
