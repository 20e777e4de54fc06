//! `modlang effect`, and effects under `modlang check` and in the editor.

use modlang::Files;
use modlang_check::{Project, Settings};
use serde_json::json;

use crate::sandbox::Sandbox;

const GLOW: &str = r#"<effect wpos-track="4">
<param name="radius" default="8" />
%include "effects/tail.inc"
%if !GFX_VFX_LOW
<sprite scale-x="radius * t"> <frame time="200">0 0 8 8</frame> </sprite>
%else
<light pos-x="radius * 2" />
%endif
</effect>
"#;

const TAIL: &str = r#"<trail> <length value="100" /> <segments value="3" /> <pos-y value="wposy(i) * radius" /> </trail>"#;

fn game() -> Sandbox {
    Sandbox::with_files(&[("effects/glow.effect", GLOW), ("effects/tail.inc", TAIL)])
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn eval_prints_a_value_or_refuses() {
    let run = |line| Sandbox::new().run(&words(line));
    assert_eq!(run("effect eval -t*size+u --var t=0.5 --var size=4").stdout, "-1\n");
    assert_eq!(run("effect eval log(t) --json").json()["result"], "-inf");
    let strict = run("effect eval 2*(1+t --json");
    assert_eq!((strict.status, strict.json()["result"].is_null()), (1, true));
    let lenient = run("effect eval 2*(1+t --lenient");
    assert!(
        lenient.status == 0 && lenient.stdout == "2\n" && lenient.stderr.contains("unclosed-paren")
    );
    assert_eq!(run("effect eval t --var t").status, 2);
}

#[test]
fn sample_takes_params_flags_and_motion() {
    let run = |flags| game().run(&words(&format!("effect sample effects/glow.effect {flags}")));
    let reply = run("--at 50 --param radius=2 --velocity 0,-3 --json").json();
    let [trail, sprite] =
        [0, 1].map(|component| &reply["result"]["components"][component]["samples"]);
    assert_eq!(
        trail[2],
        json!({"time": 50.0, "i": 2, "t": 0.5, "l": 0.0, "values": {"length": 100.0, "segments": 3.0, "pos-y": 12.0}})
    );
    assert_eq!(sprite[0]["values"]["scale-x"], 0.5);
    assert_eq!(
        run("--at 0 --define GFX_VFX_LOW --component 1 --csv").stdout,
        "component,kind,ms,i,t,l,attribute,value\n1,light,0,0,0,0,pos-x,16\n"
    );
    let misspelt = run("--param raduis=2");
    assert!(misspelt.status == 2 && misspelt.stderr.contains("did you mean `radius`?"));
}

#[test]
fn plot_draws_curves_and_paths() {
    let game = game();
    let series = |line| game.run(&words(line)).json()["result"]["series"].clone();
    assert_eq!(
        series("effect plot 1-t --steps 1 --loops 2 --json")[0]["points"],
        json!([[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [2.0, 0.0]])
    );
    assert_eq!(
        series("effect plot --file effects/glow.effect --json")[0]["name"],
        "sprite 1 scale-x"
    );
    let path =
        series("effect plot --file effects/glow.effect --path --history 0,0 --history 0,1 --json");
    assert_eq!(path[0]["points"], json!([[0.0, 0.0], [0.0, -8.0], [0.0, -8.0]]));
    assert_eq!(game.run(&words("effect plot sin(t) --svg out.svg")).status, 0);
    assert!(game.read("out.svg").starts_with(b"<svg"));
}

#[test]
fn an_included_file_is_reported_once_and_fixed() {
    let game = game();
    game.write("effects/copy.effect", GLOW);
    game.write("effects/tail.inc", TAIL.replace("* radius", "* radius)"));
    assert_eq!(game.run(&words("check --json")).codes(), ["effect/unmatched-close-paren"]);
    assert_eq!(
        game.run(&words("check --json effects/tail.inc")).codes(),
        ["effect/unmatched-close-paren"]
    );
    assert_eq!(game.run(&words("check --fix")).status, 0);
    assert_eq!(game.read("effects/tail.inc"), TAIL.as_bytes());
}

#[test]
fn includes_are_found_in_the_base_game() {
    let game =
        Sandbox::with_files(&[("mod/effects/glow.effect", GLOW), ("base/effects/tail.inc", TAIL)]);
    assert_eq!(game.run(&words("check mod --json")).codes(), ["effect/missing-include"]);
    assert!(game.run(&words("check mod --base base --json")).codes().is_empty());
    assert_eq!(game.run(&words("effect sample mod/effects/glow.effect --base base")).status, 0);
}

#[test]
fn the_editor_sees_params_values_and_both_sides_of_a_condition() {
    let game = game();
    let project =
        Project::discover(&[game.path("effects/glow.effect")], &Settings::default()).unwrap();
    let game_mod = &project.mods()[0];
    let [glow, tail] = ["effects/glow.effect", "effects/tail.inc"]
        .map(|path| game_mod.files().read(path).unwrap());
    let mut editor = game_mod.language().analysis();
    let at = |text| GLOW.find(text).unwrap() + 2;

    let names: Vec<_> =
        editor.symbols(game_mod, &glow).into_iter().map(|symbol| symbol.name).collect();
    assert_eq!(names, ["radius", "sprite", "light"]);
    let param = editor.definition(game_mod, &tail, TAIL.find("radius").unwrap()).unwrap();
    assert_eq!((param.file, param.span.start()), (glow.clone(), at("radius") - 2));
    assert_eq!(editor.definition(game_mod, &glow, at("tail.inc")).unwrap().file, tail);

    let mut hover = |text| editor.hover(game_mod, &glow, at(text)).unwrap().text;
    assert_eq!(
        hover("radius * t"),
        "scale-x = 0 to 8 over 200 ms\n\nradius: a param, 8 by default"
    );
    assert!(hover("radius * 2").starts_with("pos-x = 16\n"));

    let offered = editor.completions(game_mod, &glow, at("radius * t"));
    assert!(["radius", "lerp", "t"].iter().all(|name| offered.iter().any(|one| one.name == *name)));
    assert_eq!(glow.text(offered[0].typed), "ra");
    assert!(editor.completions(game_mod, &glow, at("200")).is_empty());
}
