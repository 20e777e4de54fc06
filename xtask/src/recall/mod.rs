//! Plants mistakes in working Paradox mods, one at a time, and counts how many are found.

mod described;
mod mistakes;
mod sites;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use modlang::clausewitz::{CheckOptions, Game, Index, Schemas, ScriptDocs};
use modlang::{Diagnostic, Edit, Files, Fix, Severity, Source};
use modlang_check::{Language, Mod, Project, Settings};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use self::described::DESCRIBED;
use self::mistakes::MISTAKES;
use self::sites::Site;

/// How many places are tried for each mistake that needs the docs or the schemas.
const TRIES: usize = 60;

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
    /// The game, if the mods' files do not tell
    #[arg(long)]
    game: Option<Game>,
    /// The game's script docs. With these or schemas, only the mistakes that need them are planted
    #[arg(long)]
    script_docs: Option<PathBuf>,
    /// The game's schemas
    #[arg(long)]
    schemas: Option<PathBuf>,
}

#[derive(Clone, Copy, Default)]
struct Score {
    planted: usize,
    found: usize,
}

/// By the position and the name of each kind of mistake.
type Scores = BTreeMap<(usize, &'static str), Score>;

impl Recall {
    /// Prints the findings on the untouched mods, and the share of each kind of mistake that is found.
    pub fn run(&self) -> Result<()> {
        let mut settings = Settings::default();
        settings.game = self.game;
        settings.script_docs.clone_from(&self.script_docs);
        settings.schemas.clone_from(&self.schemas);
        let project = Project::discover(std::slice::from_ref(&self.folder), &settings)?;
        let mut scores = Scores::new();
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
        for ((_, name), score) in scores {
            score.print(name);
            total =
                Score { planted: total.planted + score.planted, found: total.found + score.found };
        }
        total.print("all");
        Ok(())
    }

    fn plant_in(&self, game_mod: &Mod, scores: &mut Scores) -> Result<()> {
        let docs = game_mod.script_docs().and_then(|folder| ScriptDocs::read(folder));
        let schemas = game_mod.schemas().and_then(|folder| Schemas::read(folder));
        let checks =
            CheckOptions::new().with_script_docs(docs.as_ref()).with_schemas(schemas.as_ref());
        let mut index = game_mod.index_clausewitz();
        let files = game_mod.selected().iter().filter_map(|path| game_mod.files().read(path).ok());
        // In a file with a syntax error, little else is judged.
        let is_sound = |file: &Source| {
            index.holds(file) && !index.findings_in(file).iter().any(Diagnostic::is_error)
        };
        let sites: Vec<_> = files.filter(is_sound).flat_map(|file| sites::of(&file)).collect();
        let is_described = docs.is_some() || schemas.is_some();
        for kind in 0..if is_described { DESCRIBED.len() } else { MISTAKES.len() } {
            let mut random = Pcg32::seed_from_u64(self.seed + kind as u64);
            let mut order: Vec<_> = sites.iter().collect();
            order.sort_by_cached_key(|_| random.next_u32());
            let (name, reach, chosen): (_, _, Vec<(&Site, Edit)>) = if is_described {
                let mistake = &DESCRIBED[kind];
                let tried =
                    order.into_iter().filter(|site| mistake.may_suit(site)).take(TRIES * self.each);
                let plant = |site| Some((site, mistake.plant(site, &index, &checks, &mut random)?));
                (mistake.name, 1, tried.filter_map(plant).take(self.each).collect())
            } else {
                let mistake = &MISTAKES[kind];
                let plant = |site| Some((site, (mistake.plant)(site, &index, &mut random)?));
                (
                    mistake.name,
                    mistake.reach,
                    order.into_iter().filter_map(plant).take(self.each).collect(),
                )
            };
            for (site, edit) in chosen {
                let root = site.file.name().strip_suffix(site.file.path()).unwrap_or_default();
                let line = site.file.position(edit.span.start()).line;
                let text = Fix::guess(name, [edit]).apply(site.file.bytes());
                let spoilt = Source::under(root, site.file.path(), text);
                let is_found = is_found(&mut index, &checks, (site, reach), &spoilt, line);
                let score = scores.entry((kind, name)).or_default();
                score.planted += 1;
                score.found += usize::from(is_found);
                if self.missed && !is_found {
                    let text = spoilt.line(line).map(|span| spoilt.text(span)).unwrap_or_default();
                    eprintln!("{name}: {}:{line}: {}", spoilt.name(), text.trim());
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
    (site, reach): (&Site, usize),
    spoilt: &Source,
    line: usize,
) -> bool {
    let mut count = |file: &Source| {
        index.update(file, checks);
        index.revisit(file, checks);
        let is_near =
            |own: &&Diagnostic| file.position(own.span.start()).line.abs_diff(line) <= reach;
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
