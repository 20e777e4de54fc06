//! `modlang effect`.

use anyhow::Result;

use crate::output::{Output, Status};

#[derive(clap::Subcommand, Debug)]
pub enum Command {}

impl Command {
    pub fn run(self, _output: &Output) -> Result<Status> {
        match self {}
    }
}
