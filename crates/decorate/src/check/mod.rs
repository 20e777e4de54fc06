//! The lints: mistakes that an engine lets pass.

mod cycles;
mod family;
mod frames;
mod jumps;
mod labels;
mod offsets;
mod reach;

use modlang_base::Diagnostic;
use modlang_base::report::Report;

use self::family::Families;
use crate::load::hints::Hints;
use crate::load::model::{Mod, Placed};
use crate::resolve::state::State;

struct Checker<'m> {
    within: &'m Mod,
    families: Families<'m>,
    hints: Hints,
    report: Report,
}

impl Mod {
    /// The mistakes in the mod's own blocks that loading lets pass, each with its file.
    pub fn check(&self) -> Vec<Diagnostic> {
        let (families, hints, report) = (Families::new(self), Hints::new(), Report::new());
        let mut checker = Checker { within: self, families, hints, report };
        let reached = reach::reached(self, &checker.families);
        for (index, placed) in self
            .placed
            .iter()
            .enumerate()
            .filter(|(_, own)| !own.from_base && !own.blocks.is_empty())
        {
            let blocks = placed.blocks.iter().map(|text| text.parse().tree);
            let statements: Vec<_> = blocks.flat_map(|block| block.statements).collect();
            checker.check_frames(placed, &statements);
            checker.check_labels(placed, &statements);
            checker.check_jumps(index);
            checker.check_offsets(index);
            checker.check_reach(index, &reached);
        }
        checker.check_cycles();
        checker.report.into_diagnostics()
    }
}

impl<'m> Checker<'m> {
    fn tell(&mut self, placed: &Placed, found: Diagnostic) {
        self.report.push(placed.blocks[0].finish(found).in_file(&placed.file));
    }

    /// The states of the blocks with this index, but for global frames that were filled again.
    fn states_of(&self, placed: usize) -> impl Iterator<Item = (usize, &'m State)> + use<'m> {
        let within = self.within;
        let is_own =
            move |&state: &usize| within.homes[state].is_some_and(|at| at.placed == placed);
        let own = within.placed[placed].states.clone().filter(is_own);
        own.map(|state| (state, &within.states[state]))
    }
}
