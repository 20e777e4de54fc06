//! Control flow, flags and targets in effects.

use clausewitz::Game;

use crate::{expect, expect_in, load};

#[test]
fn one_branch_runs() {
    let ran = |name: &str| format!("yes ran = {name}\nno ran = wrong");
    for effect in [
        "if = { limit = { is_ai = yes } wrong = yes } else_if = { limit = { is_ai = no } right = yes } else = { wrong = yes }",
        "if = { limit = { is_ai = yes } wrong = yes else = { right = yes } }",
        "if = { limit = { is_ai = no } right = yes else = { wrong = yes } }",
        "if = { limit = { is_ai = yes } if = { limit = { always = no } } else = { wrong = yes } } else = { right = yes }",
        "switch = { trigger = has_ethic ethic_x = { wrong = yes } ethic_pacifist = { right = yes } ethic_egalitarian = { wrong = yes } }",
        "switch = { trigger = has_country_flag default = { wrong = yes } met_fallen = { right = yes } }",
        "switch = { trigger = num_pops 30 > { wrong = yes } 50 > { right = yes } }",
        "inverted_switch = { trigger = has_ethic ethic_pacifist = { wrong = yes } default = { right = yes } }",
        "tooltip = { wrong = yes } hidden_effect = { right = yes }",
    ] {
        expect(effect, &ran("right"));
    }
}

#[test]
fn loops() {
    expect("while = { count = cost a = yes }", "yes ran = { effect = a count = 10 }");
    expect("while = { limit = { always = yes } a = yes }", "yes ran = { effect = a count = 1000 }");
    expect(
        "while = { limit = { check_variable = { which = cost value > 6 } } subtract_variable = { which = cost value = 1 } a = yes }",
        "yes ran = { effect = a count = 4 }",
    );
}

#[test]
fn break_ends_only_its_scope() {
    let stop = "stop = { if = { limit = { always = yes } break = yes } wrong = yes }";
    expect_in(
        &load(Game::Stellaris, &[("common/scripted_effects/a.txt", stop)]),
        "effect = { every_owned_pop = { before = yes stop = yes wrong = yes } after = yes stop = yes wrong = yes }",
        "yes ran = { effect = before count = 3 } ran = after\nno ran = wrong",
    );
}

#[test]
fn iterators_choose_their_members() {
    expect(
        "every_owned_pop = { limit = { has_job = miner } kill_pop = yes }
        ordered_owned_pop = { order_by = trigger:age position = 0 oldest = yes }
        ordered_owned_pop = { order_by = trigger:age position = 1 inverse = yes middle = yes }
        ordered_owned_pop = { order_by = trigger:age position = 3 wrong = yes }
        random_owned_pop = { limit = { age < 35 } youngest = yes }
        random_owned_ship = { wrong = yes }",
        "yes ran = { effect = kill_pop count = 2 } ran = { effect = kill_pop scope = pop:x count = 1 }
        no ran = { effect = kill_pop scope = pop:z }
        yes ran = { effect = oldest scope = pop:y } ran = { effect = middle scope = pop:z }
        yes ran = { effect = youngest scope = pop:x }
        no ran = wrong",
    );
}

#[test]
fn members_are_collected_before_any_body_runs() {
    expect(
        "every_owned_pop = { limit = { NOT = { has_global_flag = seen } } set_global_flag = seen a = yes }",
        "yes ran = { effect = a count = 3 }",
    );
}

#[test]
fn leaves_are_recorded_with_their_numbers_worked_out() {
    expect(
        "add_resource = { energy = cost mult = trigger:num_pops } set_owner = from add_trait = ruler",
        "yes ran = { effect = add_resource value = { energy = 10 mult > 39 } }
        no ran = { effect = add_resource value = { energy = 11 } }
        yes ran = { effect = set_owner value = country:b } ran = { effect = add_trait value = ruler }",
    );
}

#[test]
fn flags() {
    expect(
        "remove_country_flag = met_fallen  set_country_flag = met_@from.overlord.capital_scope
        set_global_flag = dawn  set_timed_country_flag = { flag = truce years = 1 days = 5 }
        set_relation_flag = { who = from flag = pact }  capital_scope = { set_planet_flag = seen@prev }",
        "no has_country_flag = met_fallen
        yes has_country_flag = met_p has_country_flag = met_@capital_scope
        no has_country_flag = met_@from
        yes from = { has_global_flag = dawn }
        no has_country_flag = dawn
        yes has_country_flag = truce timed_flag_days_left = { flag = truce value = 365 }
        yes has_relation_flag = { who = from flag = pact }
        yes from = { reverse_has_relation_flag = { who = root flag = pact } }
        no from = { has_relation_flag = { who = root flag = pact } }
        yes capital_scope = { has_planet_flag = seen@owner }
        no capital_scope = { has_country_flag = seen@owner }",
    );
}

#[test]
fn event_targets() {
    expect(
        "capital_scope = { save_event_target_as = home save_global_event_target_as = gone }
        from = { save_global_event_target_as = home save_global_event_target_as = foe@root }
        clear_global_event_target = gone",
        "yes event_target:home = { size = 12 } event_target:home.owner = root
        yes event_target:foe@this = from
        no exists = event_target:gone",
    );
}
