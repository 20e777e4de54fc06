//! Script that reads and expands, but cannot work.

use super::expansion::STELLARIS;

const WITH_LOGS: [(&str, &str); 2] = [
    ("modlang.toml", "game = \"stellaris\"\nscript-docs = \"logs\"\n"),
    (
        "logs/trigger_docs.log",
        "== TRIGGER DOCUMENTATION ==\nhas_ethic - Tests an ethic\nSupported Scopes: country\n\n\
         is_capital - Tests a planet\nSupported Scopes: planet\n\n\
         == EFFECT DOCUMENTATION ==\nset_country_flag - Sets a flag\nSupported Scopes: country\n",
    ),
];

modlang_base::rules! {
    /// An `else` or `else_if` does not come right after an `if`.
    ///
    /// A chain of branches is made of adjacent siblings. An `else` inside its `if` block is an old form
    /// that still works. Outside Stellaris, one that merely stands apart from its `if` is a warning.
    ELSE_WITHOUT_IF = Error "clausewitz/else-without-if" {
        path: "events/harvest.txt",
        bad: "country_event = {\n\tid = harvest.1\n\timmediate = {\n\t\telse = { set_country_flag = poor }\n\t}\n}\n",
        good: "country_event = {\n\tid = harvest.1\n\timmediate = {\n\t\tif = { limit = { is_ai = yes } set_country_flag = rich }\n\t\telse = { set_country_flag = poor }\n\t}\n}\n",
    }

    /// A trigger, effect, link, script value or event is used that nothing defines.
    ///
    /// The game logs it and skips the statement. Its own triggers, effects and modifiers are known only with
    /// `--script-docs` or `--schemas`. Without the base game, which may define the name, this is a note, unless
    /// the name is one slip away from a known one, or lacks its `is_` or `has_`: then it is a warning. The
    /// game makes up many modifiers, so a modifier is only reported as a slip.
    UNKNOWN_NAME = Error "clausewitz/unknown-name" {
        path: "events/harvest.txt",
        bad: "country_event = { id = harvest.1 trigger = { has_ethik = ethic_pacifist } }\n",
        good: "country_event = { id = harvest.1 trigger = { has_ethic = ethic_pacifist } }\n",
        beside: WITH_LOGS,
    }

    /// An effect stands among triggers, or a trigger among effects.
    ///
    /// The game reads each block as one or the other, and rejects a name of the other kind. Scripted
    /// effects and triggers are always judged. The game's own are judged by their looks, such as `set_…`
    /// and `any_…`, and fully with `--script-docs` or `--schemas`. From Imperator on, `if` and `else` are
    /// effects, and `trigger_if` and `trigger_else` are triggers.
    MISPLACED_NAME = Error "clausewitz/misplaced-name" {
        path: "events/harvest.txt",
        bad: "country_event = { id = harvest.1 trigger = { set_country_flag = rich } }\n",
        good: "country_event = { id = harvest.1 immediate = { set_country_flag = rich } }\n",
        beside: WITH_LOGS,
    }

    /// A trigger, effect or link is used in a type of scope that it does not support.
    ///
    /// The game logs it; a trigger is then false, even with `= no`, and an effect does nothing. This needs
    /// `--script-docs` or `--schemas`, and is a warning where it rests on a schema. The scope is followed from
    /// an event's or on-action's type through links, iterators, saved scopes and scripted calls. Where it is
    /// not known, or the script asks `is_scope_type`, nothing is said. In Europa Universalis IV, what needs
    /// a country may work on a province's owner, and is a note.
    WRONG_SCOPE = Error "clausewitz/wrong-scope" {
        path: "events/harvest.txt",
        bad: "country_event = { id = harvest.1 trigger = { is_capital = yes } }\n",
        good: "planet_event = { id = harvest.1 trigger = { is_capital = yes } }\n",
        beside: WITH_LOGS,
    }

    /// An event is fired with the effect for another type of event.
    ///
    /// `country_event` fires in a country's scope, so the script of a `planet_event` would run on the wrong kind of thing.
    WRONG_EVENT_TYPE = Warning "clausewitz/wrong-event-type" {
        path: "events/harvest.txt",
        bad: "planet_event = { id = harvest.2 }\ncountry_event = { id = harvest.1 immediate = { country_event = { id = harvest.2 } } }\n",
        good: "country_event = { id = harvest.2 }\ncountry_event = { id = harvest.1 immediate = { country_event = { id = harvest.2 } } }\n",
        beside: [STELLARIS],
    }

    /// A Stellaris file ends in a way that its reader stumbles over.
    ///
    /// An unquoted last word with no blank after it may be lost. After a variable's definition, the key
    /// before it is read again. Inline math with blanks as the very last value hangs the game, which is an error.
    FILE_ENDING = Warning "clausewitz/file-ending" {
        path: "common/scripted_variables/costs.txt",
        bad: "@farm_cost = 300",
        good: "@farm_cost = 300\n",
    }

    /// An operator is used that belongs to another game.
    ///
    /// Stellaris has neither `==` nor `?=`; its optional link is `owner? = { }`. `?=` belongs to CK3,
    /// Victoria 3 and EU5.
    FOREIGN_OPERATOR = Error "clausewitz/foreign-operator" {
        path: "common/buildings/farm.txt",
        bad: "farm = { allow = { num_pops == 5 } }\n",
        good: "farm = { allow = { num_pops = 5 } }\n",
        beside: [STELLARIS],
    }

    /// A number has more than five decimals in one of the newer games.
    ///
    /// Imperator, CK3, Victoria 3 and EU5 log it and read the number as 0.
    TOO_MANY_DECIMALS = Warning "clausewitz/too-many-decimals" {
        path: "common/script_values/rates.txt",
        bad: "third = 0.3333333\n",
        good: "third = 0.33333\n",
        beside: [("modlang.toml", "game = \"ck3\"\n")],
    }

    /// Script that is passed as a quoted argument has a syntax error where it is finally read.
    ///
    /// The game takes the quotes off an argument and undoes one level of `\"` at each call. A quote with too
    /// few backslashes for the calls that it passes through ends its string early, and the rest is misread.
    QUOTED_CODE = Warning "clausewitz/quoted-code" {
        path: "common/buildings/farm.txt",
        bad: "farm = { inline_script = { script = run code = \"cost = { food = 1\" } }\n",
        good: "farm = { inline_script = { script = run code = \"cost = { food = 1 }\" } }\n",
        beside: [STELLARIS, ("common/inline_scripts/run.txt", "$code$\n")],
    }

    /// A string in Hearts of Iron IV is longer than 255 bytes.
    ///
    /// The game reads no more than that of one string.
    LONG_STRING = Warning "clausewitz/long-string" {
        path: "common/scripted_effects/report.txt",
        bad: "report = { log = \"⟨300×a⟩\" }\n",
        good: "report = { log = \"done\" }\n",
        beside: [("modlang.toml", "game = \"hoi4\"\n")],
    }

    /// A word or string is not UTF-8, in a game that reads UTF-8.
    ///
    /// The file was probably saved as Windows-1252, and its accents show as other characters. The first
    /// such place in a file is reported; comments do not count.
    NOT_UTF8 = Warning "clausewitz/not-utf8" {
        path: "common/buildings/farm.txt",
        bad: "farm = { name = \"Caf⟨byte e9⟩\" }\n",
        good: "farm = { name = \"Café\" }\n",
        beside: [STELLARIS],
    }
}
