//! Faults in variables, math, scripted calls and inline scripts.

/// Beside an example, this makes its mod one for Stellaris.
pub(super) const STELLARIS: (&str, &str) = ("modlang.toml", "game = \"stellaris\"\n");

modlang_base::rules! {
    /// A scripted variable is used that is not defined.
    ///
    /// A variable holds from its definition to the end of its file; in Stellaris, those in
    /// `common/scripted_variables` hold everywhere. An unknown `@name` stays as text, and the game then
    /// misreads what follows, often silently. In math the name is removed. Without the base game, which
    /// may define it, this is a note in Stellaris.
    UNDEFINED_VARIABLE = Error "clausewitz/undefined-variable" {
        path: "common/buildings/farm.txt",
        bad: "@farm_days = 360\nfarm = { base_buildtime = @farm_day }\n",
        good: "@farm_days = 360\nfarm = { base_buildtime = @farm_days }\n",
    }

    /// A scripted variable is defined twice in one file, or twice among the global ones.
    ///
    /// The game logs it and keeps the first value. A file may shadow a global variable, and a mod may
    /// override another's with a file whose name sorts earlier; neither is reported.
    DUPLICATE_VARIABLE = Warning "clausewitz/duplicate-variable" {
        path: "common/buildings/farm.txt",
        bad: "@days = 360\n@days = 480\nfarm = { base_buildtime = @days }\n",
        good: "@days = 480\nfarm = { base_buildtime = @days }\n",
    }

    /// A scripted variable has a name that Stellaris does not accept.
    ///
    /// A name is a letter followed by letters, digits and `_`.
    INVALID_VARIABLE_NAME = Error "clausewitz/invalid-variable-name" {
        path: "common/buildings/farm.txt",
        bad: "@1st_tier = 360\nfarm = { }\n",
        good: "@tier_1 = 360\nfarm = { }\n",
        beside: [STELLARIS],
    }

    /// A variable in a Stellaris script file is set from another variable or from math.
    ///
    /// The game then swallows the next word of the file. The newer games chain definitions freely.
    CHAINED_VARIABLE = Warning "clausewitz/chained-variable" {
        path: "common/buildings/farm.txt",
        bad: "@days = 360\n@slow = @[ days * 2 ]\nfarm = { base_buildtime = @slow }\n",
        good: "@days = 360\nfarm = { base_buildtime = @[ days * 2 ] }\n",
        beside: [STELLARIS],
    }

    /// Inline math uses a variable that is no number.
    ///
    /// The game logs it and counts the variable as 0.
    NOT_A_NUMBER = Error "clausewitz/not-a-number" {
        path: "common/buildings/farm.txt",
        bad: "@days = long\nfarm = { base_buildtime = @[ days * 2 ] }\n",
        good: "@days = 360\nfarm = { base_buildtime = @[ days * 2 ] }\n",
    }

    /// Inline math cannot be solved, or not as it is written.
    ///
    /// The game logs it and gives 0. Stellaris has no minus sign except on a number: it drops `-(`, so
    /// `-(1 + 2)` is 3. In a scripted effect, trigger or value, `@[ ]` is solved when the file loads, so
    /// only `@\[ ]` can use parameters.
    MATH_SYNTAX = Error "clausewitz/math-syntax" {
        path: "common/buildings/farm.txt",
        bad: "farm = { base_buildtime = @[ ( 300 + 60 * 2 ] }\n",
        good: "farm = { base_buildtime = @[ ( 300 + 60 ) * 2 ] }\n",
    }

    /// Inline math divides by zero.
    ///
    /// `x / 0` gives 42949.67295 without a log line, which some mods use to branch, so it is a warning.
    /// `x % 0` crashes the game, and is an error.
    DIVISION_BY_ZERO = Warning "clausewitz/division-by-zero" {
        path: "common/buildings/farm.txt",
        bad: "@workers = 0\nfarm = { base_buildtime = @[ 360 / workers ] }\n",
        good: "@workers = 2\nfarm = { base_buildtime = @[ 360 / workers ] }\n",
    }

    /// A call gives no argument for a parameter that has no default.
    ///
    /// Stellaris logs it and puts nothing in the parameter's place. The newer games refuse the call, so
    /// there it is an error. Parameter names are case-sensitive.
    MISSING_ARGUMENT = Warning "clausewitz/missing-argument" {
        path: "events/harvest.txt",
        bad: "country_event = { id = harvest.1 immediate = { mark = { kind = good } } }\n",
        good: "country_event = { id = harvest.1 immediate = { mark = { KIND = good } } }\n",
        beside: [("common/scripted_effects/mark.txt", "mark = { set_country_flag = harvest_$KIND$ }\n")],
    }

    /// The arguments of a script value do not pair up.
    ///
    /// After the name come keys and values in turn: `value:name|KEY|value|`. The game refuses an odd count.
    UNEVEN_ARGUMENTS = Error "clausewitz/uneven-arguments" {
        path: "common/buildings/farm.txt",
        bad: "farm = { ai_weight = { factor = value:hunger|RATE| } }\n",
        good: "farm = { ai_weight = { factor = value:hunger|RATE|2| } }\n",
        beside: [("common/script_values/hunger.txt", "hunger = { base = $RATE|1$ }\n")],
    }

    /// A scripted effect, trigger or value in Stellaris holds a `[` that is not escaped.
    ///
    /// Any such bracket starts a condition, even in a string, and the text up to a later `]` is silently lost.
    BARE_BRACKET = Error "clausewitz/bare-bracket" {
        path: "common/scripted_effects/greet.txt",
        bad: "greet = { log = \"[This.GetName] meets [From.GetName]\" }\n",
        good: "greet = { log = \"\\\\[This.GetName] meets \\\\[From.GetName]\" }\n",
        beside: [STELLARIS],
    }

    /// A `]` inside a `[[NAME] ... ]` condition ends it early.
    ///
    /// In Stellaris a condition is plain text up to the first `]` that is not escaped. So conditions do
    /// not nest, and one cannot hold the `]` of `@\[ ]` or of a text command.
    CONDITION_ENDS_EARLY = Warning "clausewitz/condition-ends-early" {
        path: "common/scripted_effects/mark.txt",
        bad: "mark = { [[A] set_country_flag = a [[B] set_country_flag = b ] ] }\n",
        good: "mark = { [[A] set_country_flag = a ] [[B] set_country_flag = b ] }\n",
        beside: [STELLARIS],
    }

    /// An `inline_script` names a file that is not in `common/inline_scripts`.
    ///
    /// The game logs it and puts nothing in its place. Without the base game, which may have the file,
    /// this is a note.
    UNKNOWN_INLINE_SCRIPT = Error "clausewitz/unknown-inline-script" {
        path: "common/buildings/farm.txt",
        bad: "farm = { inline_script = costs/cheep }\n",
        good: "farm = { inline_script = costs/cheap }\n",
        beside: [("common/inline_scripts/costs/cheap.txt", "base_buildtime = 90\n")],
    }

    /// Scripted calls or inline scripts nest too deep.
    ///
    /// Stellaris drops a call with a critical log line when five of its kind are already open, so
    /// recursion fails. Effects, triggers and values are counted apart. Inline scripts have no known
    /// limit in the game; one that includes itself without end is stopped at this tool's.
    DEPTH_LIMIT = Error "clausewitz/depth-limit" {
        path: "common/scripted_effects/grow.txt",
        bad: "grow = { add_pop = yes grow = yes }\n",
        good: "grow = { while = { count = 5 add_pop = yes } }\n",
        beside: [STELLARIS],
    }

    /// A name is defined twice, and one of the definitions is never used.
    ///
    /// Files are read in byte order of their names, whichever mod they are from. Stellaris keeps the
    /// first event of an id, and the last of most other things. Overriding the base game or an earlier mod
    /// is not reported, but an override that loses to it is.
    DUPLICATE_DEFINITION = Warning "clausewitz/duplicate-definition" {
        path: "common/scripted_triggers/wealth.txt",
        bad: "is_rich = { has_country_flag = rich }\nis_rich = { has_country_flag = poor }\n",
        good: "is_rich = { has_country_flag = rich }\nis_poor = { has_country_flag = poor }\n",
    }
}
