//! Each limit is refused by name.

use decorate::rand_pcg::Pcg32;
use decorate::{LoadOptions, MemoryFiles, RunOptions, limits};

use crate::{actor, load, thing};

fn assert_names(found: &[decorate::Diagnostic], limit: usize) {
    let names_it = |found: &&decorate::Diagnostic| {
        found.code() == "decorate/limit" && found.message.contains(&format!(" {limit} "))
    };
    assert!(found.iter().find(names_it).is_some(), "{limit}: {:?}", found.first());
}

#[test]
fn size_and_nesting() {
    assert_names(&load(" ".repeat(limits::FILE_BYTES + 1)).diagnostics, limits::FILE_BYTES);
    assert_names(&load(thing(&" ".repeat(limits::BLOCK_BYTES))).diagnostics, limits::BLOCK_BYTES);
    let nested =
        |depth| actor(&format!("See:\nTEST A -1 A_Log{}1{}", "(".repeat(depth), ")".repeat(depth)));
    assert_names(&load(nested(100_000)).diagnostics, limits::NESTING);
    assert_eq!(load(nested(limits::NESTING)).diagnostics, []);
}

#[test]
fn expansion() {
    let frames =
        |letters, action: &str| thing(&format!("Spawn:\nTEST {} 1 {action}", "A".repeat(letters)));
    assert_names(&load(frames(limits::STATES, "")).diagnostics, limits::STATES);
    let long = format!("A_Look({})", "x".repeat(10_000));
    assert_names(&load(frames(10_000, &long)).diagnostics, limits::ACTION_BYTES);
}

#[test]
fn chains() {
    let lineage: String = (0..100).map(|n| format!("thingtype T{} : T{n} {{}}\n", n + 1)).collect();
    assert_names(&load(lineage).diagnostics, limits::INHERITANCE_DEPTH);
    let files: MemoryFiles =
        (0..30).map(|n| (format!("{n}.edf"), format!("include(\"{}.edf\")", n + 1))).collect();
    assert_names(
        &decorate::load(&files, &["0.edf"], &LoadOptions::new()).diagnostics,
        limits::INCLUDE_DEPTH,
    );
}

#[test]
fn timelines() {
    let loaded = load(thing("Spawn:\nTEST A -1")).tree;
    let options = RunOptions::new().with_tics(usize::MAX);
    let played = loaded.class("T").unwrap().play("Spawn", &options, &mut Pcg32::new(1, 1)).unwrap();
    assert_names(&played.diagnostics, limits::TIMELINE_TICS);
}
