//! Loading the game that a command is about, and finding the names that the user gave in it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use modlang::gdl_math::{self, Dialect, Game, Value};
use modlang::{Diagnostic, Parsed};
use modlang_check::Language;

use crate::input;
use crate::output::Output;
use crate::table::Table;

/// The flags of every command that loads a game.
#[derive(clap::Args, Debug)]
pub struct Loading {
    /// `xconq` for the engine's arithmetic, `announced` for the arithmetic as it was announced [default: xconq]
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Set one of the module's variants to `true`, `false` or a number
    #[arg(long, value_name = "ID=VALUE", value_parser = variant)]
    variant: Vec<Variant>,
    /// A further folder to search for modules
    #[arg(long, value_name = "DIR")]
    library: Vec<PathBuf>,
}

/// The flag of every command that prints rows.
#[derive(clap::Args, Debug)]
pub struct Layout {
    /// Print comma-separated values
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

pub type Variant = (String, i32);

impl Loading {
    /// Loads `file` with the variants of the flags, and then those of `further`.
    pub fn load(&self, file: &Path, further: &[Variant]) -> Result<Parsed<Game>> {
        let mut settings = input::settings();
        settings.dialect = self.dialect;
        settings.libraries.clone_from(&self.library);
        let (root, game_mod) = input::open_in_mod(file, Language::Gdl, settings)?;
        Ok(modlang_commands::gdl::load(&root, &game_mod, &[&self.variant, further].concat()))
    }
}

impl Layout {
    pub fn write(&self, table: &Table, out: &mut dyn Write) -> io::Result<()> {
        if self.csv { table.write_csv(out) } else { table.write_text(out) }
    }
}

pub fn variant(text: &str) -> Result<Variant> {
    let (id, setting) = text.split_once('=').context("write it as ID=VALUE")?;
    let setting = gdl_math::eval(setting.as_bytes()).into_result().ok().flatten();
    let number = setting.as_ref().and_then(Value::as_number);
    Ok((id.to_owned(), number.context("the value is `true`, `false` or a number")?))
}

/// Shows what went wrong while loading before giving up, since that may be the cause.
pub fn or_explain<T>(result: Result<T>, diagnostics: &[Diagnostic], output: &Output) -> Result<T> {
    result.inspect_err(|_| output.report(diagnostics))
}
