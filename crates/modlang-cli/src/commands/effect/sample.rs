//! `modlang effect sample`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use modlang::base::text::printable;
use modlang::effect_expr::{self, Value};
use modlang_commands::json::Float;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::play::{Play, Playing, Steps};
use super::{Evaluation, refuse};
use crate::output::{Output, Status};
use crate::table::{Cell, Table};

const USUAL_STEPS: u32 = 4;

#[derive(clap::Args, Debug)]
pub struct Sample {
    /// The .effect file, or - for standard input
    file: PathBuf,
    /// Print CSV, with a row for each value
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    evaluation: Evaluation,
    #[command(flatten)]
    steps: Steps,
    #[command(flatten)]
    play: Play,
}

#[derive(Serialize)]
struct EffectJson<'a> {
    length: Float,
    components: Vec<ComponentJson<'a>>,
}

#[derive(Serialize)]
struct ComponentJson<'a> {
    component: usize,
    kind: String,
    /// The attributes that hold no expression.
    fixed: serde_json::Map<String, serde_json::Value>,
    samples: Vec<SampleJson<'a>>,
}

#[derive(Serialize)]
struct SampleJson<'a> {
    time: Float,
    i: usize,
    t: Float,
    l: Float,
    #[serde(serialize_with = "as_map")]
    values: Vec<(&'a str, Float)>,
}

impl Sample {
    pub fn run(self, output: &Output) -> Result<Status> {
        let mut playing = self.play.open(&self.file, &self.evaluation)?;
        let Some(components) = playing.sample(&playing.moments(&self.steps, USUAL_STEPS)) else {
            return refuse(output, &playing.diagnostics);
        };
        let json = || EffectJson {
            length: Float(playing.timeline.length()),
            components: components
                .iter()
                .map(|samples| component_json(&playing, samples))
                .collect(),
        };
        let write = if self.csv { write_csv } else { write_tables };
        output.reply(&playing.diagnostics, json, |out| write(&playing, &components, out))
    }
}

fn write_tables(
    playing: &Playing<'_>,
    components: &[Vec<effect_expr::Sample>],
    out: &mut dyn Write,
) -> io::Result<()> {
    if components.is_empty() {
        writeln!(out, "nothing plays at these moments")?;
    }
    for (number, samples) in components.iter().enumerate() {
        let component = samples[0].component;
        writeln!(out, "{}{}", if number == 0 { "" } else { "\n" }, heading(playing, component))?;
        let (places, names): (Vec<_>, Vec<_>) = playing.channels(component).unzip();
        let mut table = Table::new(["ms", "i", "t", "l"].into_iter().chain(names));
        for sample in samples {
            let moment = [sample.elapsed, sample.index as f32, sample.t, sample.l];
            table.push(
                moment
                    .into_iter()
                    .chain(places.iter().map(|&place| sample.values[place]))
                    .map(rounded),
            );
        }
        table.write_text(out)?;
    }
    Ok(())
}

/// Such as `sprite 0, ./spark.png, 400 ms, looping`.
fn heading(playing: &Playing<'_>, component: usize) -> String {
    let mut parts = vec![playing.label(component)];
    parts.extend(
        playing.effect.components[component]
            .attributes
            .text("texture")
            .map(|path| printable(path).into()),
    );
    if let Some(clock) = playing.timeline.clock(component) {
        parts.push(format!("{} ms", clock.length));
        parts.extend((clock.start > 0.0).then(|| format!("from {} ms", clock.start)));
        parts.extend(clock.is_looping.then(|| "looping".into()));
    }
    parts.join(", ")
}

fn rounded(value: f32) -> Cell {
    Cell::number(((f64::from(value) * 1e3).round() / 1e3) as f32 + 0.0)
}

fn write_csv(
    playing: &Playing<'_>,
    components: &[Vec<effect_expr::Sample>],
    out: &mut dyn Write,
) -> io::Result<()> {
    Table::new(["component", "kind", "ms", "i", "t", "l", "attribute", "value"]).write_csv(out)?;
    for sample in components.iter().flatten() {
        let mut rows = Table::default();
        let which = [
            Cell::number(sample.component),
            Cell::text(playing.effect.components[sample.component].kind),
        ];
        let moment = [sample.elapsed, sample.index as f32, sample.t, sample.l].map(Cell::number);
        for (place, name) in playing.channels(sample.component) {
            let value = [Cell::text(name), Cell::number(sample.values[place])];
            rows.push(which.iter().chain(&moment).cloned().chain(value));
        }
        rows.write_csv(out)?;
    }
    Ok(())
}

fn component_json<'a>(
    playing: &'a Playing<'_>,
    samples: &[effect_expr::Sample],
) -> ComponentJson<'a> {
    let index = samples[0].component;
    let component = &playing.effect.components[index];
    let fixed = component.attributes.iter().filter_map(|attribute| {
        let value = match &attribute.value {
            Value::Number(number) => json!(Float(*number)),
            Value::Flag(flag) => json!(flag),
            Value::Text(text) => json!(text),
            _ => return None,
        };
        Some((attribute.name.to_owned(), value))
    });
    let samples = samples.iter().map(|sample| SampleJson {
        time: Float(sample.elapsed),
        i: sample.index,
        t: Float(sample.t),
        l: Float(sample.l),
        values: playing
            .channels(index)
            .map(|(place, name)| (name, Float(sample.values[place])))
            .collect(),
    });
    ComponentJson {
        component: index,
        kind: component.kind.to_string(),
        fixed: fixed.collect(),
        samples: samples.collect(),
    }
}

fn as_map<S: Serializer>(pairs: &[(&str, Float)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}
