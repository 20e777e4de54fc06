//! `modlang ceg plot`.

use std::iter::zip;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use modlang::ceg_ops::{self, Expression, Operator, Particle};
use modlang_commands::ceg::ensure_affordable;
use modlang_commands::json::Float;
use serde_json::{Value, json};

use super::charts::{Plane, Samples, Variable};
use super::string::{Chance, OperatorString, range, shown_range};
use crate::output::{Output, Status};
use crate::plot::Chart;

#[derive(clap::Args, Debug)]
pub struct Plot {
    #[command(flatten)]
    string: OperatorString,
    /// Draw each component against the index or the damage [default: the one that a string without `r` depends on; else a histogram for a scalar, a scatter for a vector]
    #[arg(long, value_name = "WHAT")]
    against: Option<Variable>,
    /// The two components that a scatter shows [default: the two that vary most]
    #[arg(long, conflicts_with = "against")]
    plane: Option<Plane>,
    /// The particles' indices, as I or FIRST..LAST
    #[arg(long, value_name = "I", default_value = "0..15", value_parser = range::<u32>)]
    index: RangeInclusive<u32>,
    /// The explosion's damage, as D or LEAST..GREATEST [default: 100, or 0..1000 to draw against]
    #[arg(long, value_name = "D", allow_hyphen_values = true, value_parser = range::<f32>)]
    damage: Option<RangeInclusive<f32>>,
    /// How many particles to draw [default: 10000 in a histogram, else 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// Write the picture to this file instead of the terminal
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    chance: Chance,
}

impl Plot {
    pub fn run(mut self, output: &Output) -> Result<Status> {
        let parsed = self.string.parse();
        if parsed.has_errors() {
            return output.reply(&parsed.diagnostics, || Value::Null, |_| Ok(()));
        }
        if self.against.is_none() && self.plane.is_none() {
            self.against = sole_variable(&parsed.tree);
        }
        let samples = self.sample(&parsed.tree)?;
        let mut chart = match self.against {
            Some(variable) => samples.against(variable, parsed.tree.uses(Operator::Random)),
            None if samples.components.len() == 1 => samples.histogram(self.string.store()),
            None => samples.scatter(self.plane)?,
        };
        chart.title = self.title(&parsed.tree);
        let lost = samples.components.iter().flatten().filter(|value| !value.is_finite()).count();
        if lost > 0 {
            output.remark(&format!("{lost} values are NaN or infinite, and are not drawn"));
        }
        self.svg.iter().try_for_each(|path| chart.save_svg(path))?;
        let text = |out: &mut dyn std::io::Write| {
            if self.svg.is_none() { chart.write_text(out) } else { Ok(()) }
        };
        output.reply(&parsed.diagnostics, || as_json(&chart), text)
    }

    fn damage(&self) -> RangeInclusive<f32> {
        let is_axis = self.against == Some(Variable::Damage);
        self.damage.clone().unwrap_or(if is_axis { 0.0..=1000.0 } else { 100.0..=100.0 })
    }

    /// The string, and what else its values depend on.
    fn title(&self, expression: &Expression) -> String {
        let is_hidden =
            |operator, variable| expression.uses(operator) && self.against != Some(variable);
        let index = is_hidden(Operator::Index, Variable::Index)
            .then(|| format!("index {}", shown_range(&self.index)));
        let damage = is_hidden(Operator::Damage, Variable::Damage)
            .then(|| format!("damage {}", shown_range(&self.damage())));
        let given: Vec<_> = index.into_iter().chain(damage).collect();
        let text = &self.string.text;
        if given.is_empty() { text.clone() } else { format!("{text} ({})", given.join(", ")) }
    }

    /// Spreads the particles evenly over the indices and the damage.
    fn sample(&self, expression: &Expression) -> Result<Samples> {
        let is_histogram = self.against.is_none() && expression.arity == 1;
        let count = u64::from(self.count.unwrap_or(if is_histogram { 10_000 } else { 1000 }));
        ensure_affordable(expression, count as usize)?;
        let (program, damage) = (expression.compile(self.string.store()), self.damage());
        let indices = u64::from(self.index.end() - self.index.start()) + 1;
        let mut random = ceg_ops::random(self.chance.seed);
        let mut values = vec![0.0; expression.arity];
        let mut samples = Samples { arity: expression.arity, ..Samples::default() };
        for sample in 0..count {
            let index = self.index.start() + (sample * indices.div_ceil(count) % indices) as u32;
            let share = sample as f32 / (count - 1).max(1) as f32;
            let damage = damage.start() + (damage.end() - damage.start()) * share;
            let particle = Particle::new().with_index(index).with_damage(damage);
            let written = program.eval(
                &mut particle.with_direction(self.chance.dir),
                &mut random,
                &mut values,
            );
            samples.indices.push(index as f32);
            samples.damages.push(damage);
            samples.components.resize(written, Vec::new());
            zip(&mut samples.components, &values).for_each(|(column, &value)| column.push(value));
        }
        ensure!(
            !samples.components.is_empty(),
            "this string writes no component, so there is nothing to draw"
        );
        Ok(samples)
    }
}

/// Without draws there is no distribution to show. A vector still makes a shape as its index grows.
fn sole_variable(expression: &Expression) -> Option<Variable> {
    match [Operator::Random, Operator::Index, Operator::Damage].map(|it| expression.uses(it)) {
        [false, true, _] if expression.arity == 1 => Some(Variable::Index),
        [false, false, true] => Some(Variable::Damage),
        _ => None,
    }
}

fn as_json(chart: &Chart) -> Value {
    let series = chart.series.iter().map(|series| {
        let points: Vec<_> = series.points.iter().map(|&(x, y)| [Float(x), Float(y)]).collect();
        json!({ "name": series.name, "points": points })
    });
    json!({ "x": chart.x_label, "y": chart.y_label, "series": series.collect::<Value>() })
}
