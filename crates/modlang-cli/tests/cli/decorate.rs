//! `modlang decorate`, and states in `check` and `format`.

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

const BLOCK: &str = "Spawn:\n  GARD AB 2 fast A_Look\n  goto See+1\n";
const GUARD: &str = "thingtype Guard { states @\"\nSpawn:\n GARD AB 2 fast\n loop\nDeath:\n GARD C 3\n stop\n\"@ }\n";
const CAPTAIN: &str =
    "thingtype Captain { inherits Guard; states @\"\nPain:\n CAPT D 1\n goto Death\n\"@ }\n";

fn guards() -> Sandbox {
    let root = "include(\"things/guard.txt\")\ninclude(\"things/captain.txt\")\n";
    Sandbox::with_files(&[
        ("EDFROOT", root),
        ("things/Guard.txt", GUARD),
        ("things/captain.txt", CAPTAIN),
    ])
}

fn letters(run: &Run) -> String {
    run.json()["result"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tic| tic["frame"].as_str().unwrap())
        .collect()
}

#[test]
fn table_reads_a_bare_block_and_keeps_a_cr_only_on_standard_input() {
    let crlf = BLOCK.replace('\n', "\r\n");
    let sandbox = Sandbox::with_files(&[("block.txt", &format!("\u{feff}{crlf}"))]);
    let table = sandbox.run_with_input(&["decorate", "table", "--json", "-"], BLOCK).json();
    assert_eq!(
        table["result"]["outside_gotos"],
        json!([{ "state": 1, "label": "See", "offset": 1 }])
    );
    assert_eq!(sandbox.run(&["decorate", "table", "--json", "block.txt"]).json(), table);
    sandbox.write("wide.txt", b"\xff\xfeA\0:\0");
    assert_eq!(
        sandbox.run(&["decorate", "table", "--json", "wide.txt"]).codes(),
        ["decorate/encoding"]
    );
    let refused = sandbox.run_with_input(&["decorate", "table", "--json", "-"], crlf);
    assert_eq!((refused.status, &refused.json()["result"]), (1, &json!(null)));
}

#[test]
fn a_thing_is_seen_with_the_rest_of_its_mod() {
    let sandbox = guards();
    let table =
        sandbox.run(&["decorate", "table", "--json", "EDFROOT", "--thing", "captain"]).json();
    assert_eq!(table["result"]["labels"], json!({ "pain": 0, "spawn": 1, "death": 3 }));
    let run = |flags: &[&str]| {
        sandbox.run(&[&["decorate", "run", "--json", "things/captain.txt"], flags].concat())
    };
    assert_eq!(letters(&run(&["--label", "pain", "--tics", "50"])), "DCCC");
    assert_eq!(letters(&run(&["--tics", "5"])), "AABBA");
    assert_eq!(letters(&run(&["--fast"])), "AB");
    assert!(sandbox.run(&["decorate", "graph", "things/captain.txt"]).stdout.contains("gray92"));
}

#[test]
fn a_wrong_name_gets_a_near_one() {
    let sandbox = guards();
    for (flags, said) in [
        (&[][..], "`Guard`, `Captain`"),
        (&["--thing", "Gaurd"], "did you mean `Guard`?"),
        (&["--thing", "Guard", "--label", "Daeth"], "did you mean `Death`?"),
    ] {
        let run = sandbox.run(&[&["decorate", "run", "EDFROOT"], flags].concat());
        assert!(run.status == 2 && run.stderr.contains(said), "{run:?}");
    }
}

#[test]
fn a_rejected_block_is_the_reply() {
    let run = Sandbox::new()
        .run_with_input(&["decorate", "run", "--json", "-"], "Spawn:\nGARD A 1 A_Lok\n");
    assert_eq!((run.status, run.codes()), (1, vec!["decorate/unknown-action".into()]));
}

#[test]
fn the_seed_decides_the_jumps() {
    let block = "See:\nGARD A 1 A_Jump(128, 1)\nGARD B 1\nloop";
    let run = |seed| {
        let arguments = ["decorate", "run", "--json", "-", "--tics", "60", "--seed", seed];
        letters(&Sandbox::new().run_with_input(&arguments, block))
    };
    assert_eq!(run("1"), run("1"));
    assert_ne!(run("1"), run("2"));
}

#[test]
fn check_follows_includes_and_leaves_other_files_alone() {
    let sandbox = guards();
    sandbox.write("README.txt", "Note: include this.\nActor names are {odd\nactor = {\n");
    sandbox.write("notes.txt", "#include \"a.zs\"\nclass A : Actor {\nActor Find() {}\n}\n");
    let run = sandbox.run(&["check", "--json"]);
    assert_eq!((&run.json()["result"]["files"], run.codes()), (&json!(3), vec![]));

    sandbox.write("things/Guard.txt", GUARD.replace("Death", "XDeath"));
    assert_eq!(
        sandbox.run(&["check", "--json", "things/captain.txt"]).codes(),
        ["decorate/goto-target"]
    );
    assert_eq!(sandbox.run(&["check", "--json", "things/Guard.txt"]).status, 0);
}

#[test]
fn fixes_and_formatting_keep_the_line_ends() {
    let file = |block: &str| {
        format!("thingtype Guard {{ states @\"\nSpawn:\n{block}\n\"@ }}\n").replace('\n', "\r\n")
    };
    let sandbox = Sandbox::with_files(&[(
        "a.edf",
        &file("GARD [ 10bright\nGARD AB 2 A_Jump(8, Spawn,)\nloop"),
    )]);
    assert_eq!(sandbox.run(&["check", "--fix"]).status, 0);
    assert_eq!(sandbox.run(&["format"]).status, 0);
    let expected = file("  GARD \"[\" 10 bright\n  GARD AB   2        A_Jump(8, Spawn)\n  loop");
    assert_eq!(String::from_utf8(sandbox.read("a.edf")).unwrap(), expected);
}

#[test]
fn a_preview_lasts_as_long_as_its_tics_and_says_where_it_stops() {
    let sandbox = Sandbox::with_files(&[(
        "m/DECORATE",
        "actor A : DoomImp { States { Pain:\nLNTN A 7\nTNT1 A 28\nGoto See\n} }",
    )]);
    sandbox.write(
        "m/sprites/lntna0.png",
        include_bytes!("../../../../examples/lantern/sprites/LNTNA0.png"),
    );
    let run = sandbox.run(&[
        "decorate",
        "preview",
        "m/DECORATE",
        "--label",
        "Pain",
        "--out",
        "a.gif",
        "--json",
    ]);
    assert!(run.json()["result"]["stopped"].as_str().unwrap().contains("`Pain+1`"), "{run:?}");
    let file = std::fs::File::open(sandbox.path("a.gif")).unwrap();
    let frames = gif::DecodeOptions::new().read_info(file).unwrap().into_iter();
    assert_eq!(Vec::from_iter(frames.map(|frame| frame.unwrap().delay)), [20, 80]);

    let run =
        sandbox.run(&["decorate", "preview", "m/DECORATE", "--label", "See", "--out", "a.gif"]);
    assert!(run.status == 2 && run.stderr.contains("built-in `DoomImp`"), "{run:?}");
}
