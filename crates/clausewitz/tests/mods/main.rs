//! Loading, expanding and checking mods, through the public face.

mod index;
mod limits;
mod loading;
mod properties;
mod schemas;

use clausewitz::expand::Printed;
use clausewitz::{CheckOptions, Diagnostic, Files, Game, LoadOptions, MemoryFiles, Mods, Source};

fn files(entries: &[(&str, &str)]) -> MemoryFiles {
    entries.iter().copied().collect()
}

fn stellaris() -> LoadOptions<'static> {
    LoadOptions::new().with_game(Game::Stellaris)
}

/// `text` expanded, on one line.
fn expanded(mods: &Mods, text: &str) -> String {
    let script = Printed(&mods.expand(&Source::new("case.txt", text)).tree).to_string();
    let lines = script.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    lines.collect::<Vec<_>>().join(" ")
}

fn check(files: &MemoryFiles, options: &LoadOptions<'_>) -> Vec<Diagnostic> {
    let sources: Vec<_> = files.list("").iter().map(|path| files.read(path).unwrap()).collect();
    clausewitz::check(&clausewitz::load(&[files], options).tree, &sources, &CheckOptions::new())
}

fn kinds(diagnostics: &[Diagnostic]) -> Vec<&'static str> {
    diagnostics.iter().map(|found| found.code().trim_start_matches("clausewitz/")).collect()
}
