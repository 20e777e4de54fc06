//! `.gitignore` and `.ignore`.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::files::{Kind, Store};
use crate::limits::CONFIGURATION_BYTES;

const REPOSITORY: &str = ".git";

/// A later file overrides an earlier one. A user's global file is not among them, as it would make
/// a check differ from one machine to the next.
const FILES: [&str; 3] = [".git/info/exclude", ".gitignore", ".ignore"];

/// The patterns that hold in one folder, the outermost first.
#[derive(Clone, Default)]
pub(super) struct Ignored(Vec<Rc<Gitignore>>);

/// The ignore files that were passed over, each with the cause.
pub(super) type Unread = Vec<(PathBuf, io::Error)>;

impl Ignored {
    /// What the folders above `given` say, from the top of its repository, or else of its mod.
    /// They have no say if they ignore `given` itself, since the user asked for it.
    pub(super) fn above(store: &Store, given: &Path, root: &Path, unread: &mut Unread) -> Self {
        let repository = given.ancestors().find(|folder| is_repository(store, folder));
        let top = repository.unwrap_or(root);
        let way: Vec<_> = given.ancestors().take_while(|folder| folder.starts_with(top)).collect();
        let mut ignored = Self::default();
        for pair in way.windows(2).rev() {
            ignored = ignored.inside(store, pair[1], unread);
            if ignored.names(pair[0], true) {
                ignored = Self::default();
            }
        }
        ignored
    }

    /// These patterns and those of `folder`. A repository starts afresh.
    pub(super) fn inside(&self, store: &Store, folder: &Path, unread: &mut Unread) -> Self {
        let mut inside = if is_repository(store, folder) { Self::default() } else { self.clone() };
        for name in FILES.into_iter().filter(|name| exists(store, folder, name)) {
            match read(store, folder, name) {
                Ok(patterns) => inside.0.push(Rc::new(patterns)),
                Err(cause) => unread.push((folder.join(name), cause)),
            }
        }
        inside
    }

    pub(super) fn names(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.0.iter().rev().map(|patterns| patterns.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

fn is_repository(store: &Store, folder: &Path) -> bool {
    store.listing(folder).kind_of(REPOSITORY).is_some()
}

fn exists(store: &Store, folder: &Path, path: &str) -> bool {
    match path.split_once('/') {
        None => store.listing(folder).kind_of(path).is_some_and(|kind| kind != Kind::Folder),
        Some((name, rest)) => {
            store.listing(folder).kind_of(name) == Some(Kind::Folder)
                && exists(store, &folder.join(name), rest)
        }
    }
}

fn read(store: &Store, folder: &Path, name: &str) -> io::Result<Gitignore> {
    let (file, _) = store.resolve(&folder.join(name))?;
    if !file.starts_with(store.whole_path(folder)?) {
        return Err(io::Error::other("it is a link that leads out of its folder"));
    }
    let bytes = store.read_at_most(&file, CONFIGURATION_BYTES)?;
    let mut patterns = GitignoreBuilder::new(folder);
    for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
        // As for Git, a faulty pattern matches nothing.
        let _ = patterns.add_line(None, line);
    }
    patterns.build().map_err(io::Error::other)
}
