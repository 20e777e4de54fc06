//! A command's reply: text for a person, or one JSON object.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use modlang::base::text::printable;
use modlang::{Diagnostic, Severity};
use modlang_commands::{Reply, json};
use serde::Serialize;

/// The flags that every command takes.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print one JSON object with the result and the diagnostics
    #[arg(long, global = true)]
    pub json: bool,
    /// Show notes, which are harmless, as well as warnings and errors
    #[arg(long, global = true)]
    pub notes: bool,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
}

/// How a command that could run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Clean,
    Errors,
    /// Some files could not be written, as has been said.
    Unfinished,
}

impl Output {
    /// With `--json`, prints `result` and the diagnostics as one object. Otherwise the diagnostics go
    /// to standard error and `text` writes to standard output. Each diagnostic should have its file.
    pub fn reply<T: Serialize>(
        &self,
        diagnostics: &[Diagnostic],
        result: impl FnOnce() -> T,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Status> {
        if self.json {
            self.print(|out| json::write_reply(out, &result(), diagnostics))?;
        } else {
            self.report(diagnostics);
            self.print(text)?;
        }
        Ok(Status::of(diagnostics))
    }

    /// The same, for a reply that is ready.
    pub fn show<T: Serialize>(
        &self,
        reply: &Reply<T>,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Status> {
        self.reply(&reply.diagnostics, || &reply.result, text)
    }

    /// Writes to standard output, byte for byte. A closed pipe is no error.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(problem) if problem.kind() != io::ErrorKind::BrokenPipe => Err(problem.into()),
            _ => Ok(()),
        }
    }

    /// Whether standard output is to have colour.
    pub fn is_colored(&self) -> bool {
        self.colors(AutoStream::choice(&io::stdout()))
    }

    /// Shows diagnostics on standard error.
    pub fn report(&self, diagnostics: &[Diagnostic]) {
        let colored = self.colors(AutoStream::choice(&io::stderr()));
        for found in
            diagnostics.iter().filter(|found| self.notes || found.severity > Severity::Note)
        {
            self.remark(&if colored { found.render_colored() } else { found.render() });
        }
    }

    /// Says something on standard error.
    pub fn remark(&self, text: &str) {
        // There is nowhere left to report a closed standard error.
        let _ = writeln!(io::stderr(), "{text}");
    }

    /// Says what a user should know about the run itself.
    pub fn remarks<T: Display>(&self, remarks: impl IntoIterator<Item = T>) {
        for remark in remarks {
            self.remark(&format!("modlang: {}", printable(&remark.to_string())));
        }
    }

    fn colors(&self, detected: ColorChoice) -> bool {
        // An older Windows console shows escapes as text, unless it is told not to.
        let shows_colors = anstyle_query::windows::enable_ansi_colors() != Some(false);
        match self.color {
            clap::ColorChoice::Always => true,
            clap::ColorChoice::Never => false,
            clap::ColorChoice::Auto => match detected {
                ColorChoice::Never => false,
                _ => shows_colors || anstyle_query::clicolor_force(),
            },
        }
    }
}

impl Status {
    pub fn of(diagnostics: &[Diagnostic]) -> Self {
        Self::failed_if(diagnostics.iter().any(Diagnostic::is_error))
    }

    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Errors } else { Self::Clean }
    }
}
