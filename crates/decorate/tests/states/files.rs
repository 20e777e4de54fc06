//! Files as people save them, and mods on a base.

use decorate::{LoadOptions, MemoryFiles, RunOptions, Severity};

use crate::{actor, codes, letters, load, thing};

const BLOCK: &str = "Spawn: // café\n\tTEST AB 2 A_Look\n\tgoto Spwan";

#[test]
fn the_way_a_file_is_saved_changes_no_finding() {
    for clean in [thing(BLOCK), actor(BLOCK)] {
        let latin1: Vec<_> = clean.chars().map(|character| character as u8).collect();
        let texts = [
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.trim_end().into(),
            clean,
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([latin1]) {
            let found = load(&bytes).diagnostics;
            assert_eq!(codes(&found), ["goto-target"]);
            assert_eq!(&bytes[found[0].span.range()], b"Spwan");
        }
    }
}

#[test]
fn an_ordinary_string_holds_a_block_too() {
    let loaded =
        load(r#"thingtype T { states = "Spawn:\n TEST " 'AB 1\n stop' }"#).into_result().unwrap();
    assert_eq!(letters(loaded.class("T").unwrap(), "Spawn", RunOptions::new()), "AB");
}

#[test]
fn a_base_turns_a_doubt_into_an_answer() {
    let base = MemoryFiles::from_iter([("root.edf", thing("Gloat:\nTEST G 1\nstop"))]);
    let findings = |label: &str, options| {
        let text = format!(
            "thingtype Child {{ inherits T; states @\"Spawn:\nTEST A 1\ngoto {label}\"@ }}"
        );
        let loaded =
            decorate::load(&MemoryFiles::from_iter([("EDFROOT", text)]), &["EDFROOT"], &options);
        loaded.diagnostics.iter().map(|found| found.severity).max()
    };
    assert_eq!(findings("Glaot", LoadOptions::new()), Some(Severity::Note));
    assert_eq!(findings("Glaot", LoadOptions::new().with_base(&base)), Some(Severity::Error));
    assert_eq!(findings("Gloat", LoadOptions::new().with_base(&base)), None);
}

#[test]
fn no_include_leaves_the_mod() {
    let files = MemoryFiles::from_iter([("EDFROOT", "include(\"../EDFROOT\")")]);
    let found = decorate::load(&files, &["EDFROOT"], &LoadOptions::new()).diagnostics;
    assert!(found[0].is_error() && found[0].message.contains("outside the mod"), "{found:?}");
}

#[test]
fn files_that_nothing_joins_may_use_the_same_names() {
    let child = "thingtype Child : T { states @\"Spawn:\nTEST A 1\ngoto Super::Death\"@ }";
    let files =
        [("a.edf", thing("Death:\nTEST A -1") + child), ("b.edf", thing("See:\nTEST A -1"))];
    let loaded =
        decorate::load(&MemoryFiles::from_iter(files), &["a.edf", "b.edf"], &LoadOptions::new());
    assert_eq!(loaded.diagnostics, []);
}

#[test]
fn what_would_hide_a_definition_is_named() {
    let second = |text: &str| load(actor("Spawn:\nTEST A -1") + text).diagnostics.remove(0).message;
    assert!(second("actor\u{a0}U {}").contains("special space"));
    assert!(second("acotr U {}").contains("not a keyword"));
    assert_eq!(codes(&load(thing(BLOCK).replace('\n', "\r")).diagnostics), ["encoding"]);
}
