//! What a TDF file and a Lua file have in common: nested tables of text.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, Span};

use super::Text;
use crate::rules;

/// Entries with distinct names, in byte order of those.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table(Vec<Entry>);

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The key in lower case.
    pub(crate) name: String,
    pub(crate) key: Text,
    pub(crate) value: Value,
    /// The key and the value, in the key's file.
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// A string, or a number or boolean as the engine prints it.
    Text(Text),
    Table(Table),
}

impl Table {
    /// Of `entries` that have the same name, keeps the last and reports the others.
    pub(super) fn new(mut entries: Vec<Entry>, report: &mut Report) -> Self {
        entries.reverse();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        entries.dedup_by(|earlier, last| {
            let is_replaced = earlier.name == last.name;
            if is_replaced {
                let is_same = earlier.value.says_the_same_as(&last.value);
                report.push(replaced(&earlier.key, &last.key, is_same));
            }
            is_replaced
        });
        Self(entries)
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub(crate) fn text(&self, name: &str) -> Option<&Text> {
        self.0[self.position(name)?].value.text()
    }

    /// Takes out the entry `name` if it holds a table.
    pub(super) fn take_table(&mut self, name: &str) -> Option<(Text, Self)> {
        let position = self.position(name).filter(|&at| self.0[at].value.text().is_none())?;
        let Entry { key, value, .. } = self.0.remove(position);
        Some((key, value.into_table()?))
    }

    /// The table of the entry `name`.
    pub(super) fn into_inner(mut self, name: &str) -> Option<Self> {
        self.take_table(name).map(|(_, inner)| inner)
    }

    /// The entries that hold tables, and the rest.
    pub(super) fn split_off_tables(self) -> (Vec<Entry>, Self) {
        let (tables, texts) = self.0.into_iter().partition(|entry| entry.value.text().is_none());
        (tables, Self(texts))
    }

    pub(super) fn into_entries(self) -> Vec<Entry> {
        self.0
    }

    /// Whether both have the same names with the same values, however those are written.
    pub(crate) fn says_the_same_as(&self, other: &Self) -> bool {
        let same =
            |(a, b): (&Entry, &Entry)| a.name == b.name && a.value.says_the_same_as(&b.value);
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(same)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.binary_search_by(|entry| entry.name.as_str().cmp(name)).ok()
    }
}

impl Entry {
    pub(super) fn new(key: Text, value: Value, end: usize) -> Self {
        let span = Span::new(key.span().start(), end).cover(key.span());
        Self { name: key.as_str().to_ascii_lowercase(), key, value, span }
    }
}

impl Value {
    pub(crate) fn text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn into_table(self) -> Option<Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    fn says_the_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a.as_str() == b.as_str(),
            (Self::Table(a), Self::Table(b)) => a.says_the_same_as(b),
            _ => false,
        }
    }
}

/// The finding for a key that another of the same name hides.
pub(super) fn replaced(hidden: &Text, kept: &Text, has_same_value: bool) -> Diagnostic {
    let severity = if has_same_value { Severity::Note } else { Severity::Warning };
    let message = format!("{} is given twice, and this one is lost", quoted(hidden.as_str()));
    (hidden.finding(&rules::DUPLICATE_KEY, message))
        .with_related_in(kept.file(), kept.span(), "the engine keeps this one")
        .with_severity(severity)
        .with_help("rename or remove one of them")
}
