//! Rules about modules and variants.

modlang_base::rules! {
    /// A module calls itself by another name than that of its file.
    ///
    /// The engine warns, and goes by the file's name.
    MODULE_NAME = Warning "gdl/module-name" {
        path: "game.g",
        bad: "(game-module \"draft\")\n",
        good: "(game-module \"game\")\n",
    }

    /// An included module or a base module cannot be found.
    ///
    /// The engine skips it and says nothing. Module `m` is the file `m.g`, or else `m`, beside the game, in a
    /// folder above it, or in a `--library` folder. If Xconq's own library has a module of that name, this is
    /// only a note, and so is every finding that the module's definitions might settle.
    MISSING_MODULE = Warning "gdl/missing-module" {
        path: "game.g",
        bad: "(include \"armys\")\n",
        good: "(include \"armies\")\n",
        beside: [("armies.g", "(unit-type tank)\n")],
    }

    /// A default base module cannot be found.
    ///
    /// The engine needs it when the module is played by itself, and warns. If Xconq's own library has a module
    /// of that name, this is only a note.
    MODULE_NOT_FOUND = Error "gdl/module-not-found" {
        path: "map.g",
        bad: "(game-module \"map\" (default-base-module \"armys\"))\n",
        good: "(game-module \"map\" (default-base-module \"armies\"))\n",
        beside: [("armies.g", "(unit-type tank)\n")],
    }

    /// A setting names no variant of the module.
    ///
    /// The engine warns and skips the setting.
    UNKNOWN_VARIANT = Error "gdl/unknown-variant" {
        path: "game.g",
        bad: "(include \"armies\" (heavvy true))\n",
        good: "(include \"armies\" (heavy true))\n",
        beside: [(
            "armies.g",
            "(game-module \"armies\" (variants (heavy (true (add tank hp-max 5)))))\n(unit-type tank)\n",
        )],
    }

    /// The engine refuses to start the game.
    ///
    /// A game needs a unit type, a terrain type that can fill a cell, an area of at least 3 by 3, and no more
    /// sides than its `sides-max`. A titled module with no types of a kind may be meant for other games to
    /// include, so that is only a note.
    UNPLAYABLE = Error "gdl/unplayable" {
        path: "game.g",
        bad: "(unit-type tank)\n(terrain-type sand)\n(area 2 2)\n",
        good: "(unit-type tank)\n(terrain-type sand)\n(area 20 20)\n",
    }
}
