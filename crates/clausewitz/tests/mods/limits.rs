//! Expansions without end stop at a limit that they name.

use clausewitz::{MemoryFiles, load};

use crate::{check, expanded, files, kinds, stellaris};

const USER: &str = "common/a/a.txt";

fn assert_limit(files: &MemoryFiles, kind: &str, named: &str) {
    let found = check(files, &stellaris());
    assert!(!found.is_empty() && kinds(&found).iter().all(|own| *own == kind), "{found:?}");
    assert!(found[0].message.contains(named), "{}", found[0]);
}

#[test]
fn calls_that_multiply() {
    let level = |n| format!("e{n} = {{ {} }}\n", format!("e{} = yes ", n + 1).repeat(100));
    let definitions = (1..5).map(level).collect::<String>() + "e5 = { }\n";
    assert_limit(&files(&[("common/scripted_effects/a.txt", &definitions)]), "limit", "items");
}

#[test]
fn an_argument_that_doubles() {
    let script = "inline_script = { script = a X = $X$$X$ }";
    let user = "a = { inline_script = { script = a X = x } }";
    assert_limit(&files(&[("common/inline_scripts/a.txt", script), (USER, user)]), "limit", "MiB");
}

#[test]
fn a_script_that_includes_itself_inside_a_block() {
    let own =
        files(&[("common/inline_scripts/a.txt", "a = { inline_script = a inline_script = a }")]);
    assert_limit(&own, "depth-limit", "400");
}

#[test]
fn a_script_that_includes_itself_twice() {
    let own = files(&[("common/inline_scripts/a.txt", "inline_script = a inline_script = a")]);
    assert_limit(&own, "depth-limit", "1000");
}

#[test]
fn deep_blocks_and_deep_math() {
    let blocks = format!("{}{}", "a = { ".repeat(1000), "}".repeat(1000));
    assert_limit(&files(&[(USER, &blocks)]), "limit", "400");
    let math = |depth| format!("b = @[ {}1{} ] ", "(".repeat(depth), ")".repeat(depth));
    assert_limit(&files(&[(USER, &(math(10_000) + "c = { }"))]), "limit", "32");
    for depth in [126, 399] {
        let nested = format!("{}{}{}", "if = { ".repeat(depth), math(32), "}".repeat(depth));
        let effect = format!("e = {{ {nested} }}");
        assert_eq!(check(&files(&[("common/scripted_effects/a.txt", &effect)]), &stellaris()), []);
    }
}

#[test]
fn a_counted_loop_of_three_hundred_rounds_is_within_the_limits() {
    let own = files(&[
        (
            "common/inline_scripts/loop.txt",
            "inline_script = { script = pick N = $N$ MORE = @[ ( |$N$| - |$N$ - 1| + 1 ) / 2 ] }",
        ),
        ("common/inline_scripts/pick.txt", "inline_script = { script = step_$MORE$ N = $N$ }"),
        ("common/inline_scripts/step_0.txt", ""),
        (
            "common/inline_scripts/step_1.txt",
            "$N$ inline_script = { script = loop N = @[ $N$ - 1 ] }",
        ),
    ]);
    let counted =
        expanded(&load(&[&own], &stellaris()).tree, "inline_script = { script = loop N = 300 }");
    assert!(counted.split(' ').eq((1..=300).rev().map(|n| n.to_string())));
}

#[test]
fn an_inline_script_cannot_leave_its_folder() {
    let own = files(&[("secret.txt", "key = 1"), ("common/secret.txt", "key = 2")]);
    let mods = load(&[&own], &stellaris()).tree;
    assert_eq!(expanded(&mods, "inline_script = ../secret inline_script = ../../secret"), "");
}
