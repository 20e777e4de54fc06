//! Checking folders, and the fixes.

use gdl_math::{Dialect, Files, MemoryFiles, Options, Value};

use crate::summary;

fn check(modules: &[(&str, &str)]) -> Vec<String> {
    summary(&gdl_math::check(&MemoryFiles::from_iter(modules.iter().copied()), &Options::new()))
}

#[test]
fn a_fragment_is_judged_in_its_games_and_reported_once() {
    let game = "(unit-type tank) (include part)";
    let part = "(unit-type jeep) (add tank hp-max 2)\n(add tank hpmax 2)";
    assert_eq!(
        check(&[("a.g", game), ("b.g", game), ("part.g", part)]),
        ["part.g:2 unknown-property"]
    );
}

#[test]
fn a_fragment_that_is_named_alone_is_still_judged_in_its_game() {
    let files = MemoryFiles::from_iter([
        ("game.g", "(unit-type tank) (include part) (set nope 1)"),
        ("part.g", "(add tank hp-max 0)"),
    ]);
    let findings =
        gdl_math::check_modules(&files, &[files.read("part.g").unwrap()], &Options::new());
    assert_eq!(summary(&findings), ["part.g:1 out-of-range"]);
}

#[test]
fn variants_are_flipped_in_base_modules_and_fragments_too() {
    let base = "(game-module (variants (v (true (set nope 1))))) (unit-type tank)";
    let part = "(game-module (variants (w true (false (add tank hp-max 2)\n(set nope 1)))))";
    let game = "(game-module (base-module \"base\")) (include part)";
    let expected = ["base.g:1 set-unknown", "part.g:2 set-unknown"];
    assert_eq!(check(&[("game.g", game), ("base.g", base), ("part.g", part)]), expected);
}

#[test]
fn modules_that_only_include_each_other_are_checked() {
    assert_eq!(
        check(&[("a.g", "(include b)"), ("b.g", "(include a) (set nope 1)")]),
        ["b.g:1 set-unknown"]
    );
}

#[test]
fn what_the_absent_library_may_define_is_only_a_note() {
    let game = "(include \"stdterr\") (unit-type tank) (table mp-to-enter-terrain (tank sea 9))\n(add tank hpmax 1)";
    assert_eq!(check(&[("game.g", game)]), ["game.g:2 unknown-property"]);
}

#[test]
fn respellings_give_the_meant_value_in_both_dialects() {
    for (text, respelt, meant) in [
        ("(* 10 (1 2 3))", "(* (1 2 3) 10)", Value::from_iter([10, 20, 30])),
        ("(/ 12 (6 4 3))", "(/ (12 12 12) (6 4 3))", Value::from_iter([2, 3, 4])),
        ("(% 7 2)", "(- 7 (* (/ 7 2) 2))", Value::from(1)),
        ("(- 5)", "(- 5 1)", Value::from(4)),
    ] {
        let mended = gdl_math::eval(text.as_bytes()).diagnostics[0]
            .fix
            .as_ref()
            .unwrap()
            .apply(text.as_bytes());
        assert_eq!(str::from_utf8(&mended), Ok(respelt));
        let engine = gdl_math::eval_with(&mended, &Options::new().with_dialect(Dialect::Xconq));
        assert_eq!((engine.tree, engine.diagnostics), (Some(meant), Vec::new()));
    }
}

#[test]
fn missing_parens_go_where_the_layout_suggests() {
    let text = b"(define a (+ 1 2) ; sum\r\n(define b (list\r\n(+ 1 2)))\r\n(define c (1";
    let fix = gdl_math::parse(text).diagnostics[0].fix.clone().unwrap();
    assert_eq!(
        fix.apply(text),
        b"(define a (+ 1 2)) ; sum\r\n(define b (list\r\n(+ 1 2)))\r\n(define c (1))"
    );
}

#[test]
fn removing_from_an_empty_list_tests_no_types() {
    let removed = gdl_math::eval(b"(remove-list 16 nil)");
    assert_eq!((removed.tree.unwrap().to_string(), removed.diagnostics), ("()".into(), vec![]));
}
