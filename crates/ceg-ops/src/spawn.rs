//! What one explosion spawns, through all the effects that it plays.

use std::collections::HashMap;
use std::rc::Rc;

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Parsed};
use rand_pcg::rand_core::Rng;

use crate::{Class, Effect, Flag, Game, Particle, Program, Property, Spawner, limits, rules};

/// The circumstances of an explosion.
#[derive(Clone, Debug)]
pub struct Impact {
    surface: Flag,
    hits_unit: bool,
    hits_shield: bool,
    is_intercepted: bool,
    damage: f32,
    direction: [f32; 3],
}

/// What one explosion spawns.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explosion<'g> {
    /// Each effect that plays, in the order first reached.
    pub effects: Vec<PlayedEffect<'g>>,
    /// The particles of all of them. A spawner that only plays another effect is not one.
    pub particles: u64,
    /// Whether a cycle or a limit cut the count short.
    pub is_cut_short: bool,
}

/// One effect's part in an [`Explosion`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedEffect<'g> {
    /// The effect.
    pub effect: &'g Effect,
    /// How often it plays.
    pub plays: u64,
    /// How many of those show its ground flash, which counts as a particle.
    pub ground_flashes: u64,
    /// Each of its spawners, whether or not it fires.
    pub spawners: Vec<PlayedSpawner<'g>>,
}

/// One spawner's part in an [`Explosion`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedSpawner<'g> {
    /// The spawner.
    pub spawner: &'g Spawner,
    /// How often it runs, over all plays of its effect.
    pub runs: u64,
    /// The particles that it makes itself.
    pub particles: u64,
    /// The components of each numeric property, in its first run.
    pub values: Vec<(&'g Property, Vec<f32>)>,
}

impl Impact {
    /// A hit on the ground, with no damage and an upward direction, that touches no unit.
    pub fn new() -> Self {
        Self {
            surface: Flag::Ground,
            hits_unit: false,
            hits_shield: false,
            is_intercepted: false,
            damage: 0.0,
            direction: [0.0, 1.0, 0.0],
        }
    }

    /// Sets where it happens, whether it hits a unit or a shield, or that it was intercepted.
    #[must_use]
    pub fn with_flag(self, flag: Flag) -> Self {
        match flag {
            Flag::Unit | Flag::NoUnit => Self { hits_unit: flag == Flag::Unit, ..self },
            Flag::Shield => Self { hits_shield: true, ..self },
            Flag::Intercepted => Self { is_intercepted: true, ..self },
            surface => Self { surface, ..self },
        }
    }

    /// Sets the explosion's damage.
    #[must_use]
    pub fn with_damage(self, damage: f32) -> Self {
        Self { damage, ..self }
    }

    /// Sets the explosion's direction.
    #[must_use]
    pub fn with_direction(self, direction: [f32; 3]) -> Self {
        Self { direction, ..self }
    }

    fn fires(&self, spawner: &Spawner) -> bool {
        let unit = if self.hits_unit { Flag::Unit } else { Flag::NoUnit };
        let matches = |&flag: &Flag| match flag {
            Flag::Shield => self.hits_shield,
            Flag::Intercepted => self.is_intercepted,
            _ => flag == unit || flag == self.surface,
        };
        spawner.class.is_some() && spawner.flags.iter().any(matches)
    }
}

impl Default for Impact {
    fn default() -> Self {
        Self::new()
    }
}

impl Game {
    /// Plays `effect` once. An effect that it plays gets its spawner's damage and direction, hits no
    /// unit, and is taken to happen on the same surface. The diagnostics are the faults that it meets.
    pub fn spawn<'g>(
        &'g self,
        effect: &'g Effect,
        impact: &Impact,
        random: &mut impl Rng,
    ) -> Parsed<Explosion<'g>> {
        let (explosion, positions, compiled, playing, report) = Default::default();
        let steps_left = limits::SPAWN_STEPS;
        let mut player = Player {
            game: self,
            random,
            explosion,
            positions,
            compiled,
            playing,
            steps_left,
            report,
        };
        let position = player.reach(effect);
        player.play(position, impact);
        player.report.finish(player.explosion)
    }
}

struct Player<'g, 'r, R> {
    game: &'g Game,
    random: &'r mut R,
    explosion: Explosion<'g>,
    /// The place in `explosion.effects` of each effect, by its lower-case name.
    positions: HashMap<String, usize>,
    /// For each of those, its spawners.
    compiled: Vec<Rc<[Compiled<'g>]>>,
    /// The places of the effects that have begun and not ended.
    playing: Vec<usize>,
    steps_left: u64,
    report: Report,
}

struct Compiled<'g> {
    spawner: &'g Spawner,
    programs: Vec<(&'g Property, Program)>,
    /// The steps that one run takes.
    steps: u64,
    /// The particles that one run makes, unless a property says otherwise.
    particles: u64,
    /// The property that names another effect, and that effect.
    child: Option<(&'g Property, &'g Effect)>,
}

impl<'g, R: Rng> Player<'g, '_, R> {
    /// The place of `effect`, which is compiled when it is first reached, as in the engine.
    fn reach(&mut self, effect: &'g Effect) -> usize {
        let name = effect.name.as_str().to_ascii_lowercase();
        let position = *self.positions.entry(name).or_insert(self.compiled.len());
        if position == self.compiled.len() {
            let compiled = effect.spawners.iter().map(|spawner| self.compile(spawner)).collect();
            self.compiled.push(compiled);
            let idle =
                |spawner| PlayedSpawner { spawner, runs: 0, particles: 0, values: Vec::new() };
            let spawners = effect.spawners.iter().map(idle).collect();
            self.explosion.effects.push(PlayedEffect {
                effect,
                plays: 0,
                ground_flashes: 0,
                spawners,
            });
        }
        position
    }

    fn compile(&mut self, spawner: &'g Spawner) -> Compiled<'g> {
        let particles = spawner.class.map_or(0, Class::particles);
        let mut compiled =
            Compiled { spawner, programs: Vec::new(), steps: 4, particles, child: None };
        for property in &spawner.properties {
            let Some(value) = &property.value else { continue };
            if let Some((parsed, program)) = property.parse().zip(property.compile()) {
                self.report.extend(parsed.diagnostics.into_iter().map(|found| value.locate(found)));
                compiled.steps += 1 + program.instructions().count() as u64;
                compiled.programs.push((property, program));
            } else if let Some(name) = property.effect_name() {
                compiled.child = self.game.effect(name).map(|child| (property, child));
                let unknown =
                    compiled.child.is_none().then(|| self.game.unknown(name, value.whole()));
                self.report.extend(unknown.map(|found| value.locate(found)));
            }
        }
        compiled
    }

    fn play(&mut self, position: usize, impact: &Impact) {
        let played = &mut self.explosion.effects[position];
        let flashes =
            u64::from(impact.surface == Flag::Ground && played.effect.shows_ground_flash());
        played.plays += 1;
        played.ground_flashes += flashes;
        self.explosion.particles += flashes;

        self.playing.push(position);
        for (number, compiled) in Rc::clone(&self.compiled[position]).iter().enumerate() {
            let runs = if impact.fires(compiled.spawner) { compiled.spawner.count } else { 0 };
            if !self.spend(1, compiled.spawner) {
                break;
            }
            for index in 0..runs {
                if !self.spend(compiled.steps, compiled.spawner) {
                    break;
                }
                let child_impact = self.run(compiled, (position, number), index, impact);
                compiled.child.inspect(|child| self.descend(*child, &child_impact));
            }
        }
        self.playing.pop();
    }

    /// Makes one particle, and gives the impact that it would hand on to another effect.
    fn run(
        &mut self,
        compiled: &Compiled<'g>,
        (effect, number): (usize, usize),
        index: u32,
        impact: &Impact,
    ) -> Impact {
        let played = &mut self.explosion.effects[effect].spawners[number];
        let particle = Particle::new().with_index(index).with_damage(impact.damage);
        let mut particle = particle.with_direction(impact.direction);
        let mut handed_on =
            Impact { hits_unit: false, damage: 0.0, direction: [0.0; 3], ..*impact };
        let mut particles = compiled.particles;
        for (property, program) in &compiled.programs {
            let mut values = [0.0; 4];
            let written = program.eval(&mut particle, self.random, &mut values);
            let is = |name: &str| property.name.as_str().eq_ignore_ascii_case(name);
            if is("numparticles") {
                particles = values[0] as u64;
            } else if is("damage") {
                handed_on.damage = values[0];
            } else if is("dir") {
                handed_on.direction = [values[0], values[1], values[2]];
            }
            if played.runs == 0 {
                played.values.push((property, values[..written].into()));
            }
        }
        played.runs += 1;
        played.particles += particles;
        self.explosion.particles += particles;
        handed_on
    }

    fn descend(&mut self, (property, child): (&Property, &'g Effect), impact: &Impact) {
        let (position, name) = (self.reach(child), || quoted(child.name.as_str()));
        if self.playing.contains(&position) {
            let message = || format!("{} is playing already, so it may never end", name());
            self.cut_short(|| property.name.finding(&rules::EFFECT_CYCLE, message()));
        } else if self.playing.len() == limits::NESTING {
            let message =
                || format!("{} nests deeper than the limit of {}", name(), limits::NESTING);
            self.cut_short(|| property.name.finding(&rules::LIMIT, message()));
        } else {
            self.play(position, impact);
        }
    }

    fn spend(&mut self, steps: u64, spawner: &Spawner) -> bool {
        if (1..=steps).contains(&self.steps_left) {
            let message = format!(
                "this explosion takes more than the limit of {} steps",
                limits::SPAWN_STEPS
            );
            self.report.push(spawner.name.finding(&rules::LIMIT, message));
            self.explosion.is_cut_short = true;
        }
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }

    /// Reports the first cause only, since every later particle would meet it again.
    fn cut_short(&mut self, cause: impl FnOnce() -> Diagnostic) {
        if !std::mem::replace(&mut self.explosion.is_cut_short, true) {
            self.report.push(cause());
        }
    }
}
