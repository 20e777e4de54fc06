//! `modlang clausewitz`.

mod edit;
mod expand;
mod file;
mod get;
mod json;
mod mods;
mod names;
mod test;
mod text;
mod tree;
mod weight;

use anyhow::Result;

use crate::output::{Output, Status};

#[derive(clap::Subcommand, Debug)]
pub enum Command {
    /// Show a script or a save as it is written
    Tree(tree::Tree),
    /// Print a script or a save as JSON, in the shapes of jomini
    Json(json::Json),
    /// Print a zipped or binary (ironman) save as a plain text save
    Text(text::Text),
    /// Print the values at a path, such as country/0/name
    Get(get::Get),
    /// Replace the values at a path, and keep every other byte
    Set(edit::Write),
    /// Add an entry whose key is the last step of a path
    Insert(edit::Write),
    /// Remove the entries at a path
    Remove(edit::Target),
    /// Give the entries at a path another key
    Rename(edit::Rename),
    /// Print a script with its variables, math, inline scripts and scripted calls worked out
    Expand(expand::Expand),
    /// List where a name is defined and used
    Where(names::Where),
    /// List the files and definitions that mods take from each other, and which wins
    Conflicts(names::Conflicts),
    /// Run unit tests that are written in script
    Test(test::Test),
    /// Work out a weight block or a script value step by step, in the worlds of a test file
    Weight(weight::Weight),
}

impl Command {
    pub fn run(self, output: &Output) -> Result<Status> {
        match self {
            Self::Tree(command) => command.run(output),
            Self::Json(command) => command.run(output),
            Self::Text(command) => command.run(output),
            Self::Get(command) => command.run(output),
            Self::Set(command) => command.set(output),
            Self::Insert(command) => command.insert(output),
            Self::Remove(command) => command.remove(output),
            Self::Rename(command) => command.run(output),
            Self::Expand(command) => command.run(output),
            Self::Where(command) => command.run(output),
            Self::Conflicts(command) => command.run(output),
            Self::Test(command) => command.run(output),
            Self::Weight(command) => command.run(output),
        }
    }
}
