//! One thing or weapon layer, going through its states.

use rand_pcg::rand_core::Rng;
use rustc_hash::FxHashSet;

use super::counters::Counters;
use super::{Host, RunOptions};
use crate::load::class::{Class, ClassKind};
use crate::resolve::state::{Sprite, State, Target};
use crate::syntax::ast::{Dialect, Offset, Tics};

/// Where a weapon's sprite rests.
const REST: (i32, i32) = (0, 32);
/// How deep Eternity lets a thing's jumps nest within a tic.
const NESTED_JUMPS: usize = 2500;
/// After so many states in one tic ZDoom gives up. An Eternity weapon never does.
const STATES_IN_A_TIC: usize = 300_000;

/// A thing, actor or weapon layer that an engine steps once a tic.
///
/// `Jump` and Eternity's counter actions are built in. Every other action goes to the [`Host`].
///
/// ```
/// use decorate::rand_pcg::Pcg32;
/// use decorate::{Action, LoadOptions, Machine, RunOptions, Source};
///
/// let text = "Spawn:\n POSS AB 1 A_Look\n loop\nSee:\n POSS C -1";
/// let loaded = decorate::load_block(&Source::new("guard", text), &LoadOptions::new()).into_result()?;
/// let mut guard = Machine::new(loaded.class("guard").unwrap(), &RunOptions::new());
/// let mut random = Pcg32::new(1, 1);
/// let mut game = |action: &Action, guard: &mut Machine<'_>| {
///     let see = guard.class().label("See")?;
///     (action.name == "Look").then_some(see.target)
/// };
///
/// guard.spawn(&mut random, &mut game);
/// assert_eq!(guard.picture().frame, 'A');
/// guard.tick(&mut random, &mut game);
/// assert_eq!(guard.picture().frame, 'C');
/// # Ok::<(), decorate::Errors>(())
/// ```
#[derive(Clone, Debug)]
pub struct Machine<'m> {
    class: Class<'m>,
    options: RunOptions,
    is_weapon: bool,
    at: Target,
    tics: i32,
    picture: Picture,
    stall: Option<Stall>,
    pub(super) counters: Counters,
    /// The states entered since the last tic began, each with whether its action ran.
    pub(super) entered: Vec<(usize, bool)>,
    /// How many random numbers the built-in actions and durations have drawn.
    pub(super) draws: u64,
    /// The weight of those states.
    pub(super) work: usize,
}

/// What is drawn during one tic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Picture {
    /// The sprite, if there is one.
    pub sprite: Option<Sprite>,
    /// The frame letter.
    pub frame: char,
    /// Whether it ignores the light level.
    pub bright: bool,
    /// Where a weapon is drawn; it rests at (0, 32).
    pub position: (i32, i32),
    /// Where it glides from during this tic; the same unless the offset has `interpolate`.
    pub glides_from: (i32, i32),
}

/// Why a [`Machine`] did not reach a state that takes time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stall {
    /// An Eternity thing's states form a cycle. It tries again in the next tic.
    Cycle,
    /// An Eternity weapon's states form a cycle, which hangs the game. The machine stays where it is.
    Hang,
    /// A ZDoom actor's states form a cycle, and it is destroyed.
    Destroyed,
}

impl<'m> Machine<'m> {
    /// A machine in no state yet: [`spawn`](Self::spawn) it, or [`enter`](Self::enter) one.
    pub fn new(class: Class<'m>, options: &RunOptions) -> Self {
        let is_weapon = class.is_weapon();
        Self {
            class,
            options: *options,
            is_weapon,
            at: Target::Null,
            tics: -1,
            picture: Picture {
                sprite: None,
                frame: 'A',
                bright: false,
                position: REST,
                glides_from: REST,
            },
            stall: None,
            counters: Counters::new(is_weapon),
            entered: Vec::new(),
            draws: 0,
            work: 0,
        }
    }

    /// Starts at `Spawn`. As in the engines, the first state's action is not run unless it has `nodelay`,
    /// and a first state of 0 tics is left only at the first [`tick`](Self::tick).
    pub fn spawn(&mut self, random: &mut impl Rng, host: &mut impl Host) {
        let spawn = self.class.label("Spawn").map_or(Target::Null, |label| label.target);
        self.pass_through(spawn, true, random, host);
    }

    /// Goes to a state at once, as when the thing is hurt, and on through those of 0 tics.
    pub fn enter(&mut self, target: Target, random: &mut impl Rng, host: &mut impl Host) {
        self.pass_through(target, false, random, host);
    }

    /// Lets one tic pass.
    pub fn tick(&mut self, random: &mut impl Rng, host: &mut impl Host) {
        self.entered.clear();
        self.work = 0;
        self.picture.glides_from = self.picture.position;
        match (self.state(), self.tics) {
            (Some(state), 0 | 1) => self.enter(state.next, random, host),
            (Some(_), 2..) => self.tics -= 1,
            _ => {}
        }
    }

    /// The class whose labels it uses.
    pub fn class(&self) -> Class<'m> {
        self.class
    }

    /// Where it is: [`Target::Null`] once it is removed.
    pub fn at(&self) -> Target {
        self.at
    }

    /// The state that it is in.
    pub fn state(&self) -> Option<&'m State> {
        self.class.within.states.get(self.at.state()?)
    }

    /// The tics left in that state; -1 is for ever.
    pub fn tics(&self) -> i32 {
        self.tics
    }

    /// Changes the tics left, as `A_SetTics` does.
    pub fn set_tics(&mut self, tics: i32) {
        self.tics = tics.max(-1);
    }

    /// What to draw.
    pub fn picture(&self) -> Picture {
        self.picture
    }

    /// What went wrong when it last changed state.
    pub fn stall(&self) -> Option<Stall> {
        self.stall
    }

    /// Eternity's counters: 8 for a thing, 3 for a weapon.
    pub fn counters(&self) -> &[i32] {
        self.counters.values()
    }

    /// The same, to change.
    pub fn counters_mut(&mut self) -> &mut [i32] {
        self.counters.values_mut()
    }

    /// The state that argument `index` of the current action names, looked up as the engine does.
    pub fn argument(&self, index: usize) -> Option<Target> {
        let jumps = &self.state()?.action.as_ref()?.jumps;
        let jump = jumps.get(jumps.partition_point(|jump| jump.argument < index))?;
        self.class.jump(self.at.state()?, jump).target().filter(|_| jump.argument == index)
    }

    /// A random number below `bound`.
    pub(super) fn draw(&mut self, bound: u32, random: &mut impl Rng) -> u32 {
        self.draws += 1;
        ((u64::from(random.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    fn pass_through(
        &mut self,
        mut target: Target,
        mut is_spawning: bool,
        random: &mut impl Rng,
        host: &mut impl Host,
    ) {
        let kind = self.class.kind();
        let is_guarded = !matches!(kind, ClassKind::Weapon | ClassKind::Actor);
        // Eternity's guard sees only the states since the last jump.
        let (mut since_jump, mut jumps) = (FxHashSet::default(), 0);
        self.entered.clear();
        self.work = 0;
        self.stall = loop {
            self.at = target;
            let Some((index, state)) = target.state().zip(self.state()) else { break None };
            self.show(state, random);
            let acts = !std::mem::take(&mut is_spawning) || state.no_delay;
            self.entered.push((index, acts));
            self.work += state.weight();
            let action = state.action.as_deref().filter(|_| acts);
            if let Some(jump) = action.and_then(|action| self.act(action, random, host)) {
                (target, jumps) = (jump, jumps + 1);
                since_jump.clear();
            } else if self.tics != 0 || self.at != target || !acts {
                break None;
            } else {
                target = state.next;
                since_jump.extend(is_guarded.then_some(self.at));
            }
            if is_guarded && (since_jump.contains(&target) || jumps == NESTED_JUMPS) {
                break Some(Stall::Cycle);
            }
            if self.work >= STATES_IN_A_TIC && target.state().is_some() {
                break Some(self.give_up(kind));
            }
        };
    }

    fn give_up(&mut self, kind: ClassKind) -> Stall {
        match kind {
            ClassKind::Weapon => {
                self.tics = -1;
                Stall::Hang
            }
            ClassKind::Actor => {
                self.at = Target::Null;
                Stall::Destroyed
            }
            _ => Stall::Cycle,
        }
    }

    /// Takes on a state's picture and duration.
    fn show(&mut self, state: &State, random: &mut impl Rng) {
        let is_zdoom = self.class.within.dialect == Dialect::ZDoom;
        let (sprite, frame) = match state.sprite {
            Some(Sprite::KEEP_WITH_FRAME) if is_zdoom => (self.picture.sprite, '#'),
            Some(Sprite::KEEP) if is_zdoom => (self.picture.sprite, state.frame),
            sprite => (sprite, state.frame),
        };
        let frame = if frame == '#' { self.picture.frame } else { frame };
        self.picture = Picture { sprite, frame, bright: state.bright, ..self.picture };
        if self.is_weapon {
            self.shift(state.offset);
        }
        let tics = match state.tics {
            Tics::Fixed(tics) => tics,
            Tics::Random(least, most) => {
                let choices = u32::from(most.abs_diff(least)) + 1;
                i32::from(least) + self.draw(choices, random) as i32
            }
        };
        self.tics = match tics {
            ..=0 => tics,
            _ if state.fast && self.options.fast && is_zdoom => tics - tics / 2,
            _ if state.fast && self.options.fast => (tics / 2).max(1),
            _ if state.slow && self.options.slow => tics * 2,
            _ => tics,
        };
    }

    fn shift(&mut self, Offset { x, y, interpolate }: Offset) {
        let (old_x, old_y) = self.picture.position;
        self.picture.position = match (x, y) {
            (0, 0) => return,
            (0, _) if self.class.within.has_doom_offsets => return,
            (0, _) => (old_x, y),
            (_, 0) if !self.class.within.has_doom_offsets => (x, old_y),
            both => both,
        };
        if !interpolate {
            self.picture.glides_from = self.picture.position;
        }
    }
}

impl Picture {
    /// Where to draw a weapon when `fraction` of the tic, from 0 to 1, has passed.
    pub fn position_at(&self, fraction: f32) -> (f32, f32) {
        let between = |from: i32, to: i32| from as f32 + (to as f32 - from as f32) * fraction;
        (between(self.glides_from.0, self.position.0), between(self.glides_from.1, self.position.1))
    }
}
