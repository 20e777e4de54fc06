//! The editor's documents by URI, and the workspace that each is checked in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};
use modlang::Source;
use modlang::base::paths;
use modlang_check::{Settings, Storage, Workspace};

use crate::lines::Lines;

const BOM: char = '\u{feff}';

pub(crate) struct Documents {
    settings: Settings,
    /// The files on disk.
    pub workspace: Workspace,
    open: HashMap<Url, Document>,
    uris: HashMap<PathBuf, Url>,
    /// Each workspace folder's whole path, and its path as the editor has it.
    folders: Vec<(PathBuf, PathBuf)>,
}

struct Document {
    text: String,
    version: i32,
    path: PathBuf,
    /// Text that is no file on disk, such as an old revision, must not stand in for one.
    apart: Option<Workspace>,
}

/// An open document, ready for questions.
pub(crate) struct Opened<'d> {
    pub workspace: &'d mut Workspace,
    pub path: &'d Path,
    pub lines: Lines,
    pub version: i32,
}

impl Documents {
    pub(crate) fn new(settings: Settings) -> Self {
        let workspace = Workspace::new(settings.clone());
        Self {
            settings,
            workspace,
            open: HashMap::new(),
            uris: HashMap::new(),
            folders: Vec::new(),
        }
    }

    pub(crate) fn change_folders(&mut self, added: &[Url], removed: &[Url]) {
        let removed: Vec<_> = removed.iter().filter_map(file_path).collect();
        self.folders.retain(|(_, given)| !removed.contains(given));
        for given in added.iter().filter_map(file_path) {
            self.folders.push((self.workspace.whole_path(&given), given));
        }
        self.workspace.set_folders(self.folders.iter().map(|(whole, _)| whole.clone()).collect());
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        self.close(&item.uri);
        let TextDocumentItem { uri, language_id, version, text } = item;
        let on_disk = self.whole_path(&uri).filter(|path| !self.uris.contains_key(path));
        let (path, mut apart) = match on_disk {
            Some(path) => {
                self.uris.insert(path.clone(), uri.clone());
                (path, None)
            }
            None => {
                let mut settings = self.settings.clone();
                settings.storage = Some(Storage::memory::<&str, &str>([]));
                let workspace = Workspace::new(settings);
                (workspace.whole_path(paths::file_name(uri.path()).as_ref()), Some(workspace))
            }
        };
        apart.as_mut().unwrap_or(&mut self.workspace).open(&path, &text, &language_id);
        self.open.insert(uri, Document { text, version, path, apart });
    }

    pub(crate) fn change(
        &mut self,
        uri: &Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(document) = self.open.get_mut(uri) else { return };
        document.version = version;
        document.apply(changes);
        document.apart.as_mut().unwrap_or(&mut self.workspace).edit(&document.path, &document.text);
    }

    /// Closes a document, and gives its path if it stood for a file on disk.
    pub(crate) fn close(&mut self, uri: &Url) -> Option<PathBuf> {
        let document = self.open.remove(uri).filter(|document| document.apart.is_none())?;
        self.uris.remove(&document.path);
        self.workspace.close(&document.path);
        Some(document.path)
    }

    pub(crate) fn get(&mut self, uri: &Url) -> Option<Opened<'_>> {
        let Document { text, version, path, apart } = self.open.get_mut(uri)?;
        let workspace = apart.as_mut().unwrap_or(&mut self.workspace);
        let lines = Lines::new(workspace.source(path)?, text.starts_with(BOM));
        Some(Opened { workspace, path, lines, version: *version })
    }

    /// The next document whose findings are out of date.
    pub(crate) fn next_stale(&mut self) -> Option<Url> {
        if let Some(path) = self.workspace.next_stale() {
            return Some(self.uris.get(&path)?.clone());
        }
        let is_stale =
            |it: &mut Document| it.apart.as_mut().and_then(Workspace::next_stale).is_some();
        self.open.iter_mut().find_map(|(uri, document)| is_stale(document).then(|| uri.clone()))
    }

    /// Whether a document was made from a file, of which it sees nothing else: findings in it would be false.
    pub(crate) fn is_a_copy(&self, uri: &Url) -> bool {
        uri.scheme() != "untitled" && self.open.get(uri).is_some_and(|it| it.apart.is_some())
    }

    pub(crate) fn is_open(&self, path: &Path) -> bool {
        self.uris.contains_key(path)
    }

    pub(crate) fn whole_path(&self, uri: &Url) -> Option<PathBuf> {
        Some(self.workspace.whole_path(&file_path(uri)?))
    }

    /// The file at the whole `path` as the editor names it.
    pub(crate) fn uri_of(&self, path: &Path) -> Option<Url> {
        if let Some(uri) = self.uris.get(path) {
            return Some(uri.clone());
        }
        let mut folders = self.folders.iter();
        let given =
            folders.find_map(|(whole, given)| Some(given.join(path.strip_prefix(whole).ok()?)));
        Url::from_file_path(given.as_deref().unwrap_or(path)).ok()
    }

    /// The URI and lines of a `file` that an answer about the document `asked` names.
    pub(crate) fn locate(&self, asked: Option<&Url>, file: &Source) -> Option<(Url, Lines)> {
        if let Some((uri, document)) = asked.and_then(|uri| self.open.get_key_value(uri))
            && let Some(apart) = &document.apart
        {
            return Some((uri.clone(), document.lines(apart)?));
        }
        self.locate_path(&self.workspace.path_of(file)?, file)
    }

    /// The same, for a `file` that is known to lie at the whole `path`.
    pub(crate) fn locate_path(&self, path: &Path, file: &Source) -> Option<(Url, Lines)> {
        let uri = self.uri_of(path)?;
        let lines = self.open.get(&uri).and_then(|document| document.lines(&self.workspace));
        Some((uri, lines.unwrap_or_else(|| Lines::of_stored(file))))
    }

    pub(crate) fn forget_analyses(&mut self) {
        let apart = self.open.values_mut().filter_map(|document| document.apart.as_mut());
        apart.chain([&mut self.workspace]).for_each(Workspace::forget_analyses);
    }
}

impl Document {
    fn lines(&self, workspace: &Workspace) -> Option<Lines> {
        Some(Lines::new(workspace.source(&self.path)?, self.text.starts_with(BOM)))
    }

    /// Editors send the changes of one edit from the last to the first. Those are made in one pass.
    fn apply(&mut self, changes: Vec<TextDocumentContentChangeEvent>) {
        let mut changes = changes.into_iter().peekable();
        while let Some(last) = changes.next() {
            let Some(range) = last.range else {
                self.text = last.text;
                continue;
            };
            let mut run = vec![(range, last.text)];
            while let Some(range) = changes.peek().and_then(|change| change.range)
                && range.start.max(range.end) < run[run.len() - 1].0.start
            {
                run.extend(changes.next().map(|change| (range, change.text)));
            }
            let lines = Lines::new(Source::new("", self.text.as_str()), true);
            let (mut changed, mut copied) = (String::new(), 0);
            for (range, new) in run.into_iter().rev() {
                let start = lines.offset(range.start).max(copied);
                changed.extend([&self.text[copied..start], &new]);
                copied = lines.offset(range.end).max(start);
            }
            self.text = changed + &self.text[copied..];
        }
    }
}

/// `Url` would also turn `git:/a/b` into a path.
fn file_path(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}
