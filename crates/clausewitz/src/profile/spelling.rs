//! How each game wants its files written.

use modlang_base::{Severity, paths};

use crate::Operator;
use crate::localisation::{Dialect, language_of};

/// What a game reads otherwise than it looks.
#[derive(Clone, Copy)]
pub(crate) struct SpellingRules {
    /// The operators of other games that it lacks, and how sure that is.
    pub foreign_operators: &'static [(Operator, Severity)],
    /// Whether an optional link is written `owner? =`.
    pub has_optional_links: bool,
    pub longest_string: Option<usize>,
    /// The decimals that a number in script may have.
    pub most_decimals: Option<usize>,
    /// Whether its reader looks one token ahead, and stumbles at the end of a file.
    pub reads_ahead: bool,
    /// Whether a definition's name may start with `REPLACE:`, `INJECT:` and the like.
    pub has_entry_modes: bool,
    pub marks: Marks,
}

/// The folders whose script wants a byte-order mark, and those where one does harm.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    pub wanted: &'static [&'static str],
    /// Folders among the wanted ones in which the game's own files go without.
    pub optional: &'static [&'static str],
    pub unwanted: &'static [&'static str],
}

/// Where and how a game keeps its texts.
#[derive(Clone, Copy)]
pub(crate) struct TextRules {
    /// The first is the usual one.
    pub folders: &'static [&'static str],
    /// That of its files, if the game is known.
    pub extension: Option<&'static str>,
    pub dialect: Dialect,
    /// Whether its fonts have only the letters of Windows-1252.
    pub shows_only_latin: bool,
}

impl SpellingRules {
    pub const ANY: Self = Self {
        foreign_operators: &[],
        has_optional_links: false,
        longest_string: None,
        most_decimals: None,
        reads_ahead: false,
        has_entry_modes: false,
        marks: Marks::ANYWHERE,
    };

    /// Those of the games that read Windows-1252.
    pub const OLDER: Self = Self {
        foreign_operators: &[(Operator::Exists, Severity::Warning)],
        marks: Marks { unwanted: &[""], ..Marks::ANYWHERE },
        ..Self::ANY
    };

    pub const HOI4: Self = Self {
        longest_string: Some(255),
        marks: Marks { unwanted: &["common/national_focus"], ..Marks::ANYWHERE },
        ..Self::OLDER
    };

    pub const STELLARIS: Self = Self {
        foreign_operators: &[
            (Operator::Exact, Severity::Error),
            (Operator::Exists, Severity::Error),
        ],
        has_optional_links: true,
        reads_ahead: true,
        marks: Marks { wanted: &["common/name_lists"], ..Marks::ANYWHERE },
        ..Self::ANY
    };

    pub const NEWER: Self = Self {
        most_decimals: Some(5),
        marks: Marks {
            wanted: &["common", "events", "decisions", "history"],
            optional: &[
                "common/coat_of_arms",
                "common/named_colors",
                "common/bookmark_portraits",
                "history/provinces",
                "history/province_mapping",
                "history/cultures",
            ],
            unwanted: &[],
        },
        ..Self::ANY
    };
}

impl Marks {
    const ANYWHERE: Self = Self { wanted: &[], optional: &[], unwanted: &[] };
}

impl TextRules {
    /// The two spellings of the folder.
    pub const FOLDERS: &[&str] = &["localisation", "localization"];

    pub const ANY: Self = Self {
        folders: Self::FOLDERS,
        extension: None,
        dialect: Dialect::Common,
        shows_only_latin: false,
    };
    pub const OLDER: Self = Self {
        folders: &["localisation"],
        extension: Some("yml"),
        dialect: Dialect::Older,
        ..Self::ANY
    };
    pub const NEWER: Self =
        Self { folders: &["localization"], dialect: Dialect::Newer, ..Self::OLDER };
    pub const TABLES: Self = Self { extension: Some("csv"), ..Self::OLDER };

    /// Whether the file at `path`, which is without its stage, is meant as localisation.
    pub fn claim(&self, path: &str) -> bool {
        let has = |extension| paths::has_extension(path, extension);
        let is_named = || (has("yml") || has("yaml") || has("txt")) && language_of(path).is_some();
        Self::FOLDERS.iter().any(|folder| paths::under(folder, path).is_some())
            && (self.extension.is_some_and(has) || self.extension != Some("csv") && is_named())
    }
}
