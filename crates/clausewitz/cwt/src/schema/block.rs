//! The fields that a block takes.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use modlang_base::text::printable;
use rustc_hash::FxHashMap;

use crate::{Form, Name, ScopeChange, ScopeId};

/// Stands for a [`Block`] of a schema. Blocks can hold themselves, so fields refer to them by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub(crate) u32);

/// What may stand between one pair of braces.
#[derive(Debug, Default)]
pub struct Block {
    /// Those with a literal key come first, sorted by it.
    fields: Box<[Field]>,
    by_key: FxHashMap<Name, Range<u32>>,
    named_count: usize,
    includes: Box<[Include]>,
    place: Place,
}

/// One rule: `key = value`, or a bare value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// What the key must be. A member of a list has none.
    pub key: Option<Form>,
    /// What the value must be.
    pub value: Value,
    /// How often it may come.
    pub cardinality: Cardinality,
    /// The subtypes that the definition must have, or lack, for this field to apply.
    pub conditions: Box<[Condition]>,
    /// The scopes that it works in. Empty if it works in all.
    pub scopes: Box<[ScopeId]>,
    /// How the scopes differ inside its block.
    pub scope_changes: Box<[ScopeChange]>,
    /// How much a mismatch matters, if the schema says.
    pub level: Option<Level>,
    /// Whether it is written with `==`: a trigger that compares, and can serve as a number.
    pub compares: bool,
    /// Its `###` comments.
    pub doc: Option<Arc<str>>,
    /// Where the schema says so.
    pub place: Place,
}

/// The right side of a [`Field`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// A word or a string. [`Form::Any`] and [`Form::Colour`] take a block too.
    Word(Form),
    /// `{ ... }`
    Block(BlockId),
}

/// `alias_name[group] = alias_match_left[group]`: a block also takes the fields of a group.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Include {
    /// The group's name, such as `trigger`.
    pub name: Name,
    /// Its fields.
    pub group: BlockId,
    /// The subtypes that the definition must have, or lack.
    pub conditions: Box<[Condition]>,
    /// How the scopes differ for these fields.
    pub scope_changes: Box<[ScopeChange]>,
}

/// `subtype[name]` or `subtype[!name]` around a field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    /// The subtype, in lower case.
    pub subtype: Name,
    /// Whether the definition must lack it.
    pub is_negated: bool,
}

/// How often a field may come in its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cardinality {
    /// The least number.
    pub min: u32,
    /// The greatest number, if there is one.
    pub max: Option<u32>,
    /// Whether the schema spells it out. The default, exactly once, is often not meant.
    pub is_written: bool,
    /// Whether the minimum is marked `~`, as mere advice.
    pub is_soft: bool,
}

/// A `severity` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// `info`, `information` or `hint`.
    Info,
    /// `warning`
    Warning,
    /// `error`
    Error,
}

/// A line of a `.cwt` file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The file's path in the folder of schemas.
    pub file: Arc<str>,
    /// The line, from 1.
    pub line: u32,
}

impl BlockId {
    /// Its position in [`Schema::blocks`](crate::Schema::blocks).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Block {
    pub(crate) fn new(fields: Vec<Field>, includes: Vec<Include>, place: Place) -> Self {
        let (mut named, others): (Vec<_>, Vec<_>) =
            fields.into_iter().partition(|field| field.name().is_some());
        let lowered = |field: &Field| Name::from(field.name().unwrap_or("").to_ascii_lowercase());
        named.sort_by_cached_key(lowered);
        let mut by_key = FxHashMap::default();
        for (field, index) in named.iter().zip(0..) {
            by_key.entry(lowered(field)).or_insert(index..index).end = index + 1;
        }
        let named_count = named.len();
        named.extend(others);
        Self { fields: named.into(), by_key, named_count, includes: includes.into(), place }
    }

    /// Where it starts; for a group, where its first alias stands.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// All its own fields, without those of its [`includes`](Self::includes).
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The alternatives for the lower-case, literal `key`.
    pub fn named(&self, key: &str) -> &[Field] {
        let range = self.by_key.get(key);
        range.map_or(&[], |range| &self.fields[range.start as usize..range.end as usize])
    }

    /// The alternatives for each literal key.
    pub fn each_named(&self) -> impl Iterator<Item = &[Field]> {
        self.fields[..self.named_count].chunk_by(|left, right| {
            left.name().zip(right.name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        })
    }

    /// The fields whose key is a pattern, and those that have no key.
    pub fn patterns(&self) -> &[Field] {
        &self.fields[self.named_count..]
    }

    /// The groups whose fields it takes too.
    pub fn includes(&self) -> &[Include] {
        &self.includes
    }
}

impl Field {
    /// The key as the schema spells it, if that is a literal.
    pub fn name(&self) -> Option<&str> {
        if let Some(Form::Literal(name)) = &self.key { Some(name) } else { None }
    }
}

impl Cardinality {
    pub(crate) const ONCE: Self = Self { min: 1, max: Some(1), is_written: false, is_soft: false };
    pub(crate) const ANY: Self = Self { min: 0, max: None, is_written: false, is_soft: false };
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.file), self.line)
    }
}
