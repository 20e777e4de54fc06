use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::{Baseline, Language, Selector, Storage};

/// What the user asked for. Each setting overrides the mod's `modlang.toml`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The language of the files, in place of the one that their names give.
    pub language: Option<Language>,
    /// The Paradox game.
    pub game: Option<modlang::clausewitz::Game>,
    /// The dialect of GDL.
    pub dialect: Option<modlang::gdl_math::Dialect>,
    /// The one port of ZDoom whose names a Doom mod may use.
    pub port: Option<modlang::decorate::Port>,
    /// The base game's files.
    pub base: Option<PathBuf>,
    /// The mods that this one depends on, in load order.
    pub mods: Vec<PathBuf>,
    /// Further folders to search for GDL modules.
    pub libraries: Vec<PathBuf>,
    /// The folder of the logs in which a Paradox game lists its triggers and effects.
    pub script_docs: Option<PathBuf>,
    /// The folder of the `.cwt` files that describe a Paradox game's script.
    pub schemas: Option<PathBuf>,
    /// The columns to which Paradox script is formatted, after its indentation.
    pub line_width: Option<u16>,
    /// The only rules to report; all of them if empty.
    pub select: Vec<Selector>,
    /// Rules not to report.
    pub ignore: Vec<Selector>,
    /// Whether to report notes. Those of a rule that `select` names are always reported.
    pub notes: bool,
    /// Whether fixing also applies the fixes of notes that `select` does not name.
    pub fix_notes: bool,
    /// Findings not to report.
    pub baseline: Option<Arc<Baseline>>,
    /// Whether to read no `modlang.toml`. A mod's own can name any folder, and have its files shown.
    pub isolated: bool,
    /// Whether to pass over the packed mods in a folder. One that is named itself is still read.
    pub skip_archives: bool,
    /// The whole paths of the only files and folders on disk that count as part of a mod.
    pub only: Option<Arc<BTreeSet<PathBuf>>>,
    /// Where paths lead. Without it, they lead to the disk as it is now.
    pub storage: Option<Storage>,
}
