//! `modlang clausewitz expand`.

use std::path::PathBuf;

use anyhow::Result;
use modlang::base::text::printable;
use modlang::clausewitz::expand::Printed;
use modlang_commands::clausewitz::distinct;

use super::mods::ModArgs;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Expand {
    /// A script; `-` is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    mods: ModArgs,
}

impl Expand {
    pub fn run(self, output: &Output) -> Result<Status> {
        let (file, mods) = self.mods.open(&self.file)?;
        if mods.tree.game().is_none() && !output.json {
            output.remark(
                "The game is not known, so no game's own rules apply; name it with --game.",
            );
        }
        let expanded = mods.tree.expand(&file);
        let diagnostics = distinct([expanded.diagnostics, mods.diagnostics].concat());
        let nodes = expanded.tree;
        output.reply(
            &diagnostics,
            || &nodes,
            |out| {
                let script = Printed(&nodes).to_string();
                script.lines().try_for_each(|line| {
                    let parts: Vec<_> = line.split('\t').map(printable).collect();
                    writeln!(out, "{}", parts.join("\t"))
                })
            },
        )
    }
}
