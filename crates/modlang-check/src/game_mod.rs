//! One mod in one language, with everything that is needed to judge it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use modlang::base::paths;
use modlang::{Diagnostic, Errors, Files, Layers, Source};

use crate::config::Config;
use crate::files::Store;
use crate::findings::{self, Findings};
use crate::languages::{Checked, KnownGames};
use crate::{Analysis, Error, Folder, Language, Settings};

/// One mod's files in one language, and which of them the user asked about.
#[derive(Clone, Debug)]
pub struct Mod {
    pub(crate) language: Language,
    pub(crate) files: Folder,
    /// Whether the root has one of its language's markers.
    pub(crate) is_marked: bool,
    pub(crate) selected: Vec<String>,
    pub(crate) forced: BTreeSet<String>,
    /// The folders that the user asked about, as paths in the mod.
    pub(crate) asked_folders: BTreeSet<String>,
    pub(crate) surroundings: Arc<Surroundings>,
    pub(crate) known_games: Arc<KnownGames>,
}

/// A file, and its text after formatting.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Formatted {
    /// The file as it is.
    pub file: Source,
    /// Its new bytes, or the syntax errors that keep it from being formatted.
    pub result: Result<Vec<u8>, Errors>,
}

/// A configuration, with the folders that it names opened.
#[derive(Debug)]
pub(crate) struct Surroundings {
    pub config: Config,
    base: Option<Folder>,
    dependencies: Vec<Folder>,
    libraries: Vec<Folder>,
    script_docs: Option<Folder>,
    schemas: Option<Folder>,
}

impl Mod {
    /// The language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The game that it was taken for, as `--game` spells it. Only Paradox mods have one.
    pub fn game(&self) -> Option<&'static str> {
        let is_paradox = self.language == Language::Clausewitz;
        is_paradox.then(|| self.clausewitz_game()).flatten().map(|game| game.name())
    }

    /// All of the mod's files.
    pub fn files(&self) -> &Folder {
        &self.files
    }

    /// The same, for putting unsaved text in their place.
    pub fn files_mut(&mut self) -> &mut Folder {
        &mut self.files
    }

    /// The paths that the user asked about and the language claims, in byte order.
    pub fn selected(&self) -> &[String] {
        &self.selected
    }

    /// Whether the user named the file at `path` or a folder around it, and did not just reach it.
    pub(crate) fn is_asked_about(&self, path: &str) -> bool {
        self.selected.binary_search_by(|own| own.as_str().cmp(path)).is_ok()
            || self.asked_folders.iter().any(|folder| paths::under(folder, path).is_some())
    }

    /// Selects what `other`, another view of the same mod, has selected.
    pub fn select_as(&mut self, other: &Self) {
        self.selected.clone_from(&other.selected);
        self.forced.clone_from(&other.forced);
        self.asked_folders.clone_from(&other.asked_folders);
    }

    /// Whether `path` is to be read as this language although its name and place do not say so.
    pub fn is_forced(&self, path: &str) -> bool {
        self.forced.contains(path)
    }

    /// The user's settings, over those of the mod's configuration.
    pub fn settings(&self) -> &Settings {
        &self.surroundings.config.settings
    }

    /// The base game.
    pub fn base(&self) -> Option<&Folder> {
        self.surroundings.base.as_ref()
    }

    /// The mods that this one depends on, in load order.
    pub fn dependencies(&self) -> &[Folder] {
        &self.surroundings.dependencies
    }

    /// The mod, then its dependencies from the last loaded, then the base game.
    pub(crate) fn layers(&self) -> Layers<'_> {
        let behind = self.dependencies().iter().rev().chain(self.base());
        Layers::new(std::iter::once(&self.files).chain(behind).map(|folder| folder as &dyn Files))
    }

    /// Further folders to search for GDL modules.
    pub fn libraries(&self) -> &[Folder] {
        &self.surroundings.libraries
    }

    /// The logs in which a Paradox game lists its triggers and effects.
    pub fn script_docs(&self) -> Option<&Folder> {
        self.surroundings.script_docs.as_ref()
    }

    /// The `.cwt` files that describe a Paradox game's script.
    pub fn schemas(&self) -> Option<&Folder> {
        self.surroundings.schemas.as_ref()
    }

    /// Where `file` is on disk, if it was read from this mod or from one of the folders around it.
    pub fn location(&self, file: &Source) -> Option<PathBuf> {
        self.folders().find(|folder| folder.holds(file))?.location(file.path())
    }

    /// The findings in the selected files and in what they pull in.
    pub fn check(&self) -> Findings {
        findings::sift(self, self.language.frontend().check(self))
    }

    /// The findings in one file, from what an editor's `analysis` keeps.
    pub fn check_file(&self, file: &Source, analysis: &mut dyn Analysis) -> Findings {
        let mut diagnostics = analysis.diagnostics(self, file);
        diagnostics.retain(|found| found.file.as_ref() == Some(file));
        findings::sift(
            self,
            Checked { files: vec![file.clone()], diagnostics, remarks: Vec::new() },
        )
    }

    /// Lays out each selected file whose language has a formatter.
    pub fn format(&self) -> Vec<Formatted> {
        self.language.frontend().format(self)
    }

    /// A diagnostic for each file that was there but could not be read, since the last call.
    pub fn take_unreadable(&self) -> Vec<Diagnostic> {
        self.folders().flat_map(Folder::take_unreadable).collect()
    }

    /// Whether a change at the whole `path` can alter what is read from this mod or the folders around it.
    pub(crate) fn is_touched_by(&self, path: &Path) -> bool {
        self.folders()
            .any(|folder| path.starts_with(folder.root()) || folder.root().starts_with(path))
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &Folder> {
        let others = self.dependencies().iter().chain(self.libraries());
        let guides = self.script_docs().into_iter().chain(self.schemas());
        std::iter::once(&self.files).chain(others).chain(self.base()).chain(guides)
    }
}

impl Surroundings {
    pub(crate) fn open(
        store: &Arc<Store>,
        config_file: Option<&Path>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let config = Config::load(store, config_file, settings)?;
        let settings = &config.settings;
        let open = |path: &Path| Folder::open_in(store, path);
        let open_all =
            |paths: &[PathBuf]| paths.iter().map(|path| open(path)).collect::<Result<_, _>>();
        Ok(Self {
            base: settings.base.as_deref().map(open).transpose()?,
            dependencies: open_all(&settings.mods)?,
            libraries: open_all(&settings.libraries)?,
            script_docs: settings.script_docs.as_deref().map(open).transpose()?,
            schemas: settings.schemas.as_deref().map(open).transpose()?,
            config,
        })
    }
}
