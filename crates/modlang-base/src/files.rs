use std::collections::BTreeMap;
use std::io;

use crate::{Source, paths};

/// The files of one mod or game. The language crates open none themselves: they ask this.
///
/// Paths are relative to the mod's root, use `/`, and never hold `..`. Mods are written on systems
/// that ignore case, so a path should match whatever its ASCII case, the exact spelling first.
pub trait Files: Sync {
    /// The file at `path`. Its absence is [`io::ErrorKind::NotFound`].
    fn read(&self, path: &str) -> io::Result<Source>;

    /// The paths of all files under `folder`, at any depth, in byte order. `""` is the root.
    fn list(&self, folder: &str) -> Vec<String>;

    /// The paths of the files in the root itself, in byte order. Override it where [`list`](Self::list) is slow.
    fn list_top(&self) -> Vec<String> {
        self.list("").into_iter().filter(|path| !path.contains('/')).collect()
    }
}

/// A mod held in memory.
///
/// ```
/// use modlang_base::{Files, MemoryFiles};
///
/// let files = MemoryFiles::from_iter([("Effects/fire.tdf", "[fire] {}")]);
/// assert_eq!(files.list("effects"), ["Effects/fire.tdf"]);
/// assert_eq!(files.read("effects/FIRE.tdf")?.bytes(), b"[fire] {}");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    by_lower_case_path: BTreeMap<String, Source>,
}

impl MemoryFiles {
    /// A mod with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, replacing any whose path differs only in ASCII case.
    pub fn insert(&mut self, source: Source) {
        self.by_lower_case_path.insert(source.path().to_ascii_lowercase(), source);
    }
}

impl<P: Into<String>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(entries: I) -> Self {
        let mut files = Self::new();
        for (path, bytes) in entries {
            files.insert(Source::new(path, bytes));
        }
        files
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> io::Result<Source> {
        let source = self.by_lower_case_path.get(&path.to_ascii_lowercase());
        source.cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let all = self.by_lower_case_path.values().map(Source::path);
        let mut found: Vec<_> =
            all.filter(|path| paths::under(folder, path).is_some()).map(String::from).collect();
        found.sort_unstable();
        found
    }
}
