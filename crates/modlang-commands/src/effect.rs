//! `modlang effect eval`.

use modlang::Parsed;
use modlang::effect_expr::{self, Options, Program, Scope, Unit, Variable};

use crate::json::Float;
use crate::{Reply, argument};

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

    fn scope(&self) -> Scope {
        self.variables.iter().fold(Scope::effect(), |scope, (name, _)| scope.with_variable(name))
    }
}
