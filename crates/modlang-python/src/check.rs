//! `modlang.check`.

use std::path::PathBuf;

use modlang_check::Settings;
use pyo3::prelude::*;

use crate::{Reply, exception, named, reply};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    game: Option<String>,
    language: Option<String>,
    dialect: Option<String>,
    base: Option<PathBuf>,
    mods: Vec<PathBuf>,
    libraries: Vec<PathBuf>,
    script_docs: Option<PathBuf>,
    schemas: Option<PathBuf>,
    select: Vec<String>,
    ignore: Vec<String>,
    notes: bool,
    isolated: bool,
}

/// The result is the pair of what was checked and the remarks.
#[pyfunction]
pub(crate) fn check(py: Python<'_>, paths: Vec<PathBuf>, options: Options) -> Reply<'_> {
    let settings = options.into_settings()?;
    let checked =
        py.detach(|| modlang_commands::check::check(&paths, &settings)).map_err(exception)?;
    reply(py, &(&checked.result, &checked.result.remarks), &checked.diagnostics)
}

impl Options {
    fn into_settings(self) -> PyResult<Settings> {
        let mut settings = Settings::default();
        settings.game = self.game.as_deref().map(named).transpose()?;
        settings.language = self.language.as_deref().map(named).transpose()?;
        settings.dialect = self.dialect.as_deref().map(named).transpose()?;
        settings.base = self.base;
        settings.mods = self.mods;
        settings.libraries = self.libraries;
        settings.script_docs = self.script_docs;
        settings.schemas = self.schemas;
        settings.select = self.select.iter().map(|rule| named(rule)).collect::<PyResult<_>>()?;
        settings.ignore = self.ignore.iter().map(|rule| named(rule)).collect::<PyResult<_>>()?;
        settings.notes = self.notes;
        settings.isolated = self.isolated;
        Ok(settings)
    }
}
