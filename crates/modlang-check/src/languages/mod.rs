//! One adapter for each language, between its crate and the checker.

mod ceg;
mod clausewitz;
mod decorate;
mod effect;
mod gdl;

use std::fmt;
use std::str::FromStr;

use modlang::base::text::quoted;
use modlang::{Diagnostic, Rule, Source};

pub(crate) use self::clausewitz::KnownGames;
use crate::{Analysis, Error, Formatted, Mod};

/// A language, named by the prefix of its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Spring and Recoil explosion generators.
    Ceg,
    /// Paradox script and saves.
    Clausewitz,
    /// Eternity and ZDoom states.
    Decorate,
    /// Hammerwatch effects.
    Effect,
    /// Xconq game modules.
    Gdl,
}

pub(crate) trait Frontend: Sync {
    fn rules(&self) -> Vec<&'static Rule>;

    fn layout(&self) -> &'static Layout;

    /// Whether a file may be in this language, going by its name and place.
    /// Several languages may claim a file; `check` has the last word.
    fn claims(&self, file: Candidate<'_>) -> bool;

    /// What starts a comment in the file at `path`, for suppressions.
    fn comment_openers(&self, path: &str) -> &'static [&'static str];

    /// Reads what this mod shares with others, so that checks side by side do not each read it.
    fn prepare(&self, _game_mod: &Mod) {}

    /// Checks the mod's selected files and what they pull in, with the rest of the mod in view.
    /// `Folder` itself reports a file that is there but cannot be read.
    fn check(&self, game_mod: &Mod) -> Checked;

    /// Lays out each selected file that is in this language and can be formatted.
    fn format(&self, _game_mod: &Mod) -> Vec<Formatted> {
        Vec::new()
    }

    fn analysis(&self) -> Box<dyn Analysis>;
}

/// How a language's mods are recognised. Names match whatever their ASCII case.
#[derive(Debug)]
pub(crate) struct Layout {
    /// A folder that holds one of these files is a mod's root. `name.*` allows any extension, or none.
    pub marker_files: &'static [&'static str],
    /// So is a folder that holds one of these folders.
    pub marker_folders: &'static [&'static str],
    /// The other folders that a root may keep this language in. Above the path that the user gave,
    /// a marker folder counts only for files in itself, its like, or one of these.
    pub content_folders: &'static [&'static str],
    /// Paths from a root under which a marker folder starts no new mod.
    pub inner_folders: &'static [&'static str],
}

/// A file that is offered to a language.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<'p> {
    /// Its path from the root that this language's layout gives it.
    pub path: &'p str,
    /// Whether that root has one of the layout's own markers.
    pub marked: bool,
    /// Whether the user singled it out, so that its extension is enough wherever it lies.
    pub forced: bool,
}

/// What a language found in a mod.
#[derive(Clone, Debug, Default)]
pub(crate) struct Checked {
    /// The mod's files that were checked.
    pub files: Vec<Source>,
    /// The findings, each with its file.
    pub diagnostics: Vec<Diagnostic>,
    /// What the user should know about the run itself. Each sentence is shown once.
    pub remarks: Vec<String>,
}

impl From<modlang::base::CheckedMod> for Checked {
    fn from(checked: modlang::base::CheckedMod) -> Self {
        Self { files: checked.files, diagnostics: checked.diagnostics, ..Self::default() }
    }
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] =
        &[Self::Ceg, Self::Clausewitz, Self::Decorate, Self::Effect, Self::Gdl];

    /// What the codes of its rules start with.
    pub fn prefix(self) -> &'static str {
        self.entry().0
    }

    /// A fresh analysis, for an editor to keep.
    pub fn analysis(self) -> Box<dyn Analysis> {
        self.frontend().analysis()
    }

    pub(crate) fn frontend(self) -> &'static dyn Frontend {
        self.entry().1
    }

    fn entry(self) -> (&'static str, &'static dyn Frontend) {
        match self {
            Self::Ceg => ("ceg", &ceg::Ceg),
            Self::Clausewitz => ("clausewitz", &clausewitz::Clausewitz),
            Self::Decorate => ("decorate", &decorate::Decorate),
            Self::Effect => ("effect", &effect::Effect),
            Self::Gdl => ("gdl", &gdl::Gdl),
        }
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(prefix: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|language| language.prefix() == prefix);
        found.copied().ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|language| language.prefix()).collect();
            Error::UnknownName(format!("{} is none of {}", quoted(prefix), known.join(", ")))
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.prefix())
    }
}
