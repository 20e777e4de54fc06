//! What an explosion spawns.

use ceg_ops::{Flag, Impact};

use crate::codes;

const GAME: &[u8] = b"
[blast] {
  [groundflash] { ttl = 5; flashsize = 10; }
  [delayspawner] { count = 3; ground = 1; [properties] { damage = d0.5 i10; explosiongenerator = custom:Sparks; } }
  [smoke] { count = 2; water = 1; unit = 1; }
}
[sparks] { [simpleparticlesystem] { nounit = 1; [properties] { numparticles = d0.1; } } }
[echo] { [smoke] { ground = 1; } [delayspawner] { ground = 1; [properties] { explosiongenerator = custom:echo; } } }
[storm] { [smoke] { ground = 1; count = 2000000000; } }
";

fn spawn(name: &str, impact: Impact) -> (u64, bool, Vec<&'static str>) {
    let game = ceg_ops::read(GAME).into_result().unwrap();
    let spawned = game.spawn(game.effect(name).unwrap(), &impact, &mut ceg_ops::random(0));
    (spawned.tree.particles, spawned.tree.is_cut_short, codes(&spawned.diagnostics))
}

#[test]
fn nested_effects_get_their_spawners_damage() {
    assert_eq!(spawn("blast", Impact::new().with_damage(100.0)), (1 + 5 + 6 + 7, false, vec![]));
}

#[test]
fn any_matching_flag_fires_a_spawner() {
    assert_eq!(spawn("blast", Impact::new().with_flag(Flag::Water)).0, 2);
    assert_eq!(spawn("blast", Impact::new().with_flag(Flag::Air)).0, 0);
    assert_eq!(spawn("blast", Impact::new().with_flag(Flag::Air).with_flag(Flag::Unit)).0, 2);
}

#[test]
fn a_cycle_or_the_limit_cuts_the_count_short() {
    assert_eq!(spawn("echo", Impact::new()), (1, true, vec!["ceg/effect-cycle"]));
    let (_, is_cut_short, codes) = spawn("storm", Impact::new());
    assert_eq!((is_cut_short, codes), (true, vec!["ceg/limit"]));
}
