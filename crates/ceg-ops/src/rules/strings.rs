//! Operator strings.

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
    /// It takes a negative one as 0, which is a warning.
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

    /// `dir` has a blank beside it.
    ///
    /// Only the exact text `dir` is the keyword. With a blank, it is the operators `d`, `i` and `r`
    /// without operands, and gives 0. In TDF, blanks before the `;` are part of the value.
    PADDED_DIR = Warning "ceg/padded-dir" {
        path: "effects/puff.tdf",
        bad: smoke!("pos = dir ;"),
        good: smoke!("pos = dir;"),
    }

    /// A vector has too few components.
    ///
    /// The engine goes back to the start of the text for the rest, so `1 2 3` is (6, 6, 6) and `1, 2`
    /// is (1, 2, 1). A lone `0` is not reported, nor is the missing fourth component of `speed`.
    TOO_FEW_COMPONENTS = Warning "ceg/too-few-components" {
        path: "effects/puff.tdf",
        bad: smoke!("pos = 1 2 3;"),
        good: smoke!("pos = 1, 2, 3;"),
    }

    /// A vector has too many components.
    ///
    /// The engine never looks at the surplus text.
    TOO_MANY_COMPONENTS = Warning "ceg/too-many-components" {
        path: "effects/puff.tdf",
        bad: smoke!("pos = 1, 2, 3, 4;"),
        good: smoke!("pos = 1, 2, 3;"),
    }

    /// An operator has no operand.
    ///
    /// The engine drops an operator that is the last character of its component, and gives any other
    /// the operand 0. It logs neither.
    MISSING_OPERAND = Warning "ceg/missing-operand" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 3r;"),
        good: smoke!("size = r3;"),
    }

    /// `m`, `k`, `s`, `p`, `q` or `x` is applied to a running value that is still 0.
    ///
    /// These operators change the running value instead of adding to it, so their result here is a
    /// constant. The running value is 0 at the start of each component and after each `y`.
    STILL_ZERO = Warning "ceg/still-zero" {
        path: "effects/puff.tdf",
        bad: smoke!("size = d2 y0 x0;"),
        good: smoke!("size = d2 y0 3 x0;"),
    }

    /// A slot is read before anything has written it.
    ///
    /// Every slot is 0 for each new particle. Nothing carries over from the one before.
    UNSET_SLOT = Warning "ceg/unset-slot" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 5 a0;"),
        good: smoke!("size = r2 y0 5 a0;"),
    }

    /// A slot is passed from one property to another.
    ///
    /// The properties of a particle do share their slots, but they run in the order of a hash table,
    /// which can shift when one is added.
    SHARED_SLOT = Warning "ceg/shared-slot" {
        path: "effects/puff.tdf",
        bad: smoke!("size = r5 y0 a0; startsize = a0;"),
        good: smoke!("size = r5; startsize = r5;"),
    }

    /// The operand of `y`, `a`, `x` or `q` has a fraction.
    ///
    /// The operand is the number of a slot, not a factor. `x0.5` multiplies by slot 0 and then adds
    /// `.5`.
    FRACTIONAL_SLOT = Warning "ceg/fractional-slot" {
        path: "effects/puff.tdf",
        bad: smoke!("size = d2 x0.5;"),
        good: smoke!("size = 0.5 y0 d2 x0;"),
    }

    /// A number has two dots.
    ///
    /// The second dot starts another number, so `0.0.4` is 0.0 plus 0.4.
    TWO_DOTS = Warning "ceg/two-dots" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 0.0.4;"),
        good: smoke!("size = 0.04;"),
    }

    /// A `0` directly before `x` makes a hexadecimal number.
    ///
    /// The engine reads `0x1` as the number 1. To multiply by slot 1, put a blank before the `x`.
    HEXADECIMAL = Warning "ceg/hexadecimal" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 2 y1 3 r0x1;"),
        good: smoke!("size = 2 y1 3 r0 x1;"),
    }

    /// A value comes out as NaN.
    ///
    /// A negative number has no fractional power. The string is tried at damages from 1 to 1000, with
    /// its first and last index, and with low, middle and high draws.
    NOT_A_NUMBER = Warning "ceg/not-a-number" {
        path: "effects/puff.tdf",
        bad: smoke!("size = -1 r2 p0.5;"),
        good: smoke!("size = r2 p0.5;"),
    }

    /// `i` is used in a spawner that runs once.
    ///
    /// The index counts the runs that `count` asks for, from 0. It has nothing to do with
    /// `numparticles`.
    IDLE_INDEX = Note "ceg/idle-index" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 3 i2;"),
        good: smoke!("size = 3;"),
    }

    /// A number with a fraction is given to a whole-number property.
    ///
    /// The engine drops the fraction, so `0.5` is 0, and switches a flag off.
    LOST_FRACTION = Note "ceg/lost-fraction" {
        path: "effects/puff.tdf",
        bad: smoke!("draworder = 1.5;"),
        good: smoke!("draworder = 1;"),
    }
}
