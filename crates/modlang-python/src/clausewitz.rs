//! `modlang.clausewitz`.

use std::path::PathBuf;

use modlang::Source;
use modlang::clausewitz::json::{Document, DuplicateKeys, Narrowing};
use modlang::clausewitz::{Literal, Options, Script, TokenList};
use modlang_check::{Settings, Storage, write_atomically};
use modlang_commands::clausewitz::{Input, Unchanged, game_around};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyString};

use crate::{Reply, chosen, exception, named, reply};

/// A script or a save, and how to read it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    content: Content,
    game: Option<String>,
    member: Option<String>,
    tokens: Option<PathBuf>,
}

#[derive(FromPyObject)]
enum Content {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
    File(PathBuf),
}

#[pyfunction]
pub(crate) fn clausewitz_load<'py>(
    py: Python<'py>,
    request: Request,
    duplicate_keys: &str,
    narrow: &str,
) -> Reply<'py> {
    let shape = Shape::named(duplicate_keys, narrow)?;
    let parsed = py.detach(|| request.open().map(|input| input.parse()))?;
    let document = parsed.result.as_ref().map(|script| shape.of(Document::new(script.root())));
    reply(py, &document, &parsed.diagnostics)
}

#[pyfunction]
pub(crate) fn clausewitz_get<'py>(
    py: Python<'py>,
    request: Request,
    path: &str,
    duplicate_keys: &str,
    narrow: &str,
) -> Reply<'py> {
    let shape = Shape::named(duplicate_keys, narrow)?;
    let parsed = py.detach(|| request.open().map(|input| input.parse()))?;
    let documents = parsed.result.as_ref().map(|script| {
        let matches = script.root().select(path);
        Vec::from_iter(matches.map(|value| shape.of(Document::of_value(value))))
    });
    reply(py, &documents, &parsed.diagnostics)
}

/// The result is the new text or bytes, or for a file the number of places that changed.
#[pyfunction]
pub(crate) fn clausewitz_set<'py>(
    py: Python<'py>,
    request: Request,
    path: &str,
    value: &str,
    is_script: bool,
) -> Reply<'py> {
    let literal = if is_script { Literal::script(value) } else { Literal::from(value) };
    let input = py.detach(|| request.open())?;
    let (bytes, count) = match py.detach(|| input.edit(|editor| editor.set(path, literal))) {
        Ok(edited) => edited,
        Err(Unchanged::Faulty(errors)) => return reply(py, &(), &errors),
        Err(Unchanged::Refused(why)) => return Err(PyValueError::new_err(why.to_string())),
    };
    let result = match &request.content {
        Content::Text(_) => PyString::new(py, &input.stored.encoding().decode(&bytes)).into_any(),
        Content::Bytes(_) => PyBytes::new(py, &bytes).into_any(),
        Content::File(file) => {
            py.detach(|| write_atomically(file, &bytes)).map_err(exception)?;
            count.into_pyobject(py)?.into_any()
        }
    };
    Ok((result, reply(py, &(), &[])?.1))
}

impl Request {
    fn open(&self) -> PyResult<Input> {
        let read = |path: &PathBuf| Storage::disk().read(path).map_err(exception);
        let mut game = self.game.as_deref().map(named).transpose()?;
        let stored = match &self.content {
            Content::Bytes(bytes) => Source::new("<bytes>", &**bytes),
            Content::Text(text) => encoded(text, &Options::new().with_game(game))?,
            Content::File(path) => {
                if game.is_none() {
                    game = game_around(path, Settings::default()).map_err(exception)?;
                }
                Source::new(path.to_string_lossy(), read(path)?)
            }
        };
        let mut input = Input::new(stored);
        (input.game, input.member) = (game, self.member.clone());
        if let Some(path) = &self.tokens {
            let invalid = |why| PyValueError::new_err(format!("{}: {why}", path.display()));
            input.tokens = Some(TokenList::parse(&read(path)?).map_err(invalid)?);
        }
        Ok(input)
    }
}

/// `text` in the encoding of its game, which a save names on its first line.
fn encoded(text: &str, options: &Options) -> PyResult<Source> {
    let head = Source::new("", text.split_inclusive('\n').next().unwrap_or_default());
    let encoding = Script::parse(head, options).tree.source().encoding();
    let lacking =
        || PyValueError::new_err("the text has a character that the game's encoding lacks");
    Ok(Source::new("<text>", encoding.encode(text).ok_or_else(lacking)?).with_encoding(encoding))
}

/// How script becomes dicts and lists.
struct Shape {
    duplicate_keys: DuplicateKeys,
    narrowing: Narrowing,
}

impl Shape {
    fn named(duplicate_keys: &str, narrow: &str) -> PyResult<Self> {
        let repeats = [
            ("group", DuplicateKeys::Group),
            ("last", DuplicateKeys::Preserve),
            ("key-value-pairs", DuplicateKeys::KeyValuePairs),
        ];
        let scalars =
            [("all", Narrowing::All), ("unquoted", Narrowing::Unquoted), ("none", Narrowing::None)];
        Ok(Self {
            duplicate_keys: chosen(duplicate_keys, &repeats)?,
            narrowing: chosen(narrow, &scalars)?,
        })
    }

    fn of<'t>(&self, document: Document<'t>) -> Document<'t> {
        document.with_duplicate_keys(self.duplicate_keys).with_narrowing(self.narrowing)
    }
}
