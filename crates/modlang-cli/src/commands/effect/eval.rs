//! `modlang effect eval`.

use anyhow::Result;
use modlang::Parsed;
use modlang::effect_expr::{self, Options, Program, Scope, Unit, Variable};

use super::{Evaluation, refuse};
use crate::input;
use crate::json::Float;
use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Eval {
    /// The expression. Unless they are set, `u` is 1, and `t`, `l`, `i`, `it` and `il` are 0
    #[arg(allow_hyphen_values = true)]
    text: String,
    #[command(flatten)]
    evaluation: Evaluation,
}

impl Eval {
    pub fn run(self, output: &Output) -> Result<Status> {
        let compiled = self.evaluation.compile(&self.text);
        if compiled.has_errors() {
            return refuse(output, &compiled.diagnostics);
        }
        let value = compiled
            .tree
            .eval_with(&self.evaluation.values(), &mut Unit::new(self.evaluation.seed));
        output.reply(&compiled.diagnostics, || Float(value), |out| writeln!(out, "{value}"))
    }
}

impl Evaluation {
    /// Compiles `text` against the game's variables and those that the user set.
    pub(super) fn compile(&self, text: &str) -> Parsed<Program> {
        let parsed = effect_expr::parse_with(text, &Options::new().with_lenient(self.lenient));
        let mut compiled = parsed.and_then(|expression| expression.compile(&self.scope()));
        for found in compiled
            .diagnostics
            .iter_mut()
            .filter(|found| found.code() == "effect/unknown-variable")
        {
            found.help.get_or_insert_with(|| "give it a value with `--var NAME=VALUE`".into());
        }
        compiled.in_file(&input::argument(text))
    }

    /// The value of each variable, starting with the game's.
    pub(super) fn values(&self) -> Vec<f32> {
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
