//! An editor's text as the bytes that saving it would give.

use modlang::Encoding;
use modlang::base::paths;
use modlang::base::text::bom_len;

use crate::{Language, Mod};

const BOM: &str = "\u{feff}";

pub(super) struct Document {
    pub text: String,
    /// The editor's name for its language.
    pub language_id: String,
    /// The mods that claim it, each with just this file selected.
    pub homes: Vec<Mod>,
    /// How it is saved, which an editor does not say.
    pub saved_as: SavedAs,
    /// That of the bytes that were last worked out.
    pub encoding: Encoding,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum SavedAs {
    #[default]
    Utf8,
    /// Editors hide the mark, and some games want it.
    Utf8WithBom,
    Windows1252,
}

impl Document {
    /// Goes by the `stored` file, and where that does not tell, by what the game reads.
    pub(super) fn learn_how_it_is_saved(&mut self, stored: &[u8]) {
        let is_windows_1252 = |home: &Mod| {
            home.language() == Language::Clausewitz
                && !paths::has_extension(&home.selected()[0], "yml")
                && home.clausewitz_game().is_some_and(|it| it.encoding() == Encoding::Windows1252)
        };
        let shows_utf8 = !stored.is_ascii() && str::from_utf8(stored).is_ok();
        self.saved_as = if bom_len(stored) > 0 {
            SavedAs::Utf8WithBom
        } else if !shows_utf8 && self.homes.iter().any(is_windows_1252) {
            SavedAs::Windows1252
        } else {
            SavedAs::Utf8
        };
    }

    /// The bytes of the text. What Windows-1252 cannot hold can only be saved as UTF-8.
    pub(super) fn encode(&mut self) -> Vec<u8> {
        self.encoding = Encoding::Utf8;
        if self.saved_as == SavedAs::Windows1252
            && let Some(bytes) = Encoding::Windows1252.encode(&self.text)
        {
            self.encoding = Encoding::Windows1252;
            return bytes.into();
        }
        let hides_bom = self.saved_as == SavedAs::Utf8WithBom && !self.text.starts_with(BOM);
        [if hides_bom { BOM } else { "" }, &self.text].concat().into()
    }
}
