//! Script that would not end, or would crash the game.

use clausewitz::{Game, limits};

use crate::{WORLD, load, messages, run, stellaris};

fn effect(effect: &str) -> String {
    format!("{WORLD} effect = {{ {effect} }} expect = {{ }}")
}

#[test]
fn nested_loops_run_out_of_steps() {
    let loops = "while = { count = 999 ".repeat(4) + &"}".repeat(4);
    let outcome = run(&stellaris(), &effect(&loops));
    assert!(!outcome.tree.passed());
    assert_eq!(
        outcome.diagnostics[0].message,
        "the script runs for more steps than the limit of 1000000"
    );
}

#[test]
fn searching_a_long_fact_costs_steps() {
    let values: String = (0..5000).map(|number| format!("v{number} ")).collect();
    let asks = |passes| {
        let effect =
            format!("while = {{ count = {passes} while = {{ limit = {{ has_trait != x }} }} }}");
        let test = format!(
            "world = {{ a:a = {{ has_trait = {{ {values} }} }} }} scope = a:a effect = {{ {effect} }} expect = {{ }}"
        );
        run(&stellaris(), &test).has_errors()
    };
    assert!(!asks(0) && asks(4));
}

#[test]
fn whatever_calls_itself_runs_out_of_depth() {
    let event = "country_event = { id = e.1 immediate = { country_event = { id = e.1 } } }";
    let events = load(Game::Stellaris, &[("events/e.txt", event)]);
    let values =
        load(Game::Ck3, &[("common/script_values/a.txt", "a = { if = { limit = { a > 1 } } }")]);
    for found in [
        messages(&events, &effect("country_event = { id = e.1 }")),
        messages(&values, &effect("add_gold = a")),
    ] {
        assert_eq!(found, ["blocks, calls and events nest deeper than the limit of 200"]);
    }
}

#[test]
fn deep_blocks_fit_on_the_stack() {
    for opening in [
        "NOT = {",
        "any_owned_pop = { root = {",
        "leaf = {",
        "if = { limit = {",
        "count_capital_scope = { count > 0 limit = { root = {",
    ] {
        let levels = opening.matches('{').count();
        let depth = (limits::RUN_DEPTH + 50) / levels;
        let deep = opening.repeat(depth) + &"}".repeat(depth * levels);
        let outcome = run(&stellaris(), &format!("{WORLD} expect = {{ always = no {deep} }}"));
        assert!(!outcome.tree.passed());
    }
}

#[test]
fn an_explanation_is_cut_short_but_keeps_its_outcome() {
    let nested = "all_owned_pop = { root = { ".repeat(9) + &"} }".repeat(9);
    let verdict = run(&stellaris(), &format!("{WORLD} expect = {{ {nested} always = no }}")).tree;
    let explanation = verdict.explanations().next().unwrap();
    assert!(!explanation.holds());
    assert_eq!(explanation.to_string().lines().count(), limits::EXPLAINED_STATEMENTS);
}

#[test]
fn a_remainder_by_zero_fails_the_test() {
    let outcome = run(&stellaris(), &effect("modulo_variable = { which = cost value = 0 }"));
    assert!(outcome.has_errors() && !outcome.tree.passed());
}
