//! The format of script tests.

use clausewitz::{Game, Source};

use crate::{WORLD, load, messages, run, stellaris};

#[test]
fn each_fault_fails_its_test_with_one_message() {
    let valid = "world = { country:a = { } } scope = country:a expect = { }";
    assert!(run(&stellaris(), valid).tree.passed());
    for (old, new, message) in [
        ("expect", "expekt", "a test has no key `expekt`; did you mean `expect`?"),
        ("world", "wrold", "did you mean `world`?"),
        ("scope", "scoep", "did you mean `scope`?"),
        ("expect = { }", "", "this test has no `expect`"),
        ("scope = country:a", "", "this test has no `scope`"),
        ("scope = country:a", "scope = contry:a", "did you mean `country:a`?"),
        ("expect = { }", "expect = { } expect = { }", "`expect` is given twice"),
        ("expect = { }", "expect = yes", "a block in braces"),
        ("expect = { }", "expect = { is_ai }", "no trigger"),
        ("expect = { }", "expect = { NOT = { ran = { efect = a } } }", "did you mean `effect`?"),
        ("expect = { }", "expect = { ran = { count = 0 } }", "needs the name of an `effect`"),
        ("expect", "seed = -1 expect", "a seed is a whole number"),
        ("expect", "option = a expect", "needs an `event`"),
        ("expect", "event = a.1 effect = { } expect", "not both"),
        ("a = { }", "a = { } country:a = { }", "twice"),
        ("a = { }", "a = { } global_flag = { }", "did you mean `global_flags`?"),
        ("a = { }", "a = { owner = country:b }", "the world has no object `country:b`"),
        ("a = { }", "a = { has_faith = faith:norse }", "only a word takes quotes"),
        ("a = { }", "a = { variable = { x = 1 } }", "did you mean `variables`?"),
        ("a = { }", "a = { variables = { x = many } }", "only `name = number`"),
        ("a = { }", "a = { num_pops > 3 }", "no other operator"),
        ("a = { }", "a = { is_ai }", "`name = value`"),
    ] {
        let text = valid.replace(old, new);
        let found = messages(&stellaris(), &text);
        assert!(found.len() == 1 && found[0].contains(message), "{text}: {found:?}");
        assert!(!run(&stellaris(), &text).tree.passed(), "{text}");
    }
}

#[test]
fn names_that_would_quietly_do_nothing_get_a_warning() {
    let mods = load(
        Game::Stellaris,
        &[
            ("common/scripted_effects/a.txt", "give_gift = { add_gold = 1 }"),
            ("common/scripted_triggers/a.txt", "is_rich = { gold > 5 } is_al = { }"),
        ],
    );
    for (text, message) in [
        ("effect = { give_gfit = yes } expect = { }", "did you mean `give_gift`?"),
        ("expect = { NOT = { is_rish = yes } }", "did you mean `is_rich`?"),
        ("expect = { NOT = { has_ethik = ethic_pacifist } }", "did you mean `has_ethic`?"),
        ("expect = { NOT = { ran = give_gift } }", "only leaf effects are recorded"),
    ] {
        let found = messages(&mods, &format!("{WORLD} {text}"));
        assert!(found.len() == 1 && found[0].contains(message), "{text}: {found:?}");
    }
    assert_eq!(messages(&mods, &format!("{WORLD} expect = {{ is_ai = no }}")), [""; 0]);
}

#[test]
fn an_error_in_a_definition_fails_only_the_tests_that_call_it() {
    let files = clausewitz::MemoryFiles::from_iter([(
        "common/scripted_effects/a.txt",
        "again = { again = yes }",
    )]);
    let mods =
        clausewitz::load(&[&files], &clausewitz::LoadOptions::new().with_game(Game::Stellaris))
            .tree;
    let text = ["", "again = yes", ""]
        .map(|effect| format!("test = {{ {WORLD} effect = {{ {effect} }} expect = {{ }} }}\n"));
    let tests = clausewitz::run::tests(&mods, &Source::new("tests/a.txt", text.concat())).tree;
    assert_eq!(
        Vec::from_iter(tests.iter().map(|test| test.run().tree.passed())),
        [true, false, true]
    );
}

#[test]
fn a_file_may_state_its_format() {
    let mods = stellaris();
    let read = |head: &str| {
        let text =
            format!("{head}\ntest = {{ world = {{ a:b = {{ }} }} scope = a:b expect = {{ }} }}");
        let tests = clausewitz::run::tests(&mods, &Source::new("tests/a.txt", text));
        (tests.tree.len(), tests.diagnostics.first().map(|found| found.message.clone()))
    };
    assert_eq!(read("\u{feff}format = 1\r"), (1, None));
    assert_eq!(read("format = 2"), (0, Some("this version reads only tests of format 1".into())));
    assert_eq!(read("tset = { }"), (1, Some("a test file has no key `tset`".into())));
}

#[test]
fn a_world_can_start_with_flags_and_targets() {
    let test = "world = {
        country:a = { flags = { met_@country:b } has_country_flag = old has_relation_flag = { who = country:b flag = pact } }
        country:b = { has_trait = { tall wise } }
        global_flags = { dawn }  event_targets = { foe = country:b }
    }
    scope = country:a  from = { country:a country:b }
    expect = {
        has_country_flag = met_@fromfrom  has_country_flag = old  has_global_flag = dawn
        has_relation_flag = { who = event_target:foe flag = pact }  from.from = { has_trait = wise }
    }";
    let outcome = run(&stellaris(), test);
    assert!(outcome.tree.passed(), "{outcome:?}");
}
