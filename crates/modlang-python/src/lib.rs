//! What `import modlang` calls. Each function lets go of the interpreter's lock while it works.
//!
//! A reply is the pair of its result and its diagnostics; `python/modlang` turns those into objects
//! and exceptions.

mod check;
mod clausewitz;
mod evaluate;

use std::fmt::Display;
use std::io;
use std::str::FromStr;

use modlang::Diagnostic;
use modlang_commands::{Error, json};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::Serialize;

type Reply<'py> = PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)>;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::check::check;
    #[pymodule_export]
    use super::clausewitz::{clausewitz_get, clausewitz_load, clausewitz_set};
    #[pymodule_export]
    use super::evaluate::{ceg_eval, decorate_table, effect_eval, gdl_eval, gdl_table};
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

fn reply<'py>(py: Python<'py>, result: &impl Serialize, diagnostics: &[Diagnostic]) -> Reply<'py> {
    let diagnostics: Vec<_> = diagnostics.iter().map(json::diagnostic).collect();
    Ok((pythonize(py, result)?, pythonize(py, &diagnostics)?))
}

/// A file that cannot be read or written is an `OSError` of the fitting kind, and the rest a `ValueError`.
fn exception(problem: impl Into<Error>) -> PyErr {
    use modlang_check::Error::{Read, Write};
    let problem = problem.into();
    match &problem {
        Error::Files(Read(_, cause) | Write(_, cause)) => {
            io::Error::new(cause.kind(), problem.to_string()).into()
        }
        _ => PyValueError::new_err(problem.to_string()),
    }
}

/// A value that is written as on the command line.
fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|problem: T::Err| PyValueError::new_err(problem.to_string()))
}

/// The one of `choices` that is called `name`.
fn chosen<T: Copy>(name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(own, _)| *own == name).map(|&(_, choice)| choice);
    found.ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(own, _)| own).collect();
        PyValueError::new_err(format!("{name:?} is none of {}", names.join(", ")))
    })
}
