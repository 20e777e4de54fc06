use std::{fmt, io};

use crate::{Files, Source};

/// Several [`Files`] as one, the foremost first. A file hides those of the same path behind it.
///
/// ```
/// use modlang_base::{Files, Layers, MemoryFiles};
///
/// let own = MemoryFiles::from_iter([("a.txt", "mod")]);
/// let base = MemoryFiles::from_iter([("A.TXT", "base"), ("b.txt", "base")]);
/// let game = Layers::new([&own as &dyn Files, &base]);
/// assert_eq!(game.list(""), ["a.txt", "b.txt"]);
/// assert_eq!(game.read("A.TXT")?.bytes(), b"mod");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone)]
pub struct Layers<'f>(Vec<&'f dyn Files>);

impl<'f> Layers<'f> {
    /// Usually a mod, then its dependencies from the last loaded, then the base game.
    pub fn new(foremost_first: impl IntoIterator<Item = &'f dyn Files>) -> Self {
        Self(foremost_first.into_iter().collect())
    }
}

impl fmt::Debug for Layers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers").field("count", &self.0.len()).finish()
    }
}

impl Files for Layers<'_> {
    fn read(&self, path: &str) -> io::Result<Source> {
        let is_absent = |read: &io::Result<_>| matches!(read, Err(cause) if cause.kind() == io::ErrorKind::NotFound);
        let first = self.0.iter().map(|folder| folder.read(path)).find(|read| !is_absent(read));
        first.unwrap_or_else(|| Err(io::ErrorKind::NotFound.into()))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut paths: Vec<_> = self.0.iter().flat_map(|files| files.list(folder)).collect();
        paths.sort_by_cached_key(|path| path.to_ascii_lowercase());
        paths.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
        paths.sort_unstable();
        paths
    }
}
