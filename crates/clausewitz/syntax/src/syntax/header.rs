//! What may stand before the text of a file.

use modlang_base::text::{bom_len, utf16};
use modlang_base::{Diagnostic, Span, paths};

use super::lexer::is_blank;
use crate::{Game, rules};

/// The extensions of saves, and the game that writes each. Those of the zips inside `.sav` vary.
const SAVE_EXTENSIONS: &[(&str, Option<Game>)] = &[
    ("ck2", Some(Game::Ck2)),
    ("ck3", Some(Game::Ck3)),
    ("eu4", Some(Game::Eu4)),
    ("eu5", Some(Game::Eu5)),
    ("hoi4", Some(Game::Hoi4)),
    ("rome", Some(Game::Imperator)),
    ("sav", None),
    ("v2", Some(Game::Vic2)),
    ("v3", Some(Game::Vic3)),
];

/// How the first two lines start in the saves that have no header: Stellaris's and Victoria 2's.
const SAVE_STARTS: [[&[u8]; 2]; 2] =
    [[b"version=\"", b"version_control_revision="], [b"date=\"", b"player=\""]];

/// A file's byte-order mark and, for a save, its first line.
pub(crate) struct Header {
    /// The save's header, without its line end.
    pub span: Option<Span>,
    /// The game, where the header names one.
    pub game: Option<Game>,
    /// Where the script starts.
    pub end: usize,
    pub is_save: bool,
}

impl Header {
    /// Reads the start of `file`, or says why it is not script at all.
    pub fn read(file: &[u8]) -> Result<Self, Box<Diagnostic>> {
        if let Some(found) = utf16(file, &rules::ENCODING) {
            return Err(found.into());
        }
        let start = bom_len(file);
        let text = &file[start..];
        let word = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let span = Span::new(start, start + word);
        let named = [("EU4", Game::Eu4), ("HOI4", Game::Hoi4), ("CK2", Game::Ck2)]
            .into_iter()
            .find_map(|(name, game)| Some((game, text[..word].strip_prefix(name.as_bytes())?)));
        let stands_alone = text.get(word).is_none_or(|&byte| is_blank(byte));
        let game = match (named, save_kind(&text[..word]).filter(|_| stands_alone)) {
            _ if text.starts_with(b"PK\x03\x04") => return Err(zipped(span)),
            (Some((_, [b'b', b'i', b'n', ..])), _) | (_, Some(b"01" | b"03" | b"05")) => {
                return Err(binary(span));
            }
            (_, Some(b"02" | b"04")) if memchr::memmem::find(text, b"PK\x03\x04").is_some() => {
                return Err(zipped(span));
            }
            (Some((game, b"txt")), _) if stands_alone => Some(game),
            (_, Some(_)) => None,
            _ => {
                return Ok(Self {
                    span: None,
                    game: None,
                    end: start,
                    is_save: starts_as_save(text),
                });
            }
        };
        Ok(Self { span: Some(span), game, end: span.end(), is_save: true })
    }
}

/// Whether `path` is that of a save or of a member of one, and then its game, if the name tells.
pub(super) fn save_at(path: &str) -> Option<Option<Game>> {
    let is_member = matches!(paths::file_name(path), "gamestate" | "meta" | "ai");
    let save = if is_member { paths::folder(path) } else { path };
    let named = SAVE_EXTENSIONS.iter().find(|(extension, _)| paths::has_extension(save, extension));
    named.map(|&(_, game)| game).or(is_member.then_some(None))
}

fn starts_as_save(text: &[u8]) -> bool {
    SAVE_STARTS.iter().any(|[first, second]| {
        text.starts_with(first)
            && memchr::memchr(b'\n', text).is_some_and(|end| text[end + 1..].starts_with(second))
    })
}

/// The two digits that say how a newer game's save is stored: `SAV`, version, kind, 16 or 24 more.
fn save_kind(word: &[u8]) -> Option<&[u8]> {
    let digits = word.strip_prefix(b"SAV")?;
    matches!(digits.len(), 20 | 28).then(|| &digits[2..4])
}

pub(crate) fn binary(span: Span) -> Box<Diagnostic> {
    (rules::BINARY_SAVE.at(span, "this is a binary (ironman) save, which cannot be read as text"))
        .with_help("`modlang clausewitz text SAVE --tokens FILE` prints it as a text save, which can be edited")
        .into()
}

fn zipped(span: Span) -> Box<Diagnostic> {
    (rules::BINARY_SAVE.at(span, "this is a zipped save, not text"))
        .with_help("open it as a save, which unpacks it")
        .into()
}
