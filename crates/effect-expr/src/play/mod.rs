//! An effect over time.

mod clock;
mod survey;
mod track;

use std::ops::Range;

use modlang_base::report::FINDINGS_LIMIT;
use modlang_base::{Diagnostic, Errors, Parsed, Severity, Span};

pub use self::clock::Clock;
pub(crate) use self::track::{Rows, Track};
use crate::builtins::Variable;
use crate::eval::{Host, Scope};
use crate::load::model::Effect;
use crate::load::source_map::Findings;
use crate::{limits, rules};

/// The numbers that a sample has besides its values.
const SAMPLE_FIELDS: usize = 5;

/// A compiled effect, with the params and the variation that it plays with.
///
/// Components go by their index in [`Effect::components`], and times are in milliseconds.
///
/// ```
/// let effect = effect_expr::read(br#"
///     <effect>
///         <param name="radius" default="10" />
///         <sprite scale-x="radius * t"> <frame time="200">0 0 8 8</frame> </sprite>
///     </effect>"#).into_result()?;
/// let mut timeline = effect.timeline().into_result()?;
/// timeline.set_param("radius", 40.0);
///
/// let samples = timeline.sample([50.0], &mut ())?;
/// assert_eq!(timeline.channels(0)[0], "scale-x");
/// assert_eq!((samples[0].t, samples[0].values[0]), (0.25, 10.0));
/// # Ok::<(), effect_expr::Errors>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    pub(crate) scope: Scope,
    /// For each of the scope's variables.
    pub(crate) values: Vec<f32>,
    pub(crate) tracks: Vec<Track>,
    variation: usize,
    copies: Range<usize>,
    wpos_track: usize,
}

/// A component, or one of its copies or segments, at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The time since the effect started.
    pub elapsed: f32,
    /// The component.
    pub component: usize,
    /// The copy or segment, which expressions read as `i`.
    pub index: usize,
    /// The component's progress, from 0 to 1.
    pub t: f32,
    /// The loops that it has finished.
    pub l: f32,
    /// A value for each of the component's [`channels`](Timeline::channels).
    pub values: Vec<f32>,
}

/// A host whose history is only as long as the effect asks for.
struct Tracked<'h> {
    host: &'h mut dyn Host,
    frames: usize,
}

/// What one call of `sample` has used of its limits.
#[derive(Default)]
struct Budget {
    values: usize,
    operations: usize,
}

impl Effect {
    /// Compiles every expression. A name that is not declared is reported, and is worth 0.
    pub fn timeline(&self) -> Parsed<Timeline> {
        self.timeline_with(&Scope::new())
    }

    /// The same with the functions and constants of `extras`, such as an engine's own `rand`.
    pub fn timeline_with(&self, extras: &Scope) -> Parsed<Timeline> {
        let scope = extras.for_effect(self.params.iter().map(|param| param.name.as_str()));
        let mut values: Vec<_> = Variable::ALL.iter().map(|known| known.default_value()).collect();
        let own_params = self.params.iter().filter(|param| Variable::named(&param.name).is_none());
        values.extend(own_params.map(|param| param.default));
        values.resize(scope.variables().len(), 0.0);

        let mut findings = Findings::default();
        let faults = self.formulas().flat_map(|formula| {
            scope.faults(formula.expression()).map(|found| formula.locate(self.explain(found)))
        });
        findings.extend(faults.take(FINDINGS_LIMIT + 1));
        let tracks =
            self.components.iter().map(|component| Track::new(component, self, &scope)).collect();
        let tree = Timeline {
            scope,
            values,
            tracks,
            variation: 0,
            copies: 0..usize::MAX,
            wpos_track: self.wpos_track(),
        };
        Parsed { tree, diagnostics: findings.into_diagnostics() }
    }

    fn explain(&self, found: Diagnostic) -> Diagnostic {
        if *found.rule != rules::UNKNOWN_VARIABLE {
            found
        } else if self.has_gaps {
            found
                .with_severity(Severity::Note)
                .with_help("an include or a block that is missing may declare it")
        } else if found.help.is_none() {
            found.with_help("declare it with `<param name=\"…\" default=\"0\" />`")
        } else {
            found
        }
    }
}

impl Timeline {
    /// Sets a param, as a script does. Gives `false` if the effect has none of that name.
    pub fn set_param(&mut self, name: &str, value: f32) -> bool {
        let index = self.scope.index_of(name).filter(|&index| index >= Variable::ALL.len());
        index.map(|index| self.values[index] = value).is_some()
    }

    /// Sets `u`, which is 1 at first.
    pub fn set_unit(&mut self, id: u32) {
        self.values[Variable::Unit as usize] = id as f32;
    }

    /// Picks the variation that plays, which is 0 at first.
    pub fn set_variation(&mut self, variation: usize) {
        self.variation = variation;
    }

    /// Samples only these copies and segments of each component.
    pub fn set_copies(&mut self, copies: Range<usize>) {
        self.copies = copies;
    }

    /// When the last component that plays has gone through its length once.
    pub fn length(&self) -> f32 {
        let clocks = self.playing().map(|(_, track)| track.clock(&self.values));
        clocks.map(|clock| clock.start + clock.length).fold(0.0, f32::max)
    }

    /// When `component` plays.
    pub fn clock(&self, component: usize) -> Option<Clock> {
        Some(self.tracks.get(component)?.clock(&self.values))
    }

    /// The names of the values in a sample of `component`, such as `pos-x`, `pos[2]` for an item of
    /// a list, `color[0].r`, `fade_to.a`, `frame` for the frame's number, and `frame.x`.
    pub fn channels(&self, component: usize) -> &[String] {
        self.tracks.get(component).map_or(&[], |track| &track.names)
    }

    /// Every component, copy and segment that plays at each of `times`, in that order.
    ///
    /// Fails only on passing [`limits::SAMPLED_VALUES`] or [`limits::SAMPLED_OPERATIONS`].
    pub fn sample(
        &self,
        times: impl IntoIterator<Item = f32>,
        host: &mut dyn Host,
    ) -> Result<Vec<Sample>, Errors> {
        let mut host = Tracked { host, frames: self.wpos_track };
        let (mut samples, mut budget) = (Vec::new(), Budget::default());
        let playing: Vec<_> = self.playing().collect();
        for elapsed in times {
            for &(component, track) in &playing {
                budget.spend(1, 1, track.overhead())?;
                let clock = track.clock(&self.values);
                let Some((position, l)) = clock.position(elapsed) else { continue };
                let t = clock.progress(position);
                let count = track.count((t, l), &self.values);
                let copies = self.copies.start..self.copies.end.min(count);
                budget.spend(
                    copies.len(),
                    track.names.len() + SAMPLE_FIELDS,
                    track.operations(position),
                )?;

                let mut rows = Rows::default();
                copies.clone().for_each(|index| track.add_row(&mut rows, (t, l), index, count));
                let table = track.values(position, &rows, &self.values, &mut host).into_iter();
                samples.extend(copies.zip(table).map(|(index, values)| Sample {
                    elapsed,
                    component,
                    index,
                    t,
                    l,
                    values,
                }));
            }
        }
        Ok(samples)
    }

    fn playing(&self) -> impl Iterator<Item = (usize, &Track)> {
        let tracks = self.tracks.iter().enumerate();
        tracks.filter(|(_, track)| track.variation.is_none_or(|own| own == self.variation))
    }
}

impl Budget {
    fn spend(&mut self, rows: usize, values: usize, operations: usize) -> Result<(), Errors> {
        // A row costs at least a vector's worth of work, however few share the call.
        let work = rows.max(16).saturating_mul(operations);
        self.values = self.values.saturating_add(rows.saturating_mul(values));
        self.operations = self.operations.saturating_add(work);
        let passed = if self.values > limits::SAMPLED_VALUES {
            format!("{} values", limits::SAMPLED_VALUES)
        } else if self.operations > limits::SAMPLED_OPERATIONS {
            format!("{} operations", limits::SAMPLED_OPERATIONS)
        } else {
            return Ok(());
        };
        let found = rules::LIMIT
            .at(Span::at(0), format!("these samples take more than the limit of {passed}"));
        Err(found.with_help("sample fewer moments, or look at `num-sprites` and `segments`").into())
    }
}

impl Host for Tracked<'_> {
    fn rpick(&mut self, a: f32, b: f32) -> f32 {
        self.host.rpick(a, b)
    }

    fn wpos(&self, frames: usize) -> [f32; 3] {
        self.host.wpos(frames.min(self.frames))
    }
}
