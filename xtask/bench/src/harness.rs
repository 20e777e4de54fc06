//! Timing, input and the report.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;

/// A shorter sample would mostly measure the clock.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(500);
const FEWEST_ROUNDS: u32 = 5;

/// Time each crate beside its peers
#[derive(clap::Parser)]
#[command(name = "cargo xtask bench")]
pub struct Bench {
    /// Run only the rows whose name holds this text
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// Print {ROW: ratio}; the details go to standard error
    #[arg(long)]
    json: bool,
    /// The folder of real mods and saves. Without it, input is generated
    #[arg(long, value_name = "DIR", default_value = "../shared/real")]
    real: PathBuf,
    /// Also time `modlang check` beside this other build of the command
    #[arg(long, value_name = "PATH")]
    pub against: Option<PathBuf>,
    /// The build to time beside it. Without it, this tree's command is built
    #[arg(long, value_name = "PATH", requires = "against")]
    pub command: Option<PathBuf>,
    #[arg(skip)]
    ratios: serde_json::Map<String, serde_json::Value>,
}

/// One result. Its ratio is the peer's time over ours, so more is better.
pub struct Row {
    pub name: &'static str,
    pub ratio: f64,
    /// What was timed against what, with the figures behind the ratio.
    pub note: String,
}

impl Bench {
    /// Whether the row called `name` is to run.
    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    /// `path` within the real files. If it is absent, this says that the input is generated.
    pub fn real(&self, path: &str) -> Option<PathBuf> {
        let path = self.real.join(path);
        if !path.exists() {
            self.say(&format!("{} is absent, so the input is generated", path.display()));
            return None;
        }
        Some(path)
    }

    /// `path` within the real files, for a row whose input cannot be generated.
    pub fn needed(&self, path: &str) -> Result<PathBuf> {
        let path = self.real.join(path);
        ensure!(path.exists(), "{} is absent, and cannot be generated", path.display());
        Ok(path)
    }

    pub fn record(&mut self, row: Row) {
        self.say(&format!("{:<24}{:>7.2}×\n    {}", row.name, row.ratio, row.note));
        self.ratios.insert(row.name.into(), ((row.ratio * 100.0).round() / 100.0).into());
    }

    /// Prints a measurement that is not a ratio.
    pub fn say(&self, text: &str) {
        if self.json { eprintln!("{text}") } else { println!("{text}") }
    }

    pub fn finish(self) -> Result<()> {
        if self.json {
            ensure!(!self.ratios.is_empty(), "no row matches");
            println!("{}", serde_json::Value::from(self.ratios));
        }
        Ok(())
    }
}

/// The seconds that one call of each contestant takes: the least thread CPU time over rounds in which
/// they take turns, for about `budget` in all. Page faults and freeing count.
pub fn race<const N: usize>(budget: Duration, mut contestants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let sample = |contestant: &mut dyn FnMut(), calls: u32| {
        let started = ThreadTime::now();
        (0..calls).for_each(|_| contestant());
        started.elapsed()
    };
    let calls = contestants.each_mut().map(|contestant| {
        let mut doublings = (0..24).map(|power| 1 << power);
        doublings.find(|&calls| sample(*contestant, calls) >= SHORTEST_SAMPLE).unwrap_or(1 << 24)
    });
    let (started, mut rounds, mut best) = (Instant::now(), 0, [f64::INFINITY; N]);
    while rounds < FEWEST_ROUNDS || started.elapsed() < budget {
        for ((contestant, calls), best) in contestants.iter_mut().zip(calls).zip(&mut best) {
            *best = best.min(sample(*contestant, calls).as_secs_f64() / f64::from(calls));
        }
        rounds += 1;
    }
    best
}

/// Each file under `folder` with one of these extensions, in order of path.
pub fn read_files(folder: &Path, extensions: &[&str]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in
        ignore::WalkBuilder::new(folder).standard_filters(false).sort_by_file_path(Ord::cmp).build()
    {
        let path = entry?.into_path();
        if path.is_file()
            && path.extension().is_some_and(|own| extensions.iter().any(|wanted| own == *wanted))
        {
            let bytes = std::fs::read(&path)?;
            files.push((path, bytes));
        }
    }
    Ok(files)
}
