//! Files as people save them, and mods on a base.

use decorate::{LoadOptions, MemoryFiles, RunOptions, Severity};

use crate::{actor, codes, letters, load, thing};

const BLOCK: &str = "Spawn: // café\n\tTEST AB 2 A_Look\n\tgoto Spwan";

#[test]
fn the_way_a_file_is_saved_changes_no_finding() {
    for clean in [thing(BLOCK), actor(BLOCK)] {
        let latin1: Vec<_> = clean.chars().map(|character| character as u8).collect();
        let texts = [clean.replace('\n', "\r\n"), clean.trim_end().into(), clean];
        for bytes in texts.map(String::into_bytes).into_iter().chain([latin1]) {
            let found = load(&bytes).diagnostics;
            assert_eq!(codes(&found), ["goto-target"]);
            assert_eq!(&bytes[found[0].span.range()], b"Spwan");
        }
    }
}

#[test]
fn a_byte_order_mark_stops_eternity_and_hides_no_other_finding() {
    let marked = |clean| load(format!("\u{feff}{clean}").as_bytes()).diagnostics;
    assert_eq!(codes(&marked(thing(BLOCK))), ["encoding", "goto-target"]);
    assert_eq!(codes(&marked(actor(BLOCK))), ["goto-target"]);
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

#[test]
fn a_zdoom_frame_can_span_lines_up_to_its_tics() {
    let split = actor("Spawn:\nTEST\nAB\n\n1 bright\nTEST C\n-1\nSee: goto\nSpawn\n+2");
    let loaded = load(split).into_result().unwrap();
    let shown = |label| letters(loaded.class("T").unwrap(), label, RunOptions::new());
    assert_eq!([shown("Spawn"), shown("See")], ["ABC", "C"]);
}

#[test]
fn a_slip_is_reported_once_and_on_its_own_line() {
    let heredocs = thing("Spawn:\nTEST A -1").replace("\"@", "") + &thing("Spawn:\nTEST B -1");
    for (file, line, message) in [
        (actor("Spawn:\nTEST\nTEST A -1\nstop"), 3, "expected frame letters"),
        (actor("Spawn:\nTEST A\nTEST A -1\nstop"), 3, "expected a duration"),
        (actor("Spawn:\nTEST A 1 A_Look Bright\nloop"), 3, "the flag `Bright` must come before"),
        (actor("Spawn:\nTEST A 1 A_Look offset(1, 2)\nloop"), 3, "the flag `offset` must come"),
        (heredocs, 1, "this heredoc is not closed"),
    ] {
        let found = load(&file).diagnostics;
        assert_eq!(found.len(), 1, "{found:?}");
        assert!(found[0].message.starts_with(message), "{found:?}");
        assert_eq!(file[..found[0].span.start()].matches('\n').count() + 1, line, "{found:?}");
    }
}

#[test]
fn a_zdoom_comment_can_run_to_the_end_of_its_file() {
    let found = load(actor("Spawn:\nTEST A -1\nstop") + "/* actor Old {").diagnostics;
    assert_eq!(Vec::from_iter(found.iter().map(|found| found.severity)), [Severity::Warning]);
    assert!(load(actor("Spawn:\nTEST A -1 /*")).has_errors());
}

#[test]
fn junk_tics_get_a_space_only_where_the_line_stays_valid() {
    let is_fixed = |rest: &str| {
        load(thing(&format!("Spawn:\nTEST A 1\nTEST A {rest}\nloop"))).diagnostics[0].fix.is_some()
    };
    let lines = ["4A_Look", "4bright A_Look", "4A_Look bright", "4A_Look A_Chase"];
    assert_eq!(lines.map(is_fixed), [true, true, false, false]);
}
