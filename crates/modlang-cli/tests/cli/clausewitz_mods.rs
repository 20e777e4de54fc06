//! `modlang clausewitz expand`, and `modlang check` on Paradox mods.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const FARM: &str = "mod/common/buildings/farm.txt";

/// The severity, kind and file of each finding.
fn findings(run: &Run) -> Vec<String> {
    let describe = |found: &Value| {
        let [severity, code, file] =
            ["severity", "code", "file"].map(|field| found[field].as_str().unwrap());
        format!("{severity} {} {file}", code.trim_start_matches("clausewitz/"))
    };
    run.json()["diagnostics"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn expand_uses_the_files_own_mod_after_those_named() {
    let sandbox = Sandbox::with_files(&[
        ("library/common/inline_scripts/cost.txt", "cost = @[ price * $N$ ] by = library\n"),
        ("library/common/scripted_variables/prices.txt", "@price = 1\n"),
        ("mod/common/scripted_variables/prices.txt", "@price = 10\n"),
        (FARM, "farm = { inline_script = { script = cost N = 3 } }\n"),
    ]);
    let run = sandbox.run(&["clausewitz", "expand", FARM, "--mod", "library"]);
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert_eq!(run.stdout, "farm = {\n\tcost = 30\n\tby = library\n}\n");
    let reordered =
        sandbox.run(&["clausewitz", "expand", FARM, "--mod", "mod", "--mod", "library"]);
    assert!(reordered.stdout.contains("cost = 3\n"), "{reordered:?}");
}

#[test]
fn expand_reads_standard_input_and_keeps_a_terminal_safe() {
    let sandbox =
        Sandbox::with_files(&[("mod/common/scripted_triggers/a.txt", "rich = { gold > 9 }\n")]);
    let arguments = ["clausewitz", "expand", "-", "--mod", "mod", "--game", "stellaris"];
    let run = sandbox.run_with_input(&arguments, "rich = no name = \"\x1b[2J\"");
    assert_eq!(run.stdout, "# rich\nNAND = { gold > 9 }\nname = \"\\u{1b}[2J\"\n");
    let run = sandbox.run_with_input(&[&arguments[..], &["--json"]].concat(), "rich = no");
    let items = json!([{ "key": "gold", "op": ">", "value": "9" }]);
    assert_eq!(run.json()["result"], json!([{ "call": "rich", "neg": true, "items": items }]));
}

#[test]
fn a_missing_name_is_a_note_until_the_base_game_is_given() {
    let sandbox = Sandbox::with_files(&[
        ("game/common/scripted_variables/costs.txt", "@cost = 1\n"),
        (FARM, "farm = { a = @cost b = @cots }\n"),
    ]);
    let alone = sandbox.run(&["check", "mod", "--json", "--game", "stellaris"]);
    assert_eq!(
        (alone.status, findings(&alone)),
        (0, vec![format!("note undefined-variable {FARM}"); 2])
    );
    let based = sandbox.run(&["check", "mod", "--json", "--base", "game"]);
    assert_eq!(
        (based.status, findings(&based)),
        (1, vec![format!("error undefined-variable {FARM}")])
    );
    assert_eq!(based.json()["diagnostics"][0]["help"], "did you mean `@cost`?");
}

#[test]
fn faults_in_other_mods_show_only_where_this_one_calls_them() {
    let sandbox = Sandbox::with_files(&[
        (
            "library/common/scripted_effects/a.txt",
            "used = { log = \"[A.B]\" }\nidle = { log = \"[A.B]\" }\n",
        ),
        (FARM, "farm = { on_built = { used = yes } }\n"),
    ]);
    let run = sandbox.run(&["check", "mod", "--json", "--mod", "library", "--game", "stellaris"]);
    assert_eq!(findings(&run), [format!("error bare-bracket {FARM}")]);
    assert_eq!(
        run.json()["diagnostics"][0]["related"][0]["file"],
        "library/common/scripted_effects/a.txt"
    );
}

#[test]
fn an_unknown_game_is_said_once_and_its_rules_are_left_out() {
    let sandbox =
        Sandbox::with_files(&[(FARM, "a == 1 b = c"), ("other/events/a.txt", "a ?= { }")]);
    let run = sandbox.run(&["check"]);
    assert_eq!((run.status, run.stderr.matches("--game").count()), (0, 1));
    let known = sandbox.run(&["check", "mod", "--json", "--game", "stellaris"]);
    assert_eq!(known.codes(), ["clausewitz/foreign-operator", "clausewitz/file-ending"]);
}

#[test]
fn fixes_escape_brackets_and_keep_line_ends() {
    let path = "mod/common/scripted_effects/a.txt";
    let sandbox = Sandbox::with_files(&[
        (path, "\u{feff}say = {\r\n\tlog = \"[A.B] and [C.D] and [E.F]\"\r\n}\r\n"),
        ("mod/common/scripted_variables/a.txt", "@a = 1\r\n@b = 2"),
    ]);
    assert_eq!(sandbox.run(&["check", "--fix"]).status, 0);
    let mended = "\u{feff}say = {\r\n\tlog = \"\\\\[A.B] and \\\\[C.D] and \\\\[E.F]\"\r\n}\r\n";
    assert_eq!(sandbox.read(path), mended.as_bytes());
    assert_eq!(sandbox.read("mod/common/scripted_variables/a.txt"), b"@a = 1\r\n@b = 2\r\n");
}

#[test]
fn prose_and_tables_in_a_mod_are_not_script() {
    let sandbox = Sandbox::with_files(&[
        ("mod/README.txt", "Hello, {"),
        ("mod/common/HOW_TO_ADD_SHIPS.txt", "Hello, {"),
        ("mod/map/buildings.txt", "1;arms_factory;10"),
        ("mod/interface/a.gui", "guiTypes = { }"),
        (FARM, "farm = { }"),
    ]);
    let run = sandbox.run(&["check", "--json"]);
    assert_eq!((&run.json()["result"]["files"], run.codes()), (&json!(2), vec![]));
}

#[test]
fn a_named_save_is_parsed_but_not_expanded() {
    let sandbox = Sandbox::with_files(&[("a.eu4", "EU4txt\nflag = @unset else = { }\nb = {")]);
    assert_eq!(sandbox.run(&["check", "a.eu4", "--json"]).codes(), ["clausewitz/unclosed-block"]);
}

#[test]
fn a_folder_without_logs_is_pointed_out() {
    let sandbox = Sandbox::with_files(&[(FARM, "farm = { }"), ("logs/error.log", "")]);
    assert!(
        sandbox
            .run(&["check", "mod", "--script-docs", "logs"])
            .stderr
            .contains("no lists of triggers")
    );
}

#[test]
fn where_lists_definitions_and_then_uses() {
    let sandbox = Sandbox::with_files(&[
        ("common/edicts/a.txt", "a = { allow = { has_country_flag = diked } }\n"),
        ("common/edicts/b.txt", "b = {\n\teffect = { set_country_flag = Diked }\n}\n"),
    ]);
    let run = sandbox.run(&["clausewitz", "where", "diked"]);
    assert_eq!(
        run.stdout,
        "common/edicts/b.txt:2:32: definition of the flag: effect = { set_country_flag = Diked }\n\
         common/edicts/a.txt:1:36: use of the flag: a = { allow = { has_country_flag = diked } }\n\
         1 definition, 1 use\n"
    );
    assert_eq!(sandbox.run(&["clausewitz", "where", "drained"]).status, 1);
}

#[test]
fn conflicts_names_the_winner_of_each_file_and_definition() {
    let sandbox = Sandbox::with_files(&[
        ("one/common/edicts/z.txt", "dikes = { }\n"),
        ("one/common/buildings/a.txt", "mill = { }\n"),
        ("one/events/a.txt", "country_event = { id = a.1 }\n"),
        ("one/gfx/flag.dds", ""),
        ("two/descriptor.mod", "replace_path = \"common/buildings\"\n"),
        ("two/common/edicts/a.txt", "dikes = { }\n"),
        ("two/events/b.txt", "country_event = { id = a.1 }\n"),
        ("two/gfx/Flag.dds", ""),
    ]);
    let run = sandbox.run(&["clausewitz", "conflicts", "one", "two"]);
    assert_eq!(
        run.stdout,
        "file common/buildings/a.txt: two, which replaces the folder, wins over one\n\
         file gfx/flag.dds: two wins over one\n\
         edict dikes: one/common/edicts/z.txt:1 wins over two/common/edicts/a.txt:1\n\
         event a.1: one/events/a.txt:1 wins over two/events/b.txt:1\n\
         4 conflicts\n"
    );
}
