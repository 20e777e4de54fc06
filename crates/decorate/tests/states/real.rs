//! Eternity's own definitions and five published mods, from beside the workspace.

use std::fs;
use std::path::Path;

use decorate::{Dialect, Files, LoadOptions, MemoryFiles, Options, RunOptions, Source};

use crate::letters;
use crate::properties::tables;

fn real(folder: &str) -> MemoryFiles {
    fn add(folder: &Path, prefix: &str, files: &mut MemoryFiles) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let path = format!("{prefix}{}", entry.file_name().display());
            match fs::read(entry.path()) {
                Ok(bytes) => files.insert(Source::new(path, bytes)),
                Err(_) => add(&entry.path(), &format!("{path}/"), files),
            }
        }
    }
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/real/decorate").join(folder);
    let mut files = MemoryFiles::new();
    add(&folder, "", &mut files);
    files
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn the_base_has_no_error_and_its_sergeant_runs_tic_for_tic() {
    let base = real("eternity/base");
    let loaded = decorate::load(&base, &["root.edf"], &LoadOptions::new()).into_result().unwrap();
    assert!(!loaded.check().iter().any(|found| found.is_error()));

    let times = |letters: &str, tics| {
        letters.chars().map(|letter| letter.to_string().repeat(tics)).collect::<String>()
    };
    let see = times("AABBCCDD", 3).repeat(4);
    for (label, expected) in [
        ("Spawn", times("AB", 10).repeat(4)),
        ("See", see.clone()),
        ("Missile", times("EFE", 10) + &see),
        ("Pain", times("GG", 3) + &see),
        ("Death", times("HIJK", 5) + &times("L", 80)),
        ("XDeath", times("MNOPQRST", 5) + &times("U", 80)),
        ("Raise", times("LKJIH", 5) + &see),
    ] {
        let sergeant = loaded.class("Sergeant").unwrap();
        assert_eq!(
            letters(sergeant, label, RunOptions::new().with_tics(80)),
            expected[..80],
            "{label}"
        );
    }
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn formatting_changes_no_table_and_settles() {
    let files = real("");
    let mut blocks = 0;
    for file in files.list("").iter().map(|path| files.read(path).unwrap()) {
        let Some(dialect) = Dialect::of_content(file.bytes()) else { continue };
        let options = Options::new().with_dialect(dialect);
        let once = decorate::format_with(file.bytes(), &options).unwrap();
        let before = tables(file.bytes(), options);
        assert!(tables(&once, options) == before, "{file:?}");
        assert!(decorate::format_with(&once, &options).unwrap() == once, "{file:?}");
        blocks += before.len();
    }
    assert_eq!(blocks, 415 + 996);
}
