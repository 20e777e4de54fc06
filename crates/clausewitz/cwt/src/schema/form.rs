//! What a key or a value must look like.

use crate::{Name, ScopeId, SetId};

/// One side of a [`Field`](crate::Field).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// Anything, even a block: `ignore_field`, and every form that is not understood.
    Any,
    /// This very word.
    Literal(Name),
    /// `scalar`: any word.
    Scalar,
    /// `bool`: `yes` or `no`.
    Bool,
    /// `int`, `float`, `value_field` and their kin.
    Number(Number),
    /// `percentage_field`: `5%`.
    Percentage,
    /// `date_field` or `datetime_field`: `1444.11.11`, perhaps with an hour.
    Date,
    /// `<type>`, `enum[x]`, `value[x]` or `alias_keys_field[x]`, perhaps inside a longer word.
    Member(Box<Member>),
    /// `value_set[x]`: any word, which thereby joins the set.
    NewMember(SetId),
    /// `scope[x]`, `scope_group[x]` or `scope_field`: links that lead to one of these, or to any if there is none.
    Scope(Box<[ScopeId]>),
    /// `localisation` and its kin: the key of a text.
    Localisation,
    /// `filepath` or `icon`: a file.
    File,
    /// `colour[rgb]` or `colour_field`: a block of numbers, or a colour's name.
    Colour,
}

/// A number within an inclusive range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Number {
    /// What else may stand for it.
    pub kind: NumberKind,
    /// Whether it must be whole.
    pub is_integer: bool,
    /// The least, which may be minus infinity.
    pub min: f64,
    /// The greatest, which may be infinity.
    pub max: f64,
}

/// What may stand for a [`Number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NumberKind {
    /// `int` or `float`: digits only.
    Plain,
    /// `value_field`: also a variable, a script value or a chain of links.
    Value,
    /// `variable_field`: also a variable of Hearts of Iron IV.
    Variable,
}

/// A member of a set, between a prefix and a suffix.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// The text before it, in lower case.
    pub prefix: Name,
    /// The set.
    pub set: SetId,
    /// The subtype in `<type.subtype>`.
    pub subtype: Option<Name>,
    /// The text after it, in lower case.
    pub suffix: Name,
}

impl Member {
    /// The part of `word` between the prefix and the suffix, if it has both.
    pub fn inside<'w>(&self, word: &'w str) -> Option<&'w str> {
        let (head, rest) = word.split_at_checked(self.prefix.len())?;
        let (middle, tail) = rest.split_at_checked(rest.len().checked_sub(self.suffix.len())?)?;
        let has_both =
            head.eq_ignore_ascii_case(&self.prefix) && tail.eq_ignore_ascii_case(&self.suffix);
        has_both.then_some(middle)
    }

    /// Whether the member is the whole word.
    pub fn is_whole(&self) -> bool {
        self.prefix.is_empty() && self.suffix.is_empty()
    }
}
