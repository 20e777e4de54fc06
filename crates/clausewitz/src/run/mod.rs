//! Running expanded script on a [`World`] that the host supplies, and unit tests written in script.
//!
//! The [`Interpreter`] owns logic, loops, iterators, scopes, flags, variables, weights and events. Every other
//! trigger and effect is a [`Leaf`], which the world answers. [`tests`] reads script tests, which run on a built-in world.

mod arithmetic;
mod catalogue;
mod context;
mod doubts;
mod effects;
mod events;
mod explanation;
mod flags;
mod iterators;
mod leaf;
mod machine;
mod memory;
mod operands;
mod scopes;
mod statements;
mod test;
mod triggers;
mod variables;
mod weights;
mod world;

use modlang_base::Parsed;
use rand_pcg::rand_core::Rng;

use self::catalogue::Catalogue;
pub use self::context::Context;
pub use self::events::Event;
pub use self::explanation::{Explanation, Outcome};
pub use self::leaf::{Argument, Leaf, Operand};
use self::machine::{Machine, Run};
pub use self::memory::Memory;
pub use self::test::{TEST_FORMAT, Test, Verdict, tests};
pub use self::world::{Link, World};
use crate::expand::Node;
use crate::{Fixed, Game, Mods, limits};

/// Runs triggers, effects, weights and events on a world, and remembers flags and variables between runs.
///
/// Each run also gives what the game would log. One that passes a limit stops where it is, with an error and
/// a result of `false` or 0.
#[derive(Clone, Debug)]
pub struct Interpreter<'m, W: World, R> {
    world: W,
    memory: Memory<W::Object>,
    rng: R,
    catalogue: Catalogue<'m>,
    game: Option<Game>,
    steps: usize,
}

impl<'m, W: World, R: Rng> Interpreter<'m, W, R> {
    /// An interpreter with an empty memory, which draws from `rng`.
    pub fn new(world: W, rng: R) -> Self {
        Self {
            world,
            memory: Memory::new(),
            rng,
            catalogue: Catalogue::default(),
            game: None,
            steps: limits::RUN_STEPS,
        }
    }

    /// Follows the game of `mods`, and finds there the events that effects fire and the script values that
    /// newer games name by a bare word. Without mods, firing an event is only a leaf.
    #[must_use]
    pub fn with_mods(self, mods: &'m Mods) -> Self {
        Self { catalogue: Catalogue::of(mods), game: mods.game().or(self.game), ..self }
    }

    /// Follows one game where they differ: in EU4, `x = 5` means at least 5.
    #[must_use]
    pub fn with_game(self, game: Game) -> Self {
        Self { game: Some(game), ..self }
    }

    /// Allows each run this many steps, in place of [`limits::RUN_STEPS`].
    #[must_use]
    pub fn with_steps(self, steps: usize) -> Self {
        Self { steps, ..self }
    }

    /// The world.
    pub fn world(&self) -> &W {
        &self.world
    }

    /// The world, to change it between runs.
    pub fn world_mut(&mut self) -> &mut W {
        &mut self.world
    }

    /// The flags, variables and global event targets.
    pub fn memory(&self) -> &Memory<W::Object> {
        &self.memory
    }

    /// The flags, variables and global event targets, to set them between runs.
    pub fn memory_mut(&mut self) -> &mut Memory<W::Object> {
        &mut self.memory
    }

    /// Whether all of `triggers` hold.
    pub fn holds(&mut self, triggers: &[Node], context: &mut Context<W::Object>) -> Parsed<bool> {
        self.start(context, |machine| machine.all(triggers, &[])).map(Option::unwrap_or_default)
    }

    /// The same as [`holds`](Self::holds), as a tree of what held and what did not.
    pub fn explain(
        &mut self,
        triggers: &[Node],
        context: &mut Context<W::Object>,
    ) -> Parsed<Explanation> {
        self.explained(context, |machine| machine.explain(|machine| machine.all(triggers, &[])))
    }

    /// Runs `effects` in order. The event targets that they save stay in `context`.
    pub fn run(&mut self, effects: &[Node], context: &mut Context<W::Object>) -> Parsed<()> {
        self.start(context, |machine| machine.effects(effects, &[])).map(drop)
    }

    /// The value of a weight block, which starts at its `base`, or else at 1.
    pub fn weight(&mut self, block: &[Node], context: &mut Context<W::Object>) -> Parsed<Fixed> {
        self.start(context, |machine| machine.weight(block, Fixed::ONE))
            .map(Option::unwrap_or_default)
    }

    /// The same as [`weight`](Self::weight), step by step.
    pub fn explain_weight(
        &mut self,
        block: &[Node],
        context: &mut Context<W::Object>,
    ) -> Parsed<Explanation> {
        self.explained(context, |machine| machine.explain(|inner| inner.weight(block, Fixed::ONE)))
    }

    /// The value of a script value's block, which starts at its `base`, or else at 0.
    pub fn value(&mut self, block: &[Node], context: &mut Context<W::Object>) -> Parsed<Fixed> {
        self.start(context, |machine| machine.weight(block, Fixed::ZERO))
            .map(Option::unwrap_or_default)
    }

    /// The same as [`value`](Self::value), step by step.
    pub fn explain_value(
        &mut self,
        block: &[Node],
        context: &mut Context<W::Object>,
    ) -> Parsed<Explanation> {
        self.explained(context, |machine| machine.explain(|inner| inner.weight(block, Fixed::ZERO)))
    }

    /// Runs the event's `immediate` if its `pre_triggers` and `trigger` hold. The result says whether they did.
    pub fn fire(&mut self, event: &Event, context: &mut Context<W::Object>) -> Parsed<Explanation> {
        self.explained(context, |machine| {
            let verdict = machine.explain(|machine| machine.can_fire(event))?;
            if verdict.holds() {
                machine.fire(event)?;
            }
            Ok(verdict)
        })
    }

    /// Runs one of a fired event's [`options`](Event::options) and then its `after`, if the option's `trigger`
    /// and `allow` hold. The result says whether they did.
    pub fn choose(
        &mut self,
        event: &Event,
        option: &Node,
        context: &mut Context<W::Object>,
    ) -> Parsed<Explanation> {
        self.explained(context, |machine| {
            let verdict = machine.explain(|machine| machine.can_choose(option))?;
            if verdict.holds() {
                machine.choose(event, option)?;
            }
            Ok(verdict)
        })
    }

    fn explained(
        &mut self,
        context: &mut Context<W::Object>,
        job: impl FnOnce(&mut Machine<'_, '_, W>) -> Run<Explanation>,
    ) -> Parsed<Explanation> {
        let stopped = || Explanation::whole(Outcome::Failed, Vec::new());
        self.start(context, job).map(|explanation| explanation.unwrap_or_else(stopped))
    }

    fn start<T>(
        &mut self,
        context: &mut Context<W::Object>,
        job: impl FnOnce(&mut Machine<'_, '_, W>) -> Run<T>,
    ) -> Parsed<Option<T>> {
        let mut machine = Machine::new(self, context);
        let result = job(&mut machine).ok();
        machine.finish(result)
    }
}
