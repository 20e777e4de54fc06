//! How soon the language server answers on a real Paradox mod, and how much memory it takes.

mod session;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use lsp_types::Position;
use tempfile::TempDir;

use self::session::{Cost, Session};

/// Each file's figure is the median of this many tries.
const TRIES: usize = 3;

/// Of the many inline scripts, one in this many is taken.
const INLINE_SCRIPT_STRIDE: usize = 10;

/// How many scripted effects files are saved at the end, each of which makes the whole mod stale.
const SAVES: usize = 5;

/// What to measure.
#[derive(clap::Args, Debug)]
pub struct Measurement {
    /// The `modlang` command, built for release
    program: PathBuf,
    /// The mod, which is copied and not changed
    folder: PathBuf,
    /// The game's script docs
    #[arg(long, value_name = "DIR")]
    script_docs: Option<PathBuf>,
    /// The game's schemas
    #[arg(long, value_name = "DIR")]
    schemas: Option<PathBuf>,
    /// An earlier release of the command, to take turns with. It is given no schemas
    #[arg(long, value_name = "PROGRAM")]
    beside: Option<PathBuf>,
}

/// A server with a copy of the mod, and what has been measured of it.
struct Contestant {
    name: String,
    session: Session,
    /// For each kind of work, the file and the cost of each try.
    costs: BTreeMap<&'static str, BTreeMap<String, Vec<Cost>>>,
    _copy: TempDir,
}

impl Measurement {
    /// Prints a table for each server.
    pub fn run(self) -> Result<()> {
        let files = files_in(&self.folder)?;
        let scripts = self.chosen_scripts(&files);
        let (first_path, first_text) = scripts.first().context("the mod has no script")?;
        let earlier = self.beside.iter().map(|program| (program, None));
        let mut contestants = Vec::new();
        for (program, schemas) in
            [(&self.program, self.schemas.as_ref())].into_iter().chain(earlier)
        {
            let copy = self.copy_of_mod(&files, schemas)?;
            let session = Session::start(program, &copy.path().canonicalize()?)?;
            let name = program.display().to_string();
            let mut contestant = Contestant { name, session, costs: BTreeMap::new(), _copy: copy };
            contestant.load(first_path, first_text)?;
            contestants.push(contestant);
        }
        for (path, text) in &scripts {
            contestants.iter_mut().try_for_each(|own| own.work_in(path, text))?;
        }
        let called = scripts.iter().filter(|(path, _)| path.contains("/scripted_effects/"));
        for (path, text) in called.take(SAVES) {
            contestants.iter_mut().try_for_each(|own| own.save(path, text))?;
        }
        contestants.iter().for_each(Contestant::print);
        Ok(())
    }

    /// The paths and texts of the script in `common` and `events`.
    fn chosen_scripts(&self, files: &[String]) -> Vec<(String, String)> {
        let (inline, others): (Vec<_>, Vec<_>) = (files.iter())
            .filter(|path| path.starts_with("common/") || path.starts_with("events/"))
            .filter(|path| path.ends_with(".txt"))
            .partition(|path| path.starts_with("common/inline_scripts/"));
        let chosen = others.into_iter().chain(inline.into_iter().step_by(INLINE_SCRIPT_STRIDE));
        let read = |path: &String| fs::read_to_string(self.folder.join(path)).ok();
        chosen.filter_map(|path| Some((path.clone(), read(path)?))).collect()
    }

    fn copy_of_mod(&self, files: &[String], schemas: Option<&PathBuf>) -> Result<TempDir> {
        let copy = tempfile::Builder::new().prefix("modlang-").tempdir()?;
        for path in files {
            let target = copy.path().join(path);
            fs::create_dir_all(target.parent().context("a file lies in a folder")?)?;
            fs::write(target, fs::read(self.folder.join(path))?)?;
        }
        let mut configuration = String::new();
        for (key, folder) in [("script-docs", self.script_docs.as_ref()), ("schemas", schemas)] {
            if let Some(folder) = folder {
                configuration += &format!("{key} = '{}'\n", folder.canonicalize()?.display());
            }
        }
        fs::write(copy.path().join("modlang.toml"), configuration)?;
        Ok(copy)
    }
}

impl Contestant {
    /// Opens a file while the server is still starting, as an editor does.
    fn load(&mut self, path: &str, text: &str) -> Result<()> {
        self.measure("start", path, |session| {
            session.open(path, text)?;
            session.await_survey()?;
            session.edit(path, text)?;
            session.await_diagnostics()
        })?;
        self.session.close(path)
    }

    fn work_in(&mut self, path: &str, text: &str) -> Result<()> {
        self.session.open(path, text)?;
        self.session.await_diagnostics()?;
        // The last edit restores the text, so that closing the file starts no check of the whole mod.
        for lines_added in (0..TRIES).rev() {
            let edited = format!("{text}{}", "\n".repeat(lines_added));
            self.measure("edit to diagnostics", path, |session| {
                session.edit(path, &edited)?;
                session.await_diagnostics()
            })?;
            let Some(key) = middle_key(text) else { continue };
            for (work, method) in
                [("hover", "textDocument/hover"), ("completion", "textDocument/completion")]
            {
                self.measure(work, path, |session| session.ask_at(method, path, key))?;
            }
        }
        self.session.close(path)
    }

    fn save(&mut self, path: &str, text: &str) -> Result<()> {
        let edited = format!("{text}\n");
        self.session.open(path, &edited)?;
        self.session.await_diagnostics()?;
        self.measure("save to the whole mod", path, |session| {
            session.save(path, &edited)?;
            session.await_survey()
        })?;
        self.session.close(path)
    }

    fn measure(
        &mut self,
        kind: &'static str,
        path: &str,
        work: impl FnOnce(&mut Session) -> Result<()>,
    ) -> Result<()> {
        let cost = self.session.time(work).with_context(|| format!("{kind} in {path}"))?;
        self.costs.entry(kind).or_default().entry(path.into()).or_default().push(cost);
        Ok(())
    }

    fn print(&self) {
        println!("{}", self.name);
        println!(
            "  {:<28} {:>6} {:>9} {:>9} {:>9}  worst file",
            "ms", "files", "median", "99th", "worst"
        );
        for (kind, files) in &self.costs {
            print_row(kind, files, |cost| Some(cost.wall));
            print_row("  its CPU time", files, |cost| cost.cpu);
        }
        if let Some(bytes) = self.session.peak_memory() {
            println!("  peak memory: {} MB", bytes / 1_000_000);
        }
    }
}

fn print_row(
    title: &str,
    files: &BTreeMap<String, Vec<Cost>>,
    time_of: impl Fn(&Cost) -> Option<Duration>,
) {
    let median = |tries: &[Cost]| {
        let mut times: Vec<_> = tries.iter().filter_map(&time_of).collect();
        times.sort();
        times.get(times.len() / 2).copied()
    };
    let mut times: Vec<_> =
        files.iter().filter_map(|(path, tries)| Some((median(tries)?, path))).collect();
    times.sort();
    let Some((_, worst_file)) = times.last() else { return };
    let [median, high, worst] =
        [50, 99, 100].map(|rank| times[(times.len() - 1) * rank / 100].0.as_secs_f64() * 1e3);
    println!(
        "  {title:<28} {:>6} {median:>9.1} {high:>9.1} {worst:>9.1}  {worst_file}",
        times.len()
    );
}

/// The first letter of the first key in the second half of `text`.
fn middle_key(text: &str) -> Option<Position> {
    let mut second_half = text.lines().zip(0..).skip(text.lines().count() / 2);
    second_half.find_map(|(line, number)| {
        let key = line.trim_ascii_start();
        let is_key = key.starts_with(char::is_alphabetic) && key.contains('=');
        is_key.then(|| Position::new(number, (line.len() - key.len() + 1) as u32))
    })
}

/// The paths from `folder` of all its files, in order.
fn files_in(folder: &Path) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in ignore::WalkBuilder::new(folder).standard_filters(false).build() {
        let entry = entry?;
        if entry.path().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/"));
        }
    }
    files.sort();
    Ok(files)
}
