//! What a game reads from its folders.

use std::fmt;

use modlang_base::paths;
use smol_str::SmolStr;

use crate::expand::CallKind;

/// How a file is expanded, going by its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Variables,
    Definitions(CallKind),
    InlineScript,
    Events,
    /// A `.gui` file.
    Interface,
    Other,
}

/// What the items of a block are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holds {
    Unknown,
    Triggers,
    Effects,
    /// A weight or script value: operations, and `modifier` blocks.
    Weight,
    /// The fields of a trigger or effect, among which `limit` and `effect` hold script.
    Fields,
    /// No script at any depth, whatever its keys are called.
    Data,
}

/// The objects of one folder.
#[derive(Clone, Default)]
pub(crate) struct Folder {
    pub path: &'static str,
    /// The scope in which their blocks begin, unless that varies.
    pub scope: Option<&'static str>,
    /// What each object itself holds, if it is no list of fields.
    pub holds: Option<Holds>,
    pub blocks: Vec<(&'static str, Holds)>,
}

/// A kind of name, such as `event` or `national focus`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kind(SmolStr);

#[derive(Clone, Default)]
pub(crate) struct KindRules {
    /// `None` where definitions add up, or it is not known.
    pub winner: Option<Winner>,
    /// Whether effects set such names, so that no folder defines them.
    pub is_set: bool,
    /// Whether the engine has such names of its own, which no file shows.
    pub is_open: bool,
    /// What must stand before such a name where a scope or a number is expected.
    pub prefix: Option<&'static str>,
    /// The one file in which the base game lists them all.
    pub listed_in: Option<&'static str>,
    /// The localisation keys that each needs, with `$` for its name.
    pub texts: Vec<&'static str>,
}

/// Which of two definitions of a name the game keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Winner {
    First,
    Last,
}

/// Where the files of a folder define names of one kind.
#[derive(Clone)]
pub(crate) struct Definer {
    pub folder: &'static str,
    pub kind: Kind,
    /// The keys of the blocks around a definition, and last its own. `*` is any key.
    pub path: Vec<&'static str>,
    /// The field that holds the name, if the key does not.
    pub field: Option<&'static str>,
    /// Keys that fit the path, but define nothing.
    pub except: Vec<&'static str>,
    /// Whether a definition may be a word, and need not be a block.
    pub may_be_word: bool,
    /// Whether definitions of one name add to each other.
    pub adds_up: bool,
}

/// Which files are script.
#[derive(Default)]
pub(super) struct Layout {
    /// Folders whose `.txt` files are script, and single files.
    pub script: Vec<&'static str>,
    /// Folders and files among those that are tables or prose.
    pub not_script: Vec<&'static str>,
    /// Folders whose `.gui`, `.gfx` and `.asset` files are script.
    pub interface: Vec<&'static str>,
    /// Folders whose numbers are floats.
    pub floats: Vec<&'static str>,
    /// Folders in which any block may mix entries and bare values.
    pub lists: Vec<&'static str>,
}

impl Role {
    pub const INLINE_SCRIPTS: &str = "common/inline_scripts";
    pub const EVENTS: &str = "events";
}

impl Folder {
    /// What the block of `key` holds in one of this folder's objects, if that is known.
    pub fn block(&self, key: &str) -> Option<Holds> {
        self.blocks.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|&(_, holds)| holds)
    }
}

impl Kind {
    pub const EVENT: Self = Self::fixed("event");
    pub const FLAG: Self = Self::fixed("flag");
    pub const LOCALISATION: Self = Self::fixed("localisation key");
    pub const NAMESPACE: Self = Self::fixed("namespace");
    pub const INLINE_SCRIPT: Self = Self::fixed("inline script");
    pub const SCRIPTED_VARIABLE: Self = Self::fixed("scripted variable");
    pub const INTERFACE_VARIABLE: Self = Self::fixed("interface variable");

    pub const fn fixed(name: &'static str) -> Self {
        Self(SmolStr::new_static(name))
    }

    pub fn new(name: &str) -> Self {
        Self(name.into())
    }

    pub const fn scripted(kind: CallKind) -> Self {
        Self::fixed(match kind {
            CallKind::Effect => "scripted effect",
            CallKind::Trigger => "scripted trigger",
            CallKind::Value => "script value",
        })
    }

    pub fn call_kind(&self) -> Option<CallKind> {
        CallKind::ALL.into_iter().find(|&kind| Self::scripted(kind) == *self)
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Layout {
    pub fn is_script(&self, path: &str) -> bool {
        let is_in = |places: &[&str]| {
            (places.iter())
                .any(|own| paths::under(own, path).is_some() || own.eq_ignore_ascii_case(path))
        };
        let has = |extension| paths::has_extension(path, extension);
        if has("txt") {
            is_in(&self.script) && !is_in(&self.not_script) && !is_prose(path)
        } else if has("gui") || has("gfx") || has("asset") {
            is_in(&self.interface)
        } else {
            self.script.iter().any(|file| file.eq_ignore_ascii_case(path))
        }
    }

    pub fn places(&self) -> impl Iterator<Item = &'static str> {
        self.script.iter().chain(&self.interface).copied()
    }
}

/// Whether a file is named as prose is, in a folder of which the games read only some files.
fn is_prose(path: &str) -> bool {
    let is_read_whole = paths::under(Role::EVENTS, path).is_some()
        || paths::under("common", path).is_some_and(|rest| rest.contains('/'));
    let words =
        ["readme", "read_me", "how_to", "licen", "changelog", "credits", "copyright", "ofl."];
    !is_read_whole && {
        let name = paths::file_name(path).to_ascii_lowercase();
        words.iter().any(|word| name.contains(word))
    }
}
