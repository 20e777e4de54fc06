//! What a slip of the hand or of an editor leaves in a file.

use super::expansion::STELLARIS;

const VIC3: [(&str, &str); 1] = [("modlang.toml", "game = \"vic3\"\n")];

modlang_base::rules! {
    /// A word or a block stands where only `key = value` belongs, or a word has a sign too many.
    ///
    /// An `=`, a `= yes`, a key, a pair of quotes or a comment's `#` is lost, or a letter has slipped in, as in `}s` and
    /// `yesT`. The game reads a bare word as a key, and what follows as its operator and value, so the next entry is
    /// often lost too. Lists, blocks that mix entries and values, and `$PARAMETERS$` are left alone.
    STRAY_TEXT = Warning "clausewitz/stray-text" {
        path: "common/buildings/farm.txt",
        bad: "farm = {\n\tbase_buildtime 360\n\tcan_build = yes\n}\n",
        good: "farm = {\n\tbase_buildtime = 360\n\tcan_build = yes\n}\n",
    }

    /// An operator is doubled, or has a blank inside it.
    ///
    /// The second sign is read as the value or as a key, and what was meant as the value stands alone.
    BROKEN_OPERATOR = Error "clausewitz/broken-operator" {
        path: "common/buildings/farm.txt",
        bad: "farm = { allow = { num_pops > = 5 } }\n",
        good: "farm = { allow = { num_pops >= 5 } }\n",
    }

    /// The name of a definition has a prefix that the game does not know.
    ///
    /// Victoria 3 and EU5 take `REPLACE:` and `INJECT:`, each also as `TRY_…:` and `…_OR_CREATE:`, in capitals. With any
    /// other, the definition changes nothing of the game's.
    UNKNOWN_PREFIX = Error "clausewitz/unknown-prefix" {
        path: "common/buildings/farm.txt",
        bad: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩Replace:building_farm = { }\n",
        good: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩REPLACE:building_farm = { }\n",
        beside: VIC3,
    }

    /// A script file lacks the byte-order mark that its game asks for, or has one that does harm.
    ///
    /// Imperator, CK3, Victoria 3 and EU5 log a file without one, and Stellaris misreads such a name list. That is a note,
    /// unless the file has accents or nearly all of the mod's other files have their mark. EU4, CK2 and Victoria 2 take a
    /// mark for text, and HOI4 does not load a focus tree that has one.
    BYTE_ORDER_MARK = Warning "clausewitz/byte-order-mark" {
        path: "common/cultures/north.txt",
        bad: "north = { male_common_first_names = { Åke } }\n",
        good: "⟨byte ef⟩⟨byte bb⟩⟨byte bf⟩north = { male_common_first_names = { Åke } }\n",
        beside: VIC3,
    }

    /// Letters were saved in one encoding, and are read in another.
    ///
    /// A file that is opened as Windows-1252 and saved as UTF-8 has `Ã©` for `é`. EU4, CK2 and Victoria 2 show the same
    /// for script that is saved as UTF-8 at all. The first places in a file are reported; comments do not count.
    GARBLED_TEXT = Warning "clausewitz/garbled-text" {
        path: "common/buildings/farm.txt",
        bad: "farm = { name = \"CafÃ©\" }\n",
        good: "farm = { name = \"Café\" }\n",
        beside: [STELLARIS],
    }
}
