//! Finding the files under the paths that a user gave, and the mod of each.

mod ignored;
mod roots;
mod walk;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Display;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use modlang::Source;
use modlang::base::text::printable;

use self::roots::Roots;
use crate::config::Config;
use crate::files::{Kind, Storage, Store, extension_among, shown, unreadable};
use crate::game_mod::Surroundings;
use crate::languages::Candidate;
use crate::languages::KnownGames;
use crate::{Error, Findings, Folder, Language, Mod, Project, Settings};

/// Packed mods in these formats are refused by name.
const UNSUPPORTED_ARCHIVES: &[&str] = &["sd7", "pk7"];

pub(crate) struct Discovery<'s> {
    settings: &'s Settings,
    /// Where configurations and the folders that they name are found.
    everything: Arc<Store>,
    /// Where mods are found.
    store: Arc<Store>,
    mods: BTreeMap<(PathBuf, Language), Mod>,
    surroundings: HashMap<Option<PathBuf>, Arc<Surroundings>>,
    known_games: Arc<KnownGames>,
    /// The whole paths that the user gave.
    named: HashSet<PathBuf>,
    preface: Findings,
}

/// One path that the user gave: the roots under it, and how they wrote [`Roots::given`].
struct Given {
    roots: Roots,
    written: PathBuf,
    /// Whether they gave the whole folder, or only one file in it.
    is_folder: bool,
}

impl<'s> Discovery<'s> {
    pub(crate) fn new(settings: &'s Settings) -> Result<Self, Error> {
        let Storage(everything) = settings.storage.clone().unwrap_or_else(Storage::disk);
        let store = match &settings.only {
            Some(only) => Arc::new(Store::part_of_disk(Arc::clone(only))),
            None => Arc::clone(&everything),
        };
        // Opened first, so that a mistyped `--base` is reported even when there is nothing to check.
        let unconfigured = Arc::new(Surroundings::open(&everything, None, settings)?);
        Ok(Self {
            settings,
            everything,
            store,
            mods: BTreeMap::new(),
            surroundings: HashMap::from([(None, unconfigured)]),
            known_games: Arc::default(),
            named: HashSet::new(),
            preface: Findings::default(),
        })
    }

    pub(crate) fn finish(self) -> Project {
        let mut mods: Vec<_> = self.mods.into_values().collect();
        mods.retain(|game_mod| !game_mod.selected.is_empty());
        for game_mod in &mut mods {
            game_mod.selected.sort_unstable();
            game_mod.selected.dedup();
        }
        Project { mods, preface: self.preface }
    }

    pub(crate) fn add_paths(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        self.named.extend(paths.iter().filter_map(|path| self.store.whole_path(path).ok()));
        paths.iter().try_for_each(|path| self.add_path(path))
    }

    fn add_path(&mut self, path: &Path) -> Result<(), Error> {
        let (whole, kind) = self.store.resolve(path).map_err(Error::reading(path))?;
        if kind == Kind::Folder {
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
        let roots = Roots::new(Arc::clone(&self.store), whole.into());
        // A faulty configuration is reported even when there is nothing to check.
        self.surroundings(whole)?;
        walk::walk(self, Given { roots, written: written.into(), is_folder: true })
    }

    fn add_archive(&mut self, written: &Path, whole: &Path) -> Result<(), Error> {
        let store = match self.store.unpack(whole) {
            Ok(store) => Arc::new(store),
            Err(cause) => {
                self.unreadable(written, &cause);
                return Ok(());
            }
        };
        let roots = Roots::new(Arc::clone(&store), whole.into());
        let mut given = Given { roots, written: written.into(), is_folder: true };
        for file in store.packed_files() {
            self.offer(&mut given, file, self.settings.language.is_some())?;
        }
        Ok(())
    }

    /// A file that the user named is checked wherever it lies, if its language can be told at all.
    pub(crate) fn add_file(&mut self, written: &Path) -> Result<(), Error> {
        let file = self.store.whole_path(written).map_err(Error::reading(written))?;
        let folder = file.parent().unwrap_or(&file);
        let is_link = written.file_name() != file.file_name()
            || self.store.is_on_disk() && written.is_symlink();
        let written_folder = written.parent().filter(|_| !is_link).unwrap_or(folder);
        let roots = Roots::new(Arc::clone(&self.store), folder.into());
        let mut given = Given { roots, written: written_folder.into(), is_folder: false };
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
        let claimants = self.claimants(given, file, forced);
        for &language in &claimants {
            self.select(given, language, file, forced)?;
        }
        Ok(!claimants.is_empty())
    }

    fn claimants(&mut self, given: &mut Given, file: &Path, forced: bool) -> Vec<Language> {
        let only = self.settings.language;
        let (folder, name) = folder_and_name(file);
        let claims = |language: &Language| {
            let root = given.roots.of(*language, folder);
            let path = root.path_of(&name);
            let claims =
                |marked| language.frontend().claims(Candidate { path: &path, marked, forced });
            // Naming the Paradox game says as much as a marker does.
            claims(root.marked)
                || *language == Language::Clausewitz
                    && claims(true)
                    && self
                        .surroundings(&root.folder)
                        .is_ok_and(|own| own.config.settings.game.is_some())
        };
        let is_wanted = |language: &Language| only.is_none_or(|only| only == *language);
        Language::ALL.iter().copied().filter(is_wanted).filter(claims).collect()
    }

    fn select(
        &mut self,
        given: &mut Given,
        language: Language,
        file: &Path,
        forced: bool,
    ) -> Result<(), Error> {
        let (folder, name) = folder_and_name(file);
        let root = given.roots.of(language, folder);
        let (path, marked, root) = (root.path_of(&name), root.marked, root.folder.clone());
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
                    is_marked: marked,
                    selected: Vec::new(),
                    forced: BTreeSet::new(),
                    asked_folders: BTreeSet::new(),
                    surroundings,
                    known_games: Arc::clone(&self.known_games),
                })
            }
        };
        if given.is_folder {
            let below_root = given.roots.given.strip_prefix(game_mod.files.root());
            game_mod.asked_folders.insert(below_root.map(shown).unwrap_or_default());
        }
        if !game_mod.surroundings.config.excludes(file) {
            if forced {
                game_mod.forced.insert(path.clone());
            }
            game_mod.selected.push(path);
        }
        Ok(())
    }

    fn surroundings(&mut self, root: &Path) -> Result<Arc<Surroundings>, Error> {
        let config_file =
            (!self.settings.isolated).then(|| Config::find(&self.everything, root)).flatten();
        if let Some(known) = self.surroundings.get(&config_file) {
            return Ok(Arc::clone(known));
        }
        let opened =
            Arc::new(Surroundings::open(&self.everything, config_file.as_deref(), self.settings)?);
        self.surroundings.insert(config_file, Arc::clone(&opened));
        Ok(opened)
    }

    fn unreadable(&mut self, written: &Path, cause: &dyn Display) {
        let name = Some(shown(written)).filter(|name| !name.is_empty());
        let file = Source::new(name.unwrap_or_else(|| ".".into()), []);
        self.preface.diagnostics.push(unreadable(&file, cause));
    }
}

fn folder_and_name(file: &Path) -> (&Path, String) {
    (file.parent().unwrap_or(file), shown(file.file_name().unwrap_or_default().as_ref()))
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
