//! What holds for any script.

use clausewitz::Source;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{WORLD, run, stellaris};

const KEYS: &str = "AND OR NOT NAND if else_if else limit switch trigger default calc_true_if amount count \
    any_owned_pop every_owned_pop random_owned_pop ordered_owned_pop count_owned_pop order_by position root prev \
    from capital_scope owner num_pops is_ai always exists random random_list chance 1 modifier add mult base pow \
    round_to which value set_variable divide_variable check_variable has_country_flag set_timed_country_flag \
    flag days break complex_trigger_modifier mode set_variable_to_random_value min max";
const WORDS: &str =
    "yes no 0 1 -3 92233720368547 cost all add root prev.from trigger:num_pops a@from a@ . é:é";

fn script() -> impl Strategy<Value = String> {
    let word = |words: &'static str| select(Vec::from_iter(words.split(' ')));
    let entry =
        (word(KEYS), word("= = > !="), word(WORDS)).prop_map(|(a, b, c)| format!("{a} {b} {c}"));
    let block =
        |inner| prop::collection::vec(inner, 0..5).prop_map(|items: Vec<String>| items.join(" "));
    block(
        entry
            .prop_recursive(4, 40, 4, move |inner| {
                (word(KEYS), block(inner)).prop_map(|(key, block)| format!("{key} = {{ {block} }}"))
            })
            .boxed(),
    )
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_script_runs_as_an_effect_and_as_a_weight(text in script()) {
        let mods = stellaris();
        let file = Source::new("tests/a.txt", format!("test = {{ {WORLD} effect = {{ {text} }} }}"));
        let tests = clausewitz::run::tests(&mods, &file).into_result().unwrap();
        let weight = tests[0].weight(&mods.expand(&Source::new("a.txt", text + "\n")).tree);
        prop_assert_eq!(weight.has_errors(), weight.tree.is_none());
    }

    #[test]
    fn a_trigger_or_its_negation_fails_and_the_explanation_agrees(text in script()) {
        let mods = stellaris();
        let [plain, negated] = ["AND", "NAND"]
            .map(|logic| run(&mods, &format!("{WORLD} expect = {{ {logic} = {{ {text} }} }}")).tree);
        prop_assert_ne!(plain.passed(), negated.passed());
        let explanations: Vec<_> = plain.explanations().chain(negated.explanations()).collect();
        prop_assert!(explanations.len() == 1 && !explanations[0].holds());
    }
}
