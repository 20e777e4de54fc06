//! Rules about lines that an engine accepts, and reads otherwise than they were meant.

modlang_base::rules! {
    /// A sprite's name does not have four characters.
    ///
    /// Eternity accepts it without a warning, and the state gets no sprite. ZDoom refuses to start.
    SPRITE_NAME = Error "decorate/sprite-name" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GUARD AB 10\n    loop"),
        good: thing!("  Spawn:\n    GARD AB 10\n    loop"),
    }

    /// A duration or an offset is not a whole number.
    ///
    /// Eternity takes any word there, reads its leading digits, and makes 0 of a word without any. So a frame
    /// whose tics are left out swallows its action or flag as a duration of 0. A number that is only cut short,
    /// such as `2.5`, is a warning.
    JUNK_NUMBER = Error "decorate/junk-number" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A 10\n    GARD B A_Look\n    loop"),
        good: thing!("  Spawn:\n    GARD A 10\n    GARD B 10 A_Look\n    loop"),
    }

    /// An action has more than 16 arguments.
    ///
    /// Eternity drops the rest, silently.
    TOO_MANY_ARGUMENTS = Error "decorate/too-many-arguments" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A 10 A_Jump(8⟨16×, Spawn⟩)\n    loop"),
        good: thing!("  Spawn:\n    GARD A 10 A_Jump(8⟨15×, Spawn⟩)\n    loop"),
    }

    /// The engine ignores a value in `offset`.
    ///
    /// Under Doom's rule, an x of 0 makes Eternity ignore y too. In other games and in ZDoom, each 0 leaves its
    /// own axis where it was, so `offset(0, 32)` does not bring a weapon back from the side. Only weapons are
    /// moved at all. Actions that read the pair as their arguments, such as `A_RandomJump`, are left alone.
    IGNORED_OFFSET = Warning "decorate/ignored-offset" {
        path: "weapons.edf",
        bad: weapon!("  Fire:\n    BLAS A 4 offset(0, 40)\n    loop"),
        good: weapon!("  Fire:\n    BLAS A 4 offset(1, 40)\n    loop"),
    }

    /// A label is defined twice.
    ///
    /// Both engines silently keep the last one, even for a `goto` that stands above it.
    DUPLICATE_LABEL = Warning "decorate/duplicate-label" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A -1\n  Spawn:\n    GARD B -1"),
        good: thing!("  Spawn:\n    GARD A -1\n  Death:\n    GARD B -1"),
    }

    /// `stop` straight after a label does not do what it seems to.
    ///
    /// In Eternity it makes no state: it removes the label from a thing, and does nothing in a weapon. A frame
    /// above runs on past it. With two labels on one `stop` the engine writes past a buffer, which is an error.
    LABEL_STOP = Warning "decorate/label-stop" {
        path: "things.edf",
        bad: thing!("  Death:\n    GARD C 5\n  Raise:\n    stop\n  Spawn:\n    GARD A -1"),
        good: thing!("  Death:\n    GARD C 5\n    stop\n  Raise:\n    stop\n  Spawn:\n    GARD A -1"),
    }

    /// `nodelay` stands elsewhere than on the first frame of `Spawn`.
    ///
    /// ZDoom prints a message and ignores it.
    MISPLACED_NODELAY = Warning "decorate/misplaced-nodelay" {
        path: "DECORATE.txt",
        bad: actor!("  Spawn:\n    GARD A 1\n    GARD B -1 nodelay A_Scream"),
        good: actor!("  Spawn:\n    GARD A 1\n    GARD B -1 A_Scream"),
    }
}
