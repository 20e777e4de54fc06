//! `modlang effect eval`.

use anyhow::Result;
use modlang_commands::effect;
use modlang_commands::json::Float;

use super::Evaluation;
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
        let reply = effect::eval(&self.text, &self.evaluation.options());
        output.show(&reply, |out| {
            reply.result.map_or(Ok(()), |Float(value)| writeln!(out, "{value}"))
        })
    }
}
