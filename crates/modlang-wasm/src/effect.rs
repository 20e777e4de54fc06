//! `effect.eval`, `effect.plot` and `effect.variables`.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};
use modlang::effect_expr::{self, Variable};
use modlang_commands::effect::{self, Evaluation};
use modlang_commands::json::Float;
use serde::Deserialize;
use serde_json::json;

use crate::reply::reply;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Request {
    text: String,
    variables: BTreeMap<String, f32>,
    lenient: bool,
    seed: u64,
    loops: Option<u32>,
}

impl Request {
    pub fn eval(self) -> Result<String> {
        let evaluated = effect::eval(&self.text, &self.evaluation());
        reply(&evaluated.result, &evaluated.diagnostics)
    }

    pub fn plot(self) -> Result<String> {
        let loops = self.loops.unwrap_or(1);
        ensure!(
            (1..=effect::MOST_LOOPS).contains(&loops),
            "a plot has 1 to {} loops",
            effect::MOST_LOOPS
        );
        let evaluation = self.evaluation();
        let compiled = evaluation.compile(&self.text);
        let plotted = (!compiled.has_errors()).then(|| {
            let curve = evaluation.curve(&compiled.tree, effect::PLOT_STEPS, loops);
            let points: Vec<_> = curve.into_iter().map(|(x, y)| [Float(x), Float(y)]).collect();
            json!({ "series": [{ "name": self.text, "points": points }] })
        });
        reply(&plotted, &compiled.diagnostics)
    }

    /// The names that the expression reads, without the game's constants.
    pub fn variables(self) -> Result<String> {
        let expression = effect_expr::parse(&self.text).tree;
        let is_constant = |name: &str| {
            Variable::named(name).is_none()
                && effect::eval(name, &Evaluation::default()).result.is_some()
        };
        let mut seen = HashSet::new();
        let names = expression.names().map(|(name, _)| name);
        let variables = names.filter(|name| seen.insert(*name) && !is_constant(name)).map(|name| {
            let built_in = Variable::named(name);
            json!({
                "name": name,
                "summary": built_in.map(|variable| variable.summary().trim()),
                "default": built_in.map(|variable| Float(variable.default_value())),
            })
        });
        reply(&variables.collect::<Vec<_>>(), &[])
    }

    fn evaluation(&self) -> Evaluation {
        let mut evaluation = Evaluation::default();
        evaluation.variables.extend(self.variables.clone());
        evaluation.lenient = self.lenient;
        evaluation.seed = self.seed;
        evaluation
    }
}
