//! Which folder is the root of a file's mod.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use modlang::base::paths;

use crate::files::{Kind, Listing, Store, shown};
use crate::languages::Layout;
use crate::{Language, config};

/// Finds roots for the files under one path that the user gave.
pub(crate) struct Roots {
    pub store: Arc<Store>,
    /// The folder given, or the folder of the file given. It is the root when nothing is marked.
    pub given: PathBuf,
    markers: HashMap<(Language, PathBuf), Marker>,
    roots: HashMap<(Language, PathBuf), Arc<Root>>,
    /// The folder that was asked about last, with its roots so far. Its files come in a row.
    latest: (PathBuf, Vec<(Language, Arc<Root>)>),
}

#[derive(Debug)]
pub(crate) struct Root {
    pub folder: PathBuf,
    /// Whether it has one of the language's own markers.
    pub marked: bool,
    /// The path from it to the folder that was asked about.
    below: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Marker {
    None,
    Config,
    Folder,
    File,
}

impl Roots {
    pub(crate) fn new(store: Arc<Store>, given: PathBuf) -> Self {
        Self {
            store,
            given,
            markers: HashMap::new(),
            roots: HashMap::new(),
            latest: Default::default(),
        }
    }

    /// The root of the files in `folder`.
    pub(crate) fn of(&mut self, language: Language, folder: &Path) -> Arc<Root> {
        if self.latest.0.as_os_str() != folder.as_os_str() {
            self.latest = (folder.into(), Vec::new());
        }
        if let Some((_, known)) = self.latest.1.iter().find(|(own, _)| *own == language) {
            return Arc::clone(known);
        }
        let key = (language, folder.to_owned());
        let known = self.roots.get(&key).cloned();
        let root = known.unwrap_or_else(|| Arc::new(self.search(language, folder)));
        self.roots.insert(key, Arc::clone(&root));
        self.latest.1.push((language, Arc::clone(&root)));
        root
    }

    /// The root of the outermost mod, in any language, that `folder` is or lies in.
    pub(crate) fn around(&mut self, folder: &Path) -> Option<PathBuf> {
        let roots = Language::ALL.iter().map(|&language| self.of(language, folder));
        roots.filter(|root| root.marked).map(|root| root.folder.clone()).min()
    }

    /// Whether `folder` is, or lies in, one of the folders that a game reads from a mod.
    pub(crate) fn is_read_by_a_game(&mut self, folder: &Path) -> bool {
        Language::ALL.iter().any(|&language| {
            let root = self.of(language, folder.parent().unwrap_or(folder));
            let path = shown(folder.strip_prefix(&root.folder).unwrap_or(folder)) + "/";
            let layout = language.frontend().layout();
            let mut names = layout.marker_folders.iter().chain(layout.content_folders);
            root.marked && names.any(|name| paths::under(name, &path).is_some())
        })
    }

    /// Whether `folder` itself has the marker of a mod.
    pub(crate) fn is_marked(&mut self, folder: &Path) -> bool {
        Language::ALL.iter().any(|&language| self.marker(language, folder) != Marker::None)
    }

    fn search(&mut self, language: Language, folder: &Path) -> Root {
        let layout = language.frontend().layout();
        let mut nearest: Option<&Path> = None;
        for outer in folder.ancestors() {
            let marker = self.marker(language, outer);
            let lies_in = |inner: &Path, names: &[&str]| {
                let path = shown(inner.strip_prefix(outer).unwrap_or(inner)) + "/";
                names.iter().any(|name| paths::under(name, &path).is_some())
            };
            let counts = match (marker, nearest) {
                (Marker::None, _) => false,
                // A folder that only looks like a root, such as `common/inline_scripts/events`.
                (_, Some(nearest)) => lies_in(nearest, layout.inner_folders),
                // A stray `effects` far above must not make a mod of everything beside it.
                (Marker::Folder, None) => {
                    outer.starts_with(&self.given)
                        || lies_in(folder, layout.marker_folders)
                        || lies_in(folder, layout.content_folders)
                }
                (Marker::Config | Marker::File, None) => true,
            };
            if counts {
                nearest = Some(outer);
            }
            let is_last =
                marker == Marker::File || self.store.listing(outer).has_file(config::FILE_NAME);
            if is_last && nearest.is_some() {
                break;
            }
        }
        let marked = nearest.is_some_and(|root| self.marker(language, root) != Marker::Config);
        let root = nearest.unwrap_or(&self.given);
        Root {
            folder: root.into(),
            marked,
            below: shown(folder.strip_prefix(root).unwrap_or(folder)),
        }
    }

    fn marker(&mut self, language: Language, folder: &Path) -> Marker {
        let find = || Marker::of(&self.store.listing(folder), language.frontend().layout());
        *self.markers.entry((language, folder.into())).or_insert_with(find)
    }
}

impl Root {
    /// The path inside the mod of the file `name`, in the folder that was asked about.
    pub(crate) fn path_of(&self, name: &str) -> String {
        if self.below.is_empty() { name.into() } else { [&self.below, "/", name].concat() }
    }
}

impl Marker {
    fn of(listing: &Listing, layout: &Layout) -> Self {
        let has_folder =
            |name: &&str| listing.named(name).any(|(_, entry)| entry.kind != Kind::File);
        if layout.marker_files.iter().any(|pattern| listing.has_file(pattern)) {
            Self::File
        } else if layout.marker_folders.iter().any(has_folder) {
            Self::Folder
        } else if listing.has_file(config::FILE_NAME) {
            Self::Config
        } else {
            Self::None
        }
    }
}
