//! Names that the rest of the mod does not bear out.

const EU4: (&str, &str) = ("modlang.toml", "game = \"eu4\"\n");
const CK3: (&str, &str) = ("modlang.toml", "game = \"ck3\"\n");

modlang_base::rules! {
    /// A focus, idea, technology, modifier or the like is named that no file defines.
    ///
    /// With the base game, this is a warning. Without it, it is one only where the mod holds the evidence:
    /// the name has the mod's own prefix, or lacks just that, or is one slip from a name that the mod
    /// defines, or the mod replaces the whole folder. All others of a kind fold into one note.
    UNKNOWN_REFERENCE = Warning "clausewitz/unknown-reference" {
        path: "missions/dikes.txt",
        bad: "dikes = {\n\tdrain_marshes = { }\n\tbuild_mills = { required_missions = { drain_marhses } }\n}\n",
        good: "dikes = {\n\tdrain_marshes = { }\n\tbuild_mills = { required_missions = { drain_marshes } }\n}\n",
        beside: [EU4],
    }

    /// A flag, variable or saved scope is read that nothing sets, or that is only set as another kind.
    ///
    /// It is judged as `clausewitz/unknown-reference` is. A name counts as set if parameters or a scope's
    /// id may build it, or if it is any other value anywhere, as in `flags = { }`. The engine saves
    /// scopes of its own, so for those the mod must hold the evidence even with the base game.
    NEVER_SET = Warning "clausewitz/never-set" {
        path: "common/scripted_effects/dikes.txt",
        bad: "build = { if = { limit = { has_country_flag = dikes_planed } set_country_flag = dikes_planned } }\n",
        good: "build = { if = { limit = { has_country_flag = dikes_planned } set_country_flag = dikes_planned } }\n",
        beside: [EU4],
    }

    /// A saved scope, variable or country is named without the prefix that the game needs to find it.
    ///
    /// `pilot` is read as a trigger or link, and only `scope:pilot` as the scope that was saved.
    MISSING_PREFIX = Warning "clausewitz/missing-prefix" {
        path: "common/scripted_effects/pilots.txt",
        bad: "\u{feff}hire = { random_courtier = { save_scope_as = pilot } pilot = { add_gold = 5 } }\n",
        good: "\u{feff}hire = { random_courtier = { save_scope_as = pilot } scope:pilot = { add_gold = 5 } }\n",
        beside: [CK3],
    }

    /// A key that is used once or twice is one slip from a key that is used twenty times in such places.
    ///
    /// This needs no list of the game's keys. Plurals, numbers, short words such as `had` and `has`, and
    /// words that other names have too are no slips. A trigger that lacks just its `is_` or `has_` is one.
    MISSPELT_KEY = Warning "clausewitz/misspelt-key" {
        path: "history/provinces/901 - Reedham.txt",
        bad: "⟨20×base_manpower = 1 ⟩\nbase_manpwoer = 2\n",
        good: "⟨20×base_manpower = 1 ⟩\nbase_manpower = 2\n",
        beside: [EU4],
    }

    /// An event's id starts with a namespace that is not declared.
    ///
    /// The game then cannot tell the event from others. The newer games want the declaration in the same
    /// file. In the older ones the base game may have it, so without that this can be a note.
    UNDECLARED_NAMESPACE = Warning "clausewitz/undeclared-namespace" {
        path: "events/dikes.txt",
        bad: "namespace = dieks\ncountry_event = { id = dikes.1 }\n",
        good: "namespace = dikes\ncountry_event = { id = dikes.1 }\n",
        beside: [EU4],
    }

    /// Nothing fires an event, calls a scripted effect or trigger, or tests a flag.
    ///
    /// Without the base game, which may use it, this is said only of names with the mod's own prefix.
    UNUSED_DEFINITION = Note "clausewitz/unused-definition" {
        path: "events/dikes.txt",
        bad: "namespace = dikes\ncountry_event = { id = dikes.1 is_triggered_only = yes }\n",
        good: "namespace = dikes\ncountry_event = { id = dikes.1 }\n",
        beside: [("modlang.toml", "game = \"eu4\"\nbase = \"game\"\n"), ("game/readme.md", "")],
    }
}
