//! Triggers, on the built-in world.

use clausewitz::Game;

use crate::{WORLD, expect, expect_in, load, messages, run, stellaris};

#[test]
fn logic() {
    expect(
        "",
        "yes AND = { }
        no OR = { }
        yes or = { always = no always = yes }
        no NOT = { always = no always = yes }
        no NOR = { always = no always = yes }
        yes NAND = { always = no always = yes }
        yes calc_true_if = { amount = 2 always = yes always = no is_ai = no }
        no calc_true_if = { amount > 2 always = yes always = no is_ai = no }
        yes custom_tooltip = { fail_text = x is_ai = no }
        no hidden_trigger = { is_ai = yes }
        yes conditional_tooltip = { trigger = { is_ai = yes } always = no }",
    );
}

#[test]
fn a_chain_of_if_is_one_trigger() {
    expect(
        "",
        "yes OR = { if = { limit = { always = no } always = no } }
        no OR = { if = { limit = { always = no } } else = { always = no } }
        no if = { limit = { always = no } } else_if = { limit = { is_ai = no } always = no } else = { }
        yes if = { limit = { is_ai = no } always = yes } else = { always = no }
        no if = { limit = { is_ai = yes } else = { always = no } }
        yes if = { limit = { is_ai = no } else = { always = no } }
        no trigger_if = { limit = { always = no } } trigger_else = { always = no }
        no switch = { trigger = has_ethic ethic_pacifist = { always = no } default = { } }",
    );
}

#[test]
fn facts() {
    expect(
        "",
        "yes has_ethic = ethic_pacifist HAS_ETHIC = \"ethic_egalitarian\"
        no has_ethic = ethic_militarist
        no has_ethic != ethic_pacifist
        yes num_pops = 40 num_pops >= 40.0 num_pops < 41 num_pops != 39
        no num_pops = 39
        yes num_pops > cost num_pops > from.trigger:num_pops
        yes date > 2210.1.1 date < 2210.01.10
        yes is_ai = no is_homeworld = no
        no is_homeworld = yes
        no num_ships < 5
        yes num_assigned_jobs = { job = clerk value > 3 }
        no num_assigned_jobs = { job = miner value > 3 }
        yes is_at_war_with = from is_at_war_with = this
        no is_at_war_with = capital_scope
        yes check_modifier_value = { modifier = edict_length_mult value = 0.2 }",
    );
}

#[test]
fn scopes() {
    expect(
        "",
        "yes capital_scope = { size = 12 owner = root prev = { num_pops = 40 } }
        yes capital_scope.owner = { is_same_value = root PREV = { is_scope_type = country } }
        yes from = { overlord = { capital_scope = { prevprev = { num_pops = 5 } prev.prev = from } } }
        yes from = { NOT = { if = { limit = { prev = root } always = no } } }
        yes planet:p = { owner = country:a } root.capital_scope = planet:p
        yes exists = from.overlord.capital_scope
        no exists = overlord
        no exists = fromfrom
        no overlord = { always = yes }
        no overlord? = { always = yes }
        yes capital_scope? = { size = 12 }
        no overlord.capital_scope = { }
        no capital_scope = from",
    );
}

#[test]
fn iterators() {
    expect(
        "",
        "yes any_owned_pop = { has_job = miner age > 40 prev = root }
        no any_owned_pop = { has_job = miner age = 40 }
        no any_owned_ship = { }
        yes all_owned_ship = { always = no } all_owned_pop = { age > 20 }
        no all_owned_pop = { has_job = miner }
        yes any_owned_pop = { count = 2 has_job = miner } any_owned_pop = { percent > 0.6 has_job = miner }
        no any_owned_pop = { count = all has_job = miner }
        yes count_owned_pop = { limit = { has_job = miner } count = 2 } count_owned_ship = { count = 0 }
        yes count_owned_pop = { limit = { age > 0 } count = all }
        yes count_owned_pop = { limit = { age > 30 } count < all }
        no count_owned_pop = { count > 3 }",
    );
}

#[test]
fn scripted_triggers_change_no_scope() {
    let small = "is_small = { num_pops < $SIZE|10$ prev = root }";
    expect_in(
        &load(Game::Stellaris, &[("common/scripted_triggers/a.txt", small)]),
        "",
        "yes from = { is_small = yes }
        no from = { is_small = no }
        no from = { is_small = { SIZE = 5 } }
        no from = { switch = { trigger = is_small yes = { always = no } no = { } } }",
    );
}

#[test]
fn in_eu4_equal_means_at_least() {
    let triggers =
        "yes num_pops = 39 check_variable = { which = cost value = 9 }\nno num_pops = 41";
    expect_in(&load(Game::Eu4, &[]), "", triggers);
}

#[test]
fn an_explanation_shows_every_trigger() {
    let expect =
        "num_pops < 10 OR = { is_ai = yes any_owned_pop = { age > 45 } } overlord = { is_ai = no }";
    let outcome = run(
        &stellaris(),
        &format!("{WORLD} effect = {{ kill_pop = yes }} expect = {{ {expect} }}"),
    );
    let shown = "\
expected:
  no   num_pops < 10  # it is 40
  yes  OR
  no     is_ai = yes  # it is no
  yes    any_owned_pop
  no       pop:x
  no         age > 45  # it is 30
  yes      pop:y
  yes        age > 45  # it is 50
  no   overlord = { is_ai = no }  # does not exist
ran:
  country:a  kill_pop = yes
";
    assert_eq!(outcome.tree.to_string(), shown);
    assert_eq!(outcome.diagnostics, [], "the game never reaches the missing scope");
}

#[test]
fn what_the_game_logs_is_logged_once() {
    let effect = "while = { count = 3 overlord = { } overlord? = { } set_planet_flag = x }";
    assert_eq!(
        messages(&stellaris(), &format!("{WORLD} effect = {{ {effect} }} expect = {{ }}")),
        [
            "`overlord` leads nowhere from `country:a`",
            "`set_planet_flag` needs a planet scope, and this is `country:a`"
        ]
    );
}
