//! Input that is too much ends in a diagnostic, on a thread with an ordinary stack.

use gdl_math::{Diagnostic, MemoryFiles, Options, Value, limits};

fn assert_names_limit(diagnostics: &[Diagnostic], limit: usize) {
    let found =
        diagnostics.iter().find(|found| found.code() == "gdl/limit").expect("no limit was passed");
    assert!(found.message.contains(&limit.to_string()), "{found}");
}

#[test]
fn each_limit_is_named() {
    let types: String = (0..limits::TYPES).map(|n| format!("(unit-type u{n})")).collect();
    for (text, limit) in [
        ("(".repeat(100_000), limits::NESTING),
        ("'".repeat(100_000), limits::NESTING),
        (" ".repeat(limits::FILE_BYTES + 1), limits::FILE_BYTES),
        ("(define a (1))".to_owned() + &"(set a (a a))".repeat(40), limits::VALUE_ITEMS),
        ("(define a (1))".to_owned() + &"(set a (a))".repeat(200), limits::NESTING),
        ("(define x '(+ x 1)) (define y (+ x 1))".to_owned(), limits::EVALUATION_DEPTH),
        ("(define x '(+ (1 (2 x)) 1)) (define y (+ x 1))".to_owned(), limits::EVALUATION_DEPTH),
        (types.clone() + "(unit-type more)", limits::TYPES),
        (types + &"(table damage (u* u* 1))".repeat(400), limits::STEPS),
    ] {
        let evaluated = gdl_math::eval((text + " 1").as_bytes());
        assert_names_limit(&evaluated.diagnostics, limit);
        assert_eq!(evaluated.tree, None);
    }
}

#[test]
fn the_deepest_expression_evaluates() {
    let text = format!("{}0{}", "(+ 1 ".repeat(limits::NESTING), ")".repeat(limits::NESTING));
    assert_eq!(gdl_math::eval(text.as_bytes()).tree, Some(Value::Number(limits::NESTING as i32)));
}

#[test]
fn a_long_list_needs_no_depth() {
    let text = format!("(* ({}) 2)", "3 ".repeat(20_000));
    assert_eq!(gdl_math::eval(text.as_bytes()).tree, Some(Value::from_iter([6; 20_000])));
}

#[test]
fn chains_of_modules_and_variants_end() {
    let chain = (0..100).map(|n| (format!("m{n}.g"), format!("(include m{})", n + 1)));
    assert_names_limit(
        &gdl_math::check(&MemoryFiles::from_iter(chain), &Options::new()),
        limits::INCLUDE_DEPTH,
    );
    let again = [("m.g", "(game-module (variants (v true (true (include m (v true))))))")];
    assert_names_limit(
        &gdl_math::check(&MemoryFiles::from_iter(again), &Options::new()),
        limits::INCLUDE_DEPTH,
    );
}

#[test]
fn tables_with_too_many_cells_are_refused() {
    let empty = crate::load(&[("game.g", "")], &Options::new()).tree;
    let tables = empty
        .table_specs()
        .filter(|spec| (spec.rows, spec.columns) == (gdl_math::Kind::Unit, gdl_math::Kind::Unit));
    let types = (0..limits::TYPES).map(|n| format!("(unit-type u{n})"));
    let text: String = types.chain(tables.map(|spec| format!("(table {})", spec.name))).collect();
    assert_names_limit(
        &crate::load(&[("game.g", &text)], &Options::new()).diagnostics,
        limits::CELLS,
    );
}

#[test]
fn many_costly_games_share_one_limit() {
    let game = "(define a (1 1))".to_owned()
        + &"(set a (append a a))".repeat(17)
        + &"(set a (remove 0 a))".repeat(50);
    let games = (0..30).map(|n| (format!("g{n}.g"), game.clone()));
    let found = gdl_math::check(&MemoryFiles::from_iter(games), &Options::new());
    assert!(found.len() < 10, "{found:?}");
    assert!(found.last().unwrap().message.contains("this folder's games"), "{found:?}");
}

#[test]
fn only_the_first_missing_modules_are_compared_with_all_others() {
    let modules = (0..300).map(|n| (format!("module{n}.g"), format!("(include modxle{n})")));
    let found = gdl_math::check(&MemoryFiles::from_iter(modules), &Options::new());
    assert_eq!((found.len(), found.iter().filter(|found| found.fix.is_some()).count()), (300, 100));
}
