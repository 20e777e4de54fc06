//! Rules about the text of a file.

modlang_base::rules! {
    /// A `{` or a `[[NAME]` is never closed.
    ///
    /// The end of the file closes every block, so the game reads all that follows as part of this one,
    /// and those definitions are lost.
    UNCLOSED_BLOCK = Error "clausewitz/unclosed-block" {
        path: "common/buildings/farm.txt",
        bad: "farm = {\n\tcost = {\n\t\tminerals = 300\n}\nmine = { }\n",
        good: "farm = {\n\tcost = {\n\t\tminerals = 300\n\t}\n}\nmine = { }\n",
    }

    /// A `}` has no block to close.
    ///
    /// Often an earlier `}` has ended a definition too soon, or a `{` is missing. A stray `}` can end the
    /// file early. EU4, CK2 and Victoria 2 skip it, so there it is a warning.
    STRAY_CLOSE = Error "clausewitz/stray-close" {
        path: "common/buildings/farm.txt",
        bad: "farm = {\n\tcost = { minerals = 300 } }\n}\n",
        good: "farm = {\n\tcost = { minerals = 300 }\n}\n",
    }

    /// A string is never closed.
    ///
    /// The game takes the rest of the file as its text, or in HOI4 the rest of the line. Strings may span
    /// lines, so the quote that is missing may belong to an earlier one. Nothing is said of the text after it.
    UNCLOSED_STRING = Error "clausewitz/unclosed-string" {
        path: "common/buildings/farm.txt",
        bad: "farm = {\n\ticon = \"farm\n}\n",
        good: "farm = {\n\ticon = \"farm\"\n}\n",
    }

    /// A marker of a merge conflict is left in a file.
    ///
    /// Git writes `<<<<<<<`, `=======` and `>>>>>>>` around the lines that two people changed. The game reads
    /// them as operators and words, and both versions of the lines as script.
    MERGE_MARKER = Error "clausewitz/merge-marker" {
        path: "common/buildings/farm.txt",
        bad: "farm = {\n<<<<<<< HEAD\n\tbase_buildtime = 360\n=======\n\tbase_buildtime = 480\n>>>>>>> slower\n}\n",
        good: "farm = {\n\tbase_buildtime = 480\n}\n",
    }

    /// An operator has no value after it.
    ///
    /// The key gets no value. A `}` that follows still closes its block.
    MISSING_VALUE = Error "clausewitz/missing-value" {
        path: "common/buildings/farm.txt",
        bad: "farm = { base_buildtime = }\n",
        good: "farm = { base_buildtime = 360 }\n",
    }

    /// An operator has no key before it.
    ///
    /// Usually the entry before lacks its value, and has taken this key for one. What the game does next
    /// depends on the field; the operator is left out of the tree.
    STRAY_OPERATOR = Error "clausewitz/stray-operator" {
        path: "common/buildings/farm.txt",
        bad: "farm = {\n\ticon =\n\tbase_buildtime = 360\n}\n",
        good: "farm = {\n\ticon = farm\n\tbase_buildtime = 360\n}\n",
    }

    /// A comparison is written `=>` or `=<`.
    ///
    /// These are not operators. The key is given the value `>` or `<`, and the number after it stands alone.
    REVERSED_COMPARISON = Warning "clausewitz/reversed-comparison" {
        path: "common/buildings/farm.txt",
        bad: "farm = { allow = { num_pops => 5 } }\n",
        good: "farm = { allow = { num_pops >= 5 } }\n",
    }

    /// A comma stands between items.
    ///
    /// Only blanks separate items. The game reads a comma as a token of its own, which most fields do not
    /// expect; it is left out of the tree. In a particle's `.asset` file, `50.0,curve` is syntax.
    COMMA = Warning "clausewitz/comma" {
        path: "common/buildings/farm.txt",
        bad: "farm = { prerequisites = { tech_a, tech_b } }\n",
        good: "farm = { prerequisites = { tech_a tech_b } }\n",
    }

    /// A semicolon stands outside a string.
    ///
    /// In Stellaris it starts a comment, so `a = 1; }` loses its brace. For other games it is read as a blank.
    /// At the end of a line of the defines, where the games' own files have it, it is a note.
    SEMICOLON = Warning "clausewitz/semicolon" {
        path: "common/buildings/farm.txt",
        bad: "farm = {\n\tbase_buildtime = 360;\n}\n",
        good: "farm = {\n\tbase_buildtime = 360\n}\n",
    }

    /// Something looks like a blank or a line end, but is not one.
    ///
    /// A no-break space, which comes with text copied from a web page, is part of the word that it touches.
    /// A CR without an LF does not end a comment.
    FALSE_BLANK = Warning "clausewitz/false-blank" {
        path: "common/buildings/farm.txt",
        bad: "farm = { base_buildtime⟨byte c2⟩⟨byte a0⟩= 360 }\n",
        good: "farm = { base_buildtime = 360 }\n",
    }

    /// The byte 0x1A has script after it.
    ///
    /// It once marked the end of a file, and the newer games stop reading there.
    END_OF_FILE_MARK = Warning "clausewitz/end-of-file-mark" {
        path: "common/buildings/farm.txt",
        bad: "farm = { }\n⟨byte 1a⟩\nmine = { }\n",
        good: "farm = { }\n\nmine = { }\n",
    }

    /// A file is saved in an encoding that the game cannot read.
    ///
    /// EU4, CK2 and Victoria 2 read Windows-1252, and the other games UTF-8. None reads UTF-16.
    ENCODING = Error "clausewitz/encoding" {
        path: "common/buildings/farm.txt",
        bad: "⟨UTF-16⟩farm = { }\n",
        good: "farm = { }\n",
    }

    /// A file is a binary or a zipped save where text is needed.
    ///
    /// An ironman save holds numbers in place of keywords, so it cannot be checked or edited.
    /// `clausewitz get`, `json`, `tree` and `text` read it, and they and the editing commands read a zipped one.
    BINARY_SAVE = Error "clausewitz/binary-save" {
        path: "common/buildings/farm.txt",
        bad: "EU4bin⟨byte 4d⟩⟨byte 28⟩⟨byte 01⟩\n",
        good: "EU4txt\ndate=1444.11.11\n",
    }

    /// A file passes one of the limits that keep hostile input harmless.
    ///
    /// The message names the limit. Each is far above what real mods and saves bring.
    LIMIT = Error "clausewitz/limit" {
        path: "common/buildings/farm.txt",
        bad: "farm = ⟨2000×{⟩⟨2000×}⟩\n",
        good: "farm = { }\n",
    }
}
