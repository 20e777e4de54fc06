//! Loading modules, and asking the game.

use gdl_math::{Cause, Dialect, Difference, Kind, MemoryFiles, Options, TableSpec, Value};

use crate::{load, summary};

const ARMY: &str = "(unit-type tank) (unit-type truck) (material-type fuel)";

fn order(modules: &[(&str, &str)], options: &Options<'_>) -> String {
    let options = options.clone().with_symbol("log", Value::nil());
    load(modules, &options).into_result().unwrap().symbol("log").unwrap().to_string()
}

#[test]
fn modules_and_variants_run_in_the_engines_order() {
    let variant =
        |name: &str| format!("(variants (v true (true (set log (append log '{name}-variant)))))");
    let module = |name: &str, properties: &str, forms: &str| {
        format!(
            "(game-module {properties} {}) {forms} (set log (append log '{name}))",
            variant(name)
        )
    };
    let root = module(
        "root",
        "(base-module \"base\") (default-base-module \"first\")",
        "(include part) (include part)",
    );
    let [first, base, part] = ["first", "base", "part"].map(|name| module(name, "", ""));
    let modules = [("root.g", &*root), ("first.g", &first), ("base.g", &base), ("part", &part)];
    assert_eq!(
        order(&modules, &Options::new()),
        "(first base part part-variant root root-variant)"
    );
    assert_eq!(
        order(&modules, &Options::new().with_variant("v", 0)),
        "(first base part part-variant root)"
    );
}

#[test]
fn the_nearest_folder_wins_and_libraries_come_last() {
    let says = |word: &str| format!("(set log (append log '{word}))");
    let library = MemoryFiles::from_iter([("b.g", says("library-b")), ("c.g", says("library-c"))]);
    let [own_a, upper_a, upper_b] = ["own-a", "upper-a", "upper-b"].map(says);
    let root = "(include a) (include b) (include c)";
    let modules = [("old/game.g", root), ("old/a.g", &own_a), ("a.g", &upper_a), ("b.g", &upper_b)];
    assert_eq!(
        order(&modules, &Options::new().with_library(&library)),
        "(own-a upper-b library-c)"
    );
}

#[test]
fn a_false_condition_outlives_its_file() {
    let game = load(
        &[("game.g", "(include part) (define a 1)"), ("part.g", "(if false)")],
        &Options::new(),
    );
    assert_eq!(game.tree.symbol("a"), None);
    assert_eq!(summary(&game.diagnostics), ["part.g:1 unmatched-if"]);
}

#[test]
fn placing_a_unit_without_types_loads_the_standard_game() {
    let game = load(&[("map.g", "(tank 3 4 1)"), ("standard.g", ARMY)], &Options::new());
    assert_eq!(game.into_result().unwrap().types(Kind::Unit).len(), 2);
}

#[test]
fn callers_can_declare_tables() {
    let spec =
        TableSpec::new("thirst", Kind::Unit, Kind::Material).with_default(5).with_range(0..=9);
    let text = format!("{ARMY} (table thirst (tank fuel 9)\n(truck fuel 10))");
    let game = load(&[("game.g", &text)], &Options::new().with_table(spec));
    assert_eq!(game.tree.table("thirst").unwrap().cells().collect::<Vec<_>>(), [[9], [5]]);
    assert_eq!(summary(&game.diagnostics), ["game.g:2 out-of-range"]);
}

#[test]
fn why_follows_a_cell_through_fills_clauses_and_resets() {
    let text = format!(
        "{ARMY} (define k 4) (table unit-storage-x 1 (truck fuel 2) (u* fuel (* (1 2) (+ k 1))))
         (table unit-storage-x (truck fuel 3))"
    );
    let game = load(&[("game.g", &text)], &Options::new()).tree;
    let writes = game.table("unit-storage-x").unwrap().why(0, 0);
    let course: Vec<_> = writes.iter().map(|write| (write.cause, write.value)).collect();
    assert_eq!(course, [(Cause::Fill, 1), (Cause::Clause, 5), (Cause::Reset, 0)]);
    let steps: Vec<_> = writes[1].steps.iter().map(ToString::to_string).collect();
    assert_eq!(steps, ["k = 4", "(+ 4 1) = 5", "(* (1 2) 5) = (5 10)"]);
}

#[test]
fn games_follow_the_engine_unless_told_otherwise() {
    let costs = |options| {
        load(&[("game.g", "(define costs (* 10 (1 2 3)))")], &options).tree.symbol("costs")
    };
    assert_eq!(costs(Options::new()), Some(Value::from_iter([10, 60])));
    assert_eq!(
        costs(Options::new().with_dialect(Dialect::Announced)),
        Some(Value::from_iter([10, 20, 30]))
    );
}

#[test]
fn diff_matches_types_by_name() {
    let game = |text| load(&[("game.g", text)], &Options::new()).tree;
    let a = game("(unit-type tank) (unit-type truck) (table damage (tank truck 2) (truck tank 1))");
    let b = game(
        "(unit-type jeep) (unit-type truck) (unit-type tank (cp 2)) (table damage (tank truck 2))",
    );
    let differences: Vec<_> = gdl_math::diff(&a, &b).collect();
    let [
        Difference::Added(jeep),
        Difference::Property { name: "cp", .. },
        Difference::Cell { row, values: [1, 0], .. },
    ] = differences[..]
    else {
        panic!("{differences:?}");
    };
    assert_eq!([jeep, row].map(|declared| declared.name().to_string()), ["jeep", "truck"]);
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    let sum = gdl_math::eval(b"(define \xe4 1) (define \xf6 2) (+ \xe4 \xf6)");
    assert_eq!((sum.tree, sum.diagnostics), (Some(Value::Number(3)), Vec::new()));
}
