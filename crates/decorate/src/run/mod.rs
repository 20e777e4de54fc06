//! Running states, tic by tic.

mod counters;
mod jumps;
pub(crate) mod machine;
pub(crate) mod timeline;

use self::machine::Machine;
use crate::resolve::action::Action;
use crate::resolve::state::Target;

/// The game around a [`Machine`]. `()` is a game in which actions do nothing, and a closure is one too.
pub trait Host {
    /// Runs an action that is not built in, and gives the state that it jumps to, if any.
    ///
    /// [`Machine::argument`] finds the state that an argument names.
    fn act(&mut self, action: &Action, machine: &mut Machine<'_>) -> Option<Target>;
}

/// How to run states.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    fast: bool,
    slow: bool,
    tics: Option<usize>,
}

impl Host for () {
    fn act(&mut self, _: &Action, _: &mut Machine<'_>) -> Option<Target> {
        None
    }
}

impl<F: FnMut(&Action, &mut Machine<'_>) -> Option<Target>> Host for F {
    fn act(&mut self, action: &Action, machine: &mut Machine<'_>) -> Option<Target> {
        self(action, machine)
    }
}

impl RunOptions {
    /// Runs at an ordinary skill level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether frames flagged `fast` take half as long.
    #[must_use]
    pub fn with_fast(self, fast: bool) -> Self {
        Self { fast, ..self }
    }

    /// Whether ZDoom's frames flagged `slow` take twice as long.
    #[must_use]
    pub fn with_slow(self, slow: bool) -> Self {
        Self { slow, ..self }
    }

    /// Plays a timeline for this many tics. Otherwise it ends once nothing new can happen.
    #[must_use]
    pub fn with_tics(self, tics: usize) -> Self {
        Self { tics: Some(tics), ..self }
    }
}
