//! Charts, for a terminal or as SVG.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use modlang::base::text::printable;
use plotters::prelude::*;
use textplots::{Plot, Shape};

/// The legend lies beside the chart, where it hides no curve.
const LEGEND_WIDTH: u32 = 180;
const SVG_SIZE: (u32, u32) = (800, 500);

/// In Braille dots: two across and four down to a character.
const TERMINAL_SIZE: (u32, u32) = (130, 60);

/// How many characters of a title or a name fit.
const LONGEST_CAPTION: usize = 70;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLORS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

#[derive(Debug)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
}

#[derive(Debug)]
pub struct Series {
    /// Shown when the chart has several series.
    pub name: String,
    pub mark: Mark,
    /// A point that is not finite is left out, and breaks a line.
    pub points: Vec<(f32, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Line,
    Dots,
    /// A bar from 0 for each point, centred on it and this wide.
    Bars(f32),
}

impl Chart {
    /// Draws each series by itself, since a terminal cannot always tell them apart.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", caption(&self.title))?;
        for series in &self.series {
            let name = if self.series.len() > 1 { &series.name } else { &self.y_label };
            writeln!(out, "\n{} against {}", caption(name), caption(&self.x_label))?;
            let runs = series.runs();
            let shapes: Vec<_> = (runs.iter())
                .map(|run| if run.len() == 1 { Shape::Points(run) } else { Shape::Lines(run) })
                .collect();
            let (x, y) = bounds(std::slice::from_ref(series), 0.0);
            let [left, right, bottom, top] =
                [x.start, x.end, y.start, y.end].map(|edge| edge as f32);
            let mut chart = textplots::Chart::new_with_y_range(
                TERMINAL_SIZE.0,
                TERMINAL_SIZE.1,
                left,
                right,
                bottom,
                top,
            );
            let chart = shapes.iter().fold(&mut chart, |chart, shape| chart.lineplot(shape));
            chart.axis();
            chart.figures();

            let frame = chart.frame();
            let rows: Vec<_> = frame.lines().collect();
            for (index, row) in rows.iter().enumerate() {
                let edge = [(0, y.end), (rows.len() - 1, y.start)]
                    .into_iter()
                    .find(|(at, _)| *at == index);
                writeln!(
                    out,
                    "{:>9} {}",
                    edge.map_or_else(String::new, |(_, y)| tick(y)),
                    row.trim_end()
                )?;
            }
            let width = TERMINAL_SIZE.0 as usize / 2 - 9;
            writeln!(out, "{:9} {:<width$}{:>10}", "", tick(x.start), tick(x.end))?;
        }
        Ok(())
    }

    /// Writes the chart to `path` as SVG, atomically.
    pub fn save_svg(&self, path: &Path) -> Result<()> {
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, SVG_SIZE).into_drawing_area())?;
        Ok(modlang_check::write_atomically(path, svg.as_bytes())?)
    }

    fn draw(&self, area: &DrawingArea<SVGBackend<'_>, plotters::coord::Shift>) -> Result<()> {
        area.fill(&WHITE)?;
        let (x, y) = bounds(&self.series, 0.04);
        let legend_width = if self.series.len() > 1 { LEGEND_WIDTH } else { 0 };
        let (plot, legend) = area.split_horizontally(SVG_SIZE.0 - legend_width);
        let mut chart = ChartBuilder::on(&plot)
            .caption(caption(&self.title), ("monospace", 20))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(70)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style(("sans-serif", 15))
            .x_desc(caption(&self.x_label))
            .y_desc(caption(&self.y_label))
            .x_label_formatter(&|x| tick(*x))
            .y_label_formatter(&|y| tick(*y))
            .draw()?;

        for ((series, &color), row) in self.series.iter().zip(COLORS.iter().cycle()).zip(0..) {
            let runs = series.runs().into_iter();
            let runs = runs
                .map(|run| run.into_iter().map(|(x, y)| (x.into(), y.into())).collect::<Vec<_>>());
            let (dots, lines): (Vec<_>, Vec<_>) = runs.partition(|run| run.len() == 1);
            chart.draw_series(
                dots.iter().map(|dot| Circle::new(dot[0], 2, color.mix(0.6).filled())),
            )?;
            match series.mark {
                Mark::Bars(_) => chart
                    .draw_series(lines.into_iter().map(|bar| Polygon::new(bar, color.mix(0.6)))),
                _ => chart.draw_series(
                    lines.into_iter().map(|line| PathElement::new(line, color.stroke_width(2))),
                ),
            }?;
            if legend_width > 0 {
                let top = 52 + 22 * row;
                legend.draw(&Rectangle::new([(0, top + 2), (16, top + 10)], color.filled()))?;
                legend.draw(&Text::new(caption(&series.name), (24, top), ("sans-serif", 15)))?;
            }
        }
        Ok(area.present()?)
    }
}

impl Series {
    /// The strokes that draw the series. A stroke of one point is a dot.
    fn runs(&self) -> Vec<Vec<(f32, f32)>> {
        let is_finite = |&(x, y): &(f32, f32)| x.is_finite() && y.is_finite();
        let finite = self.points.iter().copied().filter(is_finite);
        match self.mark {
            Mark::Line => {
                let runs = self.points.split(|point| !is_finite(point));
                runs.filter(|run| !run.is_empty()).map(Vec::from).collect()
            }
            Mark::Dots => finite.map(|point| vec![point]).collect(),
            Mark::Bars(width) => {
                let outline = |(x, y)| {
                    let (left, right) = (x - width / 2.0, x + width / 2.0);
                    [(left, 0.0), (left, y), (right, y), (right, 0.0)]
                        .into_iter()
                        .filter(is_finite)
                        .collect()
                };
                finite.map(outline).collect()
            }
        }
    }
}

/// The ranges that hold every series, widened by `margin` of their length. Neither is empty.
fn bounds(series: &[Series], margin: f64) -> (Range<f64>, Range<f64>) {
    let points: Vec<_> = series.iter().flat_map(Series::runs).flatten().collect();
    let range = |axis: fn(&(f32, f32)) -> f32| {
        let values = || points.iter().map(axis).map(f64::from);
        let (low, high) =
            (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(0.0));
        let is_flat = high - low <= high.abs() * 1e-5;
        let padding = if is_flat { (high.abs() / 10.0).max(1.0) } else { (high - low) * margin };
        low - padding..high + padding
    };
    (range(|point| point.0), range(|point| point.1))
}

/// A number on an axis, to five significant digits.
fn tick(value: f64) -> String {
    let rounded: f64 = format!("{value:.4e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".into(),
        1e-4..1e7 => rounded.to_string(),
        _ => format!("{rounded:.2e}"),
    }
}

fn caption(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = printable(&text);
    match text.char_indices().nth(LONGEST_CAPTION) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}
