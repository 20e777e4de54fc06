//! Script that is not as the game's schemas describe it.

const LANTERNS: &str = "common/lanterns/paper.txt";
const WITH_SCHEMAS: [(&str, &str); 2] = [
    ("modlang.toml", "game = \"hoi4\"\nschemas = \"rules\"\n"),
    (
        "rules/lanterns.cwt",
        "types = {\n\ttype[lantern] = { path = \"game/common/lanterns\" }\n\
         \ttype[fuel] = { path = \"game/common/fuels\" }\n}\n\
         lantern = {\n\t## cardinality = 1..1\n\twicks = int[1..6]\n\
         \t## cardinality = 0..1\n\tfuel = <fuel>\n}\n",
    ),
];

modlang_base::rules! {
    /// A block has a field that its schema does not list.
    ///
    /// The game logs it and skips the field. This needs `--schemas`. A field that only another variety of
    /// the definition takes, such as a hidden event's picture, is a note.
    UNKNOWN_FIELD = Warning "clausewitz/unknown-field" {
        path: LANTERNS,
        bad: "paper_lantern = { wicks = 1 feul = oil }\n",
        good: "paper_lantern = { wicks = 1 fuel = oil }\n",
        beside: WITH_SCHEMAS,
    }

    /// A value is not of the form that its field takes.
    ///
    /// It is a word for a number, a number out of range, a block for a word, or the like. This needs
    /// `--schemas`, or for triggers `--script-docs`. Schemas list only the words that the base game uses,
    /// so a word that is merely not listed is a note, unless it is one typo away from a listed one.
    WRONG_VALUE = Warning "clausewitz/wrong-value" {
        path: LANTERNS,
        bad: "paper_lantern = { wicks = 7 }\n",
        good: "paper_lantern = { wicks = 6 }\n",
        beside: WITH_SCHEMAS,
    }

    /// A block lacks a field that its schema demands.
    ///
    /// This needs `--schemas`. It is a note where the schema does not spell the minimum out, or marks it `~`.
    MISSING_FIELD = Warning "clausewitz/missing-field" {
        path: LANTERNS,
        bad: "paper_lantern = { fuel = oil }\n",
        good: "paper_lantern = { fuel = oil wicks = 1 }\n",
        beside: WITH_SCHEMAS,
    }

    /// A block has a field more often than its schema allows.
    ///
    /// The game usually keeps only the last. This needs `--schemas`. It is a note where the schema does not
    /// spell the maximum out.
    REPEATED_FIELD = Warning "clausewitz/repeated-field" {
        path: LANTERNS,
        bad: "paper_lantern = { wicks = 1 wicks = 2 }\n",
        good: "paper_lantern = { wicks = 2 }\n",
        beside: WITH_SCHEMAS,
    }

    /// A field names a definition of another type than the one that it takes.
    ///
    /// The game looks only among the type that it expects, and finds nothing. This needs `--schemas`. One name is
    /// often used for things of several types, so it also needs `--base`, unless the name has the mod's prefix.
    /// A definition of the right type that lacks the subtype which the field asks for is a note.
    WRONG_REFERENCE = Warning "clausewitz/wrong-reference" {
        path: LANTERNS,
        bad: "paper_lantern = { wicks = 1 }\nsilk_lantern = { wicks = 1 fuel = paper_lantern }\n",
        good: "paper_lantern = { wicks = 1 }\nsilk_lantern = { wicks = 1 fuel = oil }\n",
        beside: [
            ("modlang.toml", "game = \"hoi4\"\nschemas = \"rules\"\nbase = \"base\"\n"),
            WITH_SCHEMAS[1],
            ("base/common/fuels/fuels.txt", "oil = { }\n"),
        ],
    }

    /// So much script breaks one line of a schema that the line is probably wrong.
    ///
    /// The community writes the schemas by hand, for one version of the game. Where a mod breaks a line in
    /// several places, or the base game breaks it too, this note stands for all those findings.
    STALE_SCHEMA = Note "clausewitz/stale-schema" {
        path: LANTERNS,
        bad: "a = { wicks = 7 }\nb = { wicks = 8 }\nc = { wicks = 9 }\nd = { wicks = 8 }\ne = { wicks = 7 }\n",
        good: "a = { wicks = 6 }\n",
        beside: WITH_SCHEMAS,
    }
}
