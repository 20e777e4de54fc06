//! The rules about one file, each with its manual page.

use modlang_base::Rule;

const PATH: &str = "localisation/english/fair_l_english.yml";
const STELLARIS: [(&str, &str); 1] = [("modlang.toml", "game = \"stellaris\"\n")];

modlang_base::rules! {
    /// A localisation file is not UTF-8 with one byte-order mark.
    ///
    /// The game does not load it, and shows its keys in place of their texts. This holds in EU4 too,
    /// whose script has no mark. The `.csv` files of CK2 and Victoria 2 are Windows-1252.
    LOCALISATION_ENCODING = Error "clausewitz/localisation-encoding" {
        path: PATH,
        bad: "l_english:\n fair:0 \"Lantern Fair\"\n",
        good: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_english:\n fair:0 \"Lantern Fair\"\n",
        beside: STELLARIS,
    }

    /// A localisation file has a name or a folder that the game does not look for.
    ///
    /// Its name must have `l_` and a language, and end in `.yml`. The folder is `localization` in Imperator, CK3,
    /// Victoria 3 and EU5, and `localisation` in Stellaris and HOI4. A file without entries is left alone.
    LOCALISATION_FILE_NAME = Warning "clausewitz/localisation-file-name" {
        path: "localisation/english/fair_english.yml",
        bad: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_english:\n fair:0 \"Lantern Fair\"\n",
        good: "# The texts are in fair_l_english.yml.\n",
        beside: STELLARIS,
    }

    /// A localisation file does not start with the header of the language in its name.
    ///
    /// Only blank lines and comments may come before `l_english:`. The game does not read the file, and HOI4 may crash.
    LOCALISATION_HEADER = Error "clausewitz/localisation-header" {
        path: PATH,
        bad: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_french:\n fair:0 \"Lantern Fair\"\n",
        good: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_english:\n fair:0 \"Lantern Fair\"\n",
        beside: STELLARIS,
    }

    /// A line of localisation is not `key:0 "text"`.
    ///
    /// The number may be left out. The text runs from the first quote to the last one of the line, so quotes
    /// inside it need no escape. The game loses the entry, and HOI4 and EU4 often the rest of the file. What only
    /// changes the text is a warning. Of one kind of fault, a file shows three; the third counts and fixes the rest.
    LOCALISATION_ENTRY = Error "clausewitz/localisation-entry" {
        path: PATH,
        bad: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_english:\n fair: 0 \"Lantern Fair\"\n",
        good: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_english:\n fair:0 \"Lantern Fair\"\n",
        beside: STELLARIS,
    }

    /// A reference, command, colour or icon in a text lacks one of its signs.
    ///
    /// The player sees the markup itself, or loses the text after it. A colour that is left open, an odd `£`, and a
    /// `$` that may be money are notes. Whether a command, colour or icon exists is not judged.
    LOCALISATION_MARKUP = Warning "clausewitz/localisation-markup" {
        path: PATH,
        bad: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_english:\n fair:0 \"Held by [Root.GetName tonight\"\n",
        good: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩l_english:\n fair:0 \"Held by [Root.GetName] tonight\"\n",
        beside: STELLARIS,
    }
}

/// Every rule that this crate can raise.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    ALL.iter().copied()
}
