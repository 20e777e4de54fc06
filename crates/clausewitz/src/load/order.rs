//! Which files of a base game and its mods the game reads, and in what order.

use clausewitz_syntax::internal::replaced_paths;
use modlang_base::{Files, Source, paths};
use rustc_hash::FxHashMap;

use crate::parallel;
use crate::profile::Profile;

/// A file of a mod or of the base game.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub source: Source,
    /// The place of its mod in the load order, where the base game is first.
    pub layer: usize,
}

/// Mods in load order.
pub(crate) struct Stack<'f> {
    pub profile: &'static Profile,
    pub mods: &'f [&'f dyn Files],
    /// The layer of the first of them.
    pub first_layer: usize,
}

/// What mods hide of those before them.
#[derive(Default)]
pub(crate) struct Cover {
    /// The last layer that has each path, in lower case.
    paths: FxHashMap<String, usize>,
    /// The same for the folders that a mod says it replaces.
    folders: FxHashMap<String, usize>,
}

impl Stack<'_> {
    /// The files under `places` that are `wanted`, hidden or not, in the order in which the game reads them.
    pub fn read<'p>(
        &self,
        places: impl Iterator<Item = &'p str>,
        wanted: impl Fn(&str) -> bool,
    ) -> (Vec<Loaded>, Cover) {
        let staged = |place| self.profile.stages().filter_map(move |own| paths::join(own, place));
        let places: Vec<_> = places.flat_map(staged).collect();
        let (mut listed, mut cover) = (Vec::new(), Cover::default());
        for (&files, layer) in self.mods.iter().zip(self.first_layer..) {
            // A place with an extension is a single file.
            let under = |place: &String| {
                if place.contains('.') { vec![place.clone()] } else { files.list(place) }
            };
            let mut found: Vec<_> =
                places.iter().flat_map(under).filter(|own| wanted(own)).collect();
            found.sort_unstable();
            found.dedup();
            listed.extend(found.into_iter().map(|path| (files, path, layer)));
            cover.add_replaced_folders(files, layer);
        }
        let read = parallel::map(&listed, |_, (files, path, layer)| {
            Some(Loaded { source: files.read(path).ok()?, layer: *layer })
        });
        let mut loaded: Vec<_> = read.into_iter().flatten().collect();
        cover
            .paths
            .extend(loaded.iter().map(|file| (file.path().to_ascii_lowercase(), file.layer)));
        sort(self.profile, &mut loaded);
        (loaded, cover)
    }
}

impl Loaded {
    pub fn path(&self) -> &str {
        self.source.path()
    }
}

impl Cover {
    /// What `mods` hide of each other, given the paths that each of them has.
    pub fn of(mods: &[&dyn Files], listed: &[Vec<String>]) -> Self {
        let mut cover = Self::default();
        for (layer, (&files, paths)) in mods.iter().zip(listed).enumerate() {
            cover.add_replaced_folders(files, layer);
            cover.paths.extend(paths.iter().map(|path| (path.to_ascii_lowercase(), layer)));
        }
        cover
    }

    /// The later layer that keeps the game from reading `file`, if there is one.
    pub fn hider(&self, profile: &Profile, file: &Loaded) -> Option<usize> {
        self.hider_of(profile, file.path(), file.layer)
    }

    /// The same for the file that `layer` has at `path`.
    pub fn hider_of(&self, profile: &Profile, path: &str, layer: usize) -> Option<usize> {
        let path = path.to_ascii_lowercase();
        let folders = [&*path, profile.inner_path(&path)].map(paths::folder);
        let by_folder = folders.into_iter().filter_map(|folder| self.folders.get(folder));
        by_folder.chain(self.paths.get(&path)).copied().max().filter(|&later| later > layer)
    }

    /// Whether a mod has the file at `place`, or replaces that folder. It must be in lower case.
    pub fn replaces(&self, place: &str) -> bool {
        self.folders.contains_key(place) || self.paths.contains_key(place)
    }

    /// The paths and folders that hide something, in lower case.
    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.paths.keys().chain(self.folders.keys()).map(String::as_str)
    }

    fn add_replaced_folders(&mut self, files: &dyn Files, layer: usize) {
        let replaced = replaced_paths(files).into_iter();
        let folders = replaced.filter_map(|path| paths::join("", &path.to_ascii_lowercase()));
        self.folders.extend(folders.map(|folder| (folder, layer)));
    }
}

pub(crate) fn sort(profile: &Profile, files: &mut [Loaded]) {
    files.sort_by_cached_key(|file| order_key(profile, file.path()).to_owned());
}

/// The game reads the files of a folder in byte order of this part of their paths.
pub(crate) fn order_key<'p>(profile: &Profile, path: &'p str) -> &'p str {
    let path = profile.inner_path(path);
    let path = paths::under("common", path).unwrap_or(path);
    path.split_once('/').map_or(path, |(_, rest)| rest)
}
