//! `modlang gdl`.

use modlang::Files;
use modlang_check::{Language, Project, Settings};
use serde_json::json;

use crate::sandbox::Sandbox;

const GAME: &str =
    "(game-module (variants (rich (true (table unit-storage-x add (tank fuel 99))))))
(include \"types\")
(table unit-storage-x (u* fuel (* (1 2) size)))
(table damage (tank u* (1d6 3)))
";
const TYPES: &str =
    "(unit-type tank (hp-max 3))\n(unit-type =truck)\n(material-type fuel)\n(define size 20)\n";

fn sandbox() -> Sandbox {
    Sandbox::with_files(&[("game.g", GAME), ("types.g", TYPES)])
}

#[test]
fn eval_follows_the_announcement_unless_told_otherwise() {
    let run = Sandbox::new().run(&["gdl", "eval", "(- 5)"]);
    assert_eq!((run.status, run.stdout.as_str()), (0, "4\n"));
    assert!(run.stderr.contains("gdl/engine-differs"));
    let run =
        Sandbox::new().run(&["gdl", "eval", "--json", "--dialect=xconq", "((- 5) 'a (/ 1 0))"]);
    assert_eq!((run.status, &run.json()["result"]), (1, &json!([-5, "sym:a", []])));
}

#[test]
fn a_table_comes_as_text_csv_or_json() {
    let show =
        |flags: &[&str]| sandbox().run(&[&["gdl", "table", "game.g", "damage"], flags].concat());
    assert_eq!(
        show(&[]).stdout,
        "damage  tank  =truck\ntank     1d6       3\n=truck     0       0\n"
    );
    assert_eq!(show(&["--csv"]).stdout, "damage,tank,'=truck\ntank,1d6,3\n'=truck,0,0\n");
    assert_eq!(show(&["--json"]).json()["result"]["damage"]["cells"], json!([[16896, 3], [0, 0]]));
}

#[test]
fn a_library_supplies_modules() {
    let sandbox = Sandbox::with_files(&[("mod/game.g", GAME), ("lib/types.g", TYPES)]);
    let run = sandbox.run(&[
        "gdl",
        "property",
        "mod/game.g",
        "unit",
        "hp-max",
        "--library=lib",
        "--json",
    ]);
    assert_eq!(run.json(), json!({ "result": [3, 1], "diagnostics": [] }));
    assert_eq!(sandbox.run(&["check", "mod", "--library=lib", "--json"]).codes(), [""; 0]);
}

#[test]
fn no_include_leaves_the_mod() {
    let sandbox = Sandbox::with_files(&[
        ("mod/game.g", "(include \"../outside\")"),
        ("outside.g", "(set nope 1)"),
    ]);
    assert_eq!(sandbox.run(&["check", "mod", "--json"]).codes(), ["gdl/missing-module"]);
}

#[test]
fn why_lists_each_write_with_its_steps() {
    let run = sandbox().run(&[
        "gdl",
        "why",
        "game.g",
        "unit-storage-x",
        "tank",
        "fuel",
        "--variant=rich=true",
        "--json",
    ]);
    let result = &run.json()["result"];
    assert_eq!(
        [&result["value"], &result["writes"][0]["value"], &result["writes"][1]["line"]],
        [99, 20, 1]
    );
    assert_eq!(result["writes"][0]["steps"][1]["expression"], "(* (1 2) 20)");
}

#[test]
fn diff_compares_settings_of_one_game() {
    let run = sandbox().run(&["gdl", "diff", "game.g", "--variant-b=rich=1", "--json"]);
    let cell =
        json!({ "table": "unit-storage-x", "row": "tank", "column": "fuel", "a": 20, "b": 99 });
    assert_eq!(run.json()["result"], json!([cell]));
    assert_eq!(sandbox().run(&["gdl", "diff", "game.g", "game.g"]).stdout, "no differences\n");
}

#[test]
fn diff_cuts_a_long_value_short_only_in_aligned_text() {
    let notes = "long ".repeat(20);
    let long = format!("(unit-type tank (help \"{notes}\"))");
    let sandbox = Sandbox::with_files(&[("a.g", "(unit-type tank)"), ("b.g", &long)]);
    assert!(sandbox.run(&["gdl", "diff", "a.g", "b.g"]).stdout.ends_with("lon…\n"));
    assert!(sandbox.run(&["gdl", "diff", "a.g", "b.g", "--csv"]).stdout.contains(&notes));
}

#[test]
fn a_mistyped_argument_gets_a_near_name() {
    for (arguments, near) in [
        (&["table", "game.g", "damge"][..], "`damage`"),
        (&["property", "game.g", "unit", "hpmax"], "`hp-max`"),
        (&["why", "game.g", "damage", "tnak", "tank"], "`tank`"),
    ] {
        let run = sandbox().run(&[&["gdl"], arguments].concat());
        assert!(run.status == 2 && run.stderr.contains(near), "{run:?}");
    }
}

#[test]
fn the_editor_sees_the_game_at_the_cursor() {
    let text = GAME.to_owned() + "(set size 30)\n(add tank hp";
    let sandbox = Sandbox::with_files(&[("game.g", &text), ("types.g", TYPES)]);
    let game_mod =
        &Project::discover(&[sandbox.path("")], &Settings::default()).unwrap().into_mods()[0];
    let (file, mut editor) = (game_mod.files().read("game.g").unwrap(), Language::Gdl.analysis());
    let at = |needle: &str| text.find(needle).unwrap();

    let outline: Vec<_> =
        editor.symbols(game_mod, &file).into_iter().map(|symbol| symbol.name).collect();
    assert_eq!(outline, ["game-module", "unit-storage-x", "damage"]);
    let mut hover = |needle| editor.hover(game_mod, &file, at(needle)).unwrap().text;
    assert_eq!([hover("size)"), hover("* (1"), hover("1d6")], ["size = 20", "(20 40)", "16896"]);
    let mut definition = |needle| {
        let found = editor.definition(game_mod, &file, at(needle)).unwrap();
        format!("{}:{}", found.file.path(), found.file.position(found.span.start()))
    };
    assert_eq!([definition("size)"), definition("types")], ["types.g:4:9", "types.g:1:1"]);
    let mut offers = |offset, name: &str| {
        editor.completions(game_mod, &file, offset).iter().any(|offer| offer.name == name)
    };
    assert!(offers(text.len(), "hp-max") && !offers(text.len(), "tank"));
    assert!(offers(at("tank hp"), "tank") && offers(at("damage"), "hit-chance"));
}
