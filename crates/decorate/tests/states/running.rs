//! The machine and its timelines.

use decorate::rand_pcg::Pcg32;
use decorate::{
    Action, Ending, Game, LoadOptions, Machine, MemoryFiles, NativeLabel, RunOptions, Stall, Target,
};

use crate::{actor, codes, letters, load, thing, weapon};

/// The first 12 tics of `T`.
fn shown(file: &str, label: &str, options: RunOptions) -> String {
    letters(load(file).tree.class("T").unwrap(), label, options.with_tics(12))
}

fn from_go(block: &str) -> String {
    shown(&thing(&format!("Go:\n{block}")), "Go", RunOptions::new())
}

#[test]
fn keywords_decide_what_follows() {
    assert_eq!(from_go("TEST A 2\nTEST B 0\nTEST C 1\nstop"), "AAC");
    assert_eq!(from_go("TEST AB 2\nloop"), "AABBAABBAABB");
    assert_eq!(from_go("TEST A 2\nTEST B 0\nwait"), "AABBBBBBBBBB");
    assert_eq!(from_go("TEST A 1\nTEST B -1\nstop"), "ABBBBBBBBBBB");
    assert_eq!(from_go("TEST ABC 1\ngoto Go+1"), "ABCBCBCBCBCB");
}

#[test]
fn fast_rounds_down_in_eternity_and_up_in_zdoom() {
    let block = "Go:\nTEST A 5 fast\nTEST B 1 fast\nTEST C 2\nstop";
    let fast = RunOptions::new().with_fast(true);
    assert_eq!(shown(&thing(block), "Go", fast), "AABCC");
    assert_eq!(shown(&actor(block), "Go", fast), "AAABCC");
    assert_eq!(
        shown(&actor("Go:\nTEST A 2 slow\nstop"), "Go", RunOptions::new().with_slow(true)),
        "AAAA"
    );
}

#[test]
fn a_jumping_frame_is_never_shown_unless_the_thing_spawns_in_it() {
    let block = "Spawn:\nTEST A 2 A_Jump(256, 2)\nTEST B 1\nTEST C 1\nloop";
    assert_eq!(shown(&thing(block), "Spawn", RunOptions::new()), "AABCCCCCCCCC");
    let at_once = actor(&block.replace("A_Jump", "nodelay A_Jump"));
    assert_eq!(shown(&at_once, "Spawn", RunOptions::new()), "CCCCCCCCCCCC");
}

#[test]
fn a_jump_takes_its_chance_and_picks_evenly() {
    let block =
        "Go:\nTEST A 1 A_Jump(128, B, C)\nloop\nB:\nTEST B 1\ngoto Go\nC:\nTEST C 1\ngoto Go";
    let loaded = load(thing(block)).tree;
    let shown = letters(loaded.class("T").unwrap(), "Go", RunOptions::new().with_tics(8000));
    for (letter, share) in [('A', 4000), ('B', 2000), ('C', 2000)] {
        assert!(shown.matches(letter).count().abs_diff(share) < 200, "{letter}");
    }
}

#[test]
fn counters_count_and_jump() {
    let count = "TEST A 1 A_SetCounter(2, 1, add)\n";
    let until =
        |test: &str| from_go(&format!("{count}TEST B 1 A_CounterJump(Go, {test}, 2)\nstop"));
    assert_eq!(until("less, 3"), "AAAB");
    assert_eq!(until("lessorequal, 0x3"), "AAAAB");
    assert_eq!(until("5, 2"), "AAB");
    assert_eq!(until("less_counter, 0"), "AB");
    assert_eq!(from_go("TEST A 1 A_CounterJump(Go, equal, 0, 8)\nstop"), "A");
    let cases = "stop\nX:\nTEST C 1\nTEST D 1\nstop";
    assert_eq!(from_go(&format!("{count}TEST B 1 A_CounterSwitch(2, X, 2)\n{cases}")), "AD");
    assert_eq!(from_go(&format!("{count}TEST B 1 A_CounterSwitch(2, X, 1)\n{cases}")), "AB");
    assert_eq!(from_go(&format!("{count}TEST B 1 A_CounterSwitchEx(2, Go, X)\n{cases}")), "ACD");
}

#[test]
fn a_goto_is_bound_at_load_and_an_argument_as_it_runs() {
    let parent =
        thing("Go:\nTEST A 1\ngoto See\nAsk:\nTEST A 1 A_Jump(256, See)\nSee:\nTEST P 1\nstop");
    let loaded =
        load(parent + "thingtype Child : T { states @\"See:\nTEST C 1\ngoto Super::See\"@ }").tree;
    let child = loaded.class("child").unwrap();
    assert_eq!(letters(child, "Go", RunOptions::new()), "AP");
    assert_eq!(letters(child, "Ask", RunOptions::new()), "CP");
}

#[test]
fn a_zero_in_an_offset_follows_the_games_rule() {
    let text = weapon(
        "Fire:\nTEST A 1 offset(5, 40)\nTEST B 1 offset(0, 50)\nTEST C 1 offset(7, 0)\nstop",
    );
    let files = MemoryFiles::from_iter([("a.edf", text)]);
    let positions = |game| {
        let loaded = decorate::load(&files, &["a.edf"], &LoadOptions::new().with_game(game)).tree;
        let played =
            loaded.class("T").unwrap().play("Fire", &RunOptions::new(), &mut Pcg32::new(1, 1));
        played.unwrap().tree.pictures.iter().map(|shown| shown.1.position).collect::<Vec<_>>()
    };
    assert_eq!(positions(Game::Doom), [(5, 40), (5, 40), (7, 0)]);
    assert_eq!(positions(Game::Heretic), [(5, 40), (5, 50), (7, 50)]);
}

#[test]
fn an_interpolated_offset_glides_for_one_tic() {
    let loaded =
        load(weapon("Fire:\nTEST A 1 offset(2, 40)\nTEST B 2 offset(6, 60, interpolate)\nstop"))
            .tree;
    let played = loaded.class("T").unwrap().play("Fire", &RunOptions::new(), &mut Pcg32::new(1, 1));
    let halfway: Vec<_> =
        played.unwrap().tree.pictures.iter().map(|shown| shown.1.position_at(0.5)).collect();
    assert_eq!(halfway, [(2.0, 40.0), (4.0, 50.0), (6.0, 60.0)]);
}

#[test]
fn each_engine_meets_a_zero_tic_cycle_in_its_own_way() {
    let block = "Go:\nTEST AB 0\nloop";
    for (file, stall) in [
        (thing(block), Stall::Cycle),
        (weapon(block), Stall::Hang),
        (actor(block), Stall::Destroyed),
    ] {
        let loaded = load(file).tree;
        let class = loaded.class("T").unwrap();
        let mut machine = Machine::new(class, &RunOptions::new());
        machine.enter(class.label("Go").unwrap().target, &mut Pcg32::new(1, 1), &mut ());
        assert_eq!(machine.stall(), Some(stall));
        let played = class.play("Go", &RunOptions::new(), &mut Pcg32::new(1, 1)).unwrap();
        assert_eq!(
            (played.tree.ending, codes(&played.diagnostics)),
            (Ending::Stalls, vec!["zero-tic-cycle"])
        );
    }
}

#[test]
fn a_host_runs_actions_and_may_jump() {
    let block = "Spawn:\nTEST A 1 A_Look\nTEST B 9 A_HealthJump(Death, 0, 0, 0)\nloop\nDeath:\nTEST C 9 A_Scream\nstop";
    let loaded = load(thing(block)).tree;
    let mut machine = Machine::new(loaded.class("T").unwrap(), &RunOptions::new());
    let (mut random, mut ran) = (Pcg32::new(1, 1), Vec::new());
    let mut host = |action: &Action, machine: &mut Machine<'_>| {
        ran.push(action.name.to_string());
        machine.set_tics(1);
        machine.argument(0)
    };
    machine.spawn(&mut random, &mut host);
    machine.tick(&mut random, &mut host);
    assert_eq!(machine.picture().frame, 'C');
    machine.tick(&mut random, &mut host);
    assert_eq!((machine.at(), ran), (Target::Null, vec!["HealthJump".into(), "Scream".into()]));
}

#[test]
fn pain_and_death_are_looked_up_by_damage_type() {
    let labels = ["Pain", "Pain.Fire", "Death", "Death.Fire", "XDeath", "Crush"];
    let loaded = load(thing(&labels.map(|label| format!("{label}:\nTEST A -1\n")).concat())).tree;
    let class = loaded.class("T").unwrap();
    let found = [
        class.pain(Some("fire")),
        class.pain(Some("Ice")),
        class.death(Some("Fire"), false),
        class.death(Some("Fire"), true),
        class.death(None, false),
        class.native(NativeLabel::Crunch),
    ];
    assert_eq!(
        found.map(|label| &*label.unwrap().name),
        ["Pain.Fire", "Pain", "Death.Fire", "XDeath", "Death", "Crush"]
    );
}

#[test]
fn a_thing_leaves_a_first_state_of_0_tics_at_its_first_tick() {
    let file = thing("Spawn:\nTEST A 0 A_Look\nTEST B 2 A_Scream\nstop");
    assert_eq!(shown(&file, "Spawn", RunOptions::new()), "BB");
    let loaded = load(file).tree;
    let mut machine = Machine::new(loaded.class("T").unwrap(), &RunOptions::new());
    let mut random = Pcg32::new(1, 1);
    machine.spawn(&mut random, &mut ());
    assert_eq!((machine.picture().frame, machine.tics()), ('A', 0));
    machine.tick(&mut random, &mut ());
    assert_eq!((machine.picture().frame, machine.tics()), ('B', 2));
}

#[test]
fn a_damage_type_without_a_label_plays_the_plain_one() {
    let file = thing("Pain:\nTEST P 1\nstop\nDeath:\nTEST D 1\nstop\nDeath.Fire:\nTEST F 1\nstop");
    let played = ["pain.Fire", "Death.Ice", "Death.Fire"];
    assert_eq!(played.map(|label| shown(&file, label, RunOptions::new())), ["P", "D", "F"]);
}
