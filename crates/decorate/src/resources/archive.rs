//! A folder or a pk3 with the WADs that the engine loads along with it.

use std::collections::BTreeMap;
use std::io;

use modlang_base::{Diagnostic, Files, Source, Span, paths};

use super::Wad;
use crate::rules;

/// Each WAD shows as a folder of its lumps, such as `more.wad/DECORATE`.
#[derive(Default)]
pub(crate) struct Archive<'f> {
    loose: Option<&'f dyn Files>,
    /// By path in lower case.
    wads: BTreeMap<String, Wad>,
    /// A finding for each WAD that is broken.
    pub faults: Vec<Diagnostic>,
}

impl<'f> Archive<'f> {
    /// `files` alone.
    pub fn of(files: &'f dyn Files) -> Self {
        Self { loose: Some(files), ..Self::default() }
    }

    /// `files` with the WADs in their top folder.
    pub fn whole(files: &'f dyn Files) -> Self {
        let mut archive = Self::of(files);
        for path in files.list_top().iter().filter(|path| paths::has_extension(path, "wad")) {
            archive.add_wad(files, path);
        }
        archive
    }

    pub fn add_wad(&mut self, files: &dyn Files, path: &str) {
        // A file that cannot be read at all is for `files` to report.
        let Ok(file) = files.read(path) else { return };
        match Wad::open(file.clone()) {
            Ok(wad) => drop(self.wads.insert(file.path().to_ascii_lowercase(), wad)),
            Err(problem) => {
                let found = rules::BROKEN_WAD
                    .at(Span::at(0), format!("this WAD cannot be read: {problem}"));
                self.faults.push(found.in_file(&Source::under(root_of(&file), file.path(), [])));
            }
        }
    }

    pub fn has_wad(&self, path: &str) -> bool {
        self.wads.contains_key(&path.to_ascii_lowercase())
    }

    fn lumps(&self) -> impl Iterator<Item = String> {
        self.wads.values().flat_map(|wad| {
            wad.list("").into_iter().map(|lump| format!("{}/{lump}", wad.file().path()))
        })
    }
}

impl Files for Archive<'_> {
    fn read(&self, path: &str) -> io::Result<Source> {
        let mut splits =
            path.match_indices('/').map(|(slash, _)| (&path[..slash], &path[slash + 1..]));
        match splits.find_map(|(wad, lump)| Some((self.wads.get(&wad.to_ascii_lowercase())?, lump)))
        {
            Some((wad, lump)) => {
                let (lump, bytes) = wad.lump(lump)?;
                Ok(Source::under(
                    root_of(wad.file()),
                    &format!("{}/{lump}", wad.file().path()),
                    bytes,
                ))
            }
            None => self.loose.ok_or(io::ErrorKind::NotFound)?.read(path),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut all = self.loose.map(|files| files.list(folder)).unwrap_or_default();
        all.extend(self.lumps().filter(|path| paths::under(folder, path).is_some()));
        all.sort_unstable();
        all
    }

    /// With the lumps of the WADs, since the engine finds those by name too.
    fn list_top(&self) -> Vec<String> {
        let loose = self.loose.map(|files| files.list_top()).unwrap_or_default();
        loose.into_iter().chain(self.lumps()).collect()
    }
}

fn root_of(file: &Source) -> &str {
    file.name().strip_suffix(file.path()).unwrap_or_default()
}
