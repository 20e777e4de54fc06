//! Rules about evaluating expressions.

modlang_base::rules! {
    /// A symbol has no value where it is used.
    ///
    /// The engine warns and carries on with the bare name, which tables and most properties then refuse.
    /// Case matters, and a symbol must be defined before the form that uses it.
    UNBOUND_SYMBOL = Error "gdl/unbound-symbol" {
        path: "game.g",
        bad: army!("(table unit-storage-x (tnak fuel 40))"),
        good: army!("(table unit-storage-x (tank fuel 40))"),
    }

    /// An operator is given something that it cannot compute with.
    ///
    /// Arithmetic takes numbers and lists of them, and comparisons take numbers. For anything else the
    /// engine warns and gives the empty list.
    ILLEGAL_OPERAND = Error "gdl/illegal-operand" {
        path: "game.g",
        bad: "(define range (+ 2 \"3\"))\n",
        good: "(define range (+ 2 3))\n",
    }

    /// A divisor is zero.
    ///
    /// The engine warns and gives the empty list. Division drops fractions, so `(/ 1 2)` is a zero too.
    DIVISION_BY_ZERO = Error "gdl/division-by-zero" {
        path: "game.g",
        bad: "(define share (/ 100 (/ 1 2)))\n",
        good: "(define share (/ (* 100 2) 1))\n",
    }

    /// An operator has too few operands.
    ///
    /// `*` and `/` cannot work on one operand, nor `-` and `/` on none. The engine warns and gives the
    /// empty list.
    TOO_FEW_OPERANDS = Error "gdl/too-few-operands" {
        path: "game.g",
        bad: "(define area (* (3 4)))\n",
        good: "(define area (* 3 4))\n",
    }

    /// The lists in one calculation have different lengths.
    ///
    /// Operators pair lists up item by item. The engine warns and gives the empty list.
    LENGTH_MISMATCH = Error "gdl/length-mismatch" {
        path: "game.g",
        bad: "(define costs (+ (150 50) (1 2 3)))\n",
        good: "(define costs (+ (150 50) (1 2)))\n",
    }

    /// A function that needs a list is given something else.
    ///
    /// If it is the list to remove from, the engine exits. If it is the items for `remove-list` to remove,
    /// the engine warns and gives the empty list.
    NOT_A_LIST = Error "gdl/not-a-list" {
        path: "game.g",
        bad: army!("(define others (remove u* tank))"),
        good: army!("(define others (remove tank u*))"),
    }

    /// A division kills the engine.
    ///
    /// The smallest 32-bit number divided by -1 has no 32-bit result, and the processor traps.
    ENGINE_CRASH = Error "gdl/engine-crash" {
        path: "game.g",
        bad: "(define most (/ -2147483648 -1))\n",
        good: "(define most 2147483647)\n",
    }

    /// The engine gives another value than the operators' notice on Xconq's mailing list promises.
    ///
    /// They part in four places. A number before a list of three or more is not applied to each item:
    /// `(* 10 (1 2 3))` is `(10 60)`. `(+ n)` and `(- n)` give n and -n, not n + 1 and n - 1. There is no
    /// `%`. And a fault inside a list empties only that item. The engine says nothing about the first two.
    ENGINE_DIFFERS = Warning "gdl/engine-differs" {
        path: "game.g",
        bad: "(define costs (* 10 (1 2 3)))\n",
        good: "(define costs (* (1 2 3) 10))\n",
    }

    /// Arithmetic is done on dice.
    ///
    /// A roll is packed into one integer, and the operators work on that integer: `(* 2 1d6)` is 33792,
    /// not `2d6`. The engine says nothing.
    DICE_ARITHMETIC = Warning "gdl/dice-arithmetic" {
        path: "game.g",
        bad: "(define blast (* 2 1d6))\n",
        good: "(define blast 2d6)\n",
    }

    /// A number or a result does not fit in 32 bits.
    ///
    /// The engine wraps it around and says nothing.
    OVERFLOW = Warning "gdl/overflow" {
        path: "game.g",
        bad: "(define people (/ (* 100000 100000) 1000))\n",
        good: "(define people (* (/ 100000 1000) 100000))\n",
    }
}
