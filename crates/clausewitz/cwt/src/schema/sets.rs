//! Sets of names.

use rustc_hash::FxHashSet;

use crate::{FileFilter, Name};

/// Stands for a [`Set`] of a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetId(pub(crate) u32);

/// The names that a [`Member`](crate::Member) may be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Set {
    /// Where its members come from.
    pub kind: SetKind,
    /// Its name, in lower case.
    pub name: Name,
    /// Whether the schema defines it, rather than only referring to it.
    pub is_defined: bool,
    /// The members that the schema itself lists, in lower case.
    pub listed: FxHashSet<Name>,
    /// How further members are found in script.
    pub collectors: Vec<Collector>,
}

/// Where the members of a [`Set`] come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SetKind {
    /// The definitions of a [`Type`](crate::Type). The type `modifier` lists the schema's `modifiers`.
    Type,
    /// An `enum` or a `complex_enum`.
    Enum,
    /// The words that script writes where a field has `value_set`.
    Values,
    /// The literal keys of a group of aliases.
    AliasKeys,
}

/// A `complex_enum`: words that stand at certain places in certain files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collector {
    /// The files.
    pub files: FileFilter,
    /// What is looked for among the top-level items of each.
    pub patterns: Vec<Pattern>,
}

/// One item that a [`Collector`] looks for. A key of `None` stands for any.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Pattern {
    /// `enum_name = scalar`: the key of each word.
    KeyOfWord,
    /// `enum_name = { }`: the key of each block.
    KeyOfBlock,
    /// `key = enum_name`: the value.
    Value(Option<Name>),
    /// `enum_name`: each bare word.
    Member,
    /// `key = { ... }`: whatever these find inside.
    Inside(Option<Name>, Vec<Pattern>),
}

impl SetId {
    /// Its position among [`Schema::sets`](crate::Schema::sets).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Set {
    /// Whether the schema lists every member, so that no game or mod can add one.
    pub fn is_closed(&self) -> bool {
        self.kind == SetKind::Enum && self.collectors.is_empty() && !self.listed.is_empty()
    }
}
