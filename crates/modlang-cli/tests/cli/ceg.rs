//! `modlang ceg`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const BLAST: &str = "[blast] {
  [delayspawner] { ground = 1; count = 2; [properties] { damage = d1; explosiongenerator = custom:sparks; } }
}
";
const SPARKS: &str = "return { sparks = { simpleparticlesystem = { ground = true, properties = { numparticles = 'd0.1' } } } }";

fn result(arguments: &[&str]) -> Value {
    Sandbox::new().run(&[&["ceg", "--json"], arguments].concat()).json()["result"].take()
}

#[test]
fn eval_gives_a_list_for_each_particle() {
    assert_eq!(
        result(&["eval", "-1 i2, d0.5", "--count=2", "--damage", "-4"]),
        json!([[-1.0, -2.0], [1.0, -2.0]])
    );
    assert_eq!(result(&["eval", "1,2,", "--components=3"]), json!([[1.0, 2.0, null]]));
    assert_eq!(result(&["eval", "dir", "--dir", "-1,0,0.5"]), json!([[-1.0, 0.0, 0.5]]));
    assert_eq!(result(&["eval", "3e9", "--type=int"]), json!([[i32::MIN]]));
}

#[test]
fn a_string_that_hangs_the_engine_has_no_value() {
    let run = Sandbox::new().run(&["ceg", "eval", "--json", "5 - 2"]);
    assert_eq!((run.status, &run.json()["result"]), (1, &Value::Null));
    assert_eq!(run.codes(), ["ceg/engine-hang"]);
}

#[test]
fn explain_gives_the_formula_and_the_range() {
    let component =
        &result(&["explain", "3 i2 d0.5", "--index=0..3", "--damage=10..20"])["components"][0];
    assert_eq!(component["formula"], "3 + 2 * index + 0.5 * damage");
    assert_eq!(component["range"], json!({ "min": 8.0, "max": 19.0, "may_be_nan": false }));
}

#[test]
fn plot_picks_its_kind_from_the_string() {
    let axes = |arguments: &[&str]| {
        let chart = result(&[&["plot", "--count=50"], arguments].concat());
        format!("{} {}", chart["x"].as_str().unwrap(), chart["y"].as_str().unwrap())
    };
    assert_eq!(axes(&["r3 r3"]), "value particles");
    assert_eq!(axes(&["r1, 0, r1"]), "x z");
    assert_eq!(axes(&["r1, r1, 0"]), "x y");
    assert_eq!(axes(&["d1 p0.5"]), "damage value");
    let line = result(&["plot", "3 i2", "--against=index", "--index=0..2"]);
    assert_eq!(line["series"][0]["points"], json!([[0.0, 3.0], [1.0, 5.0], [2.0, 7.0]]));
}

#[test]
fn plot_keeps_the_string_as_text_in_svg() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["ceg", "plot", "r5 <b>", "--svg", "plot.svg"]).status, 0);
    assert!(String::from_utf8(sandbox.read("plot.svg")).unwrap().contains("r5 &lt;b&gt;"));
}

#[test]
fn spawn_counts_through_nested_effects() {
    let sandbox =
        Sandbox::with_files(&[("effects/blast.tdf", BLAST), ("effects/sparks.lua", SPARKS)]);
    let particles = |flags: &[&str]| {
        sandbox.run(&[&["ceg", "spawn", ".", "custom:BLAST", "--json"], flags].concat()).json()["result"]["particles"].take()
    };
    assert_eq!(particles(&["--damage=50"]), 10);
    assert_eq!(particles(&["--damage=50", "--surface=water"]), 0);

    let mistyped = sandbox.run(&["ceg", "spawn", ".", "blats"]);
    assert_eq!(mistyped.status, 2);
    assert!(mistyped.stderr.contains("did you mean `blast`?"), "{mistyped:?}");
}

#[test]
fn check_finds_effects_in_the_base_game() {
    let sandbox = Sandbox::with_files(&[
        ("mod/effects/blast.tdf", BLAST),
        ("base/effects/sparks.lua", SPARKS),
    ]);
    assert_eq!(sandbox.run(&["check", "--json", "mod"]).codes(), ["ceg/unknown-effect"]);
    assert_eq!(sandbox.run(&["check", "--json", "mod", "--base", "base"]).codes(), [""; 0]);
    let spawned =
        sandbox.run(&["ceg", "spawn", "mod", "blast", "--damage=50", "--base=base", "--json"]);
    assert_eq!(spawned.json()["result"]["particles"], 10);
}

#[test]
fn check_stops_lua_whose_single_steps_are_slow() {
    let slow = "local a = ('\\0'):rep(1e3):rep(1e3) local b = a .. 'b' while a < b do end";
    let run = Sandbox::with_files(&[("effects/slow.lua", slow)]).run(&["check", "--json"]);
    assert_eq!(run.codes(), ["ceg/limit"]);
}
