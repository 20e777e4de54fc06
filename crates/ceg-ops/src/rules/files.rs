//! TDF and Lua files.

modlang_base::rules! {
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
    /// The engine logs the error and discards all effects in the file. A TDF key, its `=`, its value
    /// and the `;` that ends it stand on one line, and no `;` follows a `}`.
    SYNTAX = Error "ceg/syntax" {
        path: "effects/puff.tdf",
        bad: "[puff] {\n  usedefaultexplosions = 1\n}\n",
        good: "[puff] {\n  usedefaultexplosions = 1;\n}\n",
    }

    /// A `;` that ends no value becomes part of the next key.
    ///
    /// The engine silently reads `a=1; ;b=2;` as the keys `a` and `;b`, so `b` is never set.
    STRAY_SEMICOLON = Error "ceg/stray-semicolon" {
        path: "effects/puff.tdf",
        bad: smoke!("size = 1; ;agespeed = 2;"),
        good: smoke!("size = 1; agespeed = 2;"),
    }

    /// A key stands outside every section of a TDF effect file.
    ///
    /// The engine's loader takes it for an effect and fails, so the game has no effects at all.
    TOP_LEVEL_KEY = Error "ceg/top-level-key" {
        path: "effects/puff.tdf",
        bad: "version = 2;\n[puff] { }\n",
        good: "// version 2\n[puff] { }\n",
    }

    /// `gamedata/resources.lua` or `resources.tdf` lists a particle texture that has no file.
    ///
    /// The engine draws a placeholder. Paths start in `bitmaps/`. Without `--base`, a file that
    /// the engine's own archives or another game may hold is only a note.
    MISSING_TEXTURE = Warning "ceg/missing-texture" {
        path: "gamedata/resources.tdf",
        bad: "[resources] { [graphics] { [projectiletextures] { glint = fx/glnit.png; } } }\n",
        good: "[resources] { [graphics] { [projectiletextures] { glint = fx/glint.png; } } }\n",
        beside: [("bitmaps/fx/glint.png", ""), ("effects/puff.tdf", "[puff] { }\n")],
    }

    /// A Lua file fails when it runs.
    ///
    /// The engine logs the error and discards all effects in the file. Effect files see only the
    /// names that `gamedata/system.lua` lists: no `io`, `os`, `require`, `LOG` or `Game`, and
    /// `Spring.Utilities` only if the game defines it first.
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
        bad: "return { puff = Spring.MakePuff() }\n",
        good: "return { puff = lowerkeys({}) }\n",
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

    /// A file is saved as UTF-16, starts with a byte-order mark, or ends its lines in CR alone.
    ///
    /// The engine reads effect files byte by byte, and discards such a file. Save it as UTF-8
    /// without the mark. Only LF ends a `//` comment.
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
