//! Random effects.

use crate::{WORLD, expect, run, stellaris};

#[test]
fn draws_follow_their_weights() {
    // Each bound is more than four standard deviations from the mean.
    expect(
        "while = { count = 1000
            random = { chance = 10 modifier = { factor = 2 is_ai = no } lucky = yes }
            random_list = { 1 = { rare = yes } 1 = { modifier = { add = 2 } common = yes } 9 = { modifier = { factor = 0 } never = yes } }
            random_owned_pop = { weights = { base = 1 modifier = { factor = 8 age = 30 } } picked = yes }
            random_list = { 0 = { never = yes } } random = { chance = 0 never = yes } random = { chance = 100 sure = yes }
        }",
        "yes ran = { effect = lucky count > 145 } ran = { effect = lucky count < 255 }
        yes ran = { effect = rare count > 190 } ran = { effect = common count > 690 }
        yes ran = { effect = picked scope = pop:x count > 745 } ran = { effect = picked scope = pop:x count < 855 }
        yes ran = { effect = never count = 0 } ran = { effect = sure count = 1000 }",
    );
}

#[test]
fn a_locked_list_draws_once() {
    expect(
        "while = { count = 50 locked_random_list = { 1 = { a = yes } 1 = { b = yes } } }",
        "yes OR = { ran = { effect = a count = 50 } ran = { effect = b count = 50 } }",
    );
}

/// Stored tests rely on their seeds, so these draws are part of format 1.
#[test]
fn a_seed_always_gives_the_same_draws() {
    let mods = stellaris();
    let heads = |seed| {
        let effect = "effect = { random_list = { 1 = { heads = yes } 1 = { } } }";
        let test =
            run(&mods, &format!("{WORLD} seed = {seed} {effect} expect = {{ ran = heads }}"));
        if test.tree.passed() { 'h' } else { 't' }
    };
    assert_eq!(String::from_iter((0..16).map(heads)), "ththhhthhhhthhtt");
}
