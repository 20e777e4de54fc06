//! Running script, and script tests.

mod chance;
mod effects;
mod events;
mod format;
mod guide;
mod limits;
mod numbers;
mod properties;
mod triggers;

use clausewitz::run::Verdict;
use clausewitz::{Game, LoadOptions, MemoryFiles, Mods, Parsed, Source};

/// Two countries, of which `a` has a planet and three pops.
const WORLD: &str = "world = {
    country:a = {
        num_pops = 40  has_ethic = ethic_pacifist  has_ethic = ethic_egalitarian  is_ai = no  date = 2210.1.5
        capital_scope = planet:p  owned_pop = { pop:x pop:y pop:z }
        is_at_war_with = country:b  is_at_war_with = country:a
        num_assigned_jobs = { job = miner value = 3 }  num_assigned_jobs = { job = clerk value = 7 }
        flags = { met_fallen }  variables = { cost = 10 }  modifiers = { edict_length_mult = 0.2 }
    }
    country:b = { num_pops = 5  overlord = country:a }
    planet:p = { owner = country:a  size = 12  variables = { heat = 3 } }
    pop:x = { has_job = miner  age = 30 }  pop:y = { has_job = miner  age = 50 }  pop:z = { age = 40 }
} scope = country:a from = country:b";

fn load(game: Game, files: &[(&str, &str)]) -> Mods {
    let files = MemoryFiles::from_iter(files.iter().copied());
    clausewitz::load(&[&files], &LoadOptions::new().with_game(game)).into_result().unwrap()
}

fn stellaris() -> Mods {
    load(Game::Stellaris, &[])
}

/// Runs the one test whose block is `text`.
fn run(mods: &Mods, text: &str) -> Parsed<Verdict> {
    let file = Source::new("tests/a.txt", format!("test = {{ {text} }}\n"));
    clausewitz::run::tests(mods, &file).and_then(|tests| tests[0].run())
}

/// Asserts that, after `action` in [`WORLD`], each line of `triggers` comes out as the `yes` or `no` before it.
#[track_caller]
fn expect_in(mods: &Mods, action: &str, triggers: &str) {
    for line in triggers.lines() {
        let (wanted, trigger) = line.trim().split_once(' ').unwrap();
        let outcome = run(mods, &format!("{WORLD} {action} expect = {{ {trigger} }}"));
        assert!(!outcome.has_errors(), "{line}\n{:?}", outcome.diagnostics);
        assert_eq!(outcome.tree.passed(), wanted == "yes", "{line}\n{}", outcome.tree);
    }
}

#[track_caller]
fn expect(effect: &str, triggers: &str) {
    expect_in(&stellaris(), &format!("effect = {{ {effect} }}"), triggers);
}

/// The messages that the test whose block is `text` gives.
fn messages(mods: &Mods, text: &str) -> Vec<String> {
    let help = |help: Option<String>| help.map_or(String::new(), |help| format!("; {help}"));
    run(mods, text).diagnostics.into_iter().map(|found| found.message + &help(found.help)).collect()
}
