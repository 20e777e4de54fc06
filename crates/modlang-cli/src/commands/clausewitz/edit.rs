//! `modlang clausewitz set`, `insert`, `remove` and `rename`.

use anyhow::Result;
use modlang::base::text::counted;
use modlang::clausewitz::{Editor, Literal, WriteError};
use modlang_check::write_atomically;
use modlang_commands::clausewitz::Unchanged;
use serde_json::json;

use super::file::{File, refuse};
use super::get::PATH_HELP;
use crate::input;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Target {
    #[command(flatten)]
    file: File,
    #[arg(help = PATH_HELP, allow_negative_numbers = true)]
    path: String,
}

#[derive(clap::Args, Debug)]
pub struct Write {
    #[command(flatten)]
    target: Target,
    /// The new text, which is quoted if it has to be
    #[arg(allow_hyphen_values = true)]
    value: String,
    /// Write VALUE as it is given, such as '{ 1 2 3 }'
    #[arg(long)]
    script: bool,
}

#[derive(clap::Args, Debug)]
pub struct Rename {
    #[command(flatten)]
    target: Target,
    /// The new key
    #[arg(allow_negative_numbers = true)]
    key: String,
}

impl Write {
    pub fn set(self, output: &Output) -> Result<Status> {
        self.target.edit(output, |editor, path| editor.set(path, self.literal()))
    }

    pub fn insert(self, output: &Output) -> Result<Status> {
        self.target.edit(output, |editor, path| editor.insert(path, self.literal()))
    }

    fn literal(&self) -> Literal {
        if self.script { Literal::script(&self.value) } else { Literal::from(&self.value) }
    }
}

impl Rename {
    pub fn run(self, output: &Output) -> Result<Status> {
        self.target.edit(output, |editor, path| editor.rename(path, &self.key))
    }
}

impl Target {
    pub fn remove(self, output: &Output) -> Result<Status> {
        self.edit(output, Editor::remove)
    }

    /// Edits the file in place, or passes standard input on to standard output.
    fn edit(
        &self,
        output: &Output,
        change: impl FnOnce(&mut Editor, &str) -> Result<usize, WriteError>,
    ) -> Result<Status> {
        let opened = self.file.open()?;
        let (edited, count) = match opened.edit(|editor| change(editor, &self.path)) {
            Ok(edited) => edited,
            Err(Unchanged::Faulty(errors)) => return refuse(&errors, output),
            Err(Unchanged::Refused(problem)) => {
                output.remarks([format!("{} is unchanged: {problem}", opened.stored.name())]);
                output.reply(&[], || json!({ "changed": 0 }), |_| Ok(()))?;
                return Ok(Status::Errors);
            }
        };
        if input::is_stdin(&self.file.file) {
            return output.print(|out| out.write_all(&edited)).map(|()| Status::Clean);
        }
        write_atomically(&self.file.file, &edited)?;
        output.reply(
            &[],
            || json!({ "changed": count }),
            |out| writeln!(out, "Changed {}.", counted(count, "place")),
        )
    }
}
