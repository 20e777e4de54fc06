//! The actions that need no game around them.

use rand_pcg::rand_core::Rng;

use super::Host;
use super::counters::Operation;
use super::machine::Machine;
use crate::resolve::action::Action;
use crate::resolve::state::Target;
use crate::syntax::ast::Dialect;

impl Machine<'_> {
    /// Runs an action, and gives the state that it jumps to.
    pub(super) fn act(
        &mut self,
        action: &Action,
        random: &mut impl Rng,
        host: &mut impl Host,
    ) -> Option<Target> {
        if let Some(chance) = action.jump_chance() {
            return self.jump(chance, action.args.len() - 1, random);
        }
        if self.class().within.dialect == Dialect::ZDoom {
            return host.act(action, self);
        }
        let number = |index| action.integer(index).unwrap_or(0);
        let word = |index: usize| action.args.get(index).map_or("0", String::as_str);
        match &*action.name {
            "CounterJump" | "CounterJumpEx" | "WeaponCtrJump" | "WeaponCtrJumpEx" => {
                let holds = self.counters.test(number(3), word(1), number(2))?;
                self.argument(0).filter(|_| holds)
            }
            "CounterSwitch" | "WeaponCtrSwitch" => {
                let value =
                    self.counters.get(number(0)).filter(|at| (0..number(2)).contains(at))?;
                let Target::State(first) = self.argument(1)? else { return self.argument(1) };
                self.class().within.offset(first, value.into()).map(Target::State)
            }
            "CounterSwitchEx" => {
                self.argument(1 + usize::try_from(self.counters.get(number(0))?).ok()?)
            }
            "SetCounter" | "WeaponSetCtr" => {
                let left = self.counters.get(number(0))?;
                self.store(number(0), Operation::named(word(2))?, (left, number(1)), random)
            }
            "CounterOp" | "WeaponCtrOp" => {
                let operands = self.counters.get(number(0)).zip(self.counters.get(number(1)))?;
                let operation =
                    Operation::named(word(3)).filter(|&named| named != Operation::Assign)?;
                self.store(number(2), operation, operands, random)
            }
            "CopyCounter" | "WeaponCopyCtr" => {
                self.store(number(1), Operation::Assign, (0, self.counters.get(number(0))?), random)
            }
            _ => host.act(action, self),
        }
    }

    /// One roll decides whether to jump, and a second where to.
    fn jump(&mut self, chance: i32, targets: usize, random: &mut impl Rng) -> Option<Target> {
        if chance <= 0 || targets == 0 {
            return None;
        }
        let draws = self.draws;
        let roll = (self.draw(256, random) as i32) < chance;
        let choice = roll.then(|| self.draw(256, random) as usize % targets)?;
        if chance >= 256 && targets == 1 {
            // Nothing hung on these rolls.
            self.draws = draws;
        }
        self.argument(1 + choice)
    }

    /// Sets a counter, which never jumps.
    fn store(
        &mut self,
        counter: i32,
        operation: Operation,
        operands: (i32, i32),
        random: &mut impl Rng,
    ) -> Option<Target> {
        let value = operation.apply(operands, || self.draw(256, random) as i32)?;
        self.counters.set(counter, value);
        None
    }
}
