//! `modlang clausewitz test` and `weight`.

use serde_json::json;

use crate::sandbox::{Sandbox, repository};

const DISCOUNT: &str = "my_discount = {
    if = { limit = { has_ethic = ethic_pacifist } multiply_variable = { which = cost value = $RATE$ } }
}
";

const TEST: &str = "test = {
    name = \"pacifists pay less\"
    world = { country:a = { num_pops = 40 has_ethic = ethic_pacifist variables = { cost = 10 } } }
    scope = country:a
    effect = { my_discount = { RATE = 0.8 } }
    expect = { check_variable = { which = cost value = 8 } }
}
";

const TECHNOLOGY: &str = "@boost = 1.5
tech_farms = { ai_weight = { base = 10 modifier = { factor = @boost num_pops > 30 } modifier = { factor = 0 is_ai = yes } } }
";

fn sandbox() -> Sandbox {
    Sandbox::with_files(&[
        ("mod/common/scripted_effects/costs.txt", DISCOUNT),
        ("mod/common/technology/farms.txt", TECHNOLOGY),
        ("mod/common/script_values/values.txt", "doubled = { add = cost mult = 2 }\n"),
        ("mod/tests/costs.txt", TEST),
        ("loose.txt", &TEST.replace("0.8", "0.5")),
    ])
}

#[test]
fn tests_are_found_by_file_folder_or_mod() {
    for arguments in [
        &["mod/tests/costs.txt"][..],
        &["mod/tests"],
        &["mod"],
        &["--mod", "mod"],
        &["mod", "mod/tests/costs.txt"],
        &["mod", "--name", "pacifists"],
    ] {
        let run = sandbox().run(&[&["clausewitz", "test"], arguments].concat());
        let shown = (run.status, run.stdout.as_str(), run.stderr.as_str());
        assert_eq!(
            shown,
            (0, "ok    pacifists pay less\n1 passed, 0 failed\n", ""),
            "{arguments:?}"
        );
    }
}

#[test]
fn a_failure_is_explained_and_exits_1() {
    let run = sandbox().run(&["clausewitz", "test", "loose.txt", "--mod", "mod"]);
    assert!(run.status == 1 && run.stdout.contains("value = 8 }  # cost is 5\n"), "{run:?}");
    let run = sandbox().run(&["clausewitz", "test", "loose.txt", "mod", "--mod=mod", "--json"]);
    assert_eq!((run.status, &run.json()["result"]), (1, &json!({ "passed": 1, "failed": 1 })));
    assert_eq!(run.codes(), ["clausewitz/test-failed"]);
}

#[test]
fn a_later_mod_overrides_an_earlier_one() {
    let sandbox = sandbox();
    sandbox.write("patch/common/scripted_effects/zz.txt", DISCOUNT.replace("$RATE$", "0.8"));
    let arguments = ["clausewitz", "test", "-", "--mod=mod", "--mod=patch"];
    assert_eq!(sandbox.run_with_input(&arguments, sandbox.read("loose.txt")).status, 0);
}

#[test]
fn a_file_as_windows_saves_it_passes_too() {
    let sandbox = sandbox();
    sandbox
        .write("mod/tests/Coûts.TXT", format!("\u{feff}{}", TEST.trim_end().replace('\n', "\r\n")));
    let run = sandbox.run(&["clausewitz", "test", "mod", "--json"]);
    assert_eq!(run.json(), json!({ "result": { "passed": 2, "failed": 0 }, "diagnostics": [] }));
}

#[test]
fn a_broken_file_passes_no_test() {
    let sandbox = sandbox();
    sandbox.write("mod/tests/costs.txt", TEST.replace("value = 8 }", "value = 8"));
    let run = sandbox.run(&["clausewitz", "test", "mod", "--json"]);
    assert_eq!((run.status, &run.json()["result"]), (1, &json!({ "passed": 0, "failed": 1 })));
}

#[test]
fn running_nothing_is_no_success() {
    for arguments in [&[][..], &["mod", "--name=nothing"], &["missing.txt"]] {
        assert_eq!(sandbox().run(&[&["clausewitz", "test"], arguments].concat()).status, 2);
    }
}

#[test]
fn a_weight_is_shown_step_by_step() {
    let weigh = |file: &str, path, flags: &[&str]| {
        let arguments = ["clausewitz", "weight", file, path, "--world=mod/tests/costs.txt"];
        sandbox().run(&[&arguments, flags].concat())
    };
    let farms = "mod/common/technology/farms.txt";
    let shown = "\
pacifists pay less: 15
  10   base = 10
  15   modifier
  yes    num_pops > 30  # it is 40
  15     factor = 1.5
  no   modifier
  no     is_ai = yes  # country:a has no such fact
";
    assert_eq!(weigh(farms, "tech_farms/ai_weight", &[]).stdout, shown);
    let doubled = weigh("mod/common/script_values/values.txt", "doubled", &["--json"]).json();
    assert_eq!(
        [&doubled["result"][0]["value"], &doubled["result"][0]["steps"][0]["value"]],
        [16.0, 8.0]
    );
    let run = weigh(farms, "tech_farms/ai_wieght", &[]);
    assert!(run.status == 2 && run.stderr.contains("did you mean `ai_weight`?"), "{run:?}");
}

#[test]
fn the_example_mod_passes_its_tests() {
    let example = repository().join("examples/clausewitz");
    let run = Sandbox::new().run(&["clausewitz", "test", example.to_str().unwrap()]);
    assert_eq!(run.status, 0, "{run:?}");
}
