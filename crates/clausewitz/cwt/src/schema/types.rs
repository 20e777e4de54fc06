//! The kinds of thing that script defines, and where.

use modlang_base::paths;

use crate::{BlockId, Condition, Field, Level, Name, Place, ScopeChange, SetId};

/// A kind of definition, such as `building`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Type {
    /// Its name, in lower case.
    pub name: Name,
    /// The set that its definitions' names make up.
    pub set: SetId,
    /// The files that hold it.
    pub files: FileFilter,
    /// Each way down to the definitions, as the keys of the blocks around them. An empty one is the top of the file.
    pub routes: Vec<Vec<KeyFilter>>,
    /// The keys that its definitions have.
    pub keys: KeyFilter,
    /// The word before the key, as in `scripted_effect name = { }`.
    pub key_prefix: Option<Name>,
    /// The field whose value names a definition, if its key does not.
    pub name_field: Option<Name>,
    /// Whether each file is one definition, named by the file's stem.
    pub is_whole_file: bool,
    /// Whether no two definitions may share a name.
    pub is_unique: bool,
    /// How much a mismatch in it matters, if the schema says.
    pub level: Option<Level>,
    /// Its varieties.
    pub subtypes: Vec<Subtype>,
    /// The texts that a definition has.
    pub localisation: Vec<LocalisationKey>,
    /// What a definition must look like, as alternatives. Without any, the type only collects names.
    pub bodies: Vec<Field>,
    /// Where the schema says so.
    pub place: Place,
}

/// A variety of a [`Type`]. A definition can have several.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subtype {
    /// Its name, in lower case.
    pub name: Name,
    /// The keys that such definitions have.
    pub keys: KeyFilter,
    /// The fields that must hold, with their minimums and maximums. Other keys do not count.
    pub test: BlockId,
    /// The subtypes that it yields to.
    pub only_if_not: Vec<Name>,
    /// The scopes in such a definition.
    pub scope_changes: Box<[ScopeChange]>,
}

/// Which files something is looked for in.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FileFilter {
    /// The folders, from the mod's root.
    pub folders: Vec<Name>,
    /// Whether their subfolders are left out.
    pub is_strict: bool,
    /// The names of the files. Empty for any.
    pub names: Vec<Name>,
    /// Their extension, without the dot.
    pub extension: Option<Name>,
}

/// Which keys something has.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct KeyFilter {
    /// The keys. Empty for any.
    pub keys: Vec<Name>,
    /// Whether those are the keys that it does not have.
    pub is_negated: bool,
    /// What the key starts with.
    pub start: Name,
}

/// A text that the definitions of a [`Type`] have.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LocalisationKey {
    /// The key, with `$` for the definition's name. Without `$`, the field that holds the key.
    pub pattern: Name,
    /// When the text must exist.
    pub need: Need,
    /// The subtypes that the definition must have, or lack.
    pub conditions: Box<[Condition]>,
    /// Where the schema says so.
    pub place: Place,
}

/// When the text of a [`LocalisationKey`] must exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// `## required`
    Always,
    /// If script refers to the definition.
    WhenUsed,
    /// `## optional`
    Never,
}

impl FileFilter {
    /// Whether it takes the file at `path`, in any ASCII case.
    pub fn matches(&self, path: &str) -> bool {
        let mut insides = self.folders.iter().filter_map(|folder| paths::under(folder, path));
        let is_named = |name: &Name| name.eq_ignore_ascii_case(paths::file_name(path));
        insides.any(|rest| !self.is_strict || !rest.contains('/'))
            && (self.names.is_empty() || self.names.iter().any(is_named))
            && self.extension.as_ref().is_none_or(|own| paths::has_extension(path, own))
    }
}

impl KeyFilter {
    /// Whether it takes `key`, in any ASCII case.
    pub fn matches(&self, key: &str) -> bool {
        let is_listed = self.keys.iter().any(|own| own.eq_ignore_ascii_case(key));
        key.get(..self.start.len()).is_some_and(|start| start.eq_ignore_ascii_case(&self.start))
            && (self.keys.is_empty() || is_listed != self.is_negated)
    }
}
