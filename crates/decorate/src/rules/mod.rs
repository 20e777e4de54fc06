//! The rules, each with its manual page.

/// An EDF section with these lines as its block.
macro_rules! section {
    ($header:literal, $lines:literal) => {
        concat!($header, "\n{\n  states\n  @\"\n", $lines, "\n  \"@\n}\n")
    };
}

macro_rules! thing {
    ($lines:literal) => {
        section!("thingtype Guard", $lines)
    };
}

macro_rules! weapon {
    ($lines:literal) => {
        section!("weaponinfo Blaster", $lines)
    };
}

macro_rules! actor {
    ($lines:literal) => {
        concat!("actor Guard\n{\n  States\n  {\n", $lines, "\n  }\n}\n")
    };
}

mod actors;
mod blocks;
mod files;
mod flow;
mod lines;
mod resources;

use modlang_base::{Diagnostic, Rule, Span};

pub use self::{actors::*, blocks::*, files::*, flow::*, lines::*, resources::*};

/// Every rule that this crate can raise.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    [blocks::ALL, files::ALL, lines::ALL, flow::ALL, actors::ALL, resources::ALL]
        .into_iter()
        .flatten()
        .copied()
}

/// The error for more than `most` of `what`.
pub(crate) fn limit(span: Span, most: usize, what: &str) -> Diagnostic {
    LIMIT.at(span, format!("this passes the limit of {most} {what}"))
}
