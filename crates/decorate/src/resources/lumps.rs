//! Every file of several archives, by the names that the engine knows it under.

use modlang_base::{Files, Source, paths};
use rustc_hash::FxHashMap;

use crate::read::{within_archive, zdoom_lump_name};

/// The kinds of file that lie among sprites and sounds without being either.
const NO_RESOURCES: [&str; 6] = ["txt", "md", "db", "ini", "bak", "gitkeep"];

pub(crate) struct Lumps<'f> {
    archives: Vec<&'f dyn Files>,
    /// In load order.
    pub(super) all: Vec<Lump>,
    /// The last lump of each name, and at each lower-case path with and without its extension.
    index: FxHashMap<String, usize>,
}

pub(crate) struct Lump {
    /// In lower case.
    pub name: String,
    pub path: String,
    pub is_own: bool,
    archive: usize,
}

impl<'f> Lumps<'f> {
    pub(super) fn new(archives: Vec<&'f dyn Files>) -> Self {
        let (mut all, mut index) = (Vec::new(), FxHashMap::default());
        for (archive, files) in archives.iter().enumerate() {
            for path in files.list("") {
                let (name, full) =
                    (zdoom_lump_name(&path), within_archive(&path).to_ascii_lowercase());
                let bare = full.rsplit_once('.').map(|(bare, _)| bare.to_owned());
                index.extend(
                    [name.clone(), full].into_iter().chain(bare).map(|key| (key, all.len())),
                );
                all.push(Lump { name, path, is_own: archive + 1 == archives.len(), archive });
            }
        }
        Self { archives, all, index }
    }

    /// The lump that a definition means by a name or by a whole path.
    pub fn find(&self, written: &str) -> Option<&Lump> {
        let key = written.to_ascii_lowercase().replace('\\', "/");
        let cut = || self.index.get(key.get(..8).filter(|_| !key.contains(['/', '.']))?);
        self.index.get(&key).or_else(cut).map(|&lump| &self.all[lump])
    }

    pub fn sound_names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().filter(|lump| lump.lies_in("sounds")).map(|lump| lump.name.as_str())
    }

    pub(super) fn read(&self, lump: &Lump) -> std::io::Result<Source> {
        self.archives[lump.archive].read(&lump.path)
    }

    /// Each lump of this lower-case name outside any folder, with its text.
    pub(super) fn scripts(&self, name: &str) -> impl Iterator<Item = (&Lump, Source)> {
        let named = self.all.iter().filter(move |lump| lump.name == name && lump.lies_at_top());
        named.filter_map(|lump| Some((lump, self.read(lump).ok()?)))
    }
}

impl Lump {
    pub(super) fn lies_in(&self, folder: &str) -> bool {
        paths::under(folder, within_archive(&self.path)).is_some()
            && !NO_RESOURCES.iter().any(|extension| paths::has_extension(&self.path, extension))
    }

    pub(super) fn lies_at_top(&self) -> bool {
        !within_archive(&self.path).contains('/')
    }
}
