//! Variables, weights and script values.

use clausewitz::{Game, Source};

use crate::{WORLD, expect, expect_in, load, stellaris};

#[test]
fn variables_are_fixed_point() {
    for (effect, value) in [
        ("change_variable = { which = cost value = capital_scope.heat }", "13"),
        ("subtract_variable = { which = cost value = modifier:edict_length_mult }", "9.8"),
        (
            "divide_variable = { which = cost value = 3 } multiply_variable = { which = cost value = 3 }",
            "9.99999",
        ),
        ("divide_variable = { which = cost value = 0 }", "42949.67295"),
        ("modulo_variable = { which = cost value = 4 }", "2"),
        ("round_variable_to_closest = { which = cost value = 4 }", "12"),
        ("set_variable = { which = cost value = -2.5 } round_variable = cost", "-3"),
        ("set_variable = { which = cost value = -2.5 } floor_variable = cost", "-3"),
        ("set_variable = { which = cost value = -2.5 } ceiling_variable = cost", "-2"),
        ("set_variable = { which = cost value = unset }", "0"),
        ("export_modifier_to_variable = { modifier = edict_length_mult variable = cost }", "0.2"),
        (
            "export_trigger_value_to_variable = { trigger = num_assigned_jobs parameters = { job = clerk } variable = cost }",
            "7",
        ),
        (
            "export_trigger_value_to_variable = { trigger = count_owned_pop parameters = { limit = { age > 30 } } variable = cost }",
            "2",
        ),
    ] {
        expect(effect, &format!("yes check_variable = {{ which = cost value = {value} }}"));
    }
}

#[test]
fn variables_belong_to_their_object() {
    expect(
        "from = { copy_flags_and_variables_from = root } clear_variable = cost",
        "no is_variable_set = cost
        yes from = { is_variable_set = cost has_country_flag = met_fallen }
        yes from = { check_variable_arithmetic = { which = cost add = 2 multiply = 3 value = 36 } check_variable = { which = cost value = 10 } }",
    );
}

#[test]
fn weights_apply_in_written_order() {
    let mods = stellaris();
    let file = Source::new("tests/a.txt", format!("test = {{ {WORLD} }}"));
    let tests = clausewitz::run::tests(&mods, &file).into_result().unwrap();
    for (block, value) in [
        ("", "1"),
        ("add = 1 factor = 3 base = 4", "15"),
        ("weight = 7 subtract = cost abs = yes square = yes square_root = yes pow = 2", "9"),
        ("base = 17 modulo = 10 round_to = 5 max = 4 divide = 8 ceiling = yes min = 0.5", "1"),
        (
            "modifier = { factor = 2 is_ai = no add = 1 desc = x } modifier = { factor = 0 is_ai = yes }",
            "3",
        ),
        (
            "complex_trigger_modifier = { trigger = size trigger_scope = capital_scope mode = add mult = 0.5 }",
            "7",
        ),
        (
            "complex_trigger_modifier = { trigger = num_pops mode = mult potential = { is_ai = yes } }",
            "1",
        ),
    ] {
        let block = mods.expand(&Source::new("weight.txt", format!("{block}\n"))).tree;
        let weight = tests[0].weight(&block);
        assert_eq!(weight.diagnostics, []);
        assert_eq!(weight.tree.unwrap().value().unwrap().to_string(), value, "{block:?}");
    }
}

#[test]
fn script_values_start_at_zero_in_their_scope() {
    let values = "per_pop = { add = trigger:num_pops mult = $RATE|2$ }";
    expect_in(
        &load(Game::Stellaris, &[("common/script_values/a.txt", values)]),
        "effect = { set_variable = { which = own value = value:per_pop } }",
        "yes check_variable = { which = own value = 80 } num_pops = from.value:per_pop|RATE|8|",
    );
}

#[test]
fn newer_games_have_their_own_spellings() {
    let values = "fee = 3\ntax = { value = num_pops if = { limit = { is_ai = no } add = { value = fee multiply = 2 } }
        every_owned_pop = { limit = { has_job = miner } add = age } }";
    expect_in(
        &load(Game::Ck3, &[("common/script_values/a.txt", values)]),
        "effect = { change_variable = { name = cost add = tax } set_global_variable = { name = g value = 2 }
            set_local_variable = { name = l value = global_var:g } set_variable = seen
            set_variable = { name = home value = capital_scope } set_variable = { name = mood value = flag:calm }
            capital_scope = { save_scope_as = seat } overlord ?= { wrong = yes } add_character_flag = { flag = x } }",
        "yes var:cost = 136 local_var:l = 2 has_variable = seen has_global_variable = g tax > 100
        yes var:home = scope:seat var:home = { size = 12 } scope:seat.var:heat < 4 scope:seat.size = 12
        yes var:mood = flag:calm exists = var:seen
        no var:mood = flag:wild
        no var:unset < 1
        no ran = wrong",
    );
}

#[test]
fn hoi4_has_a_short_form() {
    expect_in(
        &load(Game::Hoi4, &[]),
        "effect = { add_to_variable = { cost = 2 } set_variable = { var = b value = cost } clr_country_flag = met_fallen
            set_temp_variable = { t = 9 tooltip = x } clamp_temp_variable = { var = t max = 4 } set_variable = { global.g = t } }",
        "yes check_variable = { b > 11 } check_variable = { global.g = 4 }\nno check_variable = { b > 12 }\nno has_country_flag = met_fallen",
    );
}

#[test]
fn hoi4_compares_in_words() {
    expect_in(
        &load(Game::Hoi4, &[]),
        "",
        "yes check_variable = { var = cost value = 11 compare = less_than }
        no check_variable = { var = cost value = 10 compare = not_equals }
        yes check_variable = { var = cost value = 9 }
        no check_variable = { cost = 9 }",
    );
}

#[test]
fn a_second_which_or_a_scope_names_another_variable() {
    expect_in(
        &load(Game::Eu4, &[]),
        "effect = { set_variable = { which = b which = cost } change_variable = { which = b which = cost }
            capital_scope = { set_variable = { which = b value = prev } multiply_variable = { which = b which = root } } }",
        "yes check_variable = { which = b value = 20 } check_variable = { which = b which = cost }
        no check_variable = { which = cost which = b }
        yes capital_scope = { check_variable = { which = b value == 400 } }",
    );
}
