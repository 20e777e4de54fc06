//! What an editor asks about a file.

use modlang::base::CheckedMod;
use modlang::{Diagnostic, Source, Span};

use crate::Mod;

/// One language's knowledge of one mod, kept between an editor's requests.
///
/// Every call gets the mod as it is now, unsaved text included; `file` was read from it, and an
/// `offset` counts its bytes. Nothing needs to be kept unless loading the mod is slow.
pub trait Analysis: Send {
    /// The text of `path` is about to be seen changed; drop what was worked out from it.
    fn file_changed(&mut self, _path: &str) {}

    /// Does a short part of the work that is too slow for each keystroke, and says whether more is left.
    fn catch_up(&mut self, _game_mod: &Mod) -> bool {
        false
    }

    /// The findings in all of the mod's selected files, if what is kept makes that cheaper than a new check.
    fn check(&mut self, _game_mod: &Mod) -> Option<CheckedMod> {
        None
    }

    /// The findings in `file`, which is the mod's only selected file. Those in other files are ignored.
    fn diagnostics(&mut self, game_mod: &Mod, _file: &Source) -> Vec<Diagnostic> {
        game_mod.language().frontend().check(game_mod).diagnostics
    }

    /// The outline of `file`.
    fn symbols(&mut self, game_mod: &Mod, file: &Source) -> Vec<Symbol>;

    /// Where the name at `offset` is defined.
    fn definition(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Location>;

    /// The names that fit at `offset`. The editor filters them by what is typed.
    fn completions(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Vec<Completion>;

    /// The value of what stands at `offset`.
    fn hover(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Hover>;

    /// All that the call at `offset` comes to, of which a hover may show only the start.
    fn expansion(&mut self, _game_mod: &Mod, _file: &Source, _offset: usize) -> Option<String> {
        None
    }

    /// Every place that has the name at `offset`, if it is one that the mod's files share.
    fn mentions(&mut self, _game_mod: &Mod, _file: &Source, _offset: usize) -> Option<Mentions> {
        None
    }

    /// The places to overwrite so that the name at `offset` becomes `new_name`, or why it cannot.
    fn rename(
        &mut self,
        _game_mod: &Mod,
        _file: &Source,
        _offset: usize,
        _new_name: &str,
    ) -> Result<Vec<Location>, String> {
        Err("there is no name here that can be renamed".into())
    }

    /// What the mod itself defines, in any of its files.
    fn definitions(&mut self, _game_mod: &Mod) -> Vec<Defined> {
        Vec::new()
    }
}

/// Where one name is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mentions {
    /// The name that was asked about, in its own file.
    pub span: Span,
    /// The places that define it.
    pub definitions: Vec<Location>,
    /// The places that use it.
    pub references: Vec<Location>,
}

/// A name that a mod defines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defined {
    /// The name.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// The same in the game's own words, such as `technology`.
    pub category: String,
    /// Where the name is written.
    pub location: Location,
}

/// An entry of a file's outline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// The whole definition.
    pub span: Span,
    /// The name within it.
    pub name_span: Span,
    /// The entries inside it.
    pub children: Vec<Symbol>,
}

/// What a name stands for, which picks the editor's icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A scripted variable, a param, a defined symbol.
    Variable,
    /// A scripted effect or trigger, a function, an action.
    Function,
    /// A thing type, a unit type, a spawner class.
    Type,
    /// An effect, a component, a table, any other definition.
    Object,
    /// A property or an attribute.
    Property,
    /// A state label.
    Label,
    /// An inline script or a module.
    File,
}

/// A place in some file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub file: Source,
    /// The place.
    pub span: Span,
}

/// A name that can be typed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// The name, as it is inserted.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// Its value or signature.
    pub detail: Option<String>,
    /// The part of the name that is typed already, which it replaces.
    pub typed: Span,
}

/// What to show over some text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hover {
    /// The text that it is about.
    pub span: Span,
    /// Plain text, shown in a fixed-width font.
    pub text: String,
}
