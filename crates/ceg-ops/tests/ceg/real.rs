//! Two real games, from beside the workspace.

use std::fs;
use std::path::Path;

use ceg_ops::{LoadOptions, MemoryFiles};

/// The numbers of definitions and of spawners, and the codes of the errors.
fn survey(game: &str, folder: &str) -> (usize, usize, Vec<&'static str>) {
    let real = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/real/ceg-ops");
    let entries = fs::read_dir(real.join(game).join(folder)).unwrap().map(Result::unwrap);
    let files = entries.map(|entry| {
        (format!("{folder}/{}", entry.file_name().display()), fs::read(entry.path()).unwrap())
    });
    let game =
        ceg_ops::load(&MemoryFiles::from_iter(files), &LoadOptions::new()).into_result().unwrap();
    let spawners = game.definitions().iter().map(|effect| effect.spawners.len()).sum();
    let mut errors = ceg_ops::check(&game);
    errors.retain(|found| found.is_error());
    (game.definitions().len(), spawners, crate::codes(&errors))
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn zero_k_loads_whole() {
    let survey = survey("zero-k", "effects");
    let errors = ["engine-hang", "unknown-class", "unknown-class", "unknown-effect"];
    assert_eq!((survey.0, survey.1), (916, 1929));
    assert_eq!(survey.2, errors.map(|kind| format!("ceg/{kind}")));
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn metal_factions_loads_whole() {
    let survey = survey("metal-factions", "gamedata/explosions");
    assert_eq!(survey, (354, 971, vec![]));
}
