//! The work and the memory that a Lua file has left.

use std::cell::Cell;
use std::time::{Duration, Instant};

use mlua::Lua;

use super::Clock;
use crate::limits;

/// Once this many files of a game have run away, later ones get a small share of the limits.
/// Real files need far less, and a folder of endless loops ends in seconds.
const RUNAWAYS: u32 = 2;
const SMALL_SHARE: u32 = 20;

/// A limit that a file has passed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Limit {
    Steps,
    GameSteps,
    Time,
    Memory,
    Nesting,
    ResultKeys,
    ResultBytes,
}

/// A line of one of the files that have been compiled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) chunk: usize,
    pub(super) number: usize,
}

/// Once it has stopped a file, it refuses all further work, so that no `pcall` can swallow the stop.
#[derive(Default)]
pub(super) struct Meter {
    clock: Clock,
    steps_left: Cell<u64>,
    /// What the files so far have taken together.
    game_steps: Cell<u64>,
    is_game_stopped: Cell<bool>,
    deadline: Cell<Option<Instant>>,
    runaways: Cell<u32>,
    stop: Cell<Option<(Limit, Option<Line>)>>,
}

impl Meter {
    pub(super) fn new(clock: Clock) -> Self {
        Self { clock, ..Self::default() }
    }

    /// Starts on the next file.
    pub(super) fn reset(&self) {
        self.runaways.set(self.runaways.get() + u32::from(self.stop.take().is_some()));
        self.steps_left.set(self.steps());
        self.deadline.set(self.clock.map(|now| now() + self.time()));
    }

    /// Whether the game has passed its limit, so that no further file is run.
    pub(super) fn is_game_stopped(&self) -> bool {
        self.is_game_stopped.get()
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.steps_left.get()
    }

    pub(super) fn charge(&self, lua: &Lua, steps: u64) -> mlua::Result<()> {
        let Some(left) = self.steps_left.get().checked_sub(steps) else {
            return Err(self.stop(lua, Limit::Steps));
        };
        self.steps_left.set(left);
        self.game_steps.set(self.game_steps.get() + steps);
        if self.game_steps.get() > limits::LUA_GAME_STEPS {
            self.is_game_stopped.set(true);
            return Err(self.stop(lua, Limit::GameSteps));
        }
        match self.clock.zip(self.deadline.get()) {
            Some((now, deadline)) if now() > deadline => Err(self.stop(lua, Limit::Time)),
            _ => Ok(()),
        }
    }

    /// Stops the file, and gives the error that unwinds it.
    pub(super) fn stop(&self, lua: &Lua, limit: Limit) -> mlua::Error {
        // Where the time runs out differs from run to run, and a finding must not.
        let line = || running_line(lua).filter(|_| !matches!(limit, Limit::Time));
        self.stop.set(self.stop.get().or_else(|| Some((limit, line()))));
        self.steps_left.set(0);
        mlua::Error::runtime("stopped")
    }

    /// Why and where the file was stopped.
    pub(super) fn verdict(&self) -> Option<(String, Option<Line>)> {
        let (limit, line) = self.stop.get()?;
        let mebibytes = |bytes: usize| format!("the limit of {} MiB", bytes >> 20);
        let message = match limit {
            Limit::Steps => format!("takes more than the limit of {} steps", self.steps()),
            Limit::GameSteps => format!(
                "takes the game past the limit of {} steps, so no later file is run",
                limits::LUA_GAME_STEPS
            ),
            Limit::Time => format!("runs longer than the limit of {:?}", self.time()),
            Limit::Memory => format!("allocates more than {}", mebibytes(limits::LUA_BYTES)),
            Limit::Nesting => format!("nests deeper than the limit of {}", limits::NESTING),
            Limit::ResultKeys => {
                format!("takes the game past the limit of {} keys", limits::LUA_RESULT_KEYS)
            }
            Limit::ResultBytes => {
                format!("takes the game's text past {}", mebibytes(limits::LUA_RESULT_BYTES))
            }
        };
        Some((format!("this Lua code {message}"), line))
    }

    fn steps(&self) -> u64 {
        limits::LUA_STEPS / u64::from(self.divisor())
    }

    fn time(&self) -> Duration {
        Duration::from_secs(limits::LUA_SECONDS) / self.divisor().isqrt()
    }

    fn divisor(&self) -> u32 {
        if self.runaways.get() < RUNAWAYS { 1 } else { SMALL_SHARE }
    }
}

/// The name under which Lua knows a file. Lua cuts long names short, so it is a number.
pub(super) fn chunk_name(chunk: usize) -> String {
    format!("=#{chunk}")
}

/// The innermost line of a game's file that is running.
pub(super) fn running_line(lua: &Lua) -> Option<Line> {
    let line = |frame: &mlua::debug::Debug<'_>| {
        let chunk = frame.source().source?.strip_prefix("=#")?.parse().ok()?;
        Some(Line { chunk, number: frame.current_line()? })
    };
    (0..limits::NESTING).map_while(|level| lua.inspect_stack(level, line)).flatten().next()
}
