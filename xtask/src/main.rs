//! `cargo xtask`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use xtask::{conformance, corpus, dist, docs, real, recall, repository, workspace};

/// The maintainers' tasks
#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Compare the corpus with its snapshots
    Corpus {
        /// Run only the cases whose path holds this text
        filter: Option<String>,
        /// Update the snapshots, and delete those that have no case
        #[arg(long)]
        accept: bool,
    },
    /// Run conformance cases through the libraries
    Conformance {
        /// Case files whose names start with a crate's or a rule prefix [default: those of the corpus]
        files: Vec<PathBuf>,
    },
    /// Summarise the findings in a folder of mods by rule
    Real { folder: PathBuf },
    /// Plant mistakes in working Paradox mods, and count how many are found
    Recall(recall::Recall),
    /// Write docs/rules from the rules' own pages
    Docs {
        /// Write nothing; fail if the pages are stale
        #[arg(long)]
        check: bool,
    },
    /// Compare `check --port zdoom` with a real ZDoom, on seeded changes to a mod
    Zdoom(xtask::zdoom::Comparison),
    /// Time the language server on a Paradox mod, and read its peak memory
    Editor(xtask::editor::Measurement),
    /// Build each feature of each crate alone
    Features,
    /// Build a package into target/dist
    Dist(dist::Dist),
    /// Time each crate beside its peers; `bench --help` has the options
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
}

fn main() -> ExitCode {
    let Err(problem) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("{problem:#}");
    ExitCode::FAILURE
}

/// insta panics at a snapshot that differs, after it has printed the diff.
fn silence_snapshot_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.payload_as_str().is_some_and(|message| message.starts_with("snapshot assertion"))
        {
            report(panic);
        }
    }));
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Corpus { filter, accept } => {
            silence_snapshot_panics();
            let folder = repository().join("corpus");
            corpus::run(&folder, filter.as_deref().unwrap_or_default(), accept)?;
            if filter.is_some() { Ok(()) } else { corpus::check_coverage(&folder) }
        }
        Task::Conformance { files } => conformance::run(&files),
        Task::Recall(recall) => recall.run(),
        Task::Real { folder } => real::run(&folder),
        Task::Docs { check } => docs::run(check),
        Task::Dist(dist) => dist.run(),
        Task::Zdoom(comparison) => comparison.run(),
        Task::Editor(measurement) => measurement.run(),
        Task::Features => workspace::check_features(),
        Task::Bench { arguments } => {
            let mut cargo = workspace::cargo();
            cargo.args(["run", "--quiet", "--release", "--package", "modlang-bench", "--"]);
            ensure!(cargo.args(arguments).status()?.success(), "the benchmark failed");
            Ok(())
        }
    }
}
