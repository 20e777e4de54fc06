//! `modlang check`.

mod github;
mod progress;
mod sarif;
mod text;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use modlang::base::text::counted;
use modlang::{Safety, Severity};
use modlang_check::{Baseline, Findings, Mod, Project, Rewrite, Selector, Settings};
use modlang_commands::check::Checked;
use modlang_commands::json;
use rayon::prelude::*;

use self::text::Summary;
use super::targets::Targets;
use crate::output::{Output, Status};
use crate::{diff, input};

#[derive(clap::Args, Debug)]
pub struct Check {
    #[command(flatten)]
    targets: Targets,
    /// The base game's files
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
    /// A Paradox mod that this one depends on; repeat it in load order
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// The logs in which a Paradox game lists its triggers, effects and scopes
    #[arg(long, value_name = "DIR")]
    script_docs: Option<PathBuf>,
    /// The CWTools schemas (.cwt files) that describe a Paradox game's script
    #[arg(long, value_name = "DIR")]
    schemas: Option<PathBuf>,
    /// A further folder to search for GDL modules
    #[arg(long = "library", value_name = "DIR")]
    libraries: Vec<PathBuf>,
    /// The dialect of GDL: xconq or announced [default: xconq]
    #[arg(long)]
    dialect: Option<modlang::gdl_math::Dialect>,
    /// Accept only the names of one ZDoom port: zdoom, gzdoom or zandronum [default: those of any]
    #[arg(long, value_name = "P")]
    port: Option<modlang::decorate::Port>,

    /// Report only these rules: codes or prefixes, separated by commas
    #[arg(long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    select: Vec<Selector>,
    /// Do not report these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    ignore: Vec<Selector>,
    /// Fail on warnings too
    #[arg(long, help_heading = "Rules")]
    strict: bool,
    /// Do not report the findings that this file lists
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    baseline: Option<PathBuf>,
    /// Write the present findings to the --baseline file
    #[arg(long, requires = "baseline", conflicts_with_all = ["fix", "diff"], help_heading = "Rules")]
    write_baseline: bool,

    /// Apply the fixes that have one plain reading
    #[arg(long, help_heading = "Fixes")]
    fix: bool,
    /// With --fix or --diff, also apply guesses such as a brace's place
    #[arg(long, help_heading = "Fixes")]
    unsafe_fixes: bool,
    /// Write nothing; show what --fix would change, and fail if it would
    #[arg(long, conflicts_with_all = ["json", "statistics"], help_heading = "Fixes")]
    diff: bool,

    /// How to print the findings
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: OutputFormat,
    /// Print how often each rule fired, in place of the findings
    #[arg(long, help_heading = "Output")]
    statistics: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum OutputFormat {
    /// With excerpts and help
    Full,
    /// One line each: path:line:col: code message
    Concise,
    /// One object, the same as --json
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0
    Sarif,
}

/// What a run found and changed.
#[derive(Default)]
struct Outcome {
    findings: Findings,
    rewrites: Vec<Rewrite>,
    fixes: usize,
}

impl Check {
    pub fn run(self, output: &Output) -> Result<Status> {
        let format = if output.json { OutputFormat::Json } else { self.output_format };
        let (project, stdin) = self.targets.discover(self.settings(output, format)?)?;
        let Outcome { mut findings, rewrites, fixes } = self.examine(&project)?;
        output.remarks(&findings.remarks);

        if let Some(path) = self.baseline.as_ref().filter(|_| self.write_baseline) {
            Baseline::write(path, &findings.diagnostics)?;
            findings.baselined = std::mem::take(&mut findings.diagnostics).len();
        }
        let failed = findings.count(Severity::Error) > 0
            || (self.strict && findings.count(Severity::Warning) > 0);
        let summary = Summary {
            findings: &findings,
            mods: project.mods(),
            fixes,
            unsafe_fixes: self.unsafe_fixes,
        };

        if self.diff {
            output.print(|out| {
                rewrites.iter().try_for_each(|new| {
                    diff::write(out, &new.file, &new.bytes, output.is_colored())
                })
            })?;
            output.remark(&format!(
                "Would fix {} in {}.",
                counted(fixes, "finding"),
                counted(rewrites.len(), "file")
            ));
            return Ok(Status::failed_if(failed || fixes > 0));
        }
        if let Some(unchanged) = stdin.filter(|_| self.fix) {
            output.print(|out| {
                out.write_all(rewrites.first().map_or(&unchanged, |new| &new.bytes))
            })?;
            output.report(&findings.diagnostics);
        } else {
            self.print(output, format, &summary)?;
        }
        Ok(Status::failed_if(failed))
    }

    fn settings(&self, output: &Output, format: OutputFormat) -> Result<Settings> {
        let mut settings = input::settings();
        settings.base.clone_from(&self.base);
        settings.mods.clone_from(&self.mods);
        settings.script_docs.clone_from(&self.script_docs);
        settings.schemas.clone_from(&self.schemas);
        settings.libraries.clone_from(&self.libraries);
        settings.dialect = self.dialect;
        settings.port = self.port;
        settings.select.clone_from(&self.select);
        settings.ignore.clone_from(&self.ignore);
        settings.notes = output.notes || format == OutputFormat::Json || self.write_baseline;
        settings.fix_notes = output.notes;
        if let Some(path) = self.baseline.as_ref().filter(|_| !self.write_baseline) {
            settings.baseline = Some(Arc::new(Baseline::read(path)?));
        }
        Ok(settings)
    }

    fn examine(&self, project: &Project) -> Result<Outcome> {
        if !self.fix && !self.diff {
            let findings = project.gather(progress::for_each_mod(project, Mod::check));
            return Ok(Outcome { findings, ..Outcome::default() });
        }
        let boldest = if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        let fixed = progress::for_each_mod(project, |game_mod| game_mod.fix(boldest));
        let (mut outcome, mut left) = (Outcome::default(), Vec::new());
        let mut failures = Vec::new();
        for (game_mod, fixed) in project.mods().iter().zip(fixed) {
            if !self.diff && !self.targets.is_stdin() {
                let write = |new: &Rewrite| game_mod.write(&new.file, &new.bytes).err();
                failures.par_extend(fixed.rewrites.par_iter().filter_map(write));
            }
            outcome.rewrites.extend(fixed.rewrites);
            outcome.fixes += fixed.count;
            left.push(fixed.findings);
        }
        let failures: Vec<_> = failures.iter().map(ToString::to_string).collect();
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
        Ok(Outcome { findings: project.gather(left), ..outcome })
    }

    fn print(&self, output: &Output, format: OutputFormat, summary: &Summary<'_>) -> Result<()> {
        let Findings { files, diagnostics, .. } = summary.findings;
        let colored = output.is_colored();
        if files.is_empty() && matches!(format, OutputFormat::Json | OutputFormat::Sarif) {
            output.remark(&summary.to_string());
        }
        output.print(|out| {
            match format {
                OutputFormat::Json => {
                    let result = Checked::new(summary.mods, summary.findings);
                    return json::write_reply(out, &result, diagnostics);
                }
                OutputFormat::Sarif => return sarif::write(out, diagnostics),
                _ if self.statistics => text::write_statistics(out, diagnostics)?,
                OutputFormat::Full => text::write_full(out, diagnostics, colored)?,
                OutputFormat::Concise => text::write_concise(out, diagnostics, colored)?,
                OutputFormat::Github => github::write(out, diagnostics)?,
            }
            writeln!(out, "{summary}")
        })
    }
}
