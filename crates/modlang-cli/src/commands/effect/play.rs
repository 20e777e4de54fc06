//! Setting an effect file up to play, for `sample` and `plot`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use modlang::base::names;
use modlang::base::text::{counted, quoted};
use modlang::effect_expr::{Effect, LoadOptions, Sample, Timeline, Unit};
use modlang::{Diagnostic, Source};
use modlang_check::Language;
use modlang_commands::effect::{MOST_LOOPS, spread};

use super::Evaluation;
use crate::input;

/// The most frames of history that `--velocity` makes up.
const LONGEST_HISTORY: usize = 100_000;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Playing a file")]
pub struct Play {
    /// Only this component, counted from 0; may be repeated
    #[arg(long = "component", value_name = "N")]
    components: Vec<usize>,
    /// Only this attribute, such as `pos-x`; may be repeated
    #[arg(long = "attribute", value_name = "NAME")]
    attributes: Vec<String>,
    /// Only this copy of a sprite or segment of a trail
    #[arg(long, value_name = "I")]
    pub index: Option<u32>,
    /// The moments, in milliseconds
    #[arg(long, value_name = "MS,...", value_delimiter = ',')]
    pub at: Vec<f32>,
    /// The variation that plays, counted from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    variation: usize,
    /// Set a flag for `%if`, such as GFX_VFX_LOW; may be repeated
    #[arg(long = "define", value_name = "FLAG")]
    flags: Vec<String>,
    /// How far the unit has moved in each frame
    #[arg(long, value_name = "X,Y[,Z]", value_parser = vector, allow_hyphen_values = true)]
    velocity: Option<[f32; 3]>,
    /// Where the unit is; repeat it for each frame further back
    #[arg(long, value_name = "X,Y[,Z]", value_parser = vector, allow_hyphen_values = true, conflicts_with = "velocity")]
    history: Vec<[f32; 3]>,
    /// The base game's files, for `%include`
    #[arg(long, value_name = "DIR")]
    base: Option<PathBuf>,
}

/// How the timeline is cut into moments.
#[derive(clap::Args, Debug)]
pub struct Steps {
    /// How many times the whole length is played
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_LOOPS)))]
    pub loops: u32,
    /// The steps in each of those [default: 4 for samples, 200 for plots]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub steps: Option<u32>,
}

/// An effect that is ready to play.
pub struct Playing<'p> {
    play: &'p Play,
    pub file: Source,
    pub effect: Effect,
    pub timeline: Timeline,
    pub unit: Unit,
    pub diagnostics: Vec<Diagnostic>,
}

impl Play {
    pub(super) fn open(&self, path: &Path, evaluation: &Evaluation) -> Result<Playing<'_>> {
        let mut settings = input::settings();
        settings.base.clone_from(&self.base);
        let (file, game_mod) = input::open_in_mod(path, Language::Effect, settings)?;
        let options = LoadOptions::new().with_lenient(evaluation.lenient).with_whole_game(true);
        let options = self.flags.iter().fold(options, LoadOptions::with_flag);
        let mut loaded = game_mod.load_effect(&file, &options);
        let timeline = loaded.tree.timeline();
        loaded.diagnostics.extend(timeline.diagnostics);

        let unit = Unit::new(evaluation.seed).with_history(self.history.iter().copied());
        let mut playing = Playing {
            play: self,
            file,
            effect: loaded.tree,
            timeline: timeline.tree,
            unit,
            diagnostics: loaded.diagnostics,
        };
        if let Some(velocity) = self.velocity {
            playing.set_velocity(velocity);
        }
        if !playing.has_errors() {
            playing.select()?;
            evaluation.variables.iter().try_for_each(|(name, value)| playing.set(name, *value))?;
        }
        Ok(playing)
    }

    /// Whether the user said how the unit has moved.
    pub fn has_motion(&self) -> bool {
        self.velocity.is_some() || !self.history.is_empty()
    }

    /// Whether the user picked attributes.
    pub fn has_attributes(&self) -> bool {
        !self.attributes.is_empty()
    }
}

impl Playing<'_> {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn set_velocity(&mut self, velocity: [f32; 3]) {
        let frames = 0..=self.effect.wpos_track().min(LONGEST_HISTORY);
        let history = frames.map(|back| velocity.map(|speed| -speed * back as f32));
        self.unit = self.unit.clone().with_history(history);
    }

    /// The moments that the user named, or else equal steps through the loops.
    pub fn moments(&self, steps: &Steps, usual_steps: u32) -> Vec<f32> {
        let mut moments = self.play.at.clone();
        if moments.is_empty() {
            let end = self.timeline.length() * steps.loops as f32;
            moments.extend(spread(end, steps.steps.unwrap_or(usual_steps) * steps.loops));
            moments.dedup();
        }
        moments
    }

    /// The samples of each component that the user wants. With errors there are none.
    pub fn sample(&mut self, moments: &[f32]) -> Option<Vec<Vec<Sample>>> {
        if self.has_errors() {
            return None;
        }
        let sampled = self.timeline.sample(moments.iter().copied(), &mut self.unit);
        let refused =
            |errors: modlang::Errors| errors.into_iter().map(|found| found.in_file(&self.file));
        let mut samples =
            sampled.map_err(|errors| self.diagnostics.extend(refused(errors))).ok()?;
        let wanted = &self.play.components;
        samples.retain(|sample| wanted.is_empty() || wanted.contains(&sample.component));
        samples.sort_by_key(|sample| sample.component);
        let by_component = samples.chunk_by(|a, b| a.component == b.component);
        Some(
            by_component
                .filter(|own| {
                    self.channels(own[0].component).next().is_some() || !self.play.has_attributes()
                })
                .map(Vec::from)
                .collect(),
        )
    }

    /// The channels of `component` that the user wants, each with its place in a sample's values.
    pub fn channels(&self, component: usize) -> impl Iterator<Item = (usize, &str)> {
        let wanted = &self.play.attributes;
        let all = self.timeline.channels(component).iter().map(String::as_str).enumerate();
        all.filter(|(_, channel)| {
            wanted.is_empty() || wanted.iter().any(|name| is_part_of(channel, name))
        })
    }

    /// Such as `sprite 2`.
    pub fn label(&self, component: usize) -> String {
        format!("{} {component}", self.effect.components[component].kind)
    }

    fn select(&mut self) -> Result<()> {
        let Play { variation, index, components, attributes, .. } = self.play;
        let (variations, count) = (self.effect.variations, self.effect.components.len());
        ensure!(
            *variation < variations.max(1),
            "there is no variation {variation}: the effect has {}",
            counted(variations, "variation")
        );
        if let Some(missing) = components.iter().find(|&&component| component >= count) {
            bail!(
                "there is no component {missing}: the effect has {}",
                counted(count, "component")
            );
        }
        let channels = || (0..count).flat_map(|component| self.timeline.channels(component));
        if let Some(name) =
            attributes.iter().find(|name| !channels().any(|channel| is_part_of(channel, name)))
        {
            bail!("no component has an attribute {}{}", quoted(name), hint(name, channels()));
        }
        self.timeline.set_variation(*variation);
        if let Some(index) = index.map(|index| index as usize) {
            self.timeline.set_copies(index..index.saturating_add(1));
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: f32) -> Result<()> {
        if name == "u" {
            self.timeline.set_unit(value as u32);
        } else if !self.timeline.set_param(name, value) {
            let params = self.effect.params.iter().map(|param| &param.name);
            bail!("the effect has no param {}{}", quoted(name), hint(name, params));
        }
        Ok(())
    }
}

/// Whether `channel` is the attribute `name` or an item of it, as `pos[0]` is of `pos`.
fn is_part_of(channel: &str, name: &str) -> bool {
    channel.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '.']))
}

fn hint<'n>(name: &str, known: impl Iterator<Item = &'n String>) -> String {
    names::nearest(name, known)
        .map(|near| format!("; {}", names::did_you_mean(near)))
        .unwrap_or_default()
}

fn vector(text: &str) -> Result<[f32; 3]> {
    let numbers: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.context("each part must be a number")?[..] {
        [x, y] => Ok([x, y, 0.0]),
        [x, y, z] => Ok([x, y, z]),
        _ => bail!("write it as X,Y or X,Y,Z"),
    }
}
