//! The open documents, and the mods that they belong to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};
use modlang::base::text::bom_len;
use modlang::{Diagnostic, Files, Source};
use modlang_check::{Analysis, Error, Language, Mod, Project, Settings};

use crate::text::Text;

/// What editors call a file that they know nothing about.
const PROSE: &[&str] = &["text", "plaintext", "markdown"];

pub(crate) struct Workspace {
    settings: Settings,
    documents: BTreeMap<Url, Document>,
    open_mods: BTreeMap<(PathBuf, Language), OpenMod>,
}

pub(crate) struct Document {
    pub text: Text,
    pub version: i32,
    language_id: String,
    /// The mods that claim it, each with just this file selected.
    homes: Vec<Mod>,
}

/// A mod with the unsaved text of all its open documents.
struct OpenMod {
    game_mod: Mod,
    analysis: Box<dyn Analysis>,
}

/// One document as one language sees it.
pub(crate) struct View<'w> {
    pub game_mod: &'w Mod,
    pub analysis: &'w mut dyn Analysis,
    pub file: &'w Source,
    pub text: &'w Text,
}

impl Workspace {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { settings, documents: BTreeMap::new(), open_mods: BTreeMap::new() }
    }

    pub(crate) fn document(&self, uri: &Url) -> Option<&Document> {
        self.documents.get(uri)
    }

    /// The open document that is stored at `path`.
    pub(crate) fn document_at(&self, path: &Path) -> Option<(&Url, &Document)> {
        self.documents.iter().find(|(_, document)| {
            document.homes.iter().any(|home| home.files().root().join(&home.selected()[0]) == path)
        })
    }

    pub(crate) fn uris(&self) -> Vec<Url> {
        self.documents.keys().cloned().collect()
    }

    /// The other open documents that can see `uri`.
    pub(crate) fn neighbours(&self, uri: &Url) -> Vec<Url> {
        let keys: Vec<_> =
            self.document(uri).into_iter().flat_map(|own| &own.homes).map(key).collect();
        let shares =
            |document: &Document| document.homes.iter().any(|home| keys.contains(&key(home)));
        let neighbours =
            self.documents.iter().filter(|(other, document)| *other != uri && shares(document));
        neighbours.map(|(other, _)| other.clone()).collect()
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) -> Result<(), Error> {
        let stored = std::fs::read(path_of(&item.uri)).unwrap_or_default();
        let text = Text::new(item.text, bom_len(&stored) > 0);
        let document = Document {
            text,
            version: item.version,
            language_id: item.language_id,
            homes: Vec::new(),
        };
        self.documents.insert(item.uri.clone(), document);
        self.place(&item.uri)
    }

    pub(crate) fn change(
        &mut self,
        uri: &Url,
        version: i32,
        changes: &[TextDocumentContentChangeEvent],
    ) {
        if let Some(document) = self.documents.get_mut(uri) {
            document.version = version;
            changes.iter().for_each(|change| document.text.change(change.range, &change.text));
            self.share_text(uri);
        }
    }

    pub(crate) fn close(&mut self, uri: &Url) -> Result<(), Error> {
        let Some(document) = self.documents.remove(uri) else { return Ok(()) };
        let mut is_known = true;
        for home in &document.homes {
            if let Some(open) = self.open_mods.get_mut(&key(home)) {
                let path = &home.selected()[0];
                open.game_mod.files_mut().clear_unsaved(path);
                open.analysis.file_changed(path);
                is_known &= open.game_mod.files().read(path).is_ok();
            }
        }
        // A file made since the mod's folders were listed would otherwise vanish with its document.
        if is_known { Ok(()) } else { self.reload() }
    }

    /// Forgets everything that was read from disk.
    pub(crate) fn reload(&mut self) -> Result<(), Error> {
        self.open_mods.clear();
        let placed: Vec<_> = self.uris().iter().map(|uri| self.place(uri)).collect();
        placed.into_iter().collect()
    }

    pub(crate) fn diagnostics(&mut self, uri: &Url) -> Vec<Diagnostic> {
        self.ask(uri, |view| view.game_mod.check_file(view.file, view.analysis).diagnostics)
    }

    /// The answers of each language that claims the document.
    pub(crate) fn ask<A: IntoIterator>(
        &mut self,
        uri: &Url,
        mut question: impl FnMut(View<'_>) -> A,
    ) -> Vec<A::Item> {
        let mut answers = Vec::new();
        let Some(document) = self.documents.get(uri) else { return answers };
        for home in &document.homes {
            let Some(OpenMod { game_mod, analysis }) = self.open_mods.get_mut(&key(home)) else {
                continue;
            };
            game_mod.select_as(home);
            if let Ok(file) = game_mod.files().read(&home.selected()[0]) {
                let view = View {
                    game_mod,
                    analysis: analysis.as_mut(),
                    file: &file,
                    text: &document.text,
                };
                answers.extend(question(view));
            }
        }
        answers
    }

    /// Finds the document's mods, and opens those that are not open yet.
    fn place(&mut self, uri: &Url) -> Result<(), Error> {
        let Some(document) = self.documents.get_mut(uri) else { return Ok(()) };
        document.homes.clear();
        let discover = |settings: &Settings| {
            Project::unsaved(&path_of(uri), &[], settings).map(Project::into_mods)
        };
        let mut homes = discover(&self.settings)?;
        // The editor's name for the language settles only what the file's name and place leave open.
        if homes.iter().all(|home| home.is_forced(&home.selected()[0])) {
            let mut settings = self.settings.clone();
            settings.language = document.language_id.parse().ok();
            if PROSE.contains(&document.language_id.as_str()) {
                homes.clear();
            } else if settings.language.is_some() {
                homes = discover(&settings)?;
            }
        }
        document.homes = homes;
        for home in &document.homes {
            let open = || OpenMod { game_mod: home.clone(), analysis: home.language().analysis() };
            self.open_mods.entry(key(home)).or_insert_with(open);
        }
        self.share_text(uri);
        Ok(())
    }

    fn share_text(&mut self, uri: &Url) {
        let Some(document) = self.documents.get(uri) else { return };
        for home in &document.homes {
            if let Some(open) = self.open_mods.get_mut(&key(home)) {
                open.analysis.file_changed(&home.selected()[0]);
                open.game_mod.files_mut().set_unsaved(&home.selected()[0], document.text.bytes());
            }
        }
    }
}

fn key(game_mod: &Mod) -> (PathBuf, Language) {
    (game_mod.files().root().into(), game_mod.language())
}

/// A document that was never saved counts as a file in the current folder.
fn path_of(uri: &Url) -> PathBuf {
    uri.to_file_path().unwrap_or_else(|()| modlang::base::paths::file_name(uri.path()).into())
}
