//! Effects, their spawners, and the references between them.

/// An effect file whose one spawner has these settings.
macro_rules! spawner {
    ($settings:literal) => {
        concat!("[puff] {\n  [cloud] { ", $settings, " }\n}\n")
    };
}

/// An effect file that plays the effect that this reference names.
macro_rules! plays {
    ($reference:literal) => {
        concat!(
            "[puff] { }\n[blast] {\n  [delayspawner] {\n    ground = 1;\n",
            "    [properties] { explosiongenerator = ",
            $reference,
            "; }\n  }\n}\n"
        )
    };
}

/// An effect file with this colour map.
macro_rules! colors {
    ($numbers:literal) => {
        concat!(
            "[glow] {\n  [simplegroundflash] {\n    ground = 1;\n    [properties] { colormap = ",
            $numbers,
            "; }\n  }\n}\n"
        )
    };
}

modlang_base::rules! {
    /// A colour map has fewer than eight numbers.
    ///
    /// It needs at least two colours of four numbers each, or the effect fails to load. The engine
    /// stops reading at the first comma.
    SHORT_COLOR_MAP = Error "ceg/short-color-map" {
        path: "effects/puff.tdf",
        bad: colors!("1, 1, 1, 1, 0, 0, 0, 0"),
        good: colors!("1 1 1 1  0 0 0 0"),
    }

    /// Part of a colour map is not used.
    ///
    /// The engine reads numbers up to the first thing that is not one, and silently drops those left
    /// over after the groups of four.
    COLOR_MAP_REMAINDER = Warning "ceg/color-map-remainder" {
        path: "effects/puff.tdf",
        bad: colors!("1 1 1 1  1 0 0 1  0 0 0"),
        good: colors!("1 1 1 1  1 0 0 1  0 0 0 0"),
    }

    /// A spawner has a class that the engine lacks.
    ///
    /// The engine logs a warning and drops the spawner. Names and aliases of classes are
    /// case-sensitive. Without `class`, the name of the spawner is taken.
    UNKNOWN_CLASS = Error "ceg/unknown-class" {
        path: "effects/puff.tdf",
        bad: spawner!("class = HeatCloud; ground = 1;"),
        good: spawner!("class = heatcloud; ground = 1;"),
    }

    /// A class has no such property.
    ///
    /// The engine logs a warning and skips it.
    UNKNOWN_PROPERTY = Warning "ceg/unknown-property" {
        path: "effects/puff.tdf",
        bad: smoke!("sizegrowth = 2;"),
        good: smoke!("sizeexpansion = 2;"),
    }

    /// The value of a property is a table.
    ///
    /// The engine takes strings, numbers and booleans, and silently drops a table.
    TABLE_VALUE = Error "ceg/table-value" {
        path: "effects/puff.lua",
        bad: "return { puff = { smoke = { ground = true, properties = { pos = { 0, 5, 0 } } } } }\n",
        good: "return { puff = { smoke = { ground = true, properties = { pos = '0, 5, 0' } } } }\n",
    }

    /// A key stands where the engine does not look for it.
    ///
    /// A spawner has `class`, `count`, `properties` and its flags. An effect has spawners,
    /// `groundflash` and `usedefaultexplosions`. Anything else is silently ignored.
    IGNORED_KEY = Warning "ceg/ignored-key" {
        path: "effects/puff.tdf",
        bad: spawner!("class = smoke; ground = 1; alwaysvisible = 1;"),
        good: spawner!("class = smoke; ground = 1; [properties] { alwaysvisible = 1; }"),
    }

    /// A setting that takes a plain value has something else.
    ///
    /// `count` and the keys of `groundflash` take no operators, and read such text as 0. A flag is
    /// set by a number other than 0 or by `true`.
    PLAIN_VALUE = Warning "ceg/plain-value" {
        path: "effects/puff.tdf",
        bad: spawner!("class = smoke; ground = 1; count = 2 r3;"),
        good: spawner!("class = smoke; ground = 1; count = 3;"),
    }

    /// A spawner or a ground flash never shows.
    ///
    /// A spawner fires when any of its flags matches, so it needs at least one, and a `count` of 1 or
    /// more. A `count` of exactly 0 is a common way to switch one off, and is only a note.
    NEVER_SPAWNS = Warning "ceg/never-spawns" {
        path: "effects/puff.tdf",
        bad: spawner!("class = smoke;"),
        good: spawner!("class = smoke; ground = 1;"),
    }

    /// `groundflash` is written like a spawner.
    ///
    /// The name is reserved for the standard flash, which takes `ttl`, `flashsize`, `flashalpha`,
    /// `circlealpha`, `circlegrowth` and `color` directly.
    RESERVED_GROUNDFLASH = Warning "ceg/reserved-groundflash" {
        path: "effects/puff.tdf",
        bad: "[puff] {\n  [groundflash] { class = simplegroundflash; ground = 1; }\n}\n",
        good: "[puff] {\n  [glow] { class = simplegroundflash; ground = 1; }\n}\n",
    }

    /// A reference names no effect.
    ///
    /// The engine logs a warning and shows nothing. In a weapon or unit file this is a warning. It is
    /// a note if the effect may be in a game that this one depends on, in a file that could not be
    /// loaded, or made by the game's own loader.
    UNKNOWN_EFFECT = Error "ceg/unknown-effect" {
        path: "effects/puff.tdf",
        bad: plays!("custom:pufff"),
        good: plays!("custom:puff"),
    }

    /// A reference to an effect lacks `custom:`.
    ///
    /// Without a colon, the engine silently plays its stock explosion.
    MISSING_PREFIX = Warning "ceg/missing-prefix" {
        path: "effects/puff.tdf",
        bad: plays!("puff"),
        good: plays!("custom:puff"),
    }

    /// A reference to an effect is longer than 63 bytes.
    ///
    /// The engine keeps only that many, the prefix included, and so looks for another name.
    LONG_REFERENCE = Error "ceg/long-reference" {
        path: "effects/puff.tdf",
        bad: plays!("custom:⟨60×p⟩"),
        good: plays!("custom:puff"),
    }

    /// An effect plays itself, directly or through others.
    ///
    /// Unless it moves to a surface where the spawner does not fire, it goes on for the rest of the
    /// game.
    EFFECT_CYCLE = Warning "ceg/effect-cycle" {
        path: "effects/puff.tdf",
        bad: plays!("custom:blast"),
        good: plays!("custom:puff"),
    }

    /// An effect is defined in several files.
    ///
    /// The one loaded last silently replaces the others: TDF files load before Lua files, each in
    /// order of path. Equal definitions are only a note.
    DUPLICATE_EFFECT = Warning "ceg/duplicate-effect" {
        path: "effects/puff.tdf",
        bad: "[puff] { usedefaultexplosions = 1; }\n",
        good: "[small_puff] { usedefaultexplosions = 1; }\n",
        beside: [("effects/smoke.tdf", "[puff] { }\n")],
    }
}
