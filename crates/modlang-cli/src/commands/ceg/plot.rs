//! `modlang ceg plot`.

use std::iter::zip;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use modlang::ceg_ops::{self, Expression, Operator, Particle, StepKind, Store};
use serde_json::{Value, json};

use super::string::{
    Chance, OperatorString, component_name, ensure_affordable, range, shown_range,
};
use crate::json::Float;
use crate::output::{Output, Status};
use crate::plot::{Chart, Mark, Series};

const BINS: usize = 32;

#[derive(clap::Args, Debug)]
pub struct Plot {
    #[command(flatten)]
    string: OperatorString,
    /// Draw each component against the index or the damage [default: a histogram for a scalar, a scatter for a vector]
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

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Variable {
    Index,
    Damage,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Plane {
    Xy,
    Xz,
    Zy,
}

/// The particles that are drawn, as columns.
#[derive(Default)]
struct Samples {
    indices: Vec<f32>,
    damages: Vec<f32>,
    components: Vec<Vec<f32>>,
    arity: usize,
}

impl Plot {
    pub fn run(self, output: &Output) -> Result<Status> {
        let parsed = self.string.parse();
        if parsed.has_errors() {
            return output.reply(&parsed.diagnostics, || Value::Null, |_| Ok(()));
        }
        let samples = self.sample(&parsed.tree)?;
        let mut chart = match self.against {
            Some(variable) => samples.against(variable, uses(&parsed.tree, Operator::Random)),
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
            |operator, variable| uses(expression, operator) && self.against != Some(variable);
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

impl Samples {
    fn histogram(&self, store: Store) -> Chart {
        let values =
            || self.components[0].iter().filter(|it| it.is_finite()).map(|&it| f64::from(it));
        let (low, high) = ends(&self.components[0]);
        // Whole numbers lie in the middle of bins that each hold equally many of them.
        let (start, width) = if store != Store::Float || low == high {
            (low - 0.5, ((high - low + 1.0) / BINS as f64).ceil())
        } else {
            (low, (high - low) / BINS as f64)
        };
        let mut counts = [0_u32; BINS];
        values().for_each(|value| counts[(((value - start) / width) as usize).min(BINS - 1)] += 1);
        let bars = (0..).zip(counts).filter(|&(_, count)| count > 0);
        let points = bars
            .map(|(bin, count)| ((start + (f64::from(bin) + 0.5) * width) as f32, count as f32));
        chart(
            &self.name(0),
            "particles",
            vec![series("particles", Mark::Bars(width as f32), points)],
        )
    }

    fn scatter(&self, plane: Option<Plane>) -> Result<Chart> {
        let area = |&(across, up): &(usize, usize)| {
            let [across, up] =
                [across, up].map(|at| ends(&self.components[at])).map(|(low, high)| high - low);
            (across * up, across + up)
        };
        let planes = plane.map_or(vec![Plane::Zy, Plane::Xy, Plane::Xz], |plane| vec![plane]);
        let written =
            planes.into_iter().map(Plane::axes).filter(|&(a, b)| a.max(b) < self.components.len());
        let widest =
            written.reduce(|best, next| if area(&next) >= area(&best) { next } else { best });
        let (across, up) =
            widest.context("this string does not write both components of that plane")?;
        let points = zip(self.components[across].clone(), self.components[up].clone());
        Ok(chart(&self.name(across), &self.name(up), vec![series("particles", Mark::Dots, points)]))
    }

    /// A line for each component if there is one value for each index or damage, else dots.
    fn against(&self, variable: Variable, is_random: bool) -> Chart {
        let (name, across) = match variable {
            Variable::Index => ("index", &self.indices),
            Variable::Damage => ("damage", &self.damages),
        };
        let all = self.components.iter().enumerate().map(|(position, values)| {
            let mut points: Vec<_> = zip(across.clone(), values.clone()).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            points.dedup();
            let is_line = !is_random && points.is_sorted_by(|a, b| a.0 < b.0);
            series(&self.name(position), if is_line { Mark::Line } else { Mark::Dots }, points)
        });
        chart(name, "value", all.collect())
    }

    fn name(&self, position: usize) -> String {
        component_name(position, self.arity)
    }
}

impl Plane {
    /// The component that is drawn across, and the one that is drawn up.
    fn axes(self) -> (usize, usize) {
        match self {
            Self::Xy => (0, 1),
            Self::Xz => (0, 2),
            Self::Zy => (2, 1),
        }
    }
}

fn uses(expression: &Expression, operator: Operator) -> bool {
    let mut steps = expression.components().iter().flat_map(|component| &component.steps);
    steps.any(|step| matches!(step.kind, StepKind::Operator(own, _) if own == operator))
}

/// The least and the greatest finite value.
fn ends(values: &[f32]) -> (f64, f64) {
    let finite = || values.iter().copied().filter(|value| value.is_finite());
    let end = |pick: fn(f32, f32) -> f32| finite().reduce(pick).unwrap_or(0.0).into();
    (end(f32::min), end(f32::max))
}

fn chart(x_label: &str, y_label: &str, series: Vec<Series>) -> Chart {
    Chart { title: String::new(), x_label: x_label.into(), y_label: y_label.into(), series }
}

fn series(name: &str, mark: Mark, points: impl IntoIterator<Item = (f32, f32)>) -> Series {
    Series { name: name.into(), mark, points: points.into_iter().collect() }
}

fn as_json(chart: &Chart) -> Value {
    let series = chart.series.iter().map(|series| {
        let points: Vec<_> = series.points.iter().map(|&(x, y)| [Float(x), Float(y)]).collect();
        json!({ "name": series.name, "points": points })
    });
    json!({ "x": chart.x_label, "y": chart.y_label, "series": series.collect::<Value>() })
}
