//! Going through a folder. Whatever may be part of a mod and is passed over is said.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use modlang::base::text::printable;

use super::ignored::{Ignored, Unread};
use super::{Discovery, Given, UNSUPPORTED_ARCHIVES};
use crate::Error;
use crate::files::{Kind, LEADS_OUT, Store, Trail, extension_among, shown};

struct Walk<'d, 's> {
    discovery: &'d mut Discovery<'s>,
    given: Given,
    store: Arc<Store>,
    /// Links come last, when it is known which folders were reached without them.
    pending: VecDeque<Visit>,
    visited: HashSet<PathBuf>,
    links_entered: HashMap<Option<PathBuf>, usize>,
    ignored: BTreeSet<PathBuf>,
    unread_ignore_files: Unread,
}

struct Visit {
    /// The folder's path, through the links that led to it.
    path: PathBuf,
    /// Where it really is.
    location: PathBuf,
    /// For a link, where the folder that holds it really is.
    linked_from: Option<PathBuf>,
    trail: Trail,
    ignored: Ignored,
}

pub(super) fn walk(discovery: &mut Discovery<'_>, mut given: Given) -> Result<(), Error> {
    let (store, top) = (Arc::clone(&given.roots.store), given.roots.given.clone());
    let root = given.roots.around(&top).unwrap_or_else(|| top.clone());
    let mut unread_ignore_files = Unread::new();
    let first = Visit {
        ignored: Ignored::above(&store, &top, &root, &mut unread_ignore_files),
        location: top.clone(),
        path: top,
        linked_from: None,
        trail: Trail::default(),
    };
    let mut walk = Walk {
        discovery,
        given,
        store,
        pending: VecDeque::from([first]),
        visited: HashSet::new(),
        links_entered: HashMap::new(),
        ignored: BTreeSet::new(),
        unread_ignore_files,
    };
    while let Some(mut visit) = walk.pending.pop_front() {
        if walk.enter(&mut visit)? {
            walk.visit(&visit)?;
        }
    }
    walk.remark_on_ignore_files();
    Ok(())
}

impl Walk<'_, '_> {
    fn visit(&mut self, folder: &Visit) -> Result<(), Error> {
        self.visited.insert(folder.location.clone());
        let listing = self.store.listing(&folder.path);
        if let Some(cause) = &listing.failure {
            self.refuse(&folder.path, cause)?;
        }
        let ignored =
            folder.ignored.inside(&self.store, &folder.path, &mut self.unread_ignore_files);
        for (_, entry) in listing.entries().filter(|(name, _)| !name.starts_with('.')) {
            let (path, is_link) = (folder.path.join(&entry.name), entry.kind == Kind::Link);
            let target = is_link.then(|| self.store.resolve(&path).ok()).flatten();
            let (location, kind) =
                target.unwrap_or_else(|| (folder.location.join(&entry.name), entry.kind));
            if ignored.names(&path, kind == Kind::Folder) {
                self.pass_over_ignored(path, kind)?;
            } else if kind == Kind::Folder {
                let linked_from = is_link.then(|| folder.location.clone());
                let (trail, ignored) = (folder.trail.clone(), ignored.clone());
                let visit = Visit { path, location, linked_from, trail, ignored };
                if is_link { self.pending.push_back(visit) } else { self.pending.push_front(visit) }
            } else {
                self.add_file(&path, &location)?;
            }
        }
        Ok(())
    }

    /// Whether a folder is to be visited. A link is entered only within its mod.
    fn enter(&mut self, visit: &mut Visit) -> Result<bool, Error> {
        let Some(linked_from) = &visit.linked_from else { return Ok(true) };
        let root = self.root_around(&visit.path);
        if !visit.location.starts_with(root.as_ref().unwrap_or(&self.given.roots.given)) {
            self.pass_over_link(visit, root.is_some())?;
            return Ok(false);
        }
        // In a mod, a folder's place gives it its meaning. Elsewhere it is checked once.
        if root.is_none() && self.visited.contains(&visit.location) {
            return Ok(false);
        }
        let entered = self.links_entered.entry(root).or_default();
        match visit.trail.through(linked_from, &visit.location, entered) {
            Ok(Some(trail)) => visit.trail = trail,
            Ok(None) => return Ok(false),
            Err(cause) => return self.refuse(&visit.path, &cause).map(|()| false),
        }
        Ok(true)
    }

    fn add_file(&mut self, path: &Path, location: &Path) -> Result<(), Error> {
        let settings = self.discovery.settings;
        let unsupported = extension_among(path, UNSUPPORTED_ARCHIVES);
        if unsupported.is_none() && extension_among(path, Store::ARCHIVES).is_none() {
            let forced = settings.language.is_some();
            return self.discovery.offer(&mut self.given, path, forced).map(drop);
        }
        if self.is_excluded(path)? {
            return Ok(());
        }
        if settings.skip_archives {
            self.remark(path, "is packed, so it is left as it is");
        } else if let Some(format) = unsupported {
            self.remark(
                path,
                &format!("was not checked: .{format} archives are not read; unpack it"),
            );
        } else {
            let root = self.root_around(path).unwrap_or_else(|| self.given.roots.given.clone());
            match location.starts_with(root) {
                true => self.discovery.add_archive(&self.given.as_written(path), path)?,
                false => self.refuse(path, &LEADS_OUT)?,
            }
        }
        Ok(())
    }

    fn pass_over_link(&mut self, link: &Visit, is_in_a_mod: bool) -> Result<(), Error> {
        if self.given.roots.is_read_by_a_game(&link.path) {
            self.refuse(&link.path, &LEADS_OUT)
        } else if !is_in_a_mod && self.given.roots.is_marked(&link.location) {
            let cause = "it is a link to a mod outside the folder given; name it too, to check it";
            match self.discovery.named.contains(&link.location) {
                true => Ok(()),
                false => self.refuse(&link.path, &cause),
            }
        } else {
            if !self.is_excluded(&link.path)? {
                self.remark(&link.path, "is a link to a folder elsewhere, which was not entered");
            }
            Ok(())
        }
    }

    fn pass_over_ignored(&mut self, path: PathBuf, kind: Kind) -> Result<(), Error> {
        let matters = match kind {
            Kind::Folder => {
                self.given.roots.is_read_by_a_game(&path) || self.given.roots.is_marked(&path)
            }
            _ => !self.discovery.claimants(&mut self.given, &path, false).is_empty(),
        };
        if matters && !self.is_excluded(&path)? {
            self.ignored.insert(path);
        }
        Ok(())
    }

    fn remark_on_ignore_files(&mut self) {
        for (file, cause) in std::mem::take(&mut self.unread_ignore_files) {
            self.remark(&file, &format!("has no effect: {cause}"));
        }
        let Some(first) = self.ignored.pop_first() else { return };
        let subject = match self.ignored.len() {
            0 => "was".into(),
            more => format!("and {more} more were"),
        };
        self.remark(&first, &format!("{subject} skipped, as a .gitignore or .ignore asks"));
    }

    fn root_around(&mut self, path: &Path) -> Option<PathBuf> {
        self.given.roots.around(path.parent().unwrap_or(path))
    }

    fn is_excluded(&mut self, path: &Path) -> Result<bool, Error> {
        let surroundings = self.discovery.surroundings(path.parent().unwrap_or(path))?;
        let is_folder = matches!(self.store.resolve(path), Ok((_, Kind::Folder)));
        Ok(surroundings.config.excludes_entry(path, is_folder))
    }

    fn refuse(&mut self, path: &Path, cause: &dyn Display) -> Result<(), Error> {
        if !self.is_excluded(path)? {
            self.discovery.unreadable(&self.given.as_written(path), cause);
        }
        Ok(())
    }

    fn remark(&mut self, path: &Path, predicate: &str) {
        let name = shown(&self.given.as_written(path));
        self.discovery.preface.remarks.insert(format!("{} {predicate}.", printable(&name)));
    }
}
