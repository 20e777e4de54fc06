//! The crate, through its public face.

mod files;
mod layout;
mod limits;
#[cfg(feature = "pictures")]
mod pictures;
mod properties;
mod real;
mod running;
mod zdoom;

use decorate::rand_pcg::Pcg32;
use decorate::{Class, Diagnostic, Dialect, LoadOptions, MemoryFiles, Mod, Parsed, RunOptions};

/// Loads and checks a file with definitions, in the dialect that they show.
fn load(text: impl AsRef<[u8]>) -> Parsed<Mod> {
    let dialect = Dialect::of_content(text.as_ref()).unwrap_or_default();
    let files = MemoryFiles::from_iter([("file", text.as_ref())]);
    let mut loaded = decorate::load(&files, &["file"], &LoadOptions::new().with_dialect(dialect));
    loaded.diagnostics.extend(loaded.tree.check());
    loaded
}

fn thing(block: &str) -> String {
    format!("thingtype T {{ states @\"\n{block}\n\"@ }}\n")
}

fn weapon(block: &str) -> String {
    format!("weaponinfo T {{ states @\"\n{block}\n\"@ }}\n")
}

fn actor(block: &str) -> String {
    format!("actor T {{ states {{\n{block}\n}} }}\n")
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(|found| found.code().trim_start_matches("decorate/")).collect()
}

/// The frame letter of each tic.
fn letters(class: Class<'_>, label: &str, options: RunOptions) -> String {
    let timeline = class.play(label, &options, &mut Pcg32::new(1, 1)).unwrap().tree;
    timeline.pictures.iter().map(|(_, picture)| picture.frame).collect()
}
