//! Script that loads, but does not decide what it seems to.

const HOI4: (&str, &str) = ("modlang.toml", "game = \"hoi4\"\n");

modlang_base::rules! {
    /// An `if` or `else_if` has no `limit`.
    ///
    /// Its conditions are then read as effects, or it is always taken. An empty one is a note.
    MISSING_LIMIT = Warning "clausewitz/missing-limit" {
        path: "common/scripted_effects/levy.txt",
        bad: "raise_levy = { if = { add_manpower = 2000 } }\n",
        good: "raise_levy = { if = { limit = { has_war = yes } add_manpower = 2000 } }\n",
    }

    /// A `limit` stands in a block that takes none.
    ///
    /// Only branches, loops and the lists that run effects have one. In a plain change of scope, in
    /// `AND` or `OR`, in an `any_` list or in the older games' `else`, the game logs it and guards nothing.
    /// CK2 and Victoria 2 allow it in any scope.
    STRAY_LIMIT = Warning "clausewitz/stray-limit" {
        path: "common/scripted_effects/levy.txt",
        bad: "raise_levy = { GER = { limit = { has_war = yes } add_manpower = 2000 } }\n",
        good: "raise_levy = { GER = { if = { limit = { has_war = yes } add_manpower = 2000 } } }\n",
        beside: [HOI4],
    }

    /// An `else_if` has the same `limit` as an earlier branch of its chain.
    ///
    /// The earlier branch is taken whenever this one would be. It was probably copied and not changed.
    UNREACHABLE_BRANCH = Warning "clausewitz/unreachable-branch" {
        path: "common/scripted_effects/levy.txt",
        bad: "raise_levy = {\n\tif = { limit = { has_war = yes } add_manpower = 2000 }\n\telse_if = { limit = { has_war = yes } add_manpower = 500 }\n}\n",
        good: "raise_levy = {\n\tif = { limit = { has_war = yes } add_manpower = 2000 }\n\telse_if = { limit = { is_major = yes } add_manpower = 500 }\n}\n",
    }

    /// A block has the same trigger twice.
    ///
    /// Among up to eight alternatives, the second was probably meant to differ. Elsewhere it is a note.
    REPEATED_TRIGGER = Warning "clausewitz/repeated-trigger" {
        path: "common/scripted_triggers/ports.txt",
        bad: "has_port = { OR = { owns_state = 41 owns_state = 41 } }\n",
        good: "has_port = { OR = { owns_state = 41 owns_state = 42 } }\n",
    }

    /// Two triggers that must both hold ask for different values of something that has one.
    ///
    /// A country has one tag, and an empire one origin. An `OR` around the two is missing.
    IMPOSSIBLE_CONDITION = Warning "clausewitz/impossible-condition" {
        path: "common/scripted_triggers/allies.txt",
        bad: "is_ally = { tag = ENG tag = FRA }\n",
        good: "is_ally = { OR = { tag = ENG tag = FRA } }\n",
        beside: [HOI4],
    }

    /// A block that an object has once, such as `trigger` or `available`, is given twice.
    ///
    /// Some games join the two, and others keep only the last.
    REPEATED_BLOCK = Note "clausewitz/repeated-block" {
        path: "events/harvest.txt",
        bad: "country_event = { id = harvest.1 trigger = { has_war = no } trigger = { is_ai = no } }\n",
        good: "country_event = { id = harvest.1 trigger = { has_war = no is_ai = no } }\n",
    }

    /// An event, modifier, flag or variable is given a negative duration.
    ///
    /// Only -1 has a meaning, which is "for ever".
    NEGATIVE_DURATION = Warning "clausewitz/negative-duration" {
        path: "common/scripted_effects/harvest.txt",
        bad: "sow = { add_modifier = { modifier = sown days = -30 } }\n",
        good: "sow = { add_modifier = { modifier = sown days = 30 } }\n",
    }
}
