//! `modlang effect eval`, and the curve of `plot`.

use modlang::Parsed;
use modlang::effect_expr::{self, Input, Options, Program, Scope, Unit, Variable};

use crate::json::Float;
use crate::{Reply, argument};

/// The steps in each loop of a plot, unless the user says otherwise.
pub const PLOT_STEPS: u32 = 200;

/// The most loops that are played.
pub const MOST_LOOPS: u32 = 100;

/// How expressions are worked out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Evaluation {
    /// The values of variables and params. Of a repeated name, the last counts.
    pub variables: Vec<(String, f32)>,
    /// Whether to read past faults, with a warning.
    pub lenient: bool,
    /// Where the draws of `rpick` start.
    pub seed: u64,
}

/// Works out one expression.
pub fn eval(text: &str, evaluation: &Evaluation) -> Reply<Option<Float>> {
    let compiled = evaluation.compile(text);
    let value = || compiled.tree.eval_with(&evaluation.values(), &mut Unit::new(evaluation.seed));
    let result = (!compiled.has_errors()).then(value).map(Float);
    Reply { result, diagnostics: compiled.diagnostics }
}

/// `steps` equal steps from 0 to `end`, both included.
pub fn spread(end: f32, steps: u32) -> impl Iterator<Item = f32> {
    (0..=steps).map(move |step| (f64::from(end) * f64::from(step) / f64::from(steps)) as f32)
}

impl Evaluation {
    /// Compiles `text` against the game's variables and those that the user set.
    pub fn compile(&self, text: &str) -> Parsed<Program> {
        let parsed = effect_expr::parse_with(text, &Options::new().with_lenient(self.lenient));
        let mut compiled = parsed.and_then(|expression| expression.compile(&self.scope()));
        for found in compiled
            .diagnostics
            .iter_mut()
            .filter(|found| found.code() == "effect/unknown-variable")
        {
            found.help.get_or_insert_with(|| "give it a value with `--var NAME=VALUE`".into());
        }
        compiled.in_file(&argument(text))
    }

    /// The value of each variable, starting with the game's.
    pub fn values(&self) -> Vec<f32> {
        let value = |name| match self.variables.iter().rfind(|(set, _)| set == name) {
            Some(&(_, value)) => value,
            None => Variable::named(name).map_or(0.0, Variable::default_value),
        };
        self.scope().variables().map(value).collect()
    }

    /// The value of `program` by `t + l`, at equal `steps` in each of `loops` loops.
    /// Each loop runs up to `t` = 1, so that a jump where it wraps shows as an upright line.
    pub fn curve(&self, program: &Program, steps: u32, loops: u32) -> Vec<(f32, f32)> {
        let times: Vec<_> = spread(1.0, steps).collect();
        let given = self.values();
        let mut inputs: Vec<_> = given.iter().copied().map(Input::Value).collect();
        let (mut unit, mut values, mut points) = (Unit::new(self.seed), times.clone(), Vec::new());
        for l in (0..loops).map(|later| given[Variable::Loop as usize] + later as f32) {
            for (time, count) in
                [(Variable::Time, Variable::Loop), (Variable::CopyTime, Variable::CopyLoop)]
            {
                inputs[time as usize] = Input::Column(&times);
                inputs[count as usize] = Input::Value(l);
            }
            program.eval_batch_with(&inputs, &mut unit, &mut values);
            points.extend(times.iter().map(|t| t + l).zip(values.iter().copied()));
        }
        points
    }

    fn scope(&self) -> Scope {
        self.variables.iter().fold(Scope::effect(), |scope, (name, _)| scope.with_variable(name))
    }
}
