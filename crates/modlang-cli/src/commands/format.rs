//! `modlang format`.

use anyhow::Result;
use modlang::base::text::{counted, printable};
use modlang_commands::Reply;
use modlang_commands::format::Reformatted;
use rayon::iter::Either;
use rayon::prelude::*;
use serde_json::json;

use super::targets::Targets;
use crate::output::{Output, Status};
use crate::{diff, input};

#[derive(clap::Args, Debug)]
pub struct Format {
    #[command(flatten)]
    targets: Targets,
    /// Write nothing; list the files that would change, and fail if there is one
    #[arg(long)]
    check: bool,
    /// Write nothing; show the changes, and fail if there is one
    #[arg(long)]
    diff: bool,
    /// The columns that a line of Paradox script may have after its indentation [default: 80]
    #[arg(long, value_name = "COLUMNS", value_parser = clap::value_parser!(u16).range(1..))]
    line_width: Option<u16>,
}

impl Format {
    pub fn run(self, output: &Output) -> Result<Status> {
        let mut settings = input::settings();
        settings.skip_archives = true;
        settings.line_width = self.line_width;
        let (project, stdin) = self.targets.discover(settings)?;
        output.remarks(&project.preface().remarks);
        let is_preview = self.check || self.diff;
        let Reply { result, diagnostics, .. } = modlang_commands::format::format(&project);
        let Reformatted { files, refused, mut changes, .. } = result;

        let mut failures = Vec::new();
        if !is_preview && stdin.is_none() {
            // Each write waits for the disk, so they overlap.
            (changes, failures) = changes.into_par_iter().partition_map(|change| {
                let (game_mod, file, bytes) = &change;
                match game_mod.write(file, bytes) {
                    Ok(()) => Either::Left(change),
                    Err(problem) => Either::Right(problem),
                }
            });
            output.remarks(&failures);
        }
        let tally = Tally { files, changed: changes.len(), refused, unwritten: failures.len() };

        let names: Vec<_> = changes.iter().map(|(_, file, _)| file.name()).collect();
        let status = output.reply(
            &diagnostics,
            || json!({ "files": files, "changed": names }),
            |out| {
                if let Some(unchanged) = stdin.as_ref().filter(|_| !is_preview) {
                    // An editor replaces its buffer with this, so text that was refused comes back as it was.
                    return out.write_all(changes.first().map_or(unchanged, |(.., bytes)| bytes));
                }
                for (_, file, bytes) in &changes {
                    if self.diff {
                        diff::write(out, file, bytes, output.is_colored())?;
                    } else if self.check {
                        writeln!(out, "would reformat {}", printable(file.name()))?;
                    }
                }
                writeln!(out, "{}", tally.summary(is_preview))
            },
        )?;
        if !failures.is_empty() {
            return Ok(Status::Unfinished);
        }
        Ok(Status::failed_if(
            status == Status::Errors || refused > 0 || (is_preview && !changes.is_empty()),
        ))
    }
}

/// What became of the files.
struct Tally {
    files: usize,
    changed: usize,
    refused: usize,
    unwritten: usize,
}

impl Tally {
    fn summary(&self, is_preview: bool) -> String {
        let Self { files, changed, refused, unwritten } = *self;
        if files == 0 {
            return "Nothing to format: no Paradox script or DECORATE states were found.".into();
        }
        let verb = if is_preview { "would be reformatted" } else { "reformatted" };
        let unchanged = files - changed - refused - unwritten;
        let mut summary = format!("{} {verb}, {unchanged} unchanged", counted(changed, "file"));
        if refused > 0 {
            summary += &format!(", {refused} refused for syntax errors");
        }
        if unwritten > 0 {
            summary += &format!(", {unwritten} could not be written");
        }
        summary + "."
    }
}
