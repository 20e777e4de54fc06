//! `modlang ceg eval`.

use anyhow::Result;
use modlang_commands::ceg::{self, EvalOptions, Particles};

use super::string::{Chance, MOST_PARTICLES, OperatorString, shown};
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Eval {
    #[command(flatten)]
    string: OperatorString,
    /// The first particle's index; each further one's is one more
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u32,
    /// The explosion's damage
    #[arg(long, value_name = "D", default_value_t = 0.0, allow_hyphen_values = true)]
    damage: f32,
    /// How many particles to work out
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(0..=MOST_PARTICLES))]
    count: u32,
    #[command(flatten)]
    chance: Chance,
}

impl Eval {
    pub fn run(self, output: &Output) -> Result<Status> {
        let mut options = EvalOptions::default();
        (options.components, options.store) = (self.string.components, self.string.store());
        (options.index, options.count) = (self.index, self.count);
        (options.damage, options.direction) = (self.damage, self.chance.dir);
        options.seed = self.chance.seed;
        let reply = ceg::eval(&self.string.text, &options)?;
        output.show(&reply, |out| {
            reply.result.iter().flat_map(Particles::iter).try_for_each(|values| {
                let values: Vec<_> =
                    values.map(|it| it.map_or("unwritten".into(), shown)).collect();
                writeln!(out, "{}", values.join(", "))
            })
        })
    }
}
