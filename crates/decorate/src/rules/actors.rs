//! Rules about ZDoom's actors.

modlang_base::rules! {
    /// ZDoom refuses the form of a header, a property or a state.
    ///
    /// It does not start for `};`, an editor number before `replaces`, a property's value of the wrong kind, a
    /// keyword as a label, `####` without quotes, tics such as `08` or `+4`, or a jump by an offset from a line of
    /// several frames. With `--port`, this is also what only GZDoom allows.
    MALFORMED = Error "decorate/malformed" {
        path: "DECORATE.txt",
        bad: "actor Guard { Health 2.5 }\n",
        good: "actor Guard { Health 25 }\n",
    }

    /// An actor sets a flag that it does not have.
    ///
    /// ZDoom refuses to start. A flag such as `WEAPON.NOAUTOFIRE` belongs to one class and its descendants. In
    /// `A_ChangeFlag` it is a warning, and where a parent is not known, at most that.
    UNKNOWN_FLAG = Error "decorate/unknown-flag" {
        path: "DECORATE.txt",
        bad: "actor Guard { +NOGRAVTIY }\n",
        good: "actor Guard { +NOGRAVITY }\n",
    }

    /// An actor sets a property that it does not have.
    ///
    /// ZDoom refuses to start. A property such as `Inventory.Amount` belongs to one class and its descendants.
    UNKNOWN_PROPERTY = Error "decorate/unknown-property" {
        path: "DECORATE.txt",
        bad: "actor Guard { Helth 40 }\n",
        good: "actor Guard { Health 40 }\n",
    }

    /// An expression names a constant or a variable that is not defined.
    ///
    /// ZDoom refuses to start. Where files or mods are missing, a constant may be in one of them, and this is a
    /// warning or a note. ZScript's expressions are not checked.
    UNKNOWN_NAME = Error "decorate/unknown-name" {
        path: "DECORATE.txt",
        bad: "actor Guard { var int user_fuel; Damage (user_fule) }\n",
        good: "actor Guard { var int user_fuel; Damage (user_fuel) }\n",
    }

    /// A ZDoom action has too few or too many arguments, or one of the wrong kind.
    ///
    /// The engine refuses to start. A string for a number stops only GZDoom, and is otherwise a warning.
    ARGUMENTS = Error "decorate/arguments" {
        path: "DECORATE.txt",
        bad: actor!("  Pain:\n    POSS G -1 A_Pain(3)"),
        good: actor!("  Pain:\n    POSS G -1 A_Pain"),
    }

    /// A class is not of the kind that an action or a property needs.
    ///
    /// The action does nothing. For a property such as `Weapon.AmmoType` ZDoom refuses to start, which is an error.
    WRONG_CLASS = Warning "decorate/wrong-class" {
        path: "DECORATE.txt",
        bad: actor!("  Pain:\n    POSS G -1 A_GiveInventory(\"DoomImp\")"),
        good: actor!("  Pain:\n    POSS G -1 A_GiveInventory(\"Clip\")"),
    }

    /// A ZDoom weapon has only some of `Ready`, `Select`, `Deselect` and `Fire`.
    ///
    /// The engine refuses to start. A base class for weapons may have none of them.
    INCOMPLETE_WEAPON = Error "decorate/incomplete-weapon" {
        path: "DECORATE.txt",
        bad: "actor Stapler : Weapon\n{\n  States\n  {\n  Fire:\n    PISG B -1\n  }\n}\n",
        good: "actor Stapler : Pistol\n{\n  States\n  {\n  Fire:\n    PISG B -1\n  }\n}\n",
    }

    /// Two actors have the same editor number.
    ///
    /// ZDoom prints a message, and maps get the later one.
    DUPLICATE_EDITOR_NUMBER = Warning "decorate/duplicate-editor-number" {
        path: "DECORATE.txt",
        bad: "actor Guard 20401 {}\nactor Captain 20401 {}\n",
        good: "actor Guard 20401 {}\nactor Captain 20402 {}\n",
    }

    /// A file defines actors, and nothing includes it.
    ///
    /// ZDoom reads only `DECORATE` and `ZSCRIPT` at the top of a mod, and what they include.
    NOT_INCLUDED = Warning "decorate/not-included" {
        path: "DECORATE.txt",
        bad: "actor Guard {}\n",
        good: "actor Guard {}\n#include \"actors/captain.txt\"\n",
        beside: [("actors/captain.txt", "actor Captain : Guard {}\n")],
    }
}
