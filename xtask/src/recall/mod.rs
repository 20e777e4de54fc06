//! Plants mistakes in working Paradox mods, one at a time, and counts how many are found.

mod mistakes;
mod sites;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use modlang::clausewitz::{CheckOptions, Index};
use modlang::{Diagnostic, Files, Fix, Severity, Source};
use modlang_check::{Language, Mod, Project, Settings};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use self::mistakes::{MISTAKES, Mistake};
use self::sites::Site;

/// The options of `cargo xtask recall`.
#[derive(clap::Args, Debug)]
pub struct Recall {
    /// A folder of Paradox mods that work
    folder: PathBuf,
    /// How many mistakes of each kind to plant in each mod
    #[arg(long, default_value_t = 10)]
    each: usize,
    /// Picks the places
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also list each mistake that was not found
    #[arg(long)]
    missed: bool,
}

#[derive(Clone, Copy, Default)]
struct Score {
    planted: usize,
    found: usize,
}

impl Recall {
    /// Prints the findings on the untouched mods, and the share of each kind of mistake that is found.
    pub fn run(&self) -> Result<()> {
        let project = Project::discover(std::slice::from_ref(&self.folder), &Settings::default())?;
        let mut scores = BTreeMap::<usize, Score>::new();
        println!(
            "| Untouched mod | Files | Errors and warnings | For 100 files |\n|---|--:|--:|--:|"
        );
        for game_mod in project.mods().iter().filter(|own| own.language() == Language::Clausewitz) {
            let findings = game_mod.check();
            let count = findings.diagnostics.iter().filter(|own| is_shown(own)).count();
            let (name, files) = (
                game_mod.files().root().strip_prefix(self.folder.canonicalize()?)?,
                findings.files.len(),
            );
            println!("| {} | {files} | {count} | {:.1} |", name.display(), percent(count, files));
            self.plant_in(game_mod, &mut scores)?;
        }
        ensure!(!scores.is_empty(), "there is no Paradox mod in {}", self.folder.display());
        println!("\n| Planted mistake | Planted | Found | Share |\n|---|--:|--:|--:|");
        let mut total = Score::default();
        for (kind, score) in scores {
            score.print(MISTAKES[kind].name);
            total =
                Score { planted: total.planted + score.planted, found: total.found + score.found };
        }
        total.print("all");
        Ok(())
    }

    fn plant_in(&self, game_mod: &Mod, scores: &mut BTreeMap<usize, Score>) -> Result<()> {
        let (mut index, checks) = (game_mod.index_clausewitz(), CheckOptions::new());
        let files = game_mod.selected().iter().filter_map(|path| game_mod.files().read(path).ok());
        // In a file with a syntax error, little else is judged.
        let is_sound = |file: &Source| {
            index.holds(file) && !index.findings_in(file).iter().any(Diagnostic::is_error)
        };
        let sites: Vec<_> = files.filter(is_sound).flat_map(|file| sites::of(&file)).collect();
        for (kind, mistake) in MISTAKES.iter().enumerate() {
            let mut random = Pcg32::seed_from_u64(self.seed + kind as u64);
            let mut order: Vec<_> = sites.iter().collect();
            order.sort_by_cached_key(|_| random.next_u32());
            let plant = |site| Some((site, (mistake.plant)(site, &index, &mut random)?));
            let chosen: Vec<_> = order.into_iter().filter_map(plant).take(self.each).collect();
            for (site, edit) in chosen {
                let root = site.file.name().strip_suffix(site.file.path()).unwrap_or_default();
                let line = site.file.position(edit.span.start()).line;
                let text = Fix::guess(mistake.name, [edit]).apply(site.file.bytes());
                let spoilt = Source::under(root, site.file.path(), text);
                let is_found = is_found(&mut index, &checks, (site, mistake), &spoilt, line);
                let score = scores.entry(kind).or_default();
                score.planted += 1;
                score.found += usize::from(is_found);
                if self.missed && !is_found {
                    let text = spoilt.line(line).map(|span| spoilt.text(span)).unwrap_or_default();
                    eprintln!("{}: {}:{line}: {}", mistake.name, spoilt.name(), text.trim());
                }
            }
        }
        Ok(())
    }
}

/// Whether `spoilt` has more errors and warnings near `line` than the file as it was.
fn is_found(
    index: &mut Index,
    checks: &CheckOptions<'_>,
    (site, mistake): (&Site, &Mistake),
    spoilt: &Source,
    line: usize,
) -> bool {
    let mut count = |file: &Source| {
        index.update(file, checks);
        index.revisit(file, checks);
        let is_near = |own: &&Diagnostic| {
            file.position(own.span.start()).line.abs_diff(line) <= mistake.reach
        };
        index.findings_in(file).iter().filter(|own| is_shown(own)).filter(is_near).count()
    };
    count(spoilt) > count(&site.file)
}

fn is_shown(found: &Diagnostic) -> bool {
    found.severity > Severity::Note
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

impl Score {
    fn print(self, name: &str) {
        let Self { planted, found } = self;
        println!("| {name} | {planted} | {found} | {:.0}% |", percent(found, planted));
    }
}
