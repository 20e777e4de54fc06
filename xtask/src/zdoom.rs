//! `check --port zdoom` beside a real ZDoom 2.8.1, on seeded one-word changes to a mod that it loads.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use modlang::decorate::rand_pcg::Pcg32;
use modlang::decorate::rand_pcg::rand_core::{Rng, SeedableRng};
use modlang::decorate::{self, CheckOptions, Port};
use modlang::{Diagnostic, MemoryFiles};

/// The share of changes on which both must agree.
const LEAST_AGREEMENT: f64 = 0.97;
const PATIENCE: Duration = Duration::from_secs(30);

/// The engine's log has what it says of a mod's actors between the first two, and ends in the third if it starts.
const LOADS_ACTORS: &str = "LoadActors: Load actor definitions.";
const LOADS_SPRITES: &str = "R_Init:";
const HAS_STARTED: &str = "player 1 of 1";

#[derive(clap::Args, Debug)]
pub struct Comparison {
    /// The folder of ViZDoom's `vizdoom` and `freedoom2.wad`, as `pip install vizdoom` leaves it
    engine: PathBuf,
    /// A DECORATE file that the engine loads without a message [default: one of the corpus]
    #[arg(long)]
    decorate: Option<PathBuf>,
    /// How many changes to try
    #[arg(long, default_value_t = 300)]
    changes: usize,
    /// The seed of the changes
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

enum Verdict {
    Refuses(String),
    Complains,
    StartsSilently,
}

impl Comparison {
    pub fn run(&self) -> Result<()> {
        let sample = crate::repository().join("corpus/decorate/ok/zdoom-armoury/DECORATE.txt");
        let text = fs::read_to_string(self.decorate.as_ref().unwrap_or(&sample))?;
        let (engine, scratch) = (self.engine.canonicalize()?, tempfile::tempdir()?);
        let load = |text: &str| load(&engine, scratch.path(), text);
        ensure!(
            matches!(load(&text)?, Verdict::StartsSilently),
            "the engine does not load the unchanged file in silence"
        );
        ensure!(first_error(&text).is_none(), "the unchanged file has an error");

        let (words, mut random) = (words(&text), Pcg32::seed_from_u64(self.seed));
        let (mut refused, mut silent, mut disagreements) = (0, 0, 0);
        for _ in 0..self.changes {
            let (changed, line) = change(&text, &words, &mut random);
            let verdict = load(&changed)?;
            refused += usize::from(matches!(verdict, Verdict::Refuses(_)));
            silent += usize::from(matches!(verdict, Verdict::StartsSilently));
            match (verdict, first_error(&changed)) {
                (Verdict::Refuses(reason), None) => println!("missed: {line}\n  {reason}"),
                (Verdict::StartsSilently, Some(error)) => {
                    println!("the engine starts: {line}\n  {error}")
                }
                _ => continue,
            }
            disagreements += 1;
        }
        // Where the engine starts with a message, either answer is right, so those changes do not count.
        let judged = refused + silent;
        println!(
            "{} changes: the engine refuses {refused} and loads {silent} in silence; check agrees on {} of these {judged}",
            self.changes,
            judged - disagreements
        );
        ensure!(
            (judged - disagreements) as f64 >= LEAST_AGREEMENT * judged as f64,
            "too few agree"
        );
        Ok(())
    }
}

/// The runs of letters and digits outside `//` comments.
fn words(text: &str) -> Vec<Range<usize>> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    let words =
        code.flat_map(|code| code.split(|own: char| !own.is_ascii_alphanumeric() && own != '_'));
    let start = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    words
        .filter(|word| !word.is_empty())
        .map(|word| start(word)..start(word) + word.len())
        .collect()
}

/// `text` with one word misspelt, dropped, doubled or replaced by another, and the line that has it.
fn change(text: &str, words: &[Range<usize>], random: &mut Pcg32) -> (String, String) {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let place = words[below(words.len())].clone();
    let old = &text[place.clone()];
    let (before, after) = old.split_at(below(old.len()));
    let new = match below(6) {
        0 => format!("{before}{}", &after[1..]),
        1 => format!("{before}{}{after}", char::from(b'a' + below(26) as u8)),
        2 => String::new(),
        3 => format!("{old} {old}"),
        _ => text[words[below(words.len())].clone()].into(),
    };
    let changed = [&text[..place.start], &new, &text[place.end..]].concat();
    let line = changed.lines().nth(text[..place.start].matches('\n').count()).unwrap_or_default();
    let line = format!("`{old}` to `{new}` in `{}`", line.trim());
    (changed, line)
}

fn first_error(text: &str) -> Option<Diagnostic> {
    let files = MemoryFiles::from_iter([("DECORATE.txt", text)]);
    let checked = decorate::check_mod(&files, &CheckOptions::new().with_port(Port::ZDoom));
    checked.diagnostics.into_iter().find(Diagnostic::is_error)
}

fn load(engine: &Path, scratch: &Path, text: &str) -> Result<Verdict> {
    fs::create_dir_all(scratch.join("mod"))?;
    fs::write(scratch.join("mod/DECORATE.txt"), text)?;
    let log = fs::File::create(scratch.join("log"))?;
    let mut command = Command::new(engine.join("vizdoom"));
    command
        .arg("-iwad")
        .arg(engine.join("freedoom2.wad"))
        .args(["-file", "mod", "-norun", "-nosound"]);
    command.current_dir(scratch).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    let (mut running, started) = (command.spawn().context("cannot start vizdoom")?, Instant::now());
    while running.try_wait()?.is_none() {
        if started.elapsed() > PATIENCE {
            running.kill()?;
        }
        thread::sleep(Duration::from_millis(10));
    }
    let log = String::from_utf8_lossy(&fs::read(scratch.join("log"))?).into_owned();
    let (_, said) = log
        .split_once(LOADS_ACTORS)
        .with_context(|| format!("the engine did not get to the actors:\n{log}"))?;
    Ok(match said.trim_start() {
        said if !said.contains(HAS_STARTED) => {
            Verdict::Refuses(said.lines().take(2).collect::<Vec<_>>().join(" "))
        }
        said if said.starts_with(LOADS_SPRITES) => Verdict::StartsSilently,
        _ => Verdict::Complains,
    })
}
