//! What a class shows from one label on, with no game around it.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Parsed, Severity};
use rand_pcg::rand_core::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::RunOptions;
use super::machine::{Machine, Picture, Stall};
use crate::load::class::Class;
use crate::resolve::action::Action;
use crate::resolve::catalog::Flow;
use crate::resolve::state::Target;
use crate::{limits, rules};

/// The tics in one second of play.
pub const TICS_PER_SECOND: u32 = 35;

/// How long a timeline of no set length is played, if it keeps doing something new: two minutes.
const OPEN_ENDED_TICS: usize = 120 * TICS_PER_SECOND as usize;

/// The states that a class went through, and what it showed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// What was drawn in each tic, with the index of the state.
    pub pictures: Vec<(usize, Picture)>,
    /// Each state entered, those of 0 tics included.
    pub steps: Vec<Step>,
    /// Why it stops there.
    pub ending: Ending,
}

/// One stay in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The state's index in [`Mod::states`](crate::Mod::states).
    pub state: usize,
    /// The tic in which it was entered.
    pub tic: usize,
    /// For how many tics it was shown.
    pub shown: usize,
    /// Whether its action was run; that of the first `Spawn` state is not.
    pub acts: bool,
}

/// Why a [`Timeline`] stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The thing is removed.
    Removed,
    /// It stays in its last state for ever.
    Rests,
    /// It goes on as it did from this tic.
    Repeats(usize),
    /// It goes on to a state that was not supplied.
    Unknown,
    /// It is caught in states of 0 tics.
    Stalls,
    /// It is in states of 0 tics that only an action of the game, such as `A_Raise`, can leave.
    NeedsGame,
    /// The time is up.
    GoesOn,
}

impl Class<'_> {
    /// Plays the class from `label` on, or gives `None` if it has no such label. `Pain.type` and
    /// `Death.type` fall back as in the engine. Only the actions that are built into a [`Machine`] do
    /// anything. The diagnostics tell of cycles and limits.
    pub fn play(
        self,
        label: &str,
        options: &RunOptions,
        random: &mut impl Rng,
    ) -> Option<Parsed<Timeline>> {
        let start = self.label(label).or_else(|| match label.split_once('.')? {
            (kind, damage) if kind.eq_ignore_ascii_case("Pain") => self.pain(Some(damage)),
            (kind, damage) if kind.eq_ignore_ascii_case("Death") => self.death(Some(damage), false),
            _ => None,
        })?;
        let mut machine = Machine::new(self, options);
        if label.eq_ignore_ascii_case("Spawn") {
            machine.spawn(random, &mut ());
            // A state of 0 tics is never shown, so the timeline starts with the tic that leaves it.
            if let (&[spawned @ (_, false)], 0) = (&machine.entered[..], machine.tics()) {
                machine.tick(random, &mut ());
                machine.entered.insert(0, spawned);
            }
        } else {
            machine.enter(start.target, random, &mut ());
        }
        let mut timeline =
            Timeline { pictures: Vec::new(), steps: Vec::new(), ending: Ending::GoesOn };
        let mut report = Report::new();
        timeline.ending = timeline
            .fill(&mut machine, options.tics, random, &mut report)
            .unwrap_or_else(|(most, what)| {
                report.push(rules::limit(start.span, most, what).in_file(&start.file));
                Ending::GoesOn
            });
        Some(report.finish(timeline))
    }
}

impl Timeline {
    /// Its length in seconds.
    pub fn seconds(&self) -> f64 {
        self.pictures.len() as f64 / f64::from(TICS_PER_SECOND)
    }

    /// Steps `machine` to an ending, or to a limit.
    fn fill(
        &mut self,
        machine: &mut Machine<'_>,
        tics: Option<usize>,
        random: &mut impl Rng,
        report: &mut Report,
    ) -> Result<Ending, (usize, &'static str)> {
        let (mut seen, mut has_stalled, mut work) = (FxHashMap::default(), false, 0);
        loop {
            let tic = self.pictures.len();
            let is_time_up = tic == tics.unwrap_or(OPEN_ENDED_TICS);
            if is_time_up && machine.at() != Target::Null {
                let rests = machine.tics() < 0 && machine.entered.is_empty();
                return Ok(if rests { Ending::Rests } else { Ending::GoesOn });
            }
            if machine.stall().is_some() && !std::mem::replace(&mut has_stalled, true) {
                report.extend(stalled(machine));
            }
            let stuck =
                || if way_out(machine).is_some() { Ending::NeedsGame } else { Ending::Stalls };
            if tics.is_none() && !machine.entered.is_empty() {
                let situation = (machine.at(), machine.picture(), machine.counters, machine.draws);
                match *seen.entry(situation).or_insert(tic) {
                    first if first == tic => {}
                    _ if machine.stall().is_some() => return Ok(stuck()),
                    first => return Ok(Ending::Repeats(first)),
                }
            }
            self.record(machine);
            work += machine.work;
            let state = match (machine.stall(), machine.at()) {
                (Some(Stall::Hang | Stall::Destroyed), _) => return Ok(stuck()),
                (_, Target::Null) => return Ok(Ending::Removed),
                (_, Target::Unknown) => return Ok(Ending::Unknown),
                _ if tic == limits::TIMELINE_TICS => return Err((tic, "tics in a timeline")),
                _ if work > limits::TIMELINE_STEPS => {
                    return Err((limits::TIMELINE_STEPS, "states in a timeline"));
                }
                (_, Target::State(state)) => state,
            };
            self.pictures.push((state, machine.picture()));
            if let Some(step) = self.steps.last_mut() {
                step.shown += 1;
            }
            if tics.is_none() && machine.tics() < 0 {
                return Ok(Ending::Rests);
            }
            machine.tick(random, &mut ());
        }
    }

    /// Adds the states that were just entered. Of a cycle, one round is enough.
    fn record(&mut self, machine: &Machine<'_>) {
        let tic = self.pictures.len();
        let mut seen = FxHashSet::default();
        let entered = machine.entered.iter();
        let entered = entered.take_while(|step| machine.stall().is_none() || seen.insert(step.0));
        self.steps.extend(entered.map(|&(state, acts)| Step { state, tic, shown: 0, acts }));
    }
}

/// An action of the cycle that a machine is caught in, which is not built in and may leave it.
fn way_out<'m>(machine: &Machine<'m>) -> Option<&'m Action> {
    let states = &machine.class().within.states;
    let (last, earlier) = machine.entered.split_last()?;
    let round = earlier.iter().rev().take_while(|step| step.0 != last.0).chain([last]);
    let mut actions = round.filter_map(|step| states[step.0].action.as_deref());
    actions.find(|action| {
        let is_built_in = action.jump_chance().is_some()
            || action.name.starts_with("Counter")
            || action.name.starts_with("WeaponCtr");
        matches!(action.flow, Flow::Leaves | Flow::Tests) && !is_built_in
    })
}

fn stalled(machine: &Machine<'_>) -> Option<Diagnostic> {
    let within = machine.class().within;
    let last = machine.entered.last()?.0;
    let found = rules::ZERO_TIC_CYCLE.at(within.states[last].span, "this cycle takes no time");
    let found = match (way_out(machine), machine.stall()?) {
        (Some(action), _) => found
            .with_severity(Severity::Note)
            .with_help(format!("in the game, {} may leave it", quoted(&action.name))),
        (None, Stall::Cycle) => {
            found.with_severity(Severity::Warning).with_label("the thing is stuck here")
        }
        (None, Stall::Hang) => found.with_label("the game hangs here"),
        (None, Stall::Destroyed) => found.with_label("the engine destroys the actor"),
    };
    Some(found.in_file(within.file_of(last)?))
}
