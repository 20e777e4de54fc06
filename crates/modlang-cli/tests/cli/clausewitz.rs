//! `modlang clausewitz` on single files and saves, and `modlang format` on script.

use std::io::{Cursor, Read, Write};

use serde_json::json;

use crate::sandbox::Sandbox;

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn tree_gives_what_is_written_and_what_is_wrong() {
    let run = Sandbox::new().run_with_input(&["clausewitz", "tree", "--json", "-"], "a > \"b\" }");
    assert_eq!(run.json()["result"], json!([{ "key": "a", "op": ">", "value": { "q": "b" } }]));
    assert_eq!((run.status, run.codes()), (1, vec!["clausewitz/stray-close".into()]));
}

#[test]
fn json_has_jominis_three_modes() {
    let sandbox = Sandbox::with_files(&[("a.txt", "a=1 a=2 c={1 2}")]);
    let json =
        |mode| sandbox.run(&["clausewitz", "json", "a.txt", "--duplicate-keys", mode]).stdout;
    assert_eq!(json("preserve"), "{\"a\":1,\"a\":2,\"c\":[1,2]}\n");
    assert_eq!(json("group"), "{\"a\":[1,2],\"c\":[1,2]}\n");
    assert_eq!(
        json("key-value-pairs").trim(),
        r#"{"type":"obj","val":[["a",1],["a",2],["c",{"type":"array","val":[1,2]}]]}"#
    );
}

#[test]
fn get_prints_one_harmless_line_for_each_match_and_fails_without_one() {
    let sandbox =
        Sandbox::with_files(&[("a.txt", "p={ -1={ n=\"A\x1b[2J\nb\" } -2={ n={ 1 # c\n 2 } } }")]);
    assert_eq!(
        sandbox.run(&["clausewitz", "get", "a.txt", "p/*/n"]).stdout,
        "A\\u{1b}[2J\\nb\n{ 1 2 }\n"
    );
    assert_eq!(
        sandbox.run(&["clausewitz", "get", "a.txt", "p/-2/n", "--json"]).json()["result"],
        json!([[1, 2]])
    );
    let missing = sandbox.run(&["clausewitz", "get", "a.txt", "p/3"]);
    assert_eq!((missing.status, missing.stdout.as_str()), (1, ""));
}

#[test]
fn edits_change_only_what_they_name_in_the_mods_encoding() {
    let sandbox = Sandbox::with_files(&[("modlang.toml", "game = \"eu4\"")]);
    sandbox.write("common/a.txt", b"# \xe9\r\na = {\r\n\tn = x\r\n\tk = 0.50\r\n\tgone = 1\r\n}");
    for edit in [
        &["set", "a/n", "-São Tomé"][..],
        &["rename", "a/k", "share"],
        &["remove", "a/gone"],
        &["insert", "a/size", "{ 1 2 }", "--script"],
    ] {
        let run = sandbox.run(&[&["clausewitz", edit[0], "common/a.txt"], &edit[1..]].concat());
        assert_eq!(run.stdout, "Changed 1 place.\n", "{run:?}");
    }
    let expected =
        b"# \xe9\r\na = {\r\n\tn = \"-S\xe3o Tom\xe9\"\r\n\tshare = 0.50\r\n\tsize = { 1 2 }\r\n}";
    assert_eq!(sandbox.read("common/a.txt"), expected);
    for refused in [["a/typo", "1"], ["a/n", "京"]] {
        assert_eq!(
            sandbox.run(&[&["clausewitz", "set", "common/a.txt"][..], &refused].concat()).status,
            1
        );
    }
    assert_eq!(sandbox.read("common/a.txt"), expected);
    assert_eq!(
        sandbox.run_with_input(&["clausewitz", "set", "-", "a", "2"], "a=1 # c").stdout,
        "a=2 # c"
    );
}

#[test]
fn a_zipped_save_is_read_and_edited_and_keeps_its_other_members() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sav", zipped(&[("gamestate", "name=\"Old\"\n"), ("meta", "name=\"Meta\"\n")]));
    assert_eq!(sandbox.run(&["clausewitz", "set", "a.sav", "name", "New"]).status, 0);
    assert_eq!(sandbox.run(&["clausewitz", "json", "a.sav"]).stdout, "{\"name\":\"New\"}\n");
    assert_eq!(
        sandbox.run(&["clausewitz", "get", "a.sav", "name", "--member", "meta"]).stdout,
        "Meta\n"
    );
    let (mut zip, mut meta) =
        (zip::ZipArchive::new(Cursor::new(sandbox.read("a.sav"))).unwrap(), String::new());
    zip.by_name("meta").unwrap().read_to_string(&mut meta).unwrap();
    assert_eq!(meta, "name=\"Meta\"\n");
}

#[test]
fn a_save_that_cannot_be_read_gets_one_diagnostic_and_is_not_written() {
    let sandbox = Sandbox::new();
    let whole = zipped(&[("gamestate", "EU4bin\x01")]);
    for (file, when_edited) in [(&whole[..], "binary-save"), (&whole[..40], "damaged-save")] {
        sandbox.write("a.eu4", file);
        for command in [&["json", "a.eu4"][..], &["get", "a.eu4", "a"], &["set", "a.eu4", "a", "1"]]
        {
            let run = sandbox.run(&[&["clausewitz"], command, &["--json"]].concat());
            let kind = if command[0] == "set" { when_edited } else { "damaged-save" };
            assert_eq!((run.status, run.codes()), (1, vec![format!("clausewitz/{kind}")]));
            assert!(run.json()["result"].is_null() && run.stderr.is_empty(), "{run:?}");
        }
        assert_eq!(sandbox.read("a.eu4"), file);
    }
}

#[test]
fn a_binary_save_is_read_with_or_without_its_token_list() {
    let sandbox = Sandbox::with_files(&[("tokens.txt", "0x7f01 date\n"), ("bad.txt", "date\n")]);
    sandbox.write("a.eu4", b"EU4bin\x01\x7f\x01\0\x0c\0\x68\xce\x71\x03");
    let run = |arguments: &[&str]| sandbox.run(&[&["clausewitz"], arguments].concat());
    assert_eq!(
        run(&["text", "a.eu4", "--tokens", "tokens.txt"]).stdout,
        "EU4txt\ndate=1597.1.15\n"
    );
    assert_eq!(
        run(&["get", "a.eu4", "date", "--tokens", "tokens.txt", "--no-dates"]).stdout,
        "57790056\n"
    );
    let unnamed = run(&["json", "a.eu4"]);
    assert_eq!(unnamed.stdout, "{\"__unknown_0x7f01\":\"1597.1.15\"}\n");
    assert!(unnamed.stderr.contains("--tokens"), "{unnamed:?}");
    assert_eq!(run(&["json", "a.eu4", "--tokens", "bad.txt"]).status, 2);
}

#[test]
fn format_takes_its_line_width_from_the_flag_or_the_configuration() {
    let text = format!("a = {{ {}}}\n", "key = value ".repeat(12));
    let sandbox =
        Sandbox::with_files(&[("common/a/a.txt", &text), ("modlang.toml", "line-width = 200\n")]);
    assert_eq!(sandbox.run(&["format", "--check"]).status, 0);
    assert_eq!(sandbox.run(&["format", "--check", "--line-width", "100"]).status, 1);
}

#[test]
fn format_lays_out_script_and_refuses_what_is_broken() {
    let broken = "a={\n\tb=1\nc=2\n";
    let sandbox = Sandbox::with_files(&[
        ("common/x/a.txt", "\u{feff}a={b=1 # c\r\n}"),
        ("common/x/b.txt", broken),
    ]);
    assert_eq!(sandbox.run(&["format", "--check", "common/x/a.txt"]).status, 1);
    let run = sandbox.run(&["format"]);
    assert_eq!(
        (run.status, run.stdout.as_str()),
        (1, "1 file reformatted, 0 unchanged, 1 refused for syntax errors.\n")
    );
    assert_eq!(sandbox.read("common/x/a.txt"), "\u{feff}a = {\r\n\tb = 1 # c\r\n}\r\n".as_bytes());
    assert_eq!(sandbox.read("common/x/b.txt"), broken.as_bytes());
    assert_eq!(sandbox.run(&["format", "--check", "common/x/a.txt"]).status, 0);
}

#[test]
fn a_brace_is_only_placed_on_request() {
    let broken = "a = {\n\tb =\n\t\tc = 1\n\t}\n}\nd = {\n\te = 1\nf = 2\n";
    let sandbox = Sandbox::with_files(&[("common/x/a.txt", broken)]);
    sandbox.run(&["check", "--fix"]);
    assert_eq!(sandbox.read("common/x/a.txt"), broken.as_bytes());
    assert_eq!(sandbox.run(&["check", "--fix", "--unsafe-fixes"]).status, 0);
    assert_eq!(
        sandbox.read("common/x/a.txt"),
        b"a = {\n\tb = {\n\t\tc = 1\n\t}\n}\nd = {\n\te = 1\n}\nf = 2\n"
    );
}
