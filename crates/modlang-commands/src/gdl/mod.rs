//! `modlang gdl eval`, `table` and `why`, and GDL values as JSON.

mod why;

use modlang::base::names;
use modlang::base::text::quoted;
use modlang::gdl_math::{self, Dialect, Game, Options, Place, TableSpec, Type, Value};
use modlang::{Parsed, Source};
use modlang_check::Mod;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

pub use self::why::{History, type_index};
use crate::{Error, Reply, argument};

/// The value of some forms. Its JSON is that of [`Tagged`].
#[derive(Clone, Debug)]
pub struct Evaluated(pub Value);

/// The tables that were asked for. Each is worked out when its turn comes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Chosen<'g> {
    /// Their game.
    pub game: &'g Game,
    names: &'g [String],
}

struct Json<'g>(gdl_math::Table<'g>, &'g Game);

/// An integer, a list, or a string such as `"str:text"`, `"sym:name"` or `"unit:0"`.
#[derive(Debug)]
pub struct Tagged<'v>(pub &'v Value);

/// A list that is written as it is worked out, since a large game has millions of cells.
#[derive(Debug)]
pub struct Streamed<F>(pub F);

/// A place in a module.
#[derive(Debug, Serialize)]
pub struct Location<'p> {
    file: &'p str,
    line: usize,
    column: usize,
    start: usize,
    end: usize,
}

/// Works out the last of some forms. Those before it can define symbols.
pub fn eval(text: &str, dialect: Dialect) -> Reply<Option<Evaluated>> {
    let text = argument(text);
    let evaluated =
        gdl_math::eval_with(text.bytes(), &Options::new().with_dialect(dialect)).in_file(&text);
    Reply { result: evaluated.tree.map(Evaluated), diagnostics: evaluated.diagnostics }
}

/// Loads the game whose module is `root`, with these variants set.
pub fn load(root: &Source, game_mod: &Mod, variants: &[(String, i32)]) -> Parsed<Game> {
    let options = (variants.iter())
        .fold(game_mod.gdl_options(), |options, (id, setting)| options.with_variant(id, *setting));
    let mut loaded = gdl_math::load(game_mod.files(), root, &options);
    loaded.diagnostics.extend(game_mod.take_unreadable());
    loaded
}

/// The description of the table called `name`.
pub fn table_spec<'g>(game: &'g Game, name: &str) -> Result<&'g TableSpec, Error> {
    let found = game.table_specs().find(|spec| spec.name == name);
    found.ok_or_else(|| unknown("table", name, game.table_specs().map(|spec| &spec.name)))
}

/// The error for a `name` that is no `sort` among the `known` ones.
pub fn unknown(sort: &str, name: &str, known: impl Iterator<Item = impl AsRef<str>>) -> Error {
    let help =
        names::nearest(name, known).map(|near| format!("; {}", names::did_you_mean(near.as_ref())));
    Error::Usage(format!("there is no {sort} {}{}", quoted(name), help.unwrap_or_default()))
}

impl<'g> Chosen<'g> {
    /// The tables with these `names`, or with none, each that a `table` form touched.
    pub fn new(game: &'g Game, names: &'g [String]) -> Result<Self, Error> {
        names.iter().try_for_each(|name| table_spec(game, name).map(drop))?;
        Ok(Self { game, names })
    }

    /// The tables.
    pub fn tables(self) -> impl Iterator<Item = gdl_math::Table<'g>> {
        let touched = self.names.is_empty().then(|| self.game.tables());
        touched
            .into_iter()
            .flatten()
            .chain(self.names.iter().filter_map(|name| self.game.table(name)))
    }
}

impl Serialize for Chosen<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.tables().map(|table| (&table.spec().name, Json(table, self.game))))
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = |types: &[Type]| {
            Vec::from_iter(types.iter().map(|declared| self.1.name_of(declared).to_string()))
        };
        let mut object = serializer.serialize_map(Some(3))?;
        object.serialize_entry("rows", &names(self.0.rows()))?;
        object.serialize_entry("columns", &names(self.0.columns()))?;
        object.serialize_entry("cells", &Streamed(|| self.0.cells()))?;
        object.end()
    }
}

impl Serialize for Evaluated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Tagged(&self.0).serialize(serializer)
    }
}

impl Serialize for Tagged<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Number(number) => serializer.serialize_i32(*number),
            Value::List(list) => serializer.collect_seq(list.iter().map(Tagged)),
            Value::String(text) => serializer.collect_str(&format_args!("str:{text}")),
            Value::Symbol(name) => serializer.collect_str(&format_args!("sym:{name}")),
            Value::Namer(name) => serializer.collect_str(&format_args!("namer:{name}")),
            Value::Type(declared) => {
                serializer.collect_str(&format_args!("{}:{}", declared.kind(), declared.index()))
            }
            other => serializer.collect_str(other),
        }
    }
}

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl<'p> From<&'p Place> for Location<'p> {
    fn from(Place { file, span, .. }: &'p Place) -> Self {
        let position = file.position(span.start());
        let (line, column) = (position.line, position.column);
        Self { file: file.name(), line, column, start: span.start(), end: span.end() }
    }
}
