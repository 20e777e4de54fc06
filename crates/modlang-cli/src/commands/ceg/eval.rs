//! `modlang ceg eval`.

use anyhow::Result;
use modlang::ceg_ops::{self, Batch, Store};
use serde_json::{Value, json};

use super::string::{Chance, MOST_PARTICLES, OperatorString, ensure_affordable, shown};
use crate::json::Float;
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
        let parsed = self.string.parse();
        if parsed.has_errors() {
            return output.reply(&parsed.diagnostics, || Value::Null, |_| Ok(()));
        }
        let (count, arity, store) = (self.count as usize, parsed.tree.arity, self.string.store());
        ensure_affordable(&parsed.tree, count)?;
        let batch = Batch::new((0..self.count).map(|later| self.index.saturating_add(later)));
        let mut batch = batch.with_damage(self.damage).with_direction(self.chance.dir);
        let mut columns = vec![vec![0.0; count]; arity];
        let mut random = ceg_ops::random(self.chance.seed);
        let written = parsed.tree.compile(store).eval_batch(&mut batch, &mut random, &mut columns);

        let columns = &columns[..written];
        let particles = || {
            (0..count).map(|particle| (0..arity).map(move |at| Some(columns.get(at)?[particle])))
        };
        let as_json = |value: Option<f32>| value.map(|value| stored(value, store));
        output.reply(
            &parsed.diagnostics,
            || particles().map(|values| values.map(as_json).collect()).collect::<Vec<Vec<_>>>(),
            |out| {
                particles().try_for_each(|values| {
                    let values: Vec<_> =
                        values.map(|it| it.map_or("unwritten".into(), shown)).collect();
                    writeln!(out, "{}", values.join(", "))
                })
            },
        )
    }
}

/// A property's value as JSON: a float, or else a whole number.
pub fn stored(value: f32, store: Store) -> Value {
    if store == Store::Float { json!(Float(value)) } else { json!(value as i32) }
}
