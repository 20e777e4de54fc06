//! Sampled particles as a histogram, a scatter or a graph.

use std::iter::zip;

use anyhow::{Context, Result};
use modlang::ceg_ops::Store;

use super::string::component_name;
use crate::plot::{Chart, Mark, Series};

const BINS: usize = 32;

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Index,
    Damage,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
pub enum Plane {
    Xy,
    Xz,
    Zy,
}

/// The particles that are drawn, as columns.
#[derive(Default)]
pub struct Samples {
    pub indices: Vec<f32>,
    pub damages: Vec<f32>,
    pub components: Vec<Vec<f32>>,
    pub arity: usize,
}

impl Samples {
    pub fn histogram(&self, store: Store) -> Chart {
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

    pub fn scatter(&self, plane: Option<Plane>) -> Result<Chart> {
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
    pub fn against(&self, variable: Variable, is_random: bool) -> Chart {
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
