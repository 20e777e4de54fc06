//! One mod's files, and nothing outside them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use modlang::base::paths;
use modlang::{Diagnostic, Files, Source, Span};

use super::{Kind, Store, extension_among, shown};
use crate::{Error, rules};

/// A folder or a packed mod as [`Files`]. No path or link leads out of it. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Folder {
    store: Arc<Store>,
    root: PathBuf,
    name: String,
    unsaved: BTreeMap<String, Source>,
    unreadable: Arc<Mutex<BTreeMap<String, String>>>,
    reads: Arc<AtomicU64>,
}

/// A path that is there: where, and how it is spelt from the root.
#[derive(Clone)]
struct Found {
    location: PathBuf,
    path: String,
    kind: Kind,
}

impl Folder {
    /// Opens a folder, or a mod packed as `.pk3`, `.pke`, `.sdz` or `.zip`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let root = path.canonicalize().map_err(Error::reading(path))?;
        let store = match extension_among(path, Store::ARCHIVES) {
            _ if root.is_dir() => Ok(Store::default()),
            Some(_) => Store::packed(&root),
            None => Err(io::ErrorKind::NotADirectory.into()),
        };
        Ok(Self::new(Arc::new(store.map_err(Error::reading(path))?), root, shown(path)))
    }

    pub(crate) fn new(store: Arc<Store>, root: PathBuf, name: String) -> Self {
        Self {
            store,
            root,
            name,
            unsaved: BTreeMap::new(),
            unreadable: Arc::default(),
            reads: Arc::default(),
        }
    }

    /// Where the folder is, as a whole path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// How many files have been read so far, for showing progress.
    pub fn reads(&self) -> u64 {
        self.reads.load(Ordering::Relaxed)
    }

    /// Whether `file` was read from this folder.
    pub fn holds(&self, file: &Source) -> bool {
        let root = file.name().strip_suffix(file.path()).unwrap_or_default();
        root.trim_end_matches('/') == self.name.trim_end_matches('/')
    }

    /// Makes `path` read as `bytes`, whatever is stored there.
    pub fn set_unsaved(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.unsaved.insert(path.into(), Source::under(&self.name, path, bytes));
    }

    /// Makes `path` read as it is stored again.
    pub fn clear_unsaved(&mut self, path: &str) {
        self.unsaved.remove(path);
    }

    /// Where the file at `path` is stored, unless that is inside an archive.
    pub fn location(&self, path: &str) -> Option<PathBuf> {
        let stored = self.find(path).into_iter().next();
        (!self.store.is_packed())
            .then(|| stored.map_or_else(|| self.root.join(path), |found| found.location))
    }

    /// The paths in the top folder that are not folders, in byte order.
    pub(crate) fn top_files(&self) -> Vec<String> {
        let children = self.find("").into_iter().flat_map(|root| self.children(&root, None));
        let stored = children.filter(|child| child.kind != Kind::Folder).map(|child| child.path);
        let unsaved = self.unsaved.keys().filter(|path| !path.contains('/')).cloned();
        let mut files: Vec<_> = stored.chain(unsaved).collect();
        files.sort_unstable();
        files.dedup();
        files
    }

    /// A diagnostic for each file that was there but could not be read, since the last call.
    pub(crate) fn take_unreadable(&self) -> Vec<Diagnostic> {
        let failures =
            std::mem::take(&mut *self.unreadable.lock().unwrap_or_else(PoisonError::into_inner));
        let report = |(path, cause): (String, String)| {
            let found = rules::UNREADABLE_FILE
                .at(Span::at(0), format!("this file cannot be read: {cause}"));
            found.in_file(&Source::under(&self.name, &path, []))
        };
        failures.into_iter().map(report).collect()
    }

    /// Everything that `path` names in some ASCII case, the exact spelling first.
    fn find(&self, path: &str) -> Vec<Found> {
        let root = Found { location: self.root.clone(), path: String::new(), kind: Kind::Folder };
        let mut matches = vec![root];
        for part in path.split('/').filter(|part| !part.is_empty()) {
            let folders = matches.into_iter().filter_map(|found| self.follow(found).ok());
            matches = folders.flat_map(|folder| self.children(&folder, Some(part))).collect();
            // Links to a folder's own parent could otherwise double the matches at every step.
            matches.sort_by_cached_key(|found| !path.starts_with(&found.path));
            matches.truncate(8);
        }
        matches
    }

    fn children(&self, folder: &Found, named: Option<&str>) -> Vec<Found> {
        let listing = self.store.listing(&folder.location);
        let child = |(spelt, entry): (&str, &super::store::Entry)| Found {
            location: folder.location.join(&entry.name),
            path: if folder.path.is_empty() {
                spelt.into()
            } else {
                format!("{}/{spelt}", folder.path)
            },
            kind: entry.kind,
        };
        match named {
            Some(name) => listing.named(name).map(child).collect(),
            None => listing.entries().map(child).collect(),
        }
    }

    fn follow(&self, found: Found) -> io::Result<Found> {
        if found.kind != Kind::Link {
            return Ok(found);
        }
        let location = found.location.canonicalize()?;
        let kind = if location.is_dir() { Kind::Folder } else { Kind::File };
        if !location.starts_with(&self.root) || !(location.is_file() || location.is_dir()) {
            return Err(io::Error::other("it is a link that leads out of the mod"));
        }
        Ok(Found { location, kind, ..found })
    }
}

impl Files for Folder {
    fn read(&self, path: &str) -> io::Result<Source> {
        let found = self.find(path).into_iter().find(|found| found.kind != Kind::Folder);
        let path = found.as_ref().map_or(path, |found| &found.path).to_owned();
        if let Some(unsaved) = self.unsaved.get(&path) {
            return Ok(unsaved.clone());
        }
        let found = found.ok_or(io::ErrorKind::NotFound)?;
        self.reads.fetch_add(1, Ordering::Relaxed);
        match self.follow(found).and_then(|found| self.store.read(&found.location)) {
            Ok(bytes) => Ok(Source::under(&self.name, &path, bytes)),
            Err(cause) => {
                let mut unreadable = self.unreadable.lock().unwrap_or_else(PoisonError::into_inner);
                unreadable.insert(path, cause.to_string());
                Err(cause)
            }
        }
    }

    /// Links to folders are not entered, so no file is listed twice and no cycle is followed.
    fn list(&self, folder: &str) -> Vec<String> {
        let unsaved = self.unsaved.keys().filter(|path| paths::under(folder, path).is_some());
        let mut files: Vec<_> = unsaved.cloned().collect();
        let mut pending: Vec<_> =
            self.find(folder).into_iter().filter_map(|found| self.follow(found).ok()).collect();
        while let Some(folder) = pending.pop() {
            for child in self.children(&folder, None) {
                match child.kind {
                    Kind::Folder if child.path == ".git" => {}
                    Kind::Folder => pending.push(child),
                    Kind::Link if !child.location.is_file() => {}
                    Kind::File | Kind::Link => files.push(child.path),
                }
            }
        }
        files.sort_unstable();
        files.dedup();
        files
    }
}
