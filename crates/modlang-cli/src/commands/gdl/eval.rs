//! `modlang gdl eval`.

use anyhow::Result;
use modlang::base::text::printable;
use modlang::gdl_math::{self, Dialect, Options};

use super::json::Tagged;
use crate::input;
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
        let text = input::argument(&self.text);
        let options = Options::new().with_dialect(self.dialect);
        let evaluated = gdl_math::eval_with(text.bytes(), &options).in_file(&text);
        let value = evaluated.tree.as_ref();
        output.reply(
            &evaluated.diagnostics,
            || value.map(Tagged),
            |out| value.map_or(Ok(()), |value| writeln!(out, "{}", printable(&value.to_string()))),
        )
    }
}
