//! Firing events.

use clausewitz::{Game, Mods};

use crate::{WORLD, expect_in, load, messages, run};

const EVENTS: &str = "namespace = e
country_event = {
    id = e.1
    pre_triggers = { is_ai = no }
    trigger = { num_pops > 10 }
    immediate = { save_event_target_as = sender  capital_scope = { planet_event = { id = e.2 } } }
    option = { name = e.1.a trigger = { is_ai = yes } wrong = yes }
    option = { name = e.1.a ai_chance = { factor = 1 } first = yes country_event = { id = e.3 days = 5 } }
    option = { name = e.1.b allow = { num_pops > 100 } wrong = yes }
    after = { last = yes }
}
planet_event = {
    id = e.2
    fire_only_once = yes
    immediate = { seen = { by = from before = fromfrom sender = event_target:sender in = root } }
}
country_event = { id = e.3 trigger = { num_pops > 100 } immediate = { wrong = yes } }";

fn mods() -> Mods {
    load(Game::Stellaris, &[("events/e.txt", EVENTS)])
}

#[test]
fn an_event_runs_its_immediate_and_the_chosen_option() {
    expect_in(&mods(), "event = e.1", "yes fired = yes fired = e.2\nno ran = first\nno ran = last");
    for option in ["e.1.a", "1"] {
        expect_in(
            &mods(),
            &format!("event = e.1 option = {option}"),
            "yes ran = first ran = last ran = { effect = country_event value = { id = e.3 } }
            no ran = ai_chance
            no ran = wrong
            no fired = e.3",
        );
    }
}

#[test]
fn an_event_that_is_refused_does_nothing() {
    expect_in(&mods(), "event = e.3", "yes fired = no\nno ran = wrong");
    expect_in(&mods(), "event = e.2", "yes fired = no");
    let shown =
        run(&mods(), &format!("{WORLD} event = e.3 expect = {{ fired = yes }}")).tree.to_string();
    assert!(
        shown.contains("the event did not fire:") && shown.contains("num_pops > 100  # it is 40"),
        "{shown}"
    );
}

#[test]
fn a_fired_event_knows_its_sender() {
    let seen = "by = country:a before = country:b sender = country:a in = planet:p";
    expect_in(
        &mods(),
        "event = e.1",
        &format!("yes ran = {{ effect = seen value = {{ {seen} }} }}"),
    );
    expect_in(
        &mods(),
        "effect = { capital_scope = { planet_event = { id = e.2 scopes = { from = from } } planet_event = { id = e.2 } } }",
        "yes ran = { effect = seen count = 1 } ran = { effect = seen value = { by = country:b } }",
    );
}

#[test]
fn an_option_that_is_not_allowed_fails_the_test() {
    let verdict = run(&mods(), &format!("{WORLD} event = e.1 option = e.1.b expect = {{ }}")).tree;
    assert!(!verdict.passed() && verdict.to_string().starts_with("the option cannot be chosen"));
}

#[test]
fn unknown_events_and_options_get_near_names() {
    let faults = |action| messages(&mods(), &format!("{WORLD} {action} expect = {{ fired = no }}"));
    assert_eq!(faults("event = e.11"), ["the mods have no event `e.11`; did you mean `e.1`?"]);
    assert_eq!(
        faults("event = e.1 option = e1.a"),
        ["the event has no option `e1.a`; did you mean `e.1.a`?"]
    );
}
