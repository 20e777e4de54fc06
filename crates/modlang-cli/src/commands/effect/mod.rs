//! `modlang effect`.

mod eval;
mod play;
mod plot;
mod sample;

use anyhow::{Context, Result};

use crate::output::{Output, Status};

#[derive(clap::Subcommand, Debug)]
pub enum Command {
    /// Work out one expression
    Eval(eval::Eval),
    /// Print every attribute of an effect at some moments
    Sample(sample::Sample),
    /// Draw an expression or an effect over time, or a trail's path
    Plot(plot::Plot),
}

/// The flags of every command that works out expressions.
#[derive(clap::Args, Debug)]
struct Evaluation {
    /// Set a variable or a param; may be repeated
    #[arg(long = "var", visible_alias = "param", value_name = "NAME=VALUE", value_parser = assignment)]
    variables: Vec<(String, f32)>,
    /// Read past unpaired brackets, missing operators, stray commas and unknown names, with a warning
    #[arg(long)]
    lenient: bool,
    /// Where the draws of `rpick` start
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Command {
    pub fn run(self, output: &Output) -> Result<Status> {
        match self {
            Self::Eval(eval) => eval.run(output),
            Self::Sample(sample) => sample.run(output),
            Self::Plot(plot) => plot.run(output),
        }
    }
}

impl Evaluation {
    fn options(&self) -> modlang_commands::effect::Evaluation {
        let mut options = modlang_commands::effect::Evaluation::default();
        options.variables.clone_from(&self.variables);
        (options.lenient, options.seed) = (self.lenient, self.seed);
        options
    }
}

fn assignment(text: &str) -> Result<(String, f32)> {
    let (name, value) = text.split_once('=').context("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().parse().context("the value is not a number")?))
}

/// The reply of a command whose input has errors.
fn refuse(output: &Output, diagnostics: &[modlang::Diagnostic]) -> Result<Status> {
    output.reply(diagnostics, || (), |_| Ok(()))
}
