//! The paths that a user gave, split into mods.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use modlang::base::text::printable;
use modlang::{Source, Span};
use rayon::prelude::*;

use crate::config::Config;
use crate::files::{Store, extension_among, shown};
use crate::game_mod::Surroundings;
use crate::languages::Candidate;
use crate::roots::Roots;
use crate::{Error, Findings, Folder, Language, Mod, Settings, rules};

/// Packed mods in these formats are refused by name.
const UNSUPPORTED_ARCHIVES: &[&str] = &["wad", "sd7", "pk7"];

/// The mods under some paths.
#[derive(Clone, Debug)]
pub struct Project {
    mods: Vec<Mod>,
    preface: Findings,
}

struct Discovery<'s> {
    settings: &'s Settings,
    disk: Arc<Store>,
    mods: BTreeMap<(PathBuf, Language), Mod>,
    surroundings: HashMap<Option<PathBuf>, Arc<Surroundings>>,
    preface: Findings,
}

/// One path that the user gave: the roots under it, and how they wrote [`Roots::given`].
struct Given {
    roots: Roots,
    written: PathBuf,
}

impl Project {
    /// Finds the files under `paths` that are not hidden, ignored by Git or excluded, and their mods.
    pub fn discover(paths: &[PathBuf], settings: &Settings) -> Result<Self, Error> {
        let mut discovery = Discovery::new(settings)?;
        for path in paths {
            discovery.add_path(path)?;
        }
        Ok(discovery.finish())
    }

    /// The mods around one file that has these `bytes`, whether or not it is stored at `path`.
    pub fn unsaved(path: &Path, bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        let mut discovery = Discovery::new(settings)?;
        discovery.add_file(path)?;
        let mut project = discovery.finish();
        for game_mod in &mut project.mods {
            for path in &game_mod.selected {
                game_mod.files.set_unsaved(path, bytes);
            }
        }
        Ok(project)
    }

    /// The mods, one for each root and language.
    pub fn mods(&self) -> &[Mod] {
        &self.mods
    }

    /// The same, to keep.
    pub fn into_mods(self) -> Vec<Mod> {
        self.mods
    }

    /// What was found on the way to the mods, such as a damaged archive.
    pub fn preface(&self) -> &Findings {
        &self.preface
    }

    /// Checks every mod, on all cores.
    pub fn check(&self) -> Findings {
        self.gather(self.mods.par_iter().map(Mod::check).collect())
    }

    /// The findings of each mod as those of the project, in a stable order.
    pub fn gather(&self, of_mods: Vec<Findings>) -> Findings {
        Findings::merge(std::iter::once(self.preface.clone()).chain(of_mods))
    }
}

impl<'s> Discovery<'s> {
    fn new(settings: &'s Settings) -> Result<Self, Error> {
        // Opened first, so that a mistyped `--base` is reported even when there is nothing to check.
        let unconfigured = Arc::new(Surroundings::open(None, settings)?);
        Ok(Self {
            settings,
            disk: Arc::default(),
            mods: BTreeMap::new(),
            surroundings: HashMap::from([(None, unconfigured)]),
            preface: Findings::default(),
        })
    }

    fn finish(self) -> Project {
        let mut mods: Vec<_> = self.mods.into_values().collect();
        mods.retain(|game_mod| !game_mod.selected.is_empty());
        for game_mod in &mut mods {
            game_mod.selected.sort_unstable();
            game_mod.selected.dedup();
        }
        Project { mods, preface: self.preface }
    }

    fn add_path(&mut self, path: &Path) -> Result<(), Error> {
        let whole = path.canonicalize().map_err(Error::reading(path))?;
        if whole.is_dir() {
            self.add_folder(path, &whole)
        } else if let Some(format) = extension_among(path, UNSUPPORTED_ARCHIVES) {
            Err(Error::UnsupportedArchive(path.into(), format))
        } else if extension_among(path, Store::ARCHIVES).is_some() {
            self.add_archive(path, &whole)
        } else {
            self.add_file(path)
        }
    }

    fn add_folder(&mut self, written: &Path, whole: &Path) -> Result<(), Error> {
        let roots = Roots::new(Arc::clone(&self.disk), whole.into());
        let mut given = Given { roots, written: written.into() };
        self.surroundings(whole)?;
        let mut walk = ignore::WalkBuilder::new(whole);
        // A user's global ignore file would make a check differ from one machine to the next.
        for entry in walk.require_git(false).git_global(false).build() {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => entry,
                Ok(entry) if entry.path_is_symlink() && entry.path().is_file() => entry,
                Ok(_) => continue,
                Err(cause) => {
                    self.unreadable(written, &cause);
                    continue;
                }
            };
            let file = entry.path();
            if let Some(format) = extension_among(file, UNSUPPORTED_ARCHIVES) {
                self.preface
                    .remarks
                    .insert(format!(".{format} archives are not read; unpack one to check it"));
            } else if extension_among(file, Store::ARCHIVES).is_none() {
                self.offer(&mut given, file, self.settings.language.is_some())?;
            } else if !self.surroundings(file)?.config.excludes(file) {
                self.add_archive(&given.as_written(file), file)?;
            }
        }
        Ok(())
    }

    fn add_archive(&mut self, written: &Path, whole: &Path) -> Result<(), Error> {
        let store = match Store::packed(whole) {
            Ok(store) => Arc::new(store),
            Err(cause) => {
                self.unreadable(written, &cause);
                return Ok(());
            }
        };
        let mut given =
            Given { roots: Roots::new(Arc::clone(&store), whole.into()), written: written.into() };
        for file in store.packed_files() {
            self.offer(&mut given, file, self.settings.language.is_some())?;
        }
        Ok(())
    }

    /// A file that the user named is checked wherever it lies, if its language can be told at all.
    fn add_file(&mut self, written: &Path) -> Result<(), Error> {
        let file = whole_path(written).map_err(Error::reading(written))?;
        let folder = file.parent().unwrap_or(&file);
        let is_link = written.file_name() != file.file_name() || written.is_symlink();
        let written_folder = written.parent().filter(|_| !is_link).unwrap_or(folder);
        let roots = Roots::new(Arc::clone(&self.disk), folder.into());
        let mut given = Given { roots, written: written_folder.into() };
        if let Some(language) = self.settings.language {
            return self.select(&mut given, language, &file, true);
        }
        if !self.offer(&mut given, &file, false)? && !self.offer(&mut given, &file, true)? {
            let name = shown(written);
            let remark = format!(
                "the language of {} is not known; name it with --language",
                printable(&name)
            );
            self.preface.remarks.insert(remark);
        }
        Ok(())
    }

    /// Gives `file` to each language that claims it, and says whether there was one.
    fn offer(&mut self, given: &mut Given, file: &Path, forced: bool) -> Result<bool, Error> {
        let mut claimed = false;
        for &language in Language::ALL {
            if self.settings.language.is_some_and(|only| only != language) {
                continue;
            }
            let root = given.roots.of(language, file.parent().unwrap_or(file));
            let path = shown(file.strip_prefix(&root.folder).unwrap_or(file));
            if language.frontend().claims(Candidate { path: &path, marked: root.marked, forced }) {
                self.select(given, language, file, forced)?;
                claimed = true;
            }
        }
        Ok(claimed)
    }

    fn select(
        &mut self,
        given: &mut Given,
        language: Language,
        file: &Path,
        forced: bool,
    ) -> Result<(), Error> {
        let root = given.roots.of(language, file.parent().unwrap_or(file)).folder;
        let path = shown(file.strip_prefix(&root).unwrap_or(file));
        let key = (root.clone(), language);
        let surroundings = match self.mods.get(&key) {
            Some(known) => Arc::clone(&known.surroundings),
            None => self.surroundings(&root)?,
        };
        let game_mod = match self.mods.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let name = shown(&given.as_written(&root));
                let files = Folder::new(Arc::clone(&given.roots.store), root, name);
                new.insert(Mod {
                    language,
                    files,
                    selected: Vec::new(),
                    forced: BTreeSet::new(),
                    surroundings,
                })
            }
        };
        if !game_mod.surroundings.config.excludes(file) {
            if forced {
                game_mod.forced.insert(path.clone());
            }
            game_mod.selected.push(path);
        }
        Ok(())
    }

    fn surroundings(&mut self, root: &Path) -> Result<Arc<Surroundings>, Error> {
        let config_file = Config::find(root);
        if let Some(known) = self.surroundings.get(&config_file) {
            return Ok(Arc::clone(known));
        }
        let opened = Arc::new(Surroundings::open(config_file.as_deref(), self.settings)?);
        self.surroundings.insert(config_file, Arc::clone(&opened));
        Ok(opened)
    }

    fn unreadable(&mut self, written: &Path, cause: &dyn std::error::Error) {
        let found = rules::UNREADABLE_FILE.at(Span::at(0), format!("this cannot be read: {cause}"));
        self.preface.diagnostics.push(found.in_file(&Source::new(shown(written), [])));
    }
}

impl Given {
    /// `whole`, which lies under or above the given folder, as the user would have written it.
    fn as_written(&self, whole: &Path) -> PathBuf {
        if let Ok(below) = whole.strip_prefix(&self.roots.given) {
            return self.written.components().chain(below.components()).collect();
        }
        let mut written = self.written.clone();
        for folder in self.roots.given.ancestors().take_while(|folder| *folder != whole) {
            match written.components().next_back() {
                Some(Component::Normal(name)) if Some(name) == folder.file_name() => {
                    _ = written.pop()
                }
                Some(Component::Normal(_)) => return whole.into(),
                _ => written.push(".."),
            }
        }
        written
    }
}

/// `path` from the top of the file system and through no link, although its end may not exist yet.
pub(crate) fn whole_path(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let resolved = path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?;
        Some(existing.canonicalize().ok()?.components().chain(rest.components()).collect())
    });
    Ok(resolved.unwrap_or(path))
}
