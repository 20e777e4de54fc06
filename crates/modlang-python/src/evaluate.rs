//! The evaluators of the four smaller languages.

use std::path::PathBuf;

use modlang::ceg_ops::Store;
use modlang::{Source, decorate};
use modlang_check::{Language, Settings, Storage};
use modlang_commands::{Error, ceg, effect, gdl};
use pyo3::prelude::*;

use crate::{Reply, chosen, exception, named, reply};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Explosion {
    components: Option<u8>,
    store: String,
    index: u32,
    damage: f32,
    direction: [f32; 3],
    seed: u64,
    count: u32,
}

#[pyfunction]
pub(crate) fn ceg_eval<'py>(py: Python<'py>, text: &str, explosion: Explosion) -> Reply<'py> {
    let stores = [("float", Store::Float), ("int", Store::Int), ("bool", Store::Bool)];
    let mut options = ceg::EvalOptions::default();
    options.components = explosion.components;
    options.store = chosen(&explosion.store, &stores)?;
    options.index = explosion.index;
    options.damage = explosion.damage;
    options.direction = explosion.direction;
    options.seed = explosion.seed;
    options.count = explosion.count;
    let evaluated = py.detach(|| ceg::eval(text, &options)).map_err(exception)?;
    reply(py, &evaluated.result, &evaluated.diagnostics)
}

#[pyfunction]
pub(crate) fn effect_eval<'py>(
    py: Python<'py>,
    text: &str,
    variables: Vec<(String, f32)>,
    lenient: bool,
    seed: u64,
) -> Reply<'py> {
    let mut evaluation = effect::Evaluation::default();
    (evaluation.variables, evaluation.lenient, evaluation.seed) = (variables, lenient, seed);
    let evaluated = py.detach(|| effect::eval(text, &evaluation));
    reply(py, &evaluated.result, &evaluated.diagnostics)
}

#[pyfunction]
pub(crate) fn gdl_eval<'py>(py: Python<'py>, text: &str, dialect: &str) -> Reply<'py> {
    let dialect = named(dialect)?;
    let evaluated = py.detach(|| gdl::eval(text, dialect));
    reply(py, &evaluated.result, &evaluated.diagnostics)
}

#[pyfunction]
pub(crate) fn gdl_table<'py>(
    py: Python<'py>,
    path: PathBuf,
    names: Vec<String>,
    dialect: Option<&str>,
    variants: Vec<(String, i32)>,
    libraries: Vec<PathBuf>,
) -> Reply<'py> {
    let mut settings = Settings::default();
    settings.dialect = dialect.map(named).transpose()?;
    settings.libraries = libraries;
    let loaded = py.detach(|| {
        let text = Storage::disk().read(&path)?;
        let (root, game_mod) =
            modlang_commands::place_in_mod(&path, &text, Language::Gdl, settings)?;
        Ok::<_, Error>(gdl::load(&root, &game_mod, &variants))
    });
    let loaded = loaded.map_err(exception)?;
    reply(py, &gdl::Chosen::new(&loaded.tree, &names).map_err(exception)?, &loaded.diagnostics)
}

#[pyfunction]
pub(crate) fn decorate_table<'py>(py: Python<'py>, block: &[u8], dialect: &str) -> Reply<'py> {
    let dialects = [("eternity", decorate::Dialect::Eternity), ("zdoom", decorate::Dialect::ZDoom)];
    let (file, dialect) = (Source::new("<block>", block), chosen(dialect, &dialects)?);
    let table = py.detach(|| modlang_commands::decorate::block_table(&file, false, dialect));
    // Through JSON, so that an offset is a list and not a tuple.
    reply(py, &serde_json::json!(table.result), &table.diagnostics)
}
