//! Noticing changes on disk, for an editor that reports none.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::Listing;

/// What each file and folder was like when it was first read.
#[derive(Default)]
pub(super) struct Stamps(HashMap<PathBuf, Seen>);

struct Seen {
    stamp: Stamp,
    listing: Option<Arc<Listing>>,
}

/// The time of the last change and the length, or `None` for what is not there.
#[derive(PartialEq, Eq)]
pub(super) struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    /// To be taken before reading, so that a change in between is noticed.
    pub(super) fn of(path: &Path) -> Self {
        Self(fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok())
    }
}

impl Stamps {
    pub(super) fn record(&mut self, path: &Path, stamp: Stamp, listing: Option<Arc<Listing>>) {
        self.0.entry(path.into()).or_insert(Seen { stamp, listing });
    }

    pub(super) fn forget_file(&mut self, path: &Path) {
        if self.0.get(path).is_some_and(|seen| seen.listing.is_none()) {
            self.0.remove(path);
        }
    }

    /// The files that have changed, and the entries that have come or gone. Each is given once.
    pub(super) fn take_changes(&mut self) -> Vec<PathBuf> {
        let mut changes = Vec::new();
        for (path, seen) in &mut self.0 {
            let stamp = Stamp::of(path);
            if stamp == seen.stamp {
                continue;
            }
            seen.stamp = stamp;
            let Some(old) = &mut seen.listing else {
                changes.push(path.clone());
                continue;
            };
            let new = Arc::new(Listing::read(path, |_| true));
            for (one, other) in [(&*old, &new), (&new, &*old)] {
                let apart = one.entries().filter(|(name, it)| other.kind_of(name) != Some(it.kind));
                changes.extend(apart.map(|(_, entry)| path.join(&entry.name)));
            }
            *old = new;
        }
        changes
    }
}
