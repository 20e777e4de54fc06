//! The whole `check` command, beside another build of it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use wait4::Wait4;

use crate::harness::{Bench, Row, read_files};

const EXPANDED: &str = "check-expanded";
const SCHEMAS: &str = "check-schemas";
const COPIED: &str = "check-copies";

const ROUNDS: usize = 5;
const COPIES: usize = 100;

/// The word that starts the names which the copied mod defines.
const COPIED_PREFIX: &str = "travl";

/// Our command, and the one that it is timed beside.
struct Rivals {
    ours: PathBuf,
    theirs: PathBuf,
}

/// What one run of a command takes.
#[derive(Clone, Copy)]
struct Usage {
    /// The CPU time of all its threads, the kernel's share included.
    seconds: f64,
    megabytes: f64,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let is_wanted = [EXPANDED, SCHEMAS, COPIED].iter().any(|row| bench.wants(row));
    let (Some(theirs), true) = (bench.against.clone(), is_wanted) else { return Ok(()) };
    let ours = bench.command.clone().map_or_else(build_command, Ok)?;
    let rivals = Rivals { ours, theirs };
    let evolved = bench.needed("clausewitz/stellaris-evolved")?;
    if bench.wants(EXPANDED) {
        bench.record(rivals.race(EXPANDED, "Stellaris Evolved", &evolved, &[])?);
    }
    if bench.wants(SCHEMAS) {
        let schemas = bench.needed("../schemas/stellaris")?;
        let docs = bench.needed("../script-docs/stellaris")?;
        let flags =
            ["--schemas".as_ref(), schemas.as_ref(), "--script-docs".as_ref(), docs.as_ref()];
        let work = "Stellaris Evolved, with schemas and script docs on our side only";
        bench.record(rivals.race(SCHEMAS, work, &evolved, &flags)?);
    }
    if bench.wants(COPIED) {
        let copies = renamed_copies(&bench.needed("clausewitz/ck3-travelers")?)?;
        let work = format!("{COPIES} renamed copies of the files of Travelers");
        bench.record(rivals.race(COPIED, &work, copies.path(), &[])?);
    }
    Ok(())
}

impl Rivals {
    /// The least time of each command on `folder`, over rounds in which they take turns.
    fn race(
        &self,
        name: &'static str,
        work: &str,
        folder: &Path,
        our_flags: &[&OsStr],
    ) -> Result<Row> {
        let mut ours = check(&self.ours, folder, our_flags)?;
        let mut theirs = check(&self.theirs, folder, &[])?;
        for _ in 1..ROUNDS {
            ours = ours.with(check(&self.ours, folder, our_flags)?);
            theirs = theirs.with(check(&self.theirs, folder, &[])?);
        }
        let note = format!(
            "{work}: {:.2} s of CPU time and {:.0} MB; the other command {:.2} s and {:.0} MB",
            ours.seconds, ours.megabytes, theirs.seconds, theirs.megabytes
        );
        Ok(Row { name, ratio: theirs.seconds / ours.seconds, note })
    }
}

impl Usage {
    /// The lesser time, and the greater peak of memory.
    fn with(self, other: Self) -> Self {
        Self {
            seconds: self.seconds.min(other.seconds),
            megabytes: self.megabytes.max(other.megabytes),
        }
    }
}

fn check(command: &Path, folder: &Path, flags: &[&OsStr]) -> Result<Usage> {
    let mut check = Command::new(command);
    check.args(["check", "--json"]).args(flags).arg(folder).stdout(Stdio::null());
    let child = check.stderr(Stdio::null()).spawn();
    let ended =
        child.with_context(|| format!("{} cannot be started", command.display()))?.wait4()?;
    // 1 only means that the mod has errors.
    ensure!(matches!(ended.status.code(), Some(0 | 1)), "{check:?} ended with {}", ended.status);
    Ok(Usage {
        seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        megabytes: ended.rusage.maxrss as f64 / 1e6,
    })
}

/// Builds this tree's command, which Cargo puts beside the benchmark.
fn build_command() -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--quiet", "--release", "--package", "modlang-cli"]);
    ensure!(cargo.status()?.success(), "the command could not be built");
    Ok(env::current_exe()?.with_file_name(format!("modlang{}", env::consts::EXE_SUFFIX)))
}

/// One mod with many copies of each file of `original`. Each copy defines names of its own.
fn renamed_copies(original: &Path) -> Result<TempDir> {
    let copies = TempDir::new()?;
    fs::copy(original.join("descriptor.mod"), copies.path().join("descriptor.mod"))?;
    for (path, bytes) in read_files(original, &["txt", "yml"])? {
        let place = copies.path().join(path.strip_prefix(original)?);
        fs::create_dir_all(place.parent().context("a file has no folder")?)?;
        let name = path.file_name().context("a file has no name")?.display();
        let text = String::from_utf8(bytes)?;
        for copy in 0..COPIES {
            let renamed = text.replace(COPIED_PREFIX, &format!("{COPIED_PREFIX}{copy}"));
            fs::write(place.with_file_name(format!("{copy}_{name}")), renamed)?;
        }
    }
    Ok(copies)
}
