//! An editor's open documents, and the mods that they belong to.

mod analyses;
mod document;
mod survey;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use modlang::{Diagnostic, Encoding, Files, Source};

use self::analyses::{Analyses, SharedAnalysis};
use self::document::{Document, SavedAs};
pub use self::survey::Survey;
use crate::discovery::Discovery;
use crate::files::{Kind, Store, shown};
use crate::languages::KnownGames;
use crate::{Analysis, Defined, Error, Folder, Language, Mod, Project, Settings, Storage, config};

/// What editors call a file that they know nothing about, or one that any program may have.
const GENERAL_LANGUAGES: &[&str] = &["text", "plaintext", "markdown", "lua", "yaml"];

/// The documents that an editor has open, and what is known about their mods.
///
/// Every mod sees the unsaved text of every document. Paths are those that
/// [`whole_path`](Self::whole_path) gives.
///
/// ```
/// use modlang_check::{Settings, Storage, Workspace};
///
/// let mut settings = Settings::default();
/// settings.storage = Some(Storage::memory([("rules.g", "(define burden 40)")]));
/// let mut workspace = Workspace::new(settings);
/// let game = workspace.whole_path("game.g".as_ref());
/// workspace.open(&game, "(include \"rules\") (define load (* burdne 5))", "gdl");
/// assert_eq!(workspace.diagnostics(&game)[0].code(), "gdl/unbound-symbol");
/// ```
pub struct Workspace {
    settings: Settings,
    store: Arc<Store>,
    folders: Vec<PathBuf>,
    documents: BTreeMap<PathBuf, Document>,
    open_mods: BTreeMap<ModKey, OpenMod>,
    /// Shared with surveys, so that a base game is read once.
    known_games: Arc<KnownGames>,
    /// Shared with the latest survey, until a change comes that its analyses do not hear of.
    analyses: Arc<Analyses>,
    /// The documents whose findings are out of date, the one being typed in first.
    stale: VecDeque<PathBuf>,
    changes_since_survey: BTreeSet<PathBuf>,
    problems: Vec<Error>,
}

type ModKey = (PathBuf, Language);

struct OpenMod {
    game_mod: Mod,
    analysis: SharedAnalysis,
    /// Whether a file was saved, and the rest of the mod has yet to take that in.
    is_behind: bool,
}

/// One document as one language sees it.
#[non_exhaustive]
pub struct View<'w> {
    /// Its mod, with just this file selected.
    pub game_mod: &'w Mod,
    /// What the language keeps of that mod.
    pub analysis: &'w mut dyn Analysis,
    /// The document as it would be saved.
    pub file: &'w Source,
}

impl Workspace {
    /// A workspace with no folders and no documents.
    pub fn new(mut settings: Settings) -> Self {
        let store = Arc::new(settings.storage.unwrap_or_else(Storage::disk).0.watched());
        settings.storage = Some(Storage(Arc::clone(&store)));
        Self {
            settings,
            store,
            folders: Vec::new(),
            documents: BTreeMap::new(),
            open_mods: BTreeMap::new(),
            known_games: Arc::default(),
            analyses: Arc::default(),
            stale: VecDeque::new(),
            changes_since_survey: BTreeSet::new(),
            problems: Vec::new(),
        }
    }

    /// `path` from the top and through no link. It need not exist.
    pub fn whole_path(&self, path: &Path) -> PathBuf {
        self.store.whole_path(path).unwrap_or_else(|_| path.into())
    }

    /// Sets the folders whose mods are surveyed. With none, those of the open documents are.
    pub fn set_folders(&mut self, folders: Vec<PathBuf>) {
        let old = std::mem::replace(&mut self.folders, folders);
        self.changes_since_survey.extend(old.into_iter().chain(self.folders.clone()));
    }

    /// Opens a document. The editor's name for its language counts where its own name and place say nothing.
    pub fn open(&mut self, path: &Path, text: &str, language_id: &str) {
        self.notice_changes_on_disk();
        let document = Document {
            text: text.into(),
            language_id: language_id.into(),
            homes: Vec::new(),
            saved_as: SavedAs::default(),
            encoding: Encoding::Utf8,
        };
        self.documents.insert(path.into(), document);
        self.place(path);
        self.share_text(path);
    }

    /// Gives an open document new text.
    pub fn edit(&mut self, path: &Path, text: &str) {
        if let Some(document) = self.documents.get_mut(path) {
            text.clone_into(&mut document.text);
            self.share_text(path);
        }
    }

    /// Makes a document read as it is stored again.
    pub fn close(&mut self, path: &Path) {
        if self.documents.remove(path).is_none() {
            return;
        }
        let last_text = self.store.read(path).ok();
        self.store.set_unsaved(path, None);
        if self.store.read(path).ok() == last_text {
            return;
        }
        if path.ends_with(config::FILE_NAME) || path.ends_with(config::LOCAL_FILE_NAME) {
            self.changed_on_disk([path.into()]);
        } else {
            self.text_changed(path);
            self.saved(path);
            self.changes_since_survey.insert(path.into());
        }
    }

    /// Looks for changes among the files and folders that have been read.
    pub fn notice_changes_on_disk(&mut self) {
        self.changed_on_disk(self.store.take_changes());
    }

    /// Forgets what was read from these files or folders, which were made, changed or removed.
    pub fn changed_on_disk(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let mut may_move_documents = false;
        for path in paths {
            if path.components().any(|part| part.as_os_str() == ".git") {
                continue;
            }
            self.analyses = Arc::default();
            let was_folder = self.store.forget(&path);
            let is_folder = matches!(self.store.resolve(&path), Ok((_, Kind::Folder)));
            if path.ends_with(config::FILE_NAME) || path.ends_with(config::LOCAL_FILE_NAME) {
                self.start_afresh();
            } else if was_folder || is_folder || self.is_a_packed_dependency(&path) {
                self.forget_game_files(&path);
                self.open_mods.retain(|_, open| !open.game_mod.is_touched_by(&path));
            } else if self.documents.contains_key(&path) {
                self.place(&path);
                self.share_text(&path);
                self.saved(&path);
            } else {
                self.text_changed(&path);
                self.saved(&path);
            }
            may_move_documents |= !self.documents.contains_key(&path) || self.open_mods.is_empty();
            self.changes_since_survey.insert(path);
        }
        if may_move_documents {
            self.place_all();
        }
    }

    /// Drops all that was worked out, as after a panic.
    pub fn forget_analyses(&mut self) {
        self.analyses = Arc::default();
        for open in self.open_mods.values_mut() {
            open.analysis = SharedAnalysis::new(open.game_mod.language());
        }
    }

    /// Does a short part of the work that saving has made due, and says whether there was any.
    pub fn catch_up(&mut self) -> bool {
        let Some(open) = self.open_mods.values_mut().find(|open| open.is_behind) else {
            return false;
        };
        open.is_behind = open.analysis.lock().catch_up(&open.game_mod);
        if !open.is_behind {
            let key = key(&open.game_mod);
            self.mark_documents_stale(&key);
        }
        true
    }

    /// The next open document whose findings may have changed since it was last given.
    pub fn next_stale(&mut self) -> Option<PathBuf> {
        let path = self.stale.pop_front()?;
        self.stale.retain(|other| *other != path);
        if self.documents.contains_key(&path) { Some(path) } else { self.next_stale() }
    }

    /// What kept documents from being placed in their mods since the last call, such as a faulty configuration.
    pub fn take_problems(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.problems)
    }

    /// The check of whole mods that is due, if files were saved or changed on disk since the last.
    /// It first waits for all that [`catch_up`](Self::catch_up) has left.
    pub fn take_survey(&mut self) -> Option<Survey> {
        if self.changes_since_survey.is_empty() {
            return None;
        }
        while self.catch_up() {}
        let kept = self.open_mods.iter().map(|(key, open)| (key.clone(), &open.analysis));
        self.analyses = Arc::new(Analyses::new(kept));
        Some(Survey {
            folders: self.surveyed_folders(),
            // An editor cannot open a file in an archive.
            settings: Settings { skip_archives: true, ..self.settings.clone() },
            known_games: Arc::clone(&self.known_games),
            analyses: Arc::clone(&self.analyses),
            changes: std::mem::take(&mut self.changes_since_survey),
        })
    }

    /// An open document as it would be saved.
    pub fn source(&self, path: &Path) -> Option<Source> {
        let encoding = self.documents.get(path)?.encoding;
        Some(Source::new(shown(path), self.store.read(path).ok()?).with_encoding(encoding))
    }

    /// The findings in an open document.
    pub fn diagnostics(&mut self, path: &Path) -> Vec<Diagnostic> {
        self.ask(path, |view| view.game_mod.check_file(view.file, view.analysis).diagnostics)
    }

    /// The answers of each language that claims an open document.
    pub fn ask<A: IntoIterator>(
        &mut self,
        path: &Path,
        mut question: impl FnMut(View<'_>) -> A,
    ) -> Vec<A::Item> {
        let mut answers = Vec::new();
        for home in self.documents.get(path).into_iter().flat_map(|document| &document.homes) {
            let Some(OpenMod { game_mod, analysis, .. }) = self.open_mods.get_mut(&key(home))
            else {
                continue;
            };
            game_mod.select_as(home);
            if let Ok(file) = game_mod.files().read(&home.selected()[0]) {
                answers.extend(question(View {
                    game_mod,
                    analysis: analysis.lock().as_mut(),
                    file: &file,
                }));
            }
        }
        answers
    }

    /// The mods in the folders.
    pub fn mods_in_folders(&self) -> Result<Vec<Mod>, Error> {
        let settings = Settings { skip_archives: true, ..self.settings.clone() };
        Ok(Project::discover(&self.folders, &settings)?.into_mods())
    }

    /// The mods that claim the file at `path` by its name and place, whether or not it is open.
    pub fn mods_of(&self, path: &Path) -> Result<Vec<Mod>, Error> {
        self.homes_of(path, "text")
    }

    /// What the mods in the folders and those of the open documents define.
    pub fn definitions(&mut self) -> Vec<Defined> {
        match self.mods_in_folders() {
            Ok(mods) => mods.iter().for_each(|game_mod| self.open_mod(game_mod)),
            Err(problem) => self.problems.push(problem),
        }
        let open_mods = self.open_mods.values_mut();
        open_mods.flat_map(|open| open.analysis.lock().definitions(&open.game_mod)).collect()
    }

    /// The whole path of a file that an answer names. One in a packed mod has none.
    pub fn path_of(&self, file: &Source) -> Option<PathBuf> {
        let mut folders = self.open_mods.values().flat_map(|open| open.game_mod.folders());
        let folder = folders.find(|folder| folder.holds(file)).filter(|it| !it.is_packed())?;
        let path = folder.location(file.path()).unwrap_or_else(|| folder.root().join(file.path()));
        Some(self.whole_path(&path))
    }

    /// Finds a document's mods, and opens those that are not open yet.
    fn place(&mut self, path: &Path) {
        let Some(language_id) = self.documents.get(path).map(|it| it.language_id.clone()) else {
            return;
        };
        let homes = self.homes_of(path, &language_id).unwrap_or_else(|problem| {
            self.problems.push(problem);
            Vec::new()
        });
        homes.iter().for_each(|home| self.open_mod(home));
        if let Some(document) = self.documents.get_mut(path) {
            document.homes = homes;
            document.learn_how_it_is_saved(&self.store.read_stored(path).unwrap_or_default());
        }
    }

    /// A new marker or folder can put a document in another mod.
    fn place_all(&mut self) {
        for path in Vec::from_iter(self.documents.keys().cloned()) {
            let state = |workspace: &Self| {
                let document = &workspace.documents[&path];
                let homes = document.homes.iter().map(key);
                let open = homes.filter(|key| workspace.open_mods.contains_key(key));
                (Vec::from_iter(open), document.saved_as)
            };
            let before = state(self);
            self.place(&path);
            if state(self) != before {
                self.share_text(&path);
            }
        }
    }

    fn homes_of(&self, path: &Path, language_id: &str) -> Result<Vec<Mod>, Error> {
        let discover = |settings: &Settings| {
            let mut discovery = Discovery::new(settings)?;
            discovery.add_file(path)?;
            Ok(discovery.finish().into_mods())
        };
        let homes: Vec<Mod> = discover(&self.settings)?;
        if homes.iter().any(|home| !home.is_forced(&home.selected()[0])) {
            return Ok(homes);
        }
        if GENERAL_LANGUAGES.contains(&language_id) {
            return Ok(Vec::new());
        }
        let Ok(language) = language_id.parse() else { return Ok(homes) };
        discover(&Settings { language: Some(language), ..self.settings.clone() })
    }

    fn open_mod(&mut self, game_mod: &Mod) {
        if self.open_mods.contains_key(&key(game_mod)) {
            return;
        }
        let game_mod = &Mod { known_games: Arc::clone(&self.known_games), ..game_mod.clone() };
        let open = OpenMod {
            game_mod: game_mod.clone(),
            analysis: self.analyses.of(game_mod),
            is_behind: false,
        };
        self.open_mods.insert(key(game_mod), open);
        self.mark_documents_stale(&key(game_mod));
        if self.folders.is_empty() {
            self.changes_since_survey.insert(game_mod.files().root().into());
        }
    }

    fn start_afresh(&mut self) {
        self.open_mods.clear();
        self.stale.extend(self.documents.keys().cloned());
    }

    fn share_text(&mut self, path: &Path) {
        let Some(document) = self.documents.get_mut(path) else { return };
        let bytes = document.encode();
        let is_new = self.store.read(path).ok().is_none_or(|known| known != bytes);
        self.store.set_unsaved(path, Some(&bytes));
        if is_new {
            self.text_changed(path);
        }
        self.stale.push_front(path.into());
    }

    /// Tells each mod that can see the file at `path`.
    fn text_changed(&mut self, path: &Path) {
        self.forget_game_files(path);
        self.analyses = Arc::default();
        let mut touched = Vec::new();
        for (key, OpenMod { game_mod, analysis, .. }) in &mut self.open_mods {
            let is_around = |folder: &Folder| {
                folder.root() != game_mod.files().root() && path.starts_with(folder.root())
            };
            if game_mod.folders().any(is_around) {
                *analysis = SharedAnalysis::new(game_mod.language());
            } else if let Ok(in_mod) = path.strip_prefix(game_mod.files().root()) {
                analysis.lock().file_changed(&shown(in_mod));
            } else {
                continue;
            }
            touched.push(key.clone());
        }
        touched.iter().for_each(|key| self.mark_documents_stale(key));
    }

    fn saved(&mut self, path: &Path) {
        for ((root, _), open) in &mut self.open_mods {
            open.is_behind |= path.starts_with(root);
        }
    }

    fn forget_game_files(&mut self, changed: &Path) {
        let Some(kept) = self.known_games.after_change(changed) else { return };
        self.known_games = Arc::new(kept);
        for open in self.open_mods.values_mut() {
            open.game_mod.known_games = Arc::clone(&self.known_games);
        }
    }

    fn mark_documents_stale(&mut self, of_mod: &ModKey) {
        for (path, document) in &self.documents {
            if document.homes.iter().any(|home| key(home) == *of_mod) && !self.stale.contains(path)
            {
                self.stale.push_back(path.clone());
            }
        }
    }

    fn is_a_packed_dependency(&self, path: &Path) -> bool {
        let mut folders = self.open_mods.values().flat_map(|open| open.game_mod.folders());
        folders.any(|folder| folder.root() == path)
    }

    /// A lone file's folder may hold anything, and a base game is not the user's to mend.
    fn surveyed_folders(&self) -> Vec<PathBuf> {
        if !self.folders.is_empty() {
            return self.folders.clone();
        }
        let mods = || self.open_mods.values().map(|open| &open.game_mod);
        let is_a_base = |root: &Path| mods().filter_map(Mod::base).any(|base| base.root() == root);
        let roots = mods().filter(|game_mod| game_mod.is_marked).map(|it| it.files().root());
        let roots: BTreeSet<_> = roots.filter(|root| !is_a_base(root)).collect();
        roots.into_iter().map(PathBuf::from).collect()
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace")
            .field("documents", &self.documents.keys())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("file", self.file).finish_non_exhaustive()
    }
}

fn key(game_mod: &Mod) -> ModKey {
    (game_mod.files().root().into(), game_mod.language())
}
