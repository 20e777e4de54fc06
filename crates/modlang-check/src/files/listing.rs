//! The entries of one folder.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::spelt;

/// A folder's entries, by lower-case name and then by name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    entries: BTreeMap<(String, String), Entry>,
    /// Why the folder, which is there, could not be listed.
    pub failure: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: OsString,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Also a device or a pipe, which is refused when it is read.
    File,
    Folder,
    Link,
}

impl Listing {
    /// The entries on disk whose whole path is wanted.
    pub(super) fn read(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Self {
        let mut listing = Self::default();
        let read = fs::read_dir(folder).and_then(|entries| {
            for entry in entries {
                let entry = entry?;
                if is_wanted(&entry.path()) {
                    listing.insert(entry.file_name(), entry.file_type()?.into());
                }
            }
            Ok(())
        });
        listing.failure = read.err().filter(|_| folder.is_dir()).map(|cause| cause.to_string());
        listing
    }

    /// Adds the entries of `folder` that lead to `files`, which is keyed by whole paths.
    pub(super) fn add_from<T>(&mut self, folder: &Path, files: &BTreeMap<PathBuf, T>) {
        let later = files.range(folder.to_owned()..).map(|(file, _)| file);
        for below in later.map_while(|file| file.strip_prefix(folder).ok()) {
            let mut parts = below.iter();
            if let Some(name) = parts.next() {
                let kind = if parts.next().is_some() { Kind::Folder } else { Kind::File };
                self.insert(name.into(), kind);
            }
        }
    }

    fn insert(&mut self, name: OsString, kind: Kind) {
        let spelt = spelt(&name);
        self.entries.entry((spelt.to_ascii_lowercase(), spelt)).or_insert(Entry { name, kind });
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.entries.iter().map(|((_, spelt), entry)| (spelt.as_str(), entry))
    }

    /// Whether a file matches `pattern`: a name, or `name.*` for that name with any extension or none.
    pub(crate) fn has_file(&self, pattern: &str) -> bool {
        let is_file = |(_, entry): (&str, &Entry)| entry.kind != Kind::Folder;
        match pattern.strip_suffix(".*") {
            None => self.named(pattern).any(is_file),
            Some(stem) => {
                self.named(stem).any(is_file) || self.starting(&format!("{stem}.")).any(is_file)
            }
        }
    }

    /// The entries called `name` in any ASCII case, with their own spelling.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = (&str, &Entry)> + use<'_> {
        let length = name.len();
        self.starting(name).take_while(move |(spelt, _)| spelt.len() == length)
    }

    /// The kind of the entry that is spelt exactly `name`.
    pub(crate) fn kind_of(&self, name: &str) -> Option<Kind> {
        self.exactly(name).map(|entry| entry.kind)
    }

    pub(super) fn exactly(&self, name: &str) -> Option<&Entry> {
        self.entries.get(&(name.to_ascii_lowercase(), name.into()))
    }

    fn starting(&self, start: &str) -> impl Iterator<Item = (&str, &Entry)> + use<'_> {
        let lowered = start.to_ascii_lowercase();
        self.entries
            .range((lowered.clone(), String::new())..)
            .take_while(move |((own, _), _)| own.starts_with(&lowered))
            .map(|((_, spelt), entry)| (spelt.as_str(), entry))
    }
}

impl From<fs::FileType> for Kind {
    fn from(kind: fs::FileType) -> Self {
        if kind.is_dir() {
            Self::Folder
        } else if kind.is_symlink() {
            Self::Link
        } else {
            Self::File
        }
    }
}
