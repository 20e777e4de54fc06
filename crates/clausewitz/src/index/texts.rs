//! The keys of a mod's localisation. They are kept apart from the names of script, since a name
//! that has a text is not defined by that.

use std::sync::OnceLock;

use modlang_base::{Diagnostic, Source, Span};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Mention, Mode};
use crate::load::{Cover, Loaded, Stack};
use crate::localisation::{self, language_of};
use crate::profile::{Kind, Profile, TextRules};
use crate::{check, parallel};

/// Far more than any game has languages.
const COMPARED_ENTRIES: usize = 64;

#[derive(Default)]
pub(crate) struct Texts {
    /// In the order in which the game reads them.
    pub files: Vec<TextFile>,
    by_key: OnceLock<FxHashMap<SmolStr, Places>>,
}

/// The file of each entry of a key, and its index there.
type Places = SmallVec<[(u32, u32); 2]>;

pub(crate) struct TextFile {
    pub loaded: Loaded,
    /// Whether a later mod has a file in its place.
    pub is_hidden: bool,
    pub entries: Vec<Text>,
    /// Each `$name$`, with the index of its entry.
    pub references: Vec<(usize, Span)>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) struct Text {
    pub key: SmolStr,
    pub language: SmolStr,
    pub key_span: Span,
    pub text_span: Span,
}

/// An entry, and its file.
#[derive(Clone, Copy)]
pub(crate) struct Written<'t> {
    pub file: &'t TextFile,
    pub text: &'t Text,
}

impl Texts {
    /// Reads the localisation of mods. The files of the layer `checked` also get their findings.
    pub fn of_mods(stack: &Stack<'_>, checked: usize) -> Self {
        let (files, cover) = stack
            .read(TextRules::FOLDERS.iter().copied(), |path| stack.profile.is_localisation(path));
        Self::gather(stack.profile, &files, &cover, Some(checked))
    }

    /// Reads a base game's English, which has every key, or all its languages if it has none.
    pub fn of_base(stack: &Stack<'_>) -> Self {
        let read = |is_wanted: fn(&str) -> bool| {
            let is_read = |path: &str| stack.profile.is_localisation(path) && is_wanted(path);
            stack.read(stack.profile.localisation.folders.iter().copied(), is_read).0
        };
        let english = read(|path| language_of(path).is_none_or(|language| language == "english"));
        let has_english = english.iter().any(|file| language_of(file.path()).is_some());
        let files = if has_english { english } else { read(|_| true) };
        Self::gather(stack.profile, &files, &Cover::default(), None)
    }

    pub fn file(&self, source: &Source) -> Option<&TextFile> {
        self.files.iter().find(|file| file.loaded.source == *source)
    }

    /// Takes `source` in place of the file of the same name. Tells whether there was one.
    pub fn update(&mut self, profile: &Profile, source: &Source, checked: usize) -> bool {
        let Some(file) = self.files.iter_mut().find(|file| file.loaded.source == *source) else {
            return false;
        };
        if file.loaded.source.bytes() != source.bytes() {
            let loaded = Loaded { source: source.clone(), layer: file.loaded.layer };
            *file = TextFile::read(profile, &loaded, file.is_hidden, loaded.layer == checked);
            self.by_key.take();
        }
        true
    }

    /// Each entry of `key` that the game reads, in any language.
    pub fn written<'t>(&'t self, key: &str) -> impl Iterator<Item = Written<'t>> + Clone + use<'t> {
        self.by_key().get(key).into_iter().flatten().map(|&(file, index)| {
            let file = &self.files[file as usize];
            Written { file, text: &file.entries[index as usize] }
        })
    }

    /// The first of those, which are all that a mod has unless it repeats the key without end.
    pub fn compared<'t>(&'t self, key: &str) -> impl Iterator<Item = Written<'t>> + use<'t> {
        self.written(key).take(COMPARED_ENTRIES)
    }

    pub fn has(&self, key: &str) -> bool {
        self.by_key().contains_key(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.by_key().keys().map(SmolStr::as_str)
    }

    pub fn read_files(&self) -> impl Iterator<Item = &TextFile> {
        self.files.iter().filter(|file| !file.is_hidden)
    }

    fn gather(profile: &Profile, files: &[Loaded], cover: &Cover, checked: Option<usize>) -> Self {
        let files = parallel::map(files, |_, file| {
            TextFile::read(
                profile,
                file,
                cover.hider(profile, file).is_some(),
                Some(file.layer) == checked,
            )
        });
        Self { files, by_key: OnceLock::new() }
    }

    fn by_key(&self) -> &FxHashMap<SmolStr, Places> {
        self.by_key.get_or_init(|| {
            let mut by_key = FxHashMap::<_, Places>::default();
            by_key.reserve(self.files.iter().map(|file| file.entries.len()).sum());
            for (file, id) in self.files.iter().zip(0..).filter(|(file, _)| !file.is_hidden) {
                for (text, index) in file.entries.iter().zip(0..) {
                    by_key.entry(text.key.clone()).or_default().push((id, index));
                }
            }
            by_key
        })
    }
}

impl TextFile {
    fn read(profile: &Profile, loaded: &Loaded, is_hidden: bool, is_checked: bool) -> Self {
        let source = loaded.source.clone().with_encoding(localisation::encoding_of(loaded.path()));
        let (document, diagnostics) = check::examine_texts(profile, &source, is_checked);
        let (mut entries, mut references) = (Vec::new(), Vec::new());
        for entry in document.entries() {
            references.extend(entry.references().map(|name| (entries.len(), name)));
            entries.push(Text {
                key: entry.key().into(),
                language: entry.language().unwrap_or_default().into(),
                key_span: entry.key_span(),
                text_span: entry.text_span(),
            });
        }
        entries.shrink_to_fit();
        let loaded = Loaded { source: source.clone(), layer: loaded.layer };
        Self { loaded, is_hidden, entries, references, diagnostics }
    }

    pub fn source(&self) -> &Source {
        &self.loaded.source
    }

    /// Whether it lies in a `replace` folder, whose keys beat all others.
    pub fn replaces(&self) -> bool {
        self.loaded.path().split('/').any(|folder| folder.eq_ignore_ascii_case("replace"))
    }

    /// Each key that it defines or refers to.
    pub fn mentions(&self) -> impl Iterator<Item = (Mode, Span)> {
        let keys = self.entries.iter().map(|text| (Mode::Defines, text.key_span));
        keys.chain(self.references.iter().map(|&(_, name)| (Mode::Uses, name)))
    }

    pub fn mention(&self, (mode, span): (Mode, Span)) -> Mention {
        Mention::at(Kind::LOCALISATION, mode, self.source(), span)
    }
}

impl<'t> Written<'t> {
    pub fn text(self) -> &'t [u8] {
        &self.file.source().bytes()[self.text.text_span.range()]
    }

    pub fn mention(self) -> Mention {
        self.file.mention((Mode::Defines, self.text.key_span))
    }
}
