//! One module for each command.

mod ceg;
mod check;
mod clausewitz;
mod decorate;
mod effect;
mod explain;
mod format;
mod gdl;
mod init;
mod targets;

use anyhow::Result;
use clap::CommandFactory;

use crate::output::{Output, Status};

#[derive(clap::Subcommand, Debug)]
pub enum Command {
    /// Report what is wrong in mods
    Check(check::Check),
    /// Set a Paradox mod up: find its game's files and write modlang.toml
    Init(init::Init),
    /// Lay out Paradox script and DECORATE state blocks
    Format(format::Format),
    /// Say what a rule means, or list the rules
    Explain(explain::Explain),
    /// Spring and Recoil explosions
    #[command(subcommand)]
    Ceg(ceg::Command),
    /// Paradox script and saves
    #[command(subcommand)]
    Clausewitz(clausewitz::Command),
    /// Eternity and ZDoom states
    #[command(subcommand)]
    Decorate(decorate::Command),
    /// Hammerwatch effects
    #[command(subcommand)]
    Effect(effect::Command),
    /// Xconq game modules
    #[command(subcommand)]
    Gdl(gdl::Command),
    /// Serve an editor over standard input and output
    Lsp {
        /// Accepted because editors pass it; there is no other transport
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self, output: &Output) -> Result<Status> {
        match self {
            Self::Check(command) => command.run(output),
            Self::Init(command) => command.run(output),
            Self::Format(command) => command.run(output),
            Self::Explain(command) => command.run(output),
            Self::Ceg(command) => command.run(output),
            Self::Clausewitz(command) => command.run(output),
            Self::Decorate(command) => command.run(output),
            Self::Effect(command) => command.run(output),
            Self::Gdl(command) => command.run(output),
            Self::Lsp { stdio: _ } => {
                let mut settings = crate::input::settings();
                settings.notes = output.notes;
                match modlang_lsp::serve(settings) {
                    Err(stopped) if stopped.is_early_exit() => Ok(Status::Errors),
                    served => Ok(served.map(|()| Status::Clean)?),
                }
            }
            Self::Completions { shell } => {
                // Through memory, since the generator panics on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut crate::Arguments::command(),
                    "modlang",
                    &mut script,
                );
                output.print(|out| out.write_all(&script)).map(|()| Status::Clean)
            }
        }
    }
}
