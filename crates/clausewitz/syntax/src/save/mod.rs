//! Saves in the containers that the games put them in.

mod line;
mod metadata;
mod packed;
mod text;

use std::borrow::Cow;
use std::io::Read;

use modlang_base::text::quoted;
use modlang_base::{Errors, Span};

use self::line::Line;
use self::packed::{Packed, ZIP_SIGNATURE, damaged};
use self::text::Decoder;
use crate::syntax::header::{self, Header};
use crate::{BinaryOptions, rules};

const EU4_HEADER: &[u8] = b"EU4txt";

/// A save of any game, plain or zipped. Nothing is unpacked until it is asked for.
///
/// ```
/// # use clausewitz_syntax as clausewitz;
/// let save = clausewitz::Save::open(b"EU4txt\nplayer=\"POR\"")?;
/// let text = save.gamestate()?;
/// let tape = clausewitz::parse(&text).into_result()?;
/// assert_eq!(tape.root().get("player").unwrap().to_string(), "POR");
/// # Ok::<(), clausewitz::Errors>(())
/// ```
#[derive(Clone, Debug)]
pub struct Save<'a> {
    file: &'a [u8],
    packed: Option<Packed<'a>>,
    /// Present if binary parts are to be given as text.
    decoder: Option<Decoder<'a>>,
}

impl<'a> Save<'a> {
    /// Opens a text save. Any other script counts as a plain save; a binary save or a damaged zip is refused.
    pub fn open(file: &'a [u8]) -> Result<Self, Errors> {
        if text::is_binary(file) {
            return Err((*header::binary(Span::at(0))).into());
        }
        Self::unwrap(file)
    }

    /// Opens a text or a binary save. Every part of a binary one is given as text, and none can be replaced.
    ///
    /// ```
    /// # use clausewitz_syntax as clausewitz;
    /// use clausewitz::{BinaryOptions, Save, TokenList};
    ///
    /// let tokens = TokenList::parse(b"0x7f01 player")?;
    /// let options = BinaryOptions::new().with_tokens(&tokens);
    /// let save = Save::open_with(b"EU4bin\x01\x7f\x01\0\x0f\0\x03\0POR", options)?;
    /// assert_eq!(save.gamestate()?, &b"EU4txt\nplayer=\"POR\"\n"[..]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open_with(file: &'a [u8], options: BinaryOptions<'a>) -> Result<Self, Errors> {
        let save = Self::unwrap(file)?;
        Ok(Self { decoder: Some(Decoder::new(&save, options)?), ..save })
    }

    /// Whether it is a binary (ironman) save.
    pub fn is_binary(&self) -> bool {
        text::is_binary(self.file) || self.packed.as_ref().is_some_and(text::holds_binary)
    }

    /// The names of the files in its zip, such as `gamestate` and `meta`. A plain save has none.
    pub fn members(&self) -> &[String] {
        self.packed.as_ref().map_or(&[], |packed| &packed.names)
    }

    /// The name of the member that holds the game: `gamestate`, or else the largest.
    pub fn gamestate_name(&self) -> Option<&str> {
        self.packed.as_ref().map(|packed| packed.names[packed.gamestate].as_str())
    }

    /// The text of the game, ready for [`parse`](crate::parse).
    pub fn gamestate(&self) -> Result<Cow<'a, [u8]>, Errors> {
        match &self.packed {
            Some(packed) => self.decode(packed.unpack(packed.gamestate)?.into()),
            None => self.decode(self.file.into()),
        }
    }

    /// The same text as a stream for a [`Reader`](crate::Reader), whatever its size.
    pub fn stream(&mut self) -> Result<impl Read, Errors> {
        let stream: Box<dyn Read> = match &mut self.packed {
            Some(packed) => Box::new(packed.zip.by_index(packed.gamestate).map_err(damaged)?),
            None => Box::new(self.file),
        };
        match &self.decoder {
            Some(decoder) => decoder.stream(stream),
            None => Ok(stream),
        }
    }

    /// The short summary that a zipped save keeps beside the game, if it has one.
    pub fn metadata(&self) -> Result<Option<Cow<'a, [u8]>>, Errors> {
        self.stored_metadata()?.map(|metadata| self.decode(metadata)).transpose()
    }

    /// The text of the member called `name`.
    pub fn member(&self, name: &str) -> Result<Vec<u8>, Errors> {
        let (packed, index) = self.find(name)?;
        self.decode(packed.unpack(index)?.into()).map(Cow::into_owned)
    }

    /// The whole save as one plain text save. Stellaris has no such form, and gives its gamestate.
    pub fn to_text(&self) -> Result<Cow<'a, [u8]>, Errors> {
        let game = self.gamestate()?;
        if self.packed.is_none() || Line::read(&game).is_some() {
            return Ok(game);
        }
        let metadata = self.metadata()?.unwrap_or_default();
        if let Some(line) = Line::read(self.file) {
            // The games repeat the metadata at the start of the gamestate.
            let lacking = if game.starts_with(&metadata) { &[][..] } else { &metadata };
            return Ok([&line.of_text(metadata.len()), lacking, &game].concat().into());
        }
        let (Some(metadata), Some(rest)) =
            (metadata.strip_prefix(EU4_HEADER), game.strip_prefix(EU4_HEADER))
        else {
            return Ok(game);
        };
        let ai = self.find("ai").ok().map(|_| self.member("ai")).transpose()?.unwrap_or_default();
        Ok([EU4_HEADER, metadata, rest, ai.strip_prefix(EU4_HEADER).unwrap_or(&ai)].concat().into())
    }

    /// The whole save with `text` as its game. In a newer game's save, the metadata and its length follow
    /// the change. The other members are copied as they are.
    pub fn with_gamestate(&self, text: &[u8]) -> Result<Vec<u8>, Errors> {
        self.require_text()?;
        let Some(packed) = &self.packed else {
            return Ok(metadata::measured(self.file, text).unwrap_or_else(|| text.into()));
        };
        let Some(copy) = self.stored_metadata()?.filter(|_| Line::read(self.file).is_some()) else {
            return packed
                .repack(&self.file[..packed.start], &[(packed.gamestate, text)])
                .map_err(damaged);
        };
        let old = packed.unpack(packed.gamestate)?;
        let text = metadata::measured(&old, text).map_or(Cow::Borrowed(text), Cow::Owned);
        let new = metadata::following(&copy, &old, &text);
        let meta = packed.index("meta").filter(|_| new != *copy).map(|index| (index, &new[..]));
        let texts: Vec<_> = meta.into_iter().chain([(packed.gamestate, &text[..])]).collect();
        packed.repack(&self.before_zip(packed, &copy, &new), &texts).map_err(damaged)
    }

    /// The whole save with `text` in place of the member called `name`.
    pub fn with_member(&self, name: &str, text: &[u8]) -> Result<Vec<u8>, Errors> {
        self.require_text()?;
        let (packed, index) = self.find(name)?;
        let before = match name {
            _ if index == packed.gamestate => return self.with_gamestate(text),
            "meta" => self.before_zip(packed, &packed.unpack(index)?, text),
            _ => self.file[..packed.start].into(),
        };
        packed.repack(&before, &[(index, text)]).map_err(damaged)
    }

    fn unwrap(file: &'a [u8]) -> Result<Self, Errors> {
        let start = match Line::read(file) {
            _ if file.starts_with(ZIP_SIGNATURE) => Some(0),
            Some(line) if !line.may_be_zipped() => None,
            // Binary metadata may hold the signature by chance, and the length of text may be stale.
            Some(line) => match line.split(file).1 {
                zip if zip.starts_with(ZIP_SIGNATURE) => Some(file.len() - zip.len()),
                _ => memchr::memmem::find(file, ZIP_SIGNATURE),
            },
            None if text::is_binary(file) => None,
            None => Header::read(file).map(|_| None).map_err(|refusal| *refusal)?,
        };
        let packed = start.map(|start| Packed::open(file, start)).transpose()?;
        Ok(Self { file, packed, decoder: None })
    }

    fn decode(&self, part: Cow<'a, [u8]>) -> Result<Cow<'a, [u8]>, Errors> {
        match &self.decoder {
            Some(decoder) => decoder.text(part),
            None => Ok(part),
        }
    }

    fn require_text(&self) -> Result<(), Errors> {
        if self.is_binary() { Err((*header::binary(Span::at(0))).into()) } else { Ok(()) }
    }

    /// A `meta` member, or else what stands between the first line and the zip.
    fn stored_metadata(&self) -> Result<Option<Cow<'a, [u8]>>, Errors> {
        let Some(packed) = &self.packed else { return Ok(None) };
        match packed.index("meta") {
            Some(index) => packed.unpack(index).map(|text| Some(text.into())),
            None => Ok(Line::read(self.file)
                .and_then(|line| self.file.get(line.0.len()..packed.start))
                .map(Cow::Borrowed)),
        }
    }

    /// What stands before the zip, once the metadata has changed from `old` to `new`.
    fn before_zip(&self, packed: &Packed<'_>, old: &[u8], new: &[u8]) -> Vec<u8> {
        let before = &self.file[..packed.start];
        match Line::read(before) {
            Some(line) if line.0.len() < before.len() => {
                [&line.with_metadata_len(new.len()), new].concat()
            }
            Some(line) if line.metadata_len() == old.len() => line.with_metadata_len(new.len()),
            _ => before.into(),
        }
    }

    fn find(&self, name: &str) -> Result<(&Packed<'a>, usize), Errors> {
        let index = self.members().iter().position(|member| member == name);
        self.packed.as_ref().zip(index).ok_or_else(|| {
            let message = format!("this save has no member called {}", quoted(name));
            let names: Vec<_> = self.members().iter().take(10).map(|name| quoted(name)).collect();
            let help = match names.is_empty() {
                true => "it is not zipped".into(),
                false => format!("it holds {}", names.join(", ")),
            };
            rules::DAMAGED_SAVE.at(Span::at(0), message).with_help(help).into()
        })
    }
}
