//! What the caller can choose.

use std::fmt;

use modlang_base::Files;

use crate::{Dialect, TableSpec, Value};

/// How to evaluate, load or check.
#[derive(Clone, Default)]
pub struct Options<'f> {
    pub(super) dialect: Option<Dialect>,
    pub(super) libraries: Vec<&'f dyn Files>,
    pub(super) variants: Vec<(String, i32)>,
    pub(super) symbols: Vec<(String, Value)>,
    pub(super) tables: Vec<TableSpec>,
}

impl<'f> Options<'f> {
    /// Expressions follow [`Dialect::Announced`] and games [`Dialect::Xconq`], with default variants.
    pub fn new() -> Self {
        Self::default()
    }

    /// Follows `dialect`, for expressions and games alike.
    #[must_use]
    pub fn with_dialect(self, dialect: Dialect) -> Self {
        Self { dialect: Some(dialect), ..self }
    }

    /// Also searches the top of `folder` for modules, after the game's own files and earlier libraries.
    #[must_use]
    pub fn with_library(mut self, folder: &'f dyn Files) -> Self {
        self.libraries.push(folder);
        self
    }

    /// Sets a variant of the root module, as a player would. A checkbox is 1 or 0.
    #[must_use]
    pub fn with_variant(mut self, id: impl Into<String>, setting: i32) -> Self {
        let id = id.into();
        self.variants.retain(|(earlier, _)| *earlier != id);
        self.variants.push((id, setting));
        self
    }

    /// Gives the symbol `name` a value before any form runs.
    #[must_use]
    pub fn with_symbol(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.symbols.push((name.into(), value.into()));
        self
    }

    /// Declares a table. It replaces any of the same name that the engine has.
    #[must_use]
    pub fn with_table(mut self, table: TableSpec) -> Self {
        self.tables.push(table);
        self
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("dialect", &self.dialect)
            .field("libraries", &self.libraries.len())
            .field("variants", &self.variants)
            .field("symbols", &self.symbols)
            .field("tables", &self.tables)
            .finish()
    }
}
