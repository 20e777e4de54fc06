//! `modlang check` and `modlang format`: what holds for every language.

use std::io::{Cursor, Read, Write};

use crate::sandbox::Sandbox;

const SCRIPT: &str = "mod/common/buildings/a.txt";
const COMMA: &str = "a = { b, c }\n";
const UNCLOSED: &str = "a = {\n\tb = {\n\t\tc = 1\n\td = 2\n}\n";

/// A file of each language with one error, the rule that finds it, and a comment that silences it.
const FAULTS: [(&str, &str, &str, &str); 6] = [
    (
        "ceg/effects/a.tdf",
        "[a] { [smoke] { ground=1; [properties] { size=5 - 2; } } }",
        "ceg/engine-hang",
        "// RULE",
    ),
    (
        "lua/effects/a.lua",
        "return { a = { smoke = { ground = true, properties = { size = '5 - 2' } } } }",
        "ceg/engine-hang",
        "-- RULE",
    ),
    ("paradox/common/buildings/a.txt", "a = \"b", "clausewitz/unclosed-string", "# RULE"),
    ("doom/DECORATE", "actor A { states { Spawn: TNT1 A 1\ngoto Spwan } }", "decorate/", "// RULE"),
    (
        "hoh/effects/a.effect",
        "<effect><sprite angle=\"sin(t\" /></effect>",
        "effect/unclosed-paren",
        "<!-- RULE -->",
    ),
    ("xconq/a.g", "(define x 1))", "gdl/extra-close-paren", "; RULE"),
];

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each finding's rule and line.
fn findings(sandbox: &Sandbox, path: &str) -> Vec<(String, u64)> {
    let reply = sandbox.run(&["check", "--json", path]).json();
    let all =
        reply["diagnostics"].as_array().unwrap().iter().filter(|found| found["severity"] != "note");
    all.map(|found| (found["code"].as_str().unwrap().into(), found["line"].as_u64().unwrap()))
        .collect()
}

#[test]
fn one_run_finds_the_faults_of_every_language() {
    let sandbox = Sandbox::with_files(&FAULTS.map(|(path, text, ..)| (path, text)));
    let run = sandbox.run(&["check", "--json"]);
    assert_eq!((run.status, &run.json()["result"]["files"]), (1, &6.into()));
    for (_, _, rule, _) in FAULTS {
        assert!(run.codes().iter().any(|code| code.starts_with(rule)), "{rule}: {run:?}");
    }
}

#[test]
fn files_as_people_save_them_give_the_same_findings() {
    for (path, text, ..) in FAULTS {
        let (sandbox, path) = (Sandbox::new(), &format!("mödé 日本/{path}"));
        let saved_as = |bytes: &[u8]| {
            sandbox.write(path, bytes);
            findings(&sandbox, ".")
        };
        let clean = saved_as(format!("\n{text}\n").as_bytes());
        assert!(!clean.is_empty(), "{path}");
        let mut marked = saved_as(format!("\u{feff}\n{text}").replace('\n', "\r\n").as_bytes());
        // Recoil and Eternity reject the mark, and the rest is read as usual.
        marked.retain(|(code, _)| !["ceg/encoding", "decorate/encoding"].contains(&code.as_str()));
        assert_eq!(marked, clean, "{path}");

        let utf16: Vec<_> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let found = saved_as(&utf16);
        assert!(
            matches!(&found[..], [(code, 1)] if code.ends_with("/encoding")),
            "{path}: {found:?}"
        );
    }
}

#[test]
fn a_comment_in_each_language_silences_the_next_line() {
    for (path, text, _, comment) in FAULTS {
        let sandbox = Sandbox::with_files(&[(path, text)]);
        let (code, line) = findings(&sandbox, ".").remove(0);
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        lines
            .insert(line as usize - 1, comment.replace("RULE", &format!("modlang: ignore {code}")));
        sandbox.write(path, lines.join("\n"));
        let codes = sandbox.run(&["check", "--json"]).codes();
        assert!(
            !codes.contains(&code) && !codes.contains(&"modlang/unused-suppression".into()),
            "{path}: {codes:?}"
        );
    }
}

#[test]
fn a_trailing_comment_serves_one_line_and_an_idle_one_is_noted() {
    let text = "a = { b, c } # modlang: ignore comma (a list)\nd = { e, f }\n# modlang: ignore clausewitz/coma\n";
    let run = Sandbox::with_files(&[(SCRIPT, text)]).run(&["check", "--json"]);
    let found = &run.json()["diagnostics"];
    assert_eq!(run.codes(), ["clausewitz/comma", "modlang/unused-suppression"]);
    assert_eq!(
        (&found[0]["line"], &found[1]["help"]),
        (&2.into(), &"did you mean `clausewitz/comma`?".into())
    );
}

#[test]
fn exit_status_and_selection() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, COMMA), ("empty/notes.md", "")]);
    let status = |arguments: &[&str]| sandbox.run(&[&["check"], arguments].concat()).status;
    assert_eq!(status(&[]), 0);
    assert_eq!(status(&["--strict"]), 1);
    assert_eq!(status(&["--strict", "--select", "gdl"]), 0);
    assert_eq!(status(&["--strict", "--ignore", "clausewitz/comma"]), 0);
    assert_eq!(status(&["--strict", "--ignore", "clausewitz", "--select", "clausewitz/comma"]), 1);
    assert_eq!(status(&["--select", "clausewitz/coma"]), 2);
    assert_eq!(status(&["missing"]), 2);
    assert_eq!(status(&["empty", "--base", "missing"]), 2);
    assert!(sandbox.run(&["check", "empty"]).stdout.starts_with("Nothing to check"));
}

#[test]
fn output_formats() {
    let sandbox = Sandbox::with_files(&[("mod/common/a b,é.txt", "é = { b, c }\n")]);
    let printed = |format| sandbox.run(&["check", "--output-format", format]);
    let concise = printed("concise").stdout;
    assert!(concise.starts_with("mod/common/a b,é.txt:1:8: clausewitz/comma "), "{concise}");
    assert!(concise.ends_with("1 fixable with --fix.\n"), "{concise}");
    assert!(
        printed("github").stdout.starts_with("::warning file=mod/common/a b%2Cé.txt,line=1,col=8,")
    );

    let sarif = printed("sarif").json();
    let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "mod/common/a%20b%2C%C3%A9.txt");
    assert_eq!(place["region"]["startColumn"], 8);

    assert!(sandbox.run(&["check", "--statistics"]).stdout.contains("1  clausewitz/comma"));
    assert!(!printed("full").stdout.contains('\x1b'));
    assert!(sandbox.run(&["check", "--color", "always"]).stdout.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, &COMMA.repeat(2000))]);
    let mut child = sandbox.command(&["check", "--game", "stellaris"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn fixes_keep_every_other_byte() {
    let sandbox = Sandbox::new();
    let before = b"# caf\xe9\r\na = { b, c }\r\n";
    sandbox.write(SCRIPT, before);
    let preview = sandbox.run(&["check", "--diff", "--game", "eu4"]);
    assert!(preview.stdout.contains(" # café\r\n-a = { b, c }\r\n+a = { b c }\r\n"), "{preview:?}");
    assert_eq!((preview.status, sandbox.read(SCRIPT)), (1, before.into()));

    assert!(
        sandbox.run(&["check", "--fix", "--game", "eu4"]).stdout.starts_with("Fixed 1 finding.")
    );
    assert_eq!(sandbox.read(SCRIPT), b"# caf\xe9\r\na = { b c }\r\n");
}

#[test]
fn guesses_need_unsafe_fixes() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, UNCLOSED)]);
    assert_eq!(
        (sandbox.run(&["check", "--fix"]).status, sandbox.read(SCRIPT)),
        (1, UNCLOSED.into())
    );
    assert_eq!(sandbox.run(&["check", "--fix", "--unsafe-fixes"]).status, 0);
    assert_eq!(sandbox.read(SCRIPT), b"a = {\n\tb = {\n\t\tc = 1\n\t}\n\td = 2\n}\n");
}

#[cfg(unix)]
#[test]
fn fixes_keep_permissions_and_links_stay_inside_the_mod() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with_files(&[(SCRIPT, COMMA), ("secret.txt", COMMA)]);
    std::fs::set_permissions(sandbox.path(SCRIPT), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("../../secret.txt", sandbox.path("mod/common/leak.txt")).unwrap();
    symlink("..", sandbox.path("mod/common/cycle")).unwrap();
    assert_eq!(
        sandbox.run(&["check", "--json", "--fix", "mod"]).codes(),
        ["modlang/unreadable-file"]
    );
    assert_eq!(sandbox.read("secret.txt"), COMMA.as_bytes());
    assert_eq!(sandbox.path(SCRIPT).metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn configuration_sets_levels_and_excludes() {
    let config =
        "\u{feff}game = 'eu4'\r\nexclude = ['old/']\r\n[rules]\r\n'clausewitz/comma' = 'error'";
    let sandbox = Sandbox::with_files(&[
        (SCRIPT, COMMA),
        ("mod/common/old/a.txt", UNCLOSED),
        ("mod/common/built/a.txt", UNCLOSED),
        ("mod/.gitignore", "built/\n"),
        ("mod/modlang.toml", config),
    ]);
    let run = sandbox.run(&["check", "--json"]);
    assert_eq!((run.status, run.codes()), (1, vec!["clausewitz/comma".into()]));

    for (config, named) in
        [("gmae = 'eu4'", "gmae"), ("[rules]\n'gdl/nope' = 'off'", "gdl/nope"), ("game = 'x'", "x")]
    {
        sandbox.write("mod/modlang.toml", config);
        let run = sandbox.run(&["check"]);
        assert!(
            run.status == 2 && run.stderr.contains("modlang.toml") && run.stderr.contains(named),
            "{run:?}"
        );
    }
}

#[test]
fn a_baseline_survives_moved_lines_and_shows_new_findings() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, COMMA)]);
    assert_eq!(sandbox.run(&["check", "--baseline", "known.json", "--write-baseline"]).status, 0);
    sandbox.write(SCRIPT, format!("x = 1\r\n\t{COMMA}{COMMA}"));
    let whole = sandbox.path("mod");
    let reply = sandbox
        .run(&["check", "--json", "--baseline", "known.json", whole.to_str().unwrap()])
        .json();
    let commas = reply["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|found| found["code"] == "clausewitz/comma");
    assert_eq!(commas.map(|found| &found["line"]).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_baseline_of_format_1_opens() {
    let stored = r#"{"version": 1, "findings": [
        {"file": "mod/common/buildings/a.txt", "code": "clausewitz/comma", "text": "a = { b, c }", "count": 1}]}"#;
    let sandbox = Sandbox::with_files(&[(SCRIPT, COMMA), ("known.json", stored)]);
    let run = sandbox.run(&["check", "--strict", "--baseline", "known.json"]);
    assert!(run.status == 0 && run.stdout.contains("1 in the baseline"), "{run:?}");
}

#[test]
fn standard_input_stands_in_for_a_file() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, "a = 1\n")]);
    let reply =
        sandbox.run_with_input(&["check", "--json", "--stdin-filename", SCRIPT, "-"], COMMA).json();
    assert_eq!(reply["diagnostics"][0]["file"], SCRIPT);
    assert_eq!(
        sandbox.run_with_input(&["check", "--fix", "--stdin-filename", SCRIPT], COMMA).stdout,
        "a = { b c }\n"
    );
    assert_eq!(
        sandbox.run_with_input(&["format", "--language", "clausewitz", "-"], "a={b=1}").stdout,
        "a = { b = 1 }\n"
    );
    assert_eq!(sandbox.read(SCRIPT), b"a = 1\n");
}

#[test]
fn a_file_is_named_as_the_user_would_write_it() {
    let inner = "mod/common/inline_scripts/events/a.txt";
    let sandbox = Sandbox::with_files(&[(inner, COMMA)]);
    assert_eq!(sandbox.run(&["check", "--json", inner]).json()["diagnostics"][0]["file"], inner);
}

#[test]
fn packed_mods_are_read_or_refused_by_name() {
    let sandbox = Sandbox::with_files(&[("a.pk7", "7z"), ("a.sd7", "7z")]);
    let packed = zipped(&[("Effects/a.tdf", FAULTS[0].1.as_bytes())]);
    sandbox.write("game.sdz", &packed);
    let reply = sandbox.run(&["check", "--json", "--fix", "game.sdz"]).json();
    assert_eq!(reply["diagnostics"][0]["file"], "game.sdz/Effects/a.tdf");
    assert_eq!(sandbox.read("game.sdz"), packed);

    sandbox.write("cut.pk3", &packed[..packed.len() / 2]);
    assert_eq!(sandbox.run(&["check", "--json", "cut.pk3"]).codes(), ["modlang/unreadable-file"]);
    for (name, format) in [("a.pk7", ".pk7 archives"), ("a.sd7", ".sd7 archives")] {
        let run = sandbox.run(&["check", name]);
        assert!(run.status == 2 && run.stderr.contains(format), "{run:?}");
    }
}

#[test]
fn format_previews_writes_and_refuses() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, "a={b=1}\n")]);
    assert_eq!(sandbox.run(&["format", "--check"]).status, 1);
    assert!(sandbox.run(&["format", "--diff"]).stdout.contains("-a={b=1}\n+a = { b = 1 }\n"));
    assert_eq!(
        (sandbox.run(&["format"]).status, sandbox.read(SCRIPT)),
        (0, b"a = { b = 1 }\n".into())
    );
    assert_eq!(sandbox.run(&["format", "--check"]).status, 0);

    sandbox.write(SCRIPT, "a={");
    assert_eq!((sandbox.run(&["format"]).status, sandbox.read(SCRIPT)), (1, b"a={".into()));
}

#[test]
fn completions_name_the_flags() {
    assert!(Sandbox::new().run(&["completions", "bash"]).stdout.contains("--unsafe-fixes"));
}

#[test]
fn a_baseline_survives_format() {
    let text = "a={b={c,d} e={f,g} h={i=1 j={k=2}}}\nl={\nm,\nn\n}\n";
    let sandbox = Sandbox::with_files(&[(SCRIPT, text)]);
    let check = ["check", "--strict", "--baseline", "known.json"];
    sandbox.run(&["check", "--baseline", "known.json", "--write-baseline"]);
    sandbox.run(&["format"]);
    assert_ne!(sandbox.read(SCRIPT), text.as_bytes());
    let run = sandbox.run(&check);
    assert!(run.status == 0 && run.stdout.contains("in the baseline"), "{run:?}");

    sandbox.write(SCRIPT, [&sandbox.read(SCRIPT), &b"o = { p, q }\n"[..]].concat());
    assert!(sandbox.run(&check).stdout.contains("0 errors, 1 warning"));
}

#[test]
fn no_new_finding_hides_past_the_limit() {
    let lines =
        |end: &str| (0..1200).map(|n| format!("a{n} = {{ x, y }}{end}\n")).collect::<String>();
    let sandbox = Sandbox::with_files(&[(SCRIPT, &lines(""))]);
    let check = ["check", "--strict", "--baseline", "known.json"];
    sandbox.run(&["check", "--baseline", "known.json", "--write-baseline"]);
    let run = sandbox.run(&check);
    assert!(run.status == 0 && run.stderr.contains("passes the limit"), "{run:?}");
    sandbox.write(SCRIPT, lines("") + COMMA);
    assert_eq!(sandbox.run(&check).status, 1);

    sandbox.write(SCRIPT, lines(" # modlang: ignore comma") + COMMA);
    let run = sandbox.run(&["check", "--strict", "--json"]);
    assert!(run.status == 1 && !run.stdout.contains("unused-suppression"), "{run:?}");
}

#[test]
fn sarif_describes_rules_and_doubles_braces() {
    let sandbox = Sandbox::with_files(&[(SCRIPT, UNCLOSED)]);
    let run = &sandbox.run(&["check", "--output-format", "sarif"]).json()["runs"][0];
    assert!(run["tool"]["driver"]["rules"][0]["fullDescription"]["text"].is_string());
    let message = run["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.starts_with("a `}}` is missing"), "{message}");
}

#[test]
fn json_and_svg_hold_no_character_that_steers_or_breaks_them() {
    let hostile = "\u{1b}\u{7f}\u{9b}\u{202e}\u{200f}\u{ffff}";
    let sandbox = Sandbox::with_files(&[("a.txt", &format!("a = \"é{hostile}z\""))]);
    let is_clean = |text: &str| !text.contains(|character| hostile.contains(character));
    for flags in [&[][..], &["--pretty"], &["--json"]] {
        let run = sandbox.run(&[&["clausewitz", "json", "a.txt"], flags].concat());
        assert!(is_clean(&run.stdout), "{run:?}");
        assert!(run.json().to_string().contains(&hostile[1..]), "{run:?}");
    }
    sandbox.run(&["ceg", "plot", "r1 \u{ffff}", "--svg", "plot.svg"]);
    assert!(is_clean(&String::from_utf8(sandbox.read("plot.svg")).unwrap()));
}
