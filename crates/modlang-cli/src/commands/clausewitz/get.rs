//! `modlang clausewitz get`.

use anyhow::Result;
use modlang::base::text::{printable, quoted};
use modlang::clausewitz::json::Document;

use super::file::ReadFile;
use crate::output::{Output, Status};

pub const PATH_HELP: &str = "Keys joined by `/`. `*` is any key, `key[0]` the first of a repeated \
    key, and a number a place in a list. Put a key that holds `/` in double quotes";

#[derive(clap::Args, Debug)]
pub struct Get {
    #[command(flatten)]
    file: ReadFile,
    #[arg(help = PATH_HELP, allow_negative_numbers = true)]
    path: String,
}

impl Get {
    pub fn run(self, output: &Output) -> Result<Status> {
        self.file.read(output, |root, diagnostics| {
            let matches: Vec<_> = root.select(&self.path).collect();
            let status = output.reply(
                diagnostics,
                || matches.iter().copied().map(Document::of_value).collect::<Vec<_>>(),
                |out| {
                    matches
                        .iter()
                        .try_for_each(|value| writeln!(out, "{}", printable(&value.to_string())))
                },
            )?;
            if matches.is_empty() {
                output.remark(&format!("modlang: nothing is at {}", quoted(&self.path)));
            }
            Ok(Status::failed_if(matches.is_empty() || status == Status::Errors))
        })
    }
}
