//! `modlang gdl eval`.

use anyhow::Result;
use modlang::base::text::printable;
use modlang::gdl_math::Dialect;
use modlang_commands::gdl::{self, Evaluated};

use crate::output::{Output, Status};

#[derive(clap::Args, Debug)]
pub struct Eval {
    /// GDL forms; the last is the expression, and any before it can define symbols
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// `announced` for the arithmetic as it was announced, `xconq` for the engine's
    #[arg(long, default_value = "announced")]
    dialect: Dialect,
}

impl Eval {
    pub fn run(self, output: &Output) -> Result<Status> {
        let reply = gdl::eval(&self.text, self.dialect);
        output.show(&reply, |out| match &reply.result {
            Some(Evaluated(value)) => writeln!(out, "{}", printable(&value.to_string())),
            None => Ok(()),
        })
    }
}
