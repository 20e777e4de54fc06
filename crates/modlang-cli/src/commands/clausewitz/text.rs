//! `modlang clausewitz text`.

use anyhow::Result;
use modlang::clausewitz::{Options, Script};

use super::file::ReadFile;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Text {
    #[command(flatten)]
    file: ReadFile,
}

impl Text {
    pub fn run(self, output: &Output) -> Result<Status> {
        self.file.read_whole(output, |text| {
            let decoded = || {
                let script = Script::parse(text.clone(), &Options::new()).tree;
                script.source().encoding().decode(text.bytes()).into_owned()
            };
            output.reply(&[], decoded, |out| out.write_all(text.bytes()))
        })
    }
}
