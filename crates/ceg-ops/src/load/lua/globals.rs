//! The names that the engine does not give an effect file, and whether the game may.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, Span};

use super::failure::DISCARDED;
use super::host::Host;
use crate::rules;

/// No game can supply these.
pub(super) const NEVER_THERE: [&str; 4] = ["io", "os", "package", "require"];

/// The engine has these or may have them, and the sandbox does not.
const WITHHELD: [&str; 9] =
    ["Engine", "Script", "coroutine", "debug", "dofile", "gcinfo", "load", "loadfile", "newproxy"];

/// With its own copy of one of these, a game decides what its effect files see.
const ENVIRONMENT_FILES: [&str; 3] =
    ["gamedata/system.lua", "gamedata/explosions.lua", "gamedata/VFSUtils.lua"];

const UTILITIES: &str = "Spring.Utilities";

/// How much of the game is at hand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Extent {
    /// Effect files without a `modinfo.lua`.
    #[default]
    Loose,
    /// A game without the others that it depends on.
    Dependent,
    Whole,
}

impl Host<'_> {
    /// Whether the game may define `name` before its effect files run, so that a stand-in serves.
    pub(super) fn may_define(&self, name: &str) -> bool {
        self.is_in_environment(name)
            || self.extent.get() == Extent::Dependent
            || self.is_borrowed(name)
    }

    fn is_borrowed(&self, name: &str) -> bool {
        name == UTILITIES && self.extent.get() == Extent::Loose && !self.is_in_environment(name)
    }

    fn is_in_environment(&self, name: &str) -> bool {
        let last = name.rsplit('.').next().unwrap_or(name).to_ascii_lowercase();
        let environment = self.environment.get_or_init(|| {
            let files = ENVIRONMENT_FILES.iter().filter_map(|path| self.files.read(path).ok());
            let text: Vec<_> = files.flat_map(|file| file.bytes().to_ascii_lowercase()).collect();
            let words = text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
            words.map(Vec::from).collect()
        });
        environment.contains(last.as_bytes())
    }

    /// The note for loose files that use what most games, but not the engine, define.
    pub(super) fn borrowed(&self, name: &str) -> Option<Diagnostic> {
        self.is_borrowed(name).then(|| {
            let message = format!("`{name}` is there only if the game defines it first");
            (rules::UNKNOWN_GLOBAL.at(Span::at(0), message).with_severity(Severity::Note))
                .with_help("check the whole game, with its `modinfo.lua`, to be sure")
        })
    }

    /// The finding for a file that fails for lack of `name`.
    pub(super) fn missing_global(&self, name: &str) -> Diagnostic {
        let is_listed = name == UTILITIES || !name.contains('.') && !WITHHELD.contains(&name);
        let help = if NEVER_THERE.contains(&name) {
            "read the game's files with `VFS.Include` or `VFS.LoadFile`"
        } else if is_listed && !self.may_define(name) {
            "they see only what `gamedata/system.lua` lists, and what they define themselves"
        } else {
            return unknown_global(name);
        };
        let message = format!("effect files have no {}", quoted(name));
        rules::LUA_ERROR.at(Span::at(0), message).with_label(DISCARDED).with_help(help)
    }
}

pub(super) fn unknown_global(name: &str) -> Diagnostic {
    let message = format!("this file needs {}, which is not defined here", quoted(name));
    (rules::UNKNOWN_GLOBAL.at(Span::at(0), message)).with_help(
        "its effects are not checked; if the game does not define the name either, they are lost",
    )
}
