//! The announcement's example and Xconq's own library, from beside the workspace.

use std::fs;
use std::path::{Path, PathBuf};

use gdl_math::{Files, MemoryFiles, Options, Source};

use crate::{load, summary};

fn published(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

fn library() -> MemoryFiles {
    let root = published("real/gdl-math/lib");
    let mut files = MemoryFiles::new();
    for folder in ["", "bitrot/"] {
        for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
            if let Ok(bytes) = fs::read(entry.path()) {
                files
                    .insert(Source::new(format!("{folder}{}", entry.file_name().display()), bytes));
            }
        }
    }
    files
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn the_announcements_example_ends_at_200_and_100() {
    let guide = published("guides/gdl-math.txt");
    let guide = fs::read_to_string(guide).unwrap();
    let example =
        &guide[guide.find("(define VILLAGE").unwrap()..guide.find("  The first 3").unwrap()];
    let text =
        format!("(unit-type village) (material-type food) (material-type orc-food) {example}");
    let game = load(&[("game.g", &text)], &Options::new());
    assert_eq!(game.diagnostics, []);
    let table = game.tree.table("unit-storage-x").unwrap();
    assert_eq!(table.cells().collect::<Vec<_>>(), [[200, 100]]);
    let written = |column| Vec::from_iter(table.why(0, column).iter().map(|write| write.value));
    assert_eq!((written(0), written(1)), (vec![200; 7], vec![0, 100, 100, 100]));
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn the_standard_game_loads_cleanly() {
    let files = library();
    let game = gdl_math::load(&files, &files.read("standard.g").unwrap(), &Options::new());
    assert_eq!(summary(&game.diagnostics), [""; 0]);
    assert_eq!(game.tree.table("mp-to-enter-terrain").unwrap().get("infantry", "sea"), Some(99));
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn the_library_has_its_known_mistakes_and_no_others() {
    let files = library();
    let expected = [
        "bitrot/napoleon.g:119 unknown-table",
        "bitrot/napoleon.g:256 unknown-property",
        "bitrot/napoleon.g:316 unknown-property",
        "earth-2deg.g:1 module-name",
        "lhs.g:44 set-unknown",
        "lhs.g:45 missing-module",
        "omniterr.g:1 module-name",
        "opal-heroes.g:158 syntax",
        "roman.g:462 table-wiped",
        "spec-sides.g:20 redefinition",
        "spec-sides.g:27 redefinition",
        "spec-sides.g:33 redefinition",
        "spec-sides.g:41 redefinition",
        "spec-sides.g:49 redefinition",
        "spec-sides.g:56 redefinition",
        "spec-sides.g:63 redefinition",
        "spec-sides.g:70 redefinition",
        "spec.g:27 late-type",
        "spec.g:27 redefinition",
        "t-africa.g:3 module-not-found",
        "t-eastmed.g:3 missing-module",
    ];
    assert_eq!(summary(&gdl_math::check(&files, &Options::new())), expected);
}
