//! The archives that are loaded together.

use modlang_base::{Files, paths};

use super::CheckOptions;
use super::plan::{may_be_included, roots};
use crate::resources::{Archive, Resources};
use crate::{Dialect, LoadOptions};

/// What a mod builds on.
pub(crate) struct Foundation<'f> {
    base: Option<Archive<'f>>,
    dependencies: Vec<Archive<'f>>,
}

/// The mod's own archive, or a WAD among its files that is not loaded with it.
pub(crate) struct Subject<'f> {
    pub archive: Archive<'f>,
    /// The paths in it that the user asked about.
    pub selection: Vec<String>,
}

impl<'f> Foundation<'f> {
    pub fn new(options: &CheckOptions<'f>) -> Self {
        let dependencies = options.dependencies.iter().copied().map(Archive::whole).collect();
        Self { base: options.base.map(Archive::whole), dependencies }
    }

    /// The base, then the dependencies.
    pub fn archives(&self) -> impl Iterator<Item = &Archive<'f>> {
        self.base.iter().chain(&self.dependencies)
    }

    /// Calls `load` with `options`, to which the base and the dependencies are added.
    pub fn under<T>(&self, options: LoadOptions<'_>, load: impl FnOnce(LoadOptions<'_>) -> T) -> T {
        let dependencies: Vec<_> =
            self.dependencies.iter().map(|archive| archive as &dyn Files).collect();
        let options = options.with_dependencies(&dependencies);
        load(self.base.iter().fold(options, |options, base| options.with_base(base)))
    }

    pub fn resources<'a>(&'a self, own: &'a Archive<'_>) -> Resources<'a> {
        let archives = self.archives().map(|archive| archive as &dyn Files);
        Resources::new(archives.chain([own as &dyn Files]).collect())
    }
}

impl<'f> Subject<'f> {
    /// The mod, then each selected WAD that stands alone.
    pub fn all(files: &'f dyn Files, options: &CheckOptions<'_>) -> impl Iterator<Item = Self> {
        let selection = options.selection.map_or_else(
            || {
                files
                    .list("")
                    .into_iter()
                    .filter(|path| may_be_included(path) || is_wad(path))
                    .collect()
            },
            Vec::from,
        );
        let top = files.list_top();
        let has_root = [Dialect::Eternity, Dialect::ZDoom]
            .iter()
            .any(|&dialect| !roots(files, &top, dialect).is_empty());
        let is_whole = has_root || options.is_packed;
        let archive = if is_whole { Archive::whole(files) } else { Archive::of(files) };
        let (alone, own): (Vec<_>, Vec<_>) = selection
            .into_iter()
            .partition(|path| is_wad(path) && (!is_whole || path.contains('/')));
        let alone = alone.into_iter().map(move |path| {
            let mut archive = Archive::default();
            archive.add_wad(files, &path);
            Self::new(archive, vec![path])
        });
        std::iter::once(Self::new(archive, own)).chain(alone)
    }

    /// A selected WAD stands for the roots in it.
    fn new(archive: Archive<'f>, mut selection: Vec<String>) -> Self {
        let wads: std::collections::HashSet<_> = selection
            .extract_if(.., |path| is_wad(path))
            .filter(|path| archive.has_wad(path))
            .collect();
        let mut lumps = if wads.is_empty() { Vec::new() } else { archive.list_top() };
        lumps.retain(|path| Dialect::of_root(path).is_some() && wads.contains(paths::folder(path)));
        selection.extend(lumps);
        Self { archive, selection }
    }
}

pub(super) fn is_wad(path: &str) -> bool {
    paths::has_extension(path, "wad")
}

/// Whether the file at `path` is a lump, which cannot be edited where it is.
pub(super) fn is_in_wad(path: &str) -> bool {
    paths::folder(path).split('/').any(is_wad)
}
