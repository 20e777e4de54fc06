//! The lints: mistakes that an engine lets pass.

mod actors;
mod cycles;
mod family;
mod frames;
mod jumps;
mod labels;
mod offsets;
mod reach;
mod sounds;
mod sprites;

use modlang_base::report::Report;
use modlang_base::{Diagnostic, Source};

use rustc_hash::FxHashMap;

use self::family::Families;
use crate::load::hints::Hints;
use crate::load::model::{Mod, Placed};
use crate::read::Name;
use crate::resolve::state::State;
use crate::resources::Resources;

struct Checker<'m> {
    within: &'m Mod,
    families: Families<'m>,
    hints: Hints,
    report: Report,
    /// Each sound that the mod's actors name.
    sounds: Vec<(Source, Name)>,
}

impl Mod {
    /// The mistakes in the mod's own definitions that loading lets pass, each with its file.
    /// [`check_mod`](crate::check_mod) also looks for their sprites and sounds.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.check_with(None)
    }

    pub(crate) fn check_with(&self, resources: Option<&Resources<'_>>) -> Vec<Diagnostic> {
        let (families, hints, report) = (Families::new(self), Hints::new(), Report::new());
        let mut checker = Checker { within: self, families, hints, report, sounds: Vec::new() };
        let bodies: FxHashMap<_, _> =
            self.bodies.iter().filter_map(|body| Some((body.placed?, body))).collect();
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
            if let Some(body) = bodies.get(&index) {
                checker.check_actors_states(body, placed, &statements);
            }
            checker.check_jumps(index);
            checker.check_offsets(index);
            checker.check_reach(index, &reached);
        }
        checker.check_cycles();
        checker.check_actors();
        if let Some(resources) = resources {
            checker.check_sprites(resources);
            checker.check_sounds(resources);
        }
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
