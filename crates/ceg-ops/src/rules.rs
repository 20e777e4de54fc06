//! The rules, each with its manual page.

use modlang_base::Rule;

/// Every rule that this crate can raise.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    ALL.iter().copied()
}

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

modlang_base::rules! {
    /// A `-` or `.` starts no number.
    ///
    /// The engine tries to read a number there, gets nowhere, and tries again, allocating each time
    /// until memory runs out. It happens when the effect is first used.
    ENGINE_HANG = Error "ceg/engine-hang" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 5 - 2;"),
        good: smoke!("size = 5 -2;"),
    }

    /// `dir` is used where the engine does not allow it.
    ///
    /// The keyword fills a whole vector with the explosion's direction. On a scalar, or as one
    /// component, it stops the effect from loading.
    DIR_MISUSE = Error "ceg/dir-misuse" {
        path: "effects/puff.tdf",
        bad: smoke!("pos = dir,0,0;"),
        good: smoke!("pos = dir;"),
    }

    /// A slot above 15 is used.
    ///
    /// The buffer has slots 0 to 15. The engine turns any higher number into 16, which lies past its end.
    SLOT_RANGE = Error "ceg/slot-range" {
        path: "effects/puff.tdf",
        bad: smoke!("size = r5 y16 a16;"),
        good: smoke!("size = r5 y15 a15;"),
    }

    /// A character is neither an operator nor part of a number.
    ///
    /// The engine logs a warning and skips it, so `2*3` is 5 and `R5` is 5.
    UNKNOWN_CHARACTER = Warning "ceg/unknown-character" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 2 R5;"),
        good: smoke!("size = 2 r5;"),
    }

    /// The input passes one of this checker's limits.
    ///
    /// The limits lie far above what real games bring. The message names the one that was passed.
    LIMIT = Error "ceg/limit" {
        path: "effects/puff.tdf",
        bad: smoke!("size = ⟨40000×1 ⟩;"),
        good: smoke!("size = 40000;"),
    }
}
