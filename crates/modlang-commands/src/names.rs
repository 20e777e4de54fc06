//! `modlang clausewitz where` and `conflicts`.

use std::path::PathBuf;

use modlang::Files;
use modlang::clausewitz::{self, Claim, Game, Mention};
use modlang_check::{Folder, Language, Project, Settings};
use serde::Serialize;

use crate::{Error, Reply};

/// A place where a name is defined or used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Occurrence {
    /// `definition` or `use`. To set a flag or a variable is to define it.
    pub role: &'static str,
    /// Its file, as the user would write it.
    pub file: String,
    /// Its line, from 1.
    pub line: usize,
    /// Its column, from 1.
    pub column: usize,
    /// What it names, such as `event`.
    pub kind: String,
    /// The text of its line.
    pub text: String,
}

/// A file or a definition that two mods have.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// `file`, or the kind of a definition.
    pub kind: String,
    /// The file's path, or the definition's name.
    pub name: String,
    /// The one that the game uses.
    pub winner: Side,
    /// The one that it does not.
    pub loser: Side,
    /// Whether it is established which of the two the game keeps.
    pub sure: bool,
}

/// One side of a [`Conflict`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Its mod, as the user wrote it.
    #[serde(rename = "mod")]
    pub game_mod: String,
    /// Its file in that mod. A mod that wins by replacing a whole folder has none.
    pub path: Option<String>,
    /// The line of a definition.
    pub line: Option<usize>,
}

/// Of a longer line, this many characters are given.
const SHOWN_CHARACTERS: usize = 160;

/// The definitions and then the uses of `name`, in the Paradox mods under `paths`.
pub fn occurrences(
    name: &str,
    paths: &[PathBuf],
    settings: &Settings,
) -> Result<Reply<Vec<Occurrence>>, Error> {
    let project = Project::discover(paths, settings)?;
    let mut mods =
        project.mods().iter().filter(|own| own.language() == Language::Clausewitz).peekable();
    if mods.peek().is_none() {
        return Err(Error::Usage("there is no Paradox mod here; name its folder".into()));
    }
    let (mut result, mut diagnostics) = (Vec::new(), project.preface().diagnostics.clone());
    for game_mod in mods {
        result.extend(game_mod.index_clausewitz().mentions(name).iter().map(Occurrence::of));
        diagnostics.extend(game_mod.take_unreadable());
    }
    result.sort();
    result.dedup();
    Ok(Reply { result, diagnostics })
}

/// What the mods at `paths`, which are in load order, take from each other.
pub fn conflicts(paths: &[PathBuf], game: Option<Game>) -> Result<Reply<Vec<Conflict>>, Error> {
    let folders: Vec<_> = paths.iter().map(|path| Folder::open(path)).collect::<Result<_, _>>()?;
    let mods: Vec<_> = folders.iter().map(|folder| folder as &dyn Files).collect();
    let side = |claim: Claim| Side {
        game_mod: folders[claim.mod_index].name().into(),
        path: claim.path,
        line: claim.line,
    };
    let result = clausewitz::conflicts(&mods, game).into_iter().map(|found| Conflict {
        kind: found.kind,
        name: found.name,
        winner: side(found.winner),
        loser: side(found.loser),
        sure: found.is_sure,
    });
    let result = result.collect();
    Ok(Reply { result, diagnostics: folders.iter().flat_map(Folder::take_unreadable).collect() })
}

impl Occurrence {
    fn of(mention: &Mention) -> Self {
        let (file, position) = (mention.file(), mention.file().position(mention.span().start()));
        let line = file.line(position.line).map(|line| file.text(line)).unwrap_or_default();
        Self {
            role: if mention.is_definition() { "definition" } else { "use" },
            file: file.name().into(),
            line: position.line,
            column: position.column,
            kind: mention.kind().into(),
            text: line
                .trim_start_matches('\u{feff}')
                .trim()
                .chars()
                .take(SHOWN_CHARACTERS)
                .collect(),
        }
    }
}
