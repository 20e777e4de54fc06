//! The rules, each with its manual page.

/// A module that declares a tank, a truck and fuel, and goes on with these forms.
macro_rules! army {
    ($forms:literal) => {
        concat!("(unit-type tank)\n(unit-type truck)\n(material-type fuel)\n", $forms, "\n")
    };
}

mod expressions;
mod forms;
mod modules;
mod reader;
mod tables;

use modlang_base::Rule;

pub use self::{expressions::*, forms::*, modules::*, reader::*, tables::*};

/// Every rule that this crate can raise.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    let groups = [reader::ALL, expressions::ALL, forms::ALL, tables::ALL, modules::ALL];
    groups.into_iter().flatten().copied()
}

/// Whether a definition in a module that was not loaded could be all that a finding of `rule` lacks.
pub(crate) fn depends_on_definitions(rule: &Rule) -> bool {
    [
        &CLAUSE_LENGTH,
        &EMPTY_INDEX_KIND,
        &ILLEGAL_OPERAND,
        &LENGTH_MISMATCH,
        &NO_TYPES,
        &NOT_A_LIST,
        &SET_UNKNOWN,
        &UNBOUND_SYMBOL,
        &USELESS_FORM,
        &WRONG_INDEX,
        &WRONG_TYPE,
    ]
    .contains(&rule)
}
