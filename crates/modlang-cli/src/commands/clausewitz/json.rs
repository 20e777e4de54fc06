//! `modlang clausewitz json`.

use anyhow::Result;
use modlang::clausewitz::json::{self, Document};
use modlang_commands::json::Escaping;

use super::file::ReadFile;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Json {
    #[command(flatten)]
    file: ReadFile,
    /// What becomes of a key that a block has more than once
    #[arg(long, value_name = "MODE", default_value = "preserve")]
    duplicate_keys: DuplicateKeys,
    /// Which scalars become numbers and booleans
    #[arg(long, value_name = "SCALARS", default_value = "all")]
    narrow: Narrowing,
    /// Indent the JSON
    #[arg(long)]
    pretty: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum DuplicateKeys {
    /// {"a": 1, "a": 2}
    Preserve,
    /// {"a": [1, 2]}
    Group,
    /// {"type": "obj", "val": [["a", 1], ["a", 2]]}
    KeyValuePairs,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Narrowing {
    All,
    Unquoted,
    None,
}

impl Json {
    pub fn run(self, output: &Output) -> Result<Status> {
        let duplicate_keys = match self.duplicate_keys {
            DuplicateKeys::Preserve => json::DuplicateKeys::Preserve,
            DuplicateKeys::Group => json::DuplicateKeys::Group,
            DuplicateKeys::KeyValuePairs => json::DuplicateKeys::KeyValuePairs,
        };
        let narrowing = match self.narrow {
            Narrowing::All => json::Narrowing::All,
            Narrowing::Unquoted => json::Narrowing::Unquoted,
            Narrowing::None => json::Narrowing::None,
        };
        self.file.read(output, |root, diagnostics| {
            let document =
                Document::new(root).with_duplicate_keys(duplicate_keys).with_narrowing(narrowing);
            output.reply(
                diagnostics,
                || document,
                |out| {
                    match self.pretty {
                        true => serde_json::to_writer_pretty(Escaping(&mut *out), &document)?,
                        false => serde_json::to_writer(Escaping(&mut *out), &document)?,
                    }
                    writeln!(out)
                },
            )
        })
    }
}
