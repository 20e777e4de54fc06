//! Rules about what makes an engine reject a block.

modlang_base::rules! {
    /// Text is not a label, a frame or a keyword, or a string, comment or brace is never closed.
    ///
    /// After one such line Eternity discards the whole block, with a warning that only `-edfout` shows, and the
    /// thing keeps what it inherited. ZDoom refuses to start.
    SYNTAX = Error "decorate/syntax" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD AB 10 A_Look;\n    loop"),
        good: thing!("  Spawn:\n    GARD AB 10 A_Look\n    loop"),
    }

    /// An Eternity block uses a form that only ZDoom has.
    ///
    /// Eternity has no anonymous functions, expressions, random durations, `fail`, `nodelay`, `slow`, `canraise`,
    /// `light` or `/* */` in a block, and discards a block that holds one. It takes `"####"` and `"----"` for the
    /// names of sprites.
    ZDOOM_ONLY = Error "decorate/zdoom-only" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A random(5, 10)\n    loop"),
        good: thing!("  Spawn:\n    GARD A 8\n    loop"),
    }

    /// A statement that needs a label above it has none.
    ///
    /// In Eternity a block starts with a label, and so does whatever follows `stop`, `wait`, `loop` or `goto`.
    /// Otherwise the engine discards the block.
    MISSING_LABEL = Error "decorate/missing-label" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A 10\n    loop\n    GARD B -1"),
        good: thing!("  Spawn:\n    GARD A 10\n    loop\n  Death:\n    GARD B -1"),
    }

    /// A label or a keyword has no frame to belong to.
    ///
    /// `loop` and `wait` act on the frame above them, and a label needs something after it. Eternity discards
    /// the block.
    MISSING_FRAME = Error "decorate/missing-frame" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    loop"),
        good: thing!("  Spawn:\n    GARD A 10\n    loop"),
    }

    /// An Eternity block holds no states.
    ///
    /// The engine rejects it with a warning.
    EMPTY_BLOCK = Error "decorate/empty-block" {
        path: "things.edf",
        bad: thing!("  // to do"),
        good: thing!("  Spawn:\n    GARD A -1"),
    }

    /// A frame letter is not one of `A` to `Z`, `[`, `\` and `]`, or the letters are empty.
    ///
    /// Eternity discards the block, and ZDoom refuses to start. What Eternity makes of `""` cannot be relied on.
    FRAME_LETTER = Error "decorate/frame-letter" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A0 10\n    loop"),
        good: thing!("  Spawn:\n    GARD AO 10\n    loop"),
    }

    /// An action is not one that the engine, or in ZDoom the class, has.
    ///
    /// Eternity discards the whole block, and ZDoom refuses to start. An action such as `A_FireBullets` belongs to
    /// items and weapons. Where a ZDoom class has a parent that is not known, this is a warning or a note.
    UNKNOWN_ACTION = Error "decorate/unknown-action" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD AB 10 A_Lok\n    loop"),
        good: thing!("  Spawn:\n    GARD AB 10 A_Look\n    loop"),
    }

    /// An offset leads out of the states that it counts in.
    ///
    /// Eternity discards a block whose `goto` passes its last state. Any other offset goes unchecked, and runs
    /// into the states of whatever was defined next. ZDoom rejects a negative jump offset.
    OFFSET_RANGE = Error "decorate/offset-range" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD AB 10\n    goto Spawn+2"),
        good: thing!("  Spawn:\n    GARD AB 10\n    goto Spawn+1"),
    }
}
