//! One mod's files, and nothing outside them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use modlang::base::paths;
use modlang::{Diagnostic, Files, Source};

use super::{Entry, Kind, LEADS_OUT, Storage, Store, Trail, extension_among, shown, unreadable};
use crate::Error;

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
    /// Opens a folder, or a mod packed as `.pk3`, `.pke`, `.sdz`, `.wad` or `.zip`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::open_in(&Storage::disk().0, path)
    }

    pub(crate) fn open_in(store: &Arc<Store>, path: &Path) -> Result<Self, Error> {
        let (root, kind) = store.resolve(path).map_err(Error::reading(path))?;
        let store = match extension_among(path, Store::ARCHIVES) {
            _ if kind == Kind::Folder => Ok(Arc::clone(store)),
            Some(_) => store.unpack(&root).map(Arc::new),
            None if extension_among(path, &["wad"]).is_some() => {
                store.unpack_wad(&root).map(Arc::new)
            }
            None => Err(io::ErrorKind::NotADirectory.into()),
        };
        Ok(Self::new(store.map_err(Error::reading(path))?, root, shown(path)))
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

    /// The folder as the user would write it.
    pub fn name(&self) -> &str {
        if self.name.is_empty() { "." } else { &self.name }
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

    /// Whether `path` reads as something else than what is stored there.
    pub(crate) fn is_unsaved(&self, path: &str) -> bool {
        self.unsaved.contains_key(path) || self.store.is_unsaved(&self.root.join(path))
    }

    pub(crate) fn is_packed(&self) -> bool {
        self.store.is_packed()
    }

    /// Makes `path` read as it is stored again.
    pub fn clear_unsaved(&mut self, path: &str) {
        self.unsaved.remove(path);
    }

    /// Where the file at `path` is stored, if that is a place on disk.
    pub fn location(&self, path: &str) -> Option<PathBuf> {
        let stored = self.find(path).into_iter().next();
        self.store
            .is_on_disk()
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
    pub fn take_unreadable(&self) -> Vec<Diagnostic> {
        let failures =
            std::mem::take(&mut *self.unreadable.lock().unwrap_or_else(PoisonError::into_inner));
        let file = |path: &str| Source::under(&self.name, path, []);
        failures.iter().map(|(path, cause)| unreadable(&file(path), cause)).collect()
    }

    fn note_unreadable(&self, path: &str, cause: &dyn Display) {
        let mut unreadable = self.unreadable.lock().unwrap_or_else(PoisonError::into_inner);
        unreadable.insert(path.into(), cause.to_string());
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

    /// The plain file that is spelt just as `path`, and reached through no link. Most are.
    fn find_exactly(&self, path: &str) -> Option<Found> {
        let (mut location, mut kind) = (self.root.clone(), Kind::Folder);
        for part in path.split('/') {
            let listing = (kind == Kind::Folder).then(|| self.store.listing(&location))?;
            let entry = listing.exactly(part)?;
            location.push(&entry.name);
            kind = entry.kind;
        }
        (kind == Kind::File).then(|| Found { location, path: path.into(), kind })
    }

    fn children(&self, folder: &Found, named: Option<&str>) -> Vec<Found> {
        let listing = self.store.listing(&folder.location);
        let child = |(spelt, entry): (&str, &Entry)| Found {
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
        let (location, kind) = self.store.resolve(&found.location)?;
        if !location.starts_with(&self.root) {
            return Err(io::Error::other(LEADS_OUT));
        }
        Ok(Found { location, kind, ..found })
    }
}

impl Files for Folder {
    fn list_top(&self) -> Vec<String> {
        self.top_files()
    }

    fn read(&self, path: &str) -> io::Result<Source> {
        let in_any_case = || self.find(path).into_iter().find(|found| found.kind != Kind::Folder);
        let found = self.find_exactly(path).or_else(in_any_case);
        let path = found.as_ref().map_or(path, |found| &found.path).to_owned();
        if let Some(unsaved) = self.unsaved.get(&path) {
            return Ok(unsaved.clone());
        }
        let found = found.ok_or(io::ErrorKind::NotFound)?;
        self.reads.fetch_add(1, Ordering::Relaxed);
        match self.follow(found).and_then(|found| self.store.read(&found.location)) {
            Ok(bytes) => Ok(Source::under(&self.name, &path, bytes)),
            Err(cause) => {
                self.note_unreadable(&path, &cause);
                Err(cause)
            }
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let unsaved = self.unsaved.keys().filter(|path| paths::under(folder, path).is_some());
        let mut files: Vec<_> = unsaved.cloned().collect();
        // Not all that lies in a mod is part of it, but all that lies in a folder that a game reads.
        let skip = |path: &str, cause: &dyn Display| {
            if !folder.is_empty() {
                self.note_unreadable(path, cause);
            }
        };
        let mut pending = Vec::new();
        for found in self.find(folder) {
            match self.follow(found.clone()) {
                Ok(followed) => pending.push((followed, Trail::default())),
                Err(cause) => skip(&found.path, &cause),
            }
        }
        let mut links = 0;
        while let Some((outer, trail)) = pending.pop() {
            if let Some(cause) = &self.store.listing(&outer.location).failure {
                skip(&outer.path, cause);
            }
            for child in self.children(&outer, None) {
                let target =
                    (child.kind == Kind::Link).then(|| self.store.resolve(&child.location));
                match (child.kind, target) {
                    (Kind::Folder, _) if child.path == ".git" => {}
                    (Kind::Folder, _) => pending.push((child, trail.clone())),
                    (_, Some(Ok((location, Kind::Folder)))) if location.starts_with(&self.root) => {
                        match trail.through(&outer.location, &location, &mut links) {
                            Ok(Some(trail)) => pending.push((Found { location, ..child }, trail)),
                            Ok(None) => {}
                            Err(cause) => skip(&child.path, &cause),
                        }
                    }
                    (_, Some(Ok((_, Kind::Folder)))) => skip(&child.path, &LEADS_OUT),
                    _ => files.push(child.path),
                }
            }
        }
        files.sort_unstable();
        files.dedup();
        files
    }
}
