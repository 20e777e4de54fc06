//! `modlang ceg explain`.

use std::ops::RangeInclusive;

use modlang::ceg_ops::{
    self, ExplainedStep, Explanation, Expression, Particle, Range, Scope, Store,
};
use serde_json::{Value, json};

use super::stored;
use crate::json::Float;

/// The particles and explosions that an explanation covers. Its steps show the end of each range.
#[derive(Clone, Debug)]
pub struct Circumstances {
    /// The particles' indices.
    pub index: RangeInclusive<u32>,
    /// The explosion's damage.
    pub damage: RangeInclusive<f32>,
    /// The explosion's direction.
    pub direction: [f32; 3],
    /// The seed of the random draws.
    pub seed: u64,
}

impl Circumstances {
    /// What each step of `expression` does, and the values that it can give.
    pub fn explain(&self, expression: &Expression, store: Store) -> Explanation {
        let particle =
            Particle::new().with_index(*self.index.end()).with_damage(*self.damage.end());
        let scope = Scope::new().with_index(self.index.clone()).with_damage(self.damage.clone());
        expression.explain(
            store,
            particle.with_direction(self.direction),
            scope.with_direction(self.direction),
            &mut ceg_ops::random(self.seed),
        )
    }
}

/// The `explanation` of the operator string `text`, as JSON.
pub fn explanation_json(text: &str, store: Store, explanation: &Explanation) -> Value {
    let step = |step: &ExplainedStep| {
        let slots = step.slots.iter().map(|&(slot, value)| (slot.to_string(), json!(Float(value))));
        json!({
            "text": &text[step.span.range()],
            "meaning": step.meaning,
            "value": Float(step.value),
            "range": range_as_json(step.range),
            "slots": slots.collect::<Value>(),
        })
    };
    let components = explanation.components.iter().map(|component| {
        json!({
            "steps": component.steps.iter().map(step).collect::<Value>(),
            "formula": component.formula,
            "value": stored(component.value, store),
            "range": range_as_json(component.range),
        })
    });
    json!({ "components": components.collect::<Value>(), "definitions": explanation.definitions })
}

fn range_as_json(range: Range) -> Value {
    let (min, max) = range.bounds().unzip();
    json!({ "min": min.map(Float), "max": max.map(Float), "may_be_nan": range.may_be_nan() })
}
