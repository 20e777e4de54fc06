//! One component, compiled.

use std::collections::HashMap;

use super::clock::Clock;
use crate::builtins::Variable;
use crate::eval::{Host, Input, Program, Scope};
use crate::load::model::{
    Attribute, Color, Component, ComponentKind, Effect, Formula, Frame, Value,
};

const RECTANGLE: [&str; 4] = ["x", "y", "w", "h"];

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub(super) variation: Option<usize>,
    /// One for each of `programs`, then for the frame's number and its rectangle.
    pub(super) names: Vec<String>,
    programs: Vec<Program>,
    /// When each frame ends, and its rectangle.
    frames: Vec<(f32, [Program; 4])>,
    /// The length is worked out afresh, since it may read params.
    clock: Clock,
    length: Option<Program>,
    count: Option<Program>,
    /// Whether `it` and `il` differ from copy to copy.
    is_staggered: bool,
}

/// The game's variables for some copies of a component at some moments, a row for each.
#[derive(Default)]
pub(crate) struct Rows {
    columns: [Vec<f32>; 5],
}

impl Track {
    pub(super) fn new(component: &Component, effect: &Effect, scope: &Scope) -> Self {
        let compile = |formula: &Formula| Program::new(formula.expression(), scope);
        let attributes = &component.attributes;
        let (mut names, programs): (Vec<_>, _) = channels(component, scope).into_iter().unzip();
        if !component.frames.is_empty() {
            names.push("frame".into());
            names.extend(RECTANGLE.map(|name| format!("frame.{name}")));
        }
        let frames: Vec<_> = (component.frames.iter())
            .scan(0.0, |end, frame| {
                *end += frame.time.max(0.0);
                Some((*end, rectangle(frame, scope)))
            })
            .collect();
        let milliseconds = |name| attributes.number(name).unwrap_or(0.0).max(0.0);
        let clock = Clock {
            start: milliseconds("start") + milliseconds("delay"),
            length: frames.last().map_or(0.0, |(end, _)| *end),
            is_looping: attributes.flag("looping").unwrap_or(effect.is_looping()),
            loopback: milliseconds("loopback"),
        };
        Self {
            variation: component.variation,
            names,
            programs,
            frames,
            clock,
            length: attributes.formula("length").map(compile),
            count: component.count().map(compile),
            is_staggered: component.kind == ComponentKind::Sprite,
        }
    }

    pub fn clock(&self, values: &[f32]) -> Clock {
        let length = self.length.as_ref().map_or(self.clock.length, |length| length.eval(values));
        Clock { length: if length.is_finite() { length.max(0.0) } else { 0.0 }, ..self.clock }
    }

    /// How many copies or segments there are at this moment.
    pub fn count(&self, (t, l): (f32, f32), values: &[f32]) -> usize {
        let Some(count) = &self.count else { return 1 };
        let mut first = Rows::default();
        self.add_row(&mut first, (t, l), 0, 1);
        count.eval(&first.values(0, values)) as usize
    }

    /// The copies of a sprite are spread evenly over one loop.
    pub fn add_row(&self, rows: &mut Rows, (t, l): (f32, f32), index: usize, count: usize) {
        let phase = t + index as f32 / count as f32;
        let (it, il) = if self.is_staggered && count > 1 {
            (phase.fract(), l + phase.floor())
        } else {
            (t, l)
        };
        for (column, value) in rows.columns.iter_mut().zip([t, l, index as f32, it, il]) {
            column.push(value);
        }
    }

    /// About how much work one row is.
    pub(super) fn operations(&self, position: f32) -> usize {
        let rectangle = self.frame(position).into_iter().flat_map(|(_, rectangle)| rectangle);
        self.programs.iter().chain(rectangle).map(Program::operations).sum()
    }

    /// The work of finding the clock and the count.
    pub(super) fn overhead(&self) -> usize {
        self.length.iter().chain(&self.count).map(Program::operations).sum()
    }

    /// For each row, a value for each of `names`.
    pub(super) fn values(
        &self,
        position: f32,
        rows: &Rows,
        values: &[f32],
        host: &mut dyn Host,
    ) -> Vec<Vec<f32>> {
        let frame = self.frame(position);
        let number = frame.map(|(number, _)| Program::constant(number as f32));
        let rectangle = frame.into_iter().flat_map(|(_, rectangle)| rectangle);
        let inputs = rows.inputs(values);
        let mut table: Vec<_> =
            (0..rows.len()).map(|_| Vec::with_capacity(self.names.len())).collect();
        let mut column = vec![0.0; rows.len()];
        for program in self.programs.iter().chain(&number).chain(rectangle) {
            program.eval_batch_with(&inputs, host, &mut column);
            table.iter_mut().zip(&column).for_each(|(row, &value)| row.push(value));
        }
        table
    }

    fn frame(&self, position: f32) -> Option<(usize, &[Program; 4])> {
        let passed = self.frames.partition_point(|(end, _)| *end <= position);
        let number = passed.min(self.frames.len().checked_sub(1)?);
        Some((number, &self.frames[number].1))
    }
}

impl Rows {
    const VARIABLES: [Variable; 5] =
        [Variable::Time, Variable::Loop, Variable::Index, Variable::CopyTime, Variable::CopyLoop];

    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    /// `values`, with these rows in place of the variables that they hold.
    pub fn inputs(&self, values: &[f32]) -> Vec<Input<'_>> {
        let mut inputs: Vec<_> = values.iter().copied().map(Input::Value).collect();
        for (variable, column) in Self::VARIABLES.into_iter().zip(&self.columns) {
            inputs[variable as usize] = Input::Column(column);
        }
        inputs
    }

    /// The same for one row.
    pub fn values(&self, row: usize, values: &[f32]) -> Vec<f32> {
        let mut values = values.to_vec();
        for (variable, column) in Self::VARIABLES.into_iter().zip(&self.columns) {
            values[variable as usize] = column[row];
        }
        values
    }
}

fn channels(component: &Component, scope: &Scope) -> Vec<(String, Program)> {
    let mut channels: Vec<_> =
        component.attributes.iter().flat_map(|attribute| parts(attribute, scope)).collect();
    let mut earlier: HashMap<&str, usize> = HashMap::new();
    for behavior in &component.behaviors {
        let prefix =
            match *earlier.entry(behavior.name).and_modify(|count| *count += 1).or_default() {
                0 => behavior.name.to_owned(),
                count => format!("{}[{count}]", behavior.name),
            };
        let own = behavior.attributes.iter().flat_map(|attribute| parts(attribute, scope));
        channels.extend(own.map(|(name, program)| (format!("{prefix}.{name}"), program)));
    }
    channels
}

/// Each number that an attribute works out to, with its name.
fn parts(attribute: &Attribute, scope: &Scope) -> Vec<(String, Program)> {
    let compile = |formula: &Formula| Program::new(formula.expression(), scope);
    let name = attribute.name;
    match &attribute.value {
        Value::Formula(formula) => vec![(name.to_owned(), compile(formula))],
        Value::List(formulas) => formulas
            .iter()
            .enumerate()
            .map(|(at, formula)| (format!("{name}[{at}]"), compile(formula)))
            .collect(),
        Value::Colors(colors) => (colors.iter().enumerate())
            .flat_map(|(at, color)| {
                let programs: Vec<_> = match color {
                    Color::Hex(bytes) => {
                        bytes.iter().map(|&byte| Program::constant(byte.into())).collect()
                    }
                    Color::Formulas(formulas) => formulas.iter().map(compile).collect(),
                };
                "rgba".chars().map(move |channel| format!("{name}[{at}].{channel}")).zip(programs)
            })
            .collect(),
        Value::Number(_) | Value::Flag(_) | Value::Text(_) => Vec::new(),
    }
}

fn rectangle(frame: &Frame, scope: &Scope) -> [Program; 4] {
    std::array::from_fn(|side| match frame.attributes.formula(RECTANGLE[side]) {
        Some(formula) => Program::new(formula.expression(), scope),
        None => Program::constant(frame.rectangle.unwrap_or_default()[side]),
    })
}
