//! `modlang ceg eval` and `explain`.

mod explain;

use modlang::Parsed;
use modlang::ceg_ops::{self, Batch, Expression, Options, Store};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

pub use self::explain::{Circumstances, explanation_json};
use crate::json::Float;
use crate::{Error, Reply, argument};

/// The most particles that one command works out.
pub const MOST_PARTICLES: u32 = 1_000_000;

/// The most steps that it runs for them, and the most values that it holds.
const MOST_STEPS: usize = 200_000_000;
const MOST_VALUES: usize = 4 * MOST_PARTICLES as usize;

/// The property that an operator string is for, and the explosion that it runs in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EvalOptions {
    /// How many components the property has; as many as are written if `None`.
    pub components: Option<u8>,
    /// The property's type.
    pub store: Store,
    /// The first particle's index.
    pub index: u32,
    /// The explosion's damage.
    pub damage: f32,
    /// The explosion's direction.
    pub direction: [f32; 3],
    /// The seed of the random draws.
    pub seed: u64,
    /// How many particles to work out.
    pub count: u32,
}

/// The components of each particle. Its JSON is a list of lists.
#[derive(Clone, Debug)]
pub struct Particles {
    /// The values of each component that the string writes.
    columns: Vec<Vec<f32>>,
    count: usize,
    arity: usize,
    store: Store,
}

impl Default for EvalOptions {
    fn default() -> Self {
        let (store, direction) = (Store::Float, [0.0, 1.0, 0.0]);
        Self { components: None, store, index: 0, damage: 0.0, direction, seed: 0, count: 1 }
    }
}

/// Works out an operator string for some particles.
pub fn eval(text: &str, options: &EvalOptions) -> Result<Reply<Option<Particles>>, Error> {
    ensure_components(options.components)?;
    if options.count > MOST_PARTICLES {
        return Err(Error::Usage(format!("at most {MOST_PARTICLES} particles are worked out")));
    }
    let parsed = parse(text, options.store, options.components);
    if parsed.has_errors() {
        return Ok(Reply { result: None, diagnostics: parsed.diagnostics });
    }
    let (count, arity, store) = (options.count as usize, parsed.tree.arity, options.store);
    ensure_affordable(&parsed.tree, count)?;
    let batch = Batch::new((0..options.count).map(|later| options.index.saturating_add(later)));
    let mut batch = batch.with_damage(options.damage).with_direction(options.direction);
    let mut columns = vec![vec![0.0; count]; arity];
    let mut random = ceg_ops::random(options.seed);
    let written = parsed.tree.compile(store).eval_batch(&mut batch, &mut random, &mut columns);
    columns.truncate(written);
    let result = Some(Particles { columns, count, arity, store });
    Ok(Reply { result, diagnostics: parsed.diagnostics })
}

/// An operator string with its faults and its lints.
pub fn parse(text: &str, store: Store, components: Option<u8>) -> Parsed<Expression> {
    let components = components.map(usize::from).into_iter();
    let options = components.fold(Options::new(), Options::with_components);
    let mut parsed = ceg_ops::check_string(text, store, &options);
    parsed.diagnostics.sort_by_key(|found| found.span);
    parsed.in_file(&argument(text))
}

/// Refuses a number of components that no property has.
pub fn ensure_components(components: Option<u8>) -> Result<(), Error> {
    if components.is_some_and(|components| !(1..=4).contains(&components)) {
        return Err(Error::Usage("a property has 1 to 4 components".into()));
    }
    Ok(())
}

/// Refuses to work out `expression` for too many particles.
pub fn ensure_affordable(expression: &Expression, particles: usize) -> Result<(), Error> {
    let steps: usize = expression.components().iter().map(|component| component.steps.len()).sum();
    if steps.saturating_mul(particles) > MOST_STEPS
        || expression.arity.saturating_mul(particles) > MOST_VALUES
    {
        return Err(Error::Usage(format!(
            "this passes the limit of {MOST_STEPS} steps or {MOST_VALUES} values; lower --count"
        )));
    }
    Ok(())
}

/// A property's value as JSON: a float, or else a whole number.
pub fn stored(value: f32, store: Store) -> Value {
    if store == Store::Float { json!(Float(value)) } else { json!(value as i32) }
}

impl Particles {
    /// Each particle's components. One that the string does not write is `None`.
    pub fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = Option<f32>>> {
        let components = move |particle: usize| {
            (0..self.arity).map(move |at| Some(self.columns.get(at)?[particle]))
        };
        (0..self.count).map(components)
    }
}

impl Serialize for Particles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let as_json = |value: Option<f32>| value.map(|value| stored(value, self.store));
        serializer.collect_seq(self.iter().map(|values| Vec::from_iter(values.map(as_json))))
    }
}
