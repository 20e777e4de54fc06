//! `modlang effect plot`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use modlang::Diagnostic;
use modlang::base::paths;
use modlang::effect_expr::{ComponentKind, Sample};
use modlang_commands::effect::PLOT_STEPS;
use modlang_commands::json::Float;
use serde_json::{Value, json};

use super::play::{Play, Playing, Steps};
use super::{Evaluation, refuse};
use crate::output::{Output, Status};
use crate::plot::{Chart, Mark, Series};

/// More curves than this cannot be told apart by colour.
const MOST_CURVES: usize = 7;

/// How a unit moves when a trail's path is drawn and the user does not say.
const USUAL_VELOCITY: [f32; 3] = [4.0, 0.0, 0.0];

#[derive(clap::Args, Debug)]
pub struct Plot {
    /// The expression to draw
    #[arg(allow_hyphen_values = true, required_unless_present = "file", conflicts_with_all = ["file", "path", "Play"])]
    text: Option<String>,
    /// Draw the attributes of this .effect file that change over time
    #[arg(long)]
    file: Option<PathBuf>,
    /// Draw where the segments of each trail lie, halfway through or at the moments of --at
    #[arg(long, conflicts_with_all = ["index", "attributes"])]
    path: bool,
    /// Write the chart to this file as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    evaluation: Evaluation,
    #[command(flatten)]
    steps: Steps,
    #[command(flatten)]
    play: Play,
}

impl Plot {
    pub fn run(self, output: &Output) -> Result<Status> {
        let (chart, diagnostics) = match &self.file {
            Some(path) => self.file_chart(path)?,
            None => self.expression_chart(self.text.as_deref().unwrap_or_default()),
        };
        let Some(mut chart) = chart else { return refuse(output, &diagnostics) };
        let series = json!({ "series": chart.series.iter().map(series_json).collect::<Value>() });
        if chart.series.len() > MOST_CURVES && (self.svg.is_some() || !output.json) {
            let count = chart.series.len();
            output.remark(&format!("drawing {MOST_CURVES} of {count} curves; pick others with --component and --attribute"));
            chart.series.truncate(MOST_CURVES);
        }
        if let Some(path) = &self.svg {
            chart.save_svg(path)?;
        }
        output.reply(
            &diagnostics,
            || series,
            |out| if self.svg.is_some() { Ok(()) } else { chart.write_text(out) },
        )
    }

    fn expression_chart(&self, text: &str) -> (Option<Chart>, Vec<Diagnostic>) {
        let compiled = self.evaluation.options().compile(text);
        if compiled.has_errors() {
            return (None, compiled.diagnostics);
        }
        let steps = self.steps.steps.unwrap_or(PLOT_STEPS);
        let points = self.evaluation.options().curve(&compiled.tree, steps, self.steps.loops);
        let chart = Chart {
            title: text.to_owned(),
            x_label: if points.iter().all(|&(x, _)| x <= 1.0) { "t" } else { "t + l" }.into(),
            y_label: "value".into(),
            series: vec![Series { name: text.to_owned(), mark: Mark::Line, points }],
        };
        (Some(chart), compiled.diagnostics)
    }

    fn file_chart(&self, path: &Path) -> Result<(Option<Chart>, Vec<Diagnostic>)> {
        let mut playing = self.play.open(path, &self.evaluation)?;
        let chart = if self.path { self.paths(&mut playing) } else { self.curves(&mut playing) };
        let is_empty = chart.as_ref().is_some_and(|chart| chart.series.is_empty());
        ensure!(
            !is_empty,
            "no {} plays at these moments",
            if self.path { "trail" } else { "attribute" }
        );
        Ok((chart, playing.diagnostics))
    }

    /// Unless the user picks attributes, those that change; failing that, a trail's path or all of them.
    fn curves(&self, playing: &mut Playing<'_>) -> Option<Chart> {
        let index = self.play.index.unwrap_or(0) as usize;
        playing.timeline.set_copies(index..index.saturating_add(1));
        let (mut telling, mut others) = (Vec::new(), Vec::new());
        for samples in playing.sample(&playing.moments(&self.steps, PLOT_STEPS))? {
            let component = samples[0].component;
            for (place, channel) in playing.channels(component) {
                let points: Vec<_> =
                    samples.iter().map(|sample| (sample.elapsed, sample.values[place])).collect();
                let changes =
                    points.iter().any(|(_, value)| value.to_bits() != points[0].1.to_bits());
                // A frame's place in the texture says little, and would dwarf the other curves.
                let tells = self.play.has_attributes() || changes && !channel.starts_with("frame");
                let name = format!("{} {channel}", playing.label(component));
                if tells { &mut telling } else { &mut others }.push(Series {
                    name,
                    mark: Mark::Line,
                    points,
                });
            }
        }
        if telling.is_empty() && self.play.index.is_none() {
            playing.timeline.set_copies(0..usize::MAX);
            let paths = self.paths(playing);
            if paths.as_ref().is_none_or(|chart| !chart.series.is_empty()) {
                return paths;
            }
        }
        let series = if telling.is_empty() { others } else { telling };
        let y_label = if let [only] = &series[..] { only.name.clone() } else { "value".into() };
        Some(Chart {
            title: paths::file_name(playing.file.path()).into(),
            x_label: "ms".into(),
            y_label,
            series,
        })
    }

    fn paths(&self, playing: &mut Playing<'_>) -> Option<Chart> {
        let mut title = paths::file_name(playing.file.path()).to_owned();
        if !self.play.has_motion() && playing.effect.wpos_track() > 0 {
            playing.set_velocity(USUAL_VELOCITY);
            title += ", on a unit that moves right";
        }
        let trails = (0..playing.effect.components.len())
            .filter(|&at| playing.effect.components[at].kind == ComponentKind::Trail);
        let middle = trails
            .filter_map(|trail| playing.timeline.clock(trail))
            .map(|clock| clock.length / 2.0)
            .reduce(f32::min);
        let moments =
            if self.play.at.is_empty() { Vec::from_iter(middle) } else { self.play.at.clone() };
        let components = playing.sample(&moments)?;
        let at_each_moment =
            components.iter().flat_map(|samples| samples.chunk_by(|a, b| a.index < b.index));
        let series = at_each_moment.filter_map(|segments| path(playing, segments)).collect();
        Some(Chart { title, x_label: "pos-x".into(), y_label: "up (-pos-y)".into(), series })
    }
}

/// The game's y runs down the screen, and a chart's runs up.
fn path(playing: &Playing<'_>, segments: &[Sample]) -> Option<Series> {
    let Sample { component, elapsed, .. } = segments[0];
    let axis = |name| {
        playing.channels(component).find(|&(_, channel)| channel == name).map(|(place, _)| place)
    };
    let [x, y] = ["pos-x", "pos-y"]
        .map(axis)
        .map(|place| move |segment: &Sample| place.map_or(0.0, |place| segment.values[place]));
    (playing.effect.components[component].kind == ComponentKind::Trail).then(|| Series {
        name: format!("{} at {elapsed} ms", playing.label(component)),
        mark: Mark::Line,
        points: segments.iter().map(|segment| (x(segment), 0.0 - y(segment))).collect(),
    })
}

fn series_json(series: &Series) -> Value {
    let points: Vec<_> = series.points.iter().map(|&(x, y)| [Float(x), Float(y)]).collect();
    json!({ "name": series.name, "points": points })
}
