//! Whole paths to folder listings and bytes, on disk or in one archive.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::{fs, io};

use super::archive::Archive;
use crate::limits::FILE_BYTES;

/// Each folder is listed once. That finds names whatever their case, and makes a missing file cheap.
#[derive(Debug, Default)]
pub(crate) struct Store {
    archive: Option<Archive>,
    listings: RwLock<HashMap<PathBuf, Arc<Listing>>>,
}

/// A folder's entries, by lower-case name and then by name.
#[derive(Debug, Default)]
pub(crate) struct Listing(BTreeMap<(String, String), Entry>);

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: OsString,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    Link,
}

impl Store {
    /// The extensions of the packed mods that are read.
    pub(crate) const ARCHIVES: &[&str] = &["pk3", "pke", "sdz", "zip"];

    pub(crate) fn packed(path: &Path) -> io::Result<Self> {
        let archive = Archive::open(path)?;
        let mut listings = HashMap::<PathBuf, Listing>::new();
        for file in archive.paths() {
            for entry in file.ancestors().take_while(|entry| *entry != path) {
                let (Some(parent), Some(name)) = (entry.parent(), entry.file_name()) else { break };
                let kind = if entry == file { Kind::File } else { Kind::Folder };
                listings.entry(parent.into()).or_default().insert(name.into(), kind);
            }
        }
        let listings = listings.into_iter().map(|(folder, listing)| (folder, Arc::new(listing)));
        Ok(Self { archive: Some(archive), listings: RwLock::new(listings.collect()) })
    }

    pub(crate) fn is_packed(&self) -> bool {
        self.archive.is_some()
    }

    /// Every file of an archive.
    pub(crate) fn packed_files(&self) -> impl Iterator<Item = &Path> {
        self.archive.iter().flat_map(Archive::paths)
    }

    pub(crate) fn listing(&self, folder: &Path) -> Arc<Listing> {
        if let Some(known) =
            self.listings.read().unwrap_or_else(PoisonError::into_inner).get(folder)
        {
            return Arc::clone(known);
        }
        let listing =
            Arc::new(if self.is_packed() { Listing::default() } else { Listing::read(folder) });
        let mut listings = self.listings.write().unwrap_or_else(PoisonError::into_inner);
        listings.insert(folder.into(), Arc::clone(&listing));
        listing
    }

    pub(crate) fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        match &self.archive {
            Some(archive) => archive.read(file),
            None if fs::metadata(file)?.len() > FILE_BYTES => Err(io::Error::other(format!(
                "it is larger than the limit of {} MiB",
                FILE_BYTES >> 20
            ))),
            None => fs::read(file),
        }
    }
}

impl Listing {
    /// Devices and pipes are left out, since reading one may never end.
    fn read(folder: &Path) -> Self {
        let mut listing = Self::default();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.file_type() {
                Ok(kind) if kind.is_file() => listing.insert(entry.file_name(), Kind::File),
                Ok(kind) if kind.is_dir() => listing.insert(entry.file_name(), Kind::Folder),
                Ok(kind) if kind.is_symlink() => listing.insert(entry.file_name(), Kind::Link),
                _ => {}
            }
        }
        listing
    }

    fn insert(&mut self, name: OsString, kind: Kind) {
        let spelt = name.to_string_lossy().into_owned();
        self.0.insert((spelt.to_ascii_lowercase(), spelt), Entry { name, kind });
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.0.iter().map(|((_, spelt), entry)| (spelt.as_str(), entry))
    }

    /// Whether a file matches `pattern`: a name, or `name.*` for that name with any extension or none.
    pub(crate) fn has_file(&self, pattern: &str) -> bool {
        let is_file = |entry: &Entry| entry.kind != Kind::Folder;
        let Some(stem) = pattern.strip_suffix(".*") else {
            return self.named(pattern).any(|(_, entry)| is_file(entry));
        };
        self.entries().any(|(spelt, entry)| {
            is_file(entry)
                && spelt.split('.').next().is_some_and(|own| own.eq_ignore_ascii_case(stem))
        })
    }

    /// The entries called `name` in any ASCII case, with their own spelling.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = (&str, &Entry)> + use<'_> {
        let lowered = name.to_ascii_lowercase();
        self.0
            .range((lowered.clone(), String::new())..)
            .take_while(move |((own, _), _)| *own == lowered)
            .map(|((_, spelt), entry)| (spelt.as_str(), entry))
    }
}
