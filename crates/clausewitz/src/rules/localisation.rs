//! Rules about a mod's localisation as a whole.

const PATH: &str = "localisation/english/fair_l_english.yml";
const HOI4: (&str, &str) = ("modlang.toml", "game = \"hoi4\"\n");

macro_rules! english {
    ($entries:literal) => {
        concat!("⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_english:\n", $entries)
    };
}

modlang_base::rules! {
    /// Script or a text names a localisation key that no language has.
    ///
    /// The player sees the key itself. Keys are taken from events, tooltips, `$key$`, and the names of decisions,
    /// focuses and the like. Without the base game, which may have them, they fold into one note. Where the mod has a key
    /// that nothing asks for and that is one slip away, it is a warning, at whichever of the two is likelier wrong.
    MISSING_KEY = Warning "clausewitz/missing-localisation" {
        path: "events/fair.txt",
        bad: "add_namespace = fair\ncountry_event = { id = fair.1 title = lantern_fair_titel }\n",
        good: "add_namespace = fair\ncountry_event = { id = fair.1 title = lantern_fair_title }\n",
        beside: [HOI4, (PATH, english!(" lantern_fair_title:0 \"Lantern Fair\"\n"))],
    }

    /// One language of a mod has a key twice.
    ///
    /// The game logs it and shows only one of the texts. If they are the same, this is a note. A key in a `replace`
    /// folder is meant to beat the others, and is compared only with those in such folders. The first in a file counts the rest.
    DUPLICATE_KEY = Warning "clausewitz/duplicate-localisation" {
        path: PATH,
        bad: english!(" fair:0 \"Lantern Fair\"\n fair:0 \"Lights on the river\"\n"),
        good: english!(" fair:0 \"Lantern Fair\"\n fair_desc:0 \"Lights on the river\"\n"),
        beside: [HOI4],
    }

    /// A translation lacks keys that the mod's fullest language has.
    ///
    /// A player of that language may see the keys themselves. Each language gets one note, at the first key that it lacks.
    MISSING_TRANSLATION = Note "clausewitz/missing-translation" {
        path: PATH,
        bad: english!(" fair:0 \"Lantern Fair\"\n boat:0 \"Boat\"\n"),
        good: english!(" fair:0 \"Lantern Fair\"\n"),
        beside: [HOI4, ("localisation/german/fair_l_german.yml", "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_german:\n fair:0 \"Laternenfest\"\n")],
    }

    /// A text includes itself, directly or through other keys.
    ///
    /// The game cannot finish putting it together.
    CIRCULAR_TEXT = Warning "clausewitz/circular-localisation" {
        path: PATH,
        bad: english!(" fair:0 \"Lantern Fair\"\n fair_desc:0 \"The $fair_desc$ begins.\"\n"),
        good: english!(" fair:0 \"Lantern Fair\"\n fair_desc:0 \"The $fair$ begins.\"\n"),
        beside: [HOI4],
    }

    /// A text of EU4 has a letter outside Windows-1252.
    ///
    /// The file is UTF-8, but the game's own fonts cannot show the letter. The first in a file is reported.
    UNSHOWN_LETTER = Note "clausewitz/unshown-letter" {
        path: PATH,
        bad: english!(" town:0 \"Łódź\"\n"),
        good: english!(" town:0 \"Lódz\"\n"),
        beside: [("modlang.toml", "game = \"eu4\"\n")],
    }
}
