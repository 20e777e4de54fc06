//! Rules about files, includes and inheritance.

modlang_base::rules! {
    /// A file is saved as UTF-16, starts with a byte-order mark, or its lines end in CR alone.
    ///
    /// Both engines read bytes, and end a line only at LF. The mark stops Eternity and ZDoom, and GZDoom
    /// skips it.
    ENCODING = Error "decorate/encoding" {
        path: "things.edf",
        bad: "⟨UTF-16⟩thingtype Guard {}\n",
        good: "thingtype Guard {}\n",
    }

    /// The input passes one of modlang's limits.
    ///
    /// The message names the limit. Each is far above what real mods bring; what lies beyond it is not checked.
    LIMIT = Error "decorate/limit" {
        path: "DECORATE.txt",
        bad: actor!("  Spawn:\n    GARD A -1 A_SetAngle(⟨100×(⟩90⟨100×)⟩)"),
        good: actor!("  Spawn:\n    GARD A -1 A_SetAngle(90)"),
    }

    /// An included file is not there, lies outside the mod, or includes itself.
    ///
    /// Both engines refuse to start. Without `--base`, a `stdinclude` is only a note. A `lumpinclude` may be in
    /// another WAD, and is a warning. DECORATE's paths start at the top of the mod.
    INCLUDE = Error "decorate/include" {
        path: "EDFROOT.txt",
        bad: "include(\"monster.edf\")\n",
        good: "include(\"monsters.edf\")\n",
        beside: [("monsters.edf", "thingtype Guard {}\n")],
    }

    /// A header names its parent after `:`, outside EDF's Alfheim dialect.
    ///
    /// Eternity refuses to start. An included file begins in the dialect of the file that includes it.
    EDF_DIALECT = Error "decorate/edf-dialect" {
        path: "EDFROOT.txt",
        bad: "thingtype Guard : Mobj {}\n",
        good: "setdialect(\"Alfheim\")\nthingtype Guard : Mobj {}\n",
    }

    /// A class is named and not defined: a parent, the thing that a delta edits, or one in ZDoom's arguments and properties.
    ///
    /// Eternity refuses to start. It may be one of the engine's own, so this is only a note without `--base`.
    /// ZDoom refuses a parent that is unknown or defined later, and a class in a property such as
    /// `Weapon.AmmoType`; elsewhere nothing appears. Since another mod may define it, an unknown class is a
    /// warning there unless `--port` is given, and a note where files or mods are plainly missing.
    UNKNOWN_CLASS = Error "decorate/unknown-class" {
        path: "things.edf",
        bad: "thingtype Guard {}\nthingtype Captain { inherits Gaurd }\n",
        good: "thingtype Guard {}\nthingtype Captain { inherits Guard }\n",
    }

    /// Two definitions have the same name.
    ///
    /// In Eternity the second replaces the first, silently. ZDoom prints a message and renames the second,
    /// also where the first is built in.
    DUPLICATE_CLASS = Warning "decorate/duplicate-class" {
        path: "things.edf",
        bad: "thingtype Guard {}\nthingtype Guard {}\n",
        good: "thingtype Guard {}\nthingtype Captain {}\n",
    }

    /// A class is its own ancestor.
    ///
    /// Eternity refuses to start.
    INHERITANCE_CYCLE = Error "decorate/inheritance-cycle" {
        path: "things.edf",
        bad: "thingtype Guard { inherits Captain }\nthingtype Captain { inherits Guard }\n",
        good: "thingtype Guard {}\nthingtype Captain { inherits Guard }\n",
    }

    /// A field such as `spawnstate` or `firstdecoratestate` names a frame that is not defined.
    ///
    /// Eternity refuses to start. Without `--base`, a name that starts with `S_` may be one of the engine's own,
    /// and is only a note.
    UNKNOWN_FRAME = Error "decorate/unknown-frame" {
        path: "things.edf",
        bad: "frame Stand {}\nthingtype Guard { spawnstate Stnad }\n",
        good: "frame Stand {}\nthingtype Guard { spawnstate Stand }\n",
    }

    /// A block does not fit the global frames that it is to fill.
    ///
    /// With `firstdecoratestate`, Eternity writes the states over consecutive frames, and leaves alone those that
    /// are not flagged `+decorate`.
    GLOBAL_FRAMES = Error "decorate/global-frames" {
        path: "things.edf",
        bad: "frame S_ONE { +decorate }\nframeblock\n{\n  firststate S_ONE\n  states @\"\n  Start:\n    GARD AB 10\n    loop\n  \"@\n}\n",
        good: "frame S_ONE { +decorate }\nframe S_TWO { +decorate }\nframeblock\n{\n  firststate S_ONE\n  states @\"\n  Start:\n    GARD AB 10\n    loop\n  \"@\n}\n",
    }

    /// A thing, weapon or frame has a field that Eternity does not know.
    ///
    /// The engine refuses to start. A name that is like no known field may be new, and is a warning.
    UNKNOWN_FIELD = Error "decorate/unknown-field" {
        path: "things.edf",
        bad: "thingtype Guard { spawnhelth 40 }\n",
        good: "thingtype Guard { spawnhealth 40 }\n",
    }
}
