//! The game files that the PDXTools guide quotes. They are Paradox's, so are read from `../shared`.

use std::fs;

use clausewitz::{Game, Mods, Source};

use crate::{load, run};

const GUIDE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/guides/clausewitz.txt");

/// The definition that the guide gives as part of the file at `path`.
fn quoted(path: &str) -> String {
    let guide = fs::read_to_string(GUIDE).unwrap();
    let (_, rest) = guide.split_once(&format!("file: {path}")).unwrap();
    rest.split_once("\n}").unwrap().0.to_owned() + "\n}\n"
}

fn loaded(path: &str) -> Mods {
    load(Game::Stellaris, &[(path, &quoted(path))])
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn the_sacrifice_gives_the_right_boon_for_each_branch_and_size() {
    let mods = loaded("common/scripted_effects/00_scripted_effects.txt");
    // Two initiates, times 15, 20 or 25, times 0.8 below 100 pops and again below 50, over the pops.
    for (pops, boons) in [
        (10, ["1.9", "2.6", "3.2"]),
        (49, ["0.4", "0.5", "0.7"]),
        (50, ["0.5", "0.6", "0.8"]),
        (99, ["0.2", "0.3", "0.4"]),
        (100, ["0.3", "0.4", "0.5"]),
    ] {
        let gives = |seed, boon| {
            let test = format!(
                "world = {{
                    country:a = {{
                        num_pops = {pops}  num_assigned_jobs = {{ job = mortal_initiate value = 2 }}
                        modifiers = {{ edict_length_mult = 0.2 }}  owned_pop = {{ pop:x pop:y pop:z }}
                    }}
                    pop:x = {{ has_job = mortal_initiate }}  pop:y = {{ }}  pop:z = {{ has_job = mortal_initiate }}
                }}
                scope = country:a  seed = {seed}  effect = {{ death_cult_sacrifice_effect = yes }}
                expect = {{
                    check_variable = {{ which = sacrifice_result_mult value = {boon} }}
                    check_variable = {{ which = edict_length_modifiers value = 1.2 }}
                    NOT = {{ is_variable_set = sacrifice_random_mult }}
                    ran = {{ effect = kill_pop count = 2 }}
                }}"
            );
            let outcome = run(&mods, &test);
            assert_eq!(outcome.diagnostics, []);
            outcome.tree.passed()
        };
        let [low, middle, high] =
            boons.map(|boon| (0..60).filter(|&seed| gives(seed, boon)).count());
        assert_eq!(low + middle + high, 60, "{pops} pops");
        assert!(low > 0 && high > 0 && middle > low + high, "the branches weigh 1, 4 and 1");
    }
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn the_technologys_weights_are_right_for_each_ethic() {
    let path = "common/technology/00_soc_tech.txt";
    let text = quoted(path);
    let mods = load(Game::Stellaris, &[]);
    let technology = mods.expand(&Source::new(path, text)).into_result().unwrap().remove(0);
    for (facts, weights) in [
        ("", ["3", "1.5"]),
        ("has_ethic = ethic_militarist", ["3", "1.5"]),
        ("has_ethic = ethic_pacifist", ["4", "2"]),
        ("has_ethic = ethic_fanatic_pacifist", ["4", "2"]),
        ("has_ethic = ethic_authoritarian", ["3", "1.875"]),
        ("has_ethic = ethic_fanatic_authoritarian", ["3", "2.25"]),
        ("has_ethic = ethic_fanatic_authoritarian has_ethic = ethic_pacifist", ["4", "3"]),
        ("research_leader = leader:l", ["3", "1.875"]),
        (
            "research_leader = { area = society has_trait = leader_trait_expertise_statecraft }",
            ["3", "1.875"],
        ),
        (
            "research_leader = { area = physics has_trait = leader_trait_expertise_statecraft }",
            ["3", "1.5"],
        ),
    ] {
        let leader = "leader:l = { area = society has_trait = leader_trait_expertise_statecraft }";
        let test = format!(
            "test = {{ world = {{ country:a = {{ {facts} }} {leader} }} scope = country:a }}"
        );
        let tests = clausewitz::run::tests(&mods, &Source::new("tests/a.txt", test)).tree;
        let found = ["weight_modifier", "ai_weight"].map(|key| {
            let weight = tests[0].weight(technology.get(key).unwrap().block().unwrap());
            weight.tree.unwrap().value().unwrap().to_string()
        });
        assert_eq!(found, weights, "{facts}");
    }
}

#[test]
#[ignore = "needs third-party files in ../shared"]
fn the_colony_event_fires_only_when_it_should() {
    let mods = loaded("events/colony_events_1.txt");
    let setting = "world = {
        planet:p = { has_owner = yes original_owner = yes num_pops = 3 is_planet_class = pc_tundra owner = country:a }
        country:a = { has_authority = auth_democratic }
    } scope = planet:p event = colony.1 option = colony.1.a";
    let passes = |setting: &str, expect| {
        run(&mods, &format!("{setting} expect = {{ {expect} }}")).tree.passed()
    };
    assert!(passes(
        setting,
        "fired = yes has_global_flag = migrating_forests_global has_planet_flag = colony_event
        ran = { effect = add_deposit count = 1 } ran = { effect = enable_special_project count = 2 }"
    ));
    let barred = ["is_homeworld", "is_ai", "has_ground_combat", "is_capital", "is_occupied_flag"];
    let barred = barred.map(|fact| format!("{fact} = yes num_pops"));
    let changes = [
        ("has_owner = yes", ""),
        ("original_owner = yes", "original_owner = no"),
        ("num_pops = 3", "num_pops = 0"),
        ("pc_tundra", "pc_desert"),
        ("auth_democratic", "auth_machine_intelligence"),
        ("owner = country:a", ""),
        ("num_pops", "flags = { colony_event } num_pops"),
        ("world = {", "world = { global_flags = { migrating_forests_global }"),
    ];
    for (old, new) in
        changes.into_iter().chain(barred.iter().map(|fact| ("num_pops", fact.as_str())))
    {
        let expect = "fired = no NOT = { ran = add_deposit ran = begin_event_chain }";
        assert!(passes(&setting.replace(old, new), expect), "{old} to {new}");
    }
}
