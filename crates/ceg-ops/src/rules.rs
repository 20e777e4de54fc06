//! The rules, each with its manual page.

use modlang_base::Rule;

/// Every rule that this crate can raise.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    ALL.iter().copied()
}

/// An effect file whose one spawner has these properties.
macro_rules! smoke {
    ($properties:literal) => {
        concat!(
            "[puff] {\n  [smoke] {\n    ground = 1;\n    [properties] { ",
            $properties,
            " }\n  }\n}\n"
        )
    };
}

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

    /// One table has the same key twice.
    ///
    /// The last one wins, be it an effect, a spawner or a property. Of Lua keys that differ only in
    /// case, the lower-case one wins.
    DUPLICATE_KEY = Warning "ceg/duplicate-key" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 1; size = 2;"),
        good: smoke!("size = 2;"),
    }

    /// A file is not valid TDF or Lua.
    ///
    /// The engine logs the error and discards all effects in the file. A TDF value ends at a `;` on
    /// its own line.
    SYNTAX = Error "ceg/syntax" {
        path: "effects/puff.tdf",
        bad: "[puff] {\n  usedefaultexplosions = 1\n}\n",
        good: "[puff] {\n  usedefaultexplosions = 1;\n}\n",
    }

    /// A Lua file fails when it runs.
    ///
    /// The engine logs the error and discards all effects in the file. Effect files have no `io`,
    /// `os` or `require`.
    LUA_ERROR = Error "ceg/lua-error" {
        path: "effects/puff.lua",
        bad: "local effects\neffects.puff = {}\nreturn effects\n",
        good: "local effects = {}\neffects.puff = {}\nreturn effects\n",
    }

    /// A Lua file needs a global that is not defined here.
    ///
    /// It may be a slip, or something that the game or a newer engine supplies. If the file cannot
    /// run without it, its effects are not checked.
    UNKNOWN_GLOBAL = Warning "ceg/unknown-global" {
        path: "effects/puff.lua",
        bad: "return { puff = Spring.Utilities.MakePuff() }\n",
        good: "return { puff = Spring.Utilities.CopyTable({}) }\n",
    }

    /// A Lua effect file returns no table.
    ///
    /// The engine runs every Lua file in its effect folders, and logs those that return nothing. A
    /// file that another one includes is not reported.
    NO_EFFECTS = Warning "ceg/no-effects" {
        path: "effects/puff.lua",
        bad: "local effects = { puff = {} }\n",
        good: "local effects = { puff = {} }\nreturn effects\n",
    }

    /// A file that is needed cannot be read.
    ///
    /// Unless the engine finds it in another archive, it discards the file that includes it. Paths
    /// start at the root of the game.
    MISSING_FILE = Warning "ceg/missing-file" {
        path: "effects/puff.lua",
        bad: "return VFS.Include(\"shapes.lua\")\n",
        good: "return VFS.Include(\"lib/shapes.lua\")\n",
        beside: [("lib/shapes.lua", "return { puff = {} }\n")],
    }

    /// Lua code asks for a file outside the game.
    ///
    /// Nothing outside the folder of the game is read. Other players would not have the file either.
    OUTSIDE_GAME = Error "ceg/outside-game" {
        path: "effects/puff.lua",
        bad: "return VFS.Include(\"../shapes.lua\")\n",
        good: "return VFS.Include(\"lib/shapes.lua\")\n",
        beside: [("lib/shapes.lua", "return { puff = {} }\n")],
    }

    /// A file is saved as UTF-16.
    ///
    /// The engine reads effect files byte by byte, and finds no effects in it. Save it as UTF-8.
    ENCODING = Error "ceg/encoding" {
        path: "effects/puff.tdf",
        bad: "⟨UTF-16⟩[puff] { }\n",
        good: "[puff] { }\n",
    }

    /// The input passes one of this checker's limits.
    ///
    /// The limits lie far above what real games bring. The message names the one that was passed.
    LIMIT = Error "ceg/limit" {
        path: "effects/puff.tdf",
        bad: smoke!("size = ⟨40000×1 ⟩;"),
        good: smoke!("size = 40000;"),
    }
}
