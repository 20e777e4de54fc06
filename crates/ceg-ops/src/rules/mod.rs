//! The rules, each with its manual page.

/// An effect file whose one spawner has these properties.
macro_rules! smoke {
    ($properties:literal) => {
        concat!(
            "[puff] {\n  [smoke] {\n    ground = 1;\n    [properties] { ",
            $properties,
            " }\n  }\n}\n"
        )
    };
}

mod effects;
mod files;
mod strings;

use modlang_base::Rule;

pub use self::{effects::*, files::*, strings::*};

/// Every rule that this crate can raise.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    [strings::ALL, effects::ALL, files::ALL].into_iter().flatten().copied()
}
