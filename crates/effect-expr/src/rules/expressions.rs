//! Faults in one expression.

use super::PATH;

modlang_base::rules! {
    /// An attribute that takes an expression has none.
    ///
    /// No published effect does this, and the value that the game gives it is not known. Write a value,
    /// or leave the attribute out.
    EMPTY = Error "effect/empty" {
        path: PATH,
        bad: sprite!(r#"color-a="""#),
        good: sprite!(r#"color-a="1""#),
    }

    /// A character is not part of the expression language.
    ///
    /// The only operators are `+`, `-`, `*` and `/`, and only round brackets group. Powers and
    /// remainders are the functions `pow` and `mod`, and there are no comparisons.
    UNEXPECTED_CHARACTER = Error "effect/unexpected-character" {
        path: PATH,
        bad: sprite!(r#"color-a="1 - t^2""#),
        good: sprite!(r#"color-a="1 - pow(t, 2)""#),
    }

    /// A number is not plain digits with at most one point.
    ///
    /// Effects write numbers as `12` or `0.5`. The `f` suffix and the exponents of scripts are not
    /// known to work here.
    BAD_NUMBER = Error "effect/bad-number" {
        path: PATH,
        bad: sprite!(r#"color-a="0.5f""#),
        good: sprite!(r#"color-a="0.5""#),
    }

    /// A `(` is never closed.
    ///
    /// The game loads such a file, and some of its own effects have this fault, but the value that it
    /// works out is not known. Lenient mode closes the bracket at the end.
    UNCLOSED_PAREN = Error "effect/unclosed-paren" {
        path: PATH,
        bad: sprite!(r#"color-a="saturate(1 - pow(t, 2)""#),
        good: sprite!(r#"color-a="saturate(1 - pow(t, 2))""#),
    }

    /// A `)` closes nothing.
    ///
    /// The game loads such a file, but may drop the text after the bracket. Lenient mode skips the
    /// bracket.
    UNMATCHED_CLOSE_PAREN = Error "effect/unmatched-close-paren" {
        path: PATH,
        bad: sprite!(r#"color-a="sin(t * pi))""#),
        good: sprite!(r#"color-a="sin(t * pi)""#),
    }

    /// An operator, a comma or a pair of brackets lacks its value.
    ///
    /// What the game puts in its place is not known.
    MISSING_OPERAND = Error "effect/missing-operand" {
        path: PATH,
        bad: sprite!(r#"color-a="1 -""#),
        good: sprite!(r#"color-a="1 - t""#),
    }

    /// Two values have no operator between them.
    ///
    /// Writing two values side by side is not known to multiply them. Lenient mode reads it as a
    /// product.
    MISSING_OPERATOR = Error "effect/missing-operator" {
        path: PATH,
        bad: sprite!(r#"color-a="0.4(1 - t)""#),
        good: sprite!(r#"color-a="0.4 * (1 - t)""#),
    }

    /// A comma is outside any call.
    ///
    /// It is usually a decimal comma, or what is left of an `rpick(a, b)`. Lenient mode takes the first
    /// of the values.
    UNEXPECTED_COMMA = Error "effect/unexpected-comma" {
        path: PATH,
        bad: sprite!(r#"color-a="0,5""#),
        good: sprite!(r#"color-a="0.5""#),
    }

    /// A call names no function of the game.
    ///
    /// The functions are those of the modding wiki, and `mod`, `prime`, `wposz`, `wposyz` and
    /// `rpick`. Names are in lower case.
    UNKNOWN_FUNCTION = Error "effect/unknown-function" {
        path: PATH,
        bad: sprite!(r#"color-a="sine(t * pi)""#),
        good: sprite!(r#"color-a="sin(t * pi)""#),
    }

    /// A name is neither a param nor a variable of the game.
    ///
    /// The game has `t`, `l`, `u`, `i`, `it`, `il` and `pi`. Any other name needs a `<param>`, spelt
    /// with the same case. Lenient mode reads an unknown name as 0. Where an include is missing, which
    /// may declare the name, this is only a note.
    UNKNOWN_VARIABLE = Error "effect/unknown-variable" {
        path: PATH,
        bad: sprite!(r#"color-a="1 - tt""#),
        good: sprite!(r#"color-a="1 - t""#),
    }

    /// A function is given too few or too many arguments.
    ///
    /// Each function takes a fixed number: `min` and `max` take exactly two, and `saturate` takes one.
    WRONG_ARGUMENT_COUNT = Error "effect/wrong-argument-count" {
        path: PATH,
        bad: sprite!(r#"color-a="saturate(t, 0, 1)""#),
        good: sprite!(r#"color-a="clamp(t, 0, 1)""#),
    }
}
