//! The parts of a save as text, whether they are stored as that or in binary.

use std::borrow::Cow;
use std::io::Read;

use modlang_base::{Errors, Span};

use super::Save;
use super::line::Line;
use super::packed::{Packed, damaged};
use crate::binary::{Converter, Flavour, TextStream};
use crate::limits::LOOKUP_STRINGS;
use crate::{BinaryOptions, rules};

/// What an older game's binary save or member starts with, and what its text does.
const HEADERS: [(&[u8], &[u8], Flavour); 2] =
    [(b"EU4bin", b"EU4txt\n", Flavour::Eu4), (b"HOI4bin", b"HOI4txt\n", Flavour::Hoi4)];

/// More than any header has.
const HEADER_BYTES: u64 = 64;

/// The bytes before the first string of EU5's `string_lookup`.
const LOOKUP_HEADER: usize = 5;

/// What it takes to read one save's binary parts.
#[derive(Clone, Debug)]
pub(super) struct Decoder<'a> {
    options: BinaryOptions<'a>,
    /// That of a newer game's save, if it is binary. An older game's parts each say what they are.
    flavour: Option<Flavour>,
    lookup: Vec<Box<[u8]>>,
}

impl<'a> Decoder<'a> {
    pub fn new(save: &Save<'_>, options: BinaryOptions<'a>) -> Result<Self, Errors> {
        let Some(line) = Line::read(save.file).filter(|line| line.is_binary()) else {
            let flavour = is_bare(save.file).then(|| Flavour::of(&options, false, save.file));
            return Ok(Self { options, flavour, lookup: Vec::new() });
        };
        let lookup = save.find("string_lookup").ok().map(|(packed, index)| packed.unpack(index));
        let metadata = save.stored_metadata()?.unwrap_or(save.file[line.0.len()..].into());
        Ok(Self {
            options,
            flavour: Some(Flavour::of(&options, line.has_lookup(), &metadata)),
            lookup: strings(&lookup.transpose()?.unwrap_or_default())?,
        })
    }

    /// The text of a plain save or of a member.
    pub fn text<'p>(&self, part: Cow<'p, [u8]>) -> Result<Cow<'p, [u8]>, Errors> {
        let Some((mut text, start, flavour)) = self.header(&part) else { return Ok(part) };
        let Some(line) = Line::read(&part) else {
            self.converter(flavour, start).convert(&part[start..], &mut text)?;
            return Ok(text.into());
        };
        let (metadata, rest) = line.split(&part);
        if metadata.len() < line.metadata_len() {
            let message =
                format!("this binary save is cut short at offset {}, in its metadata", part.len());
            return Err(rules::DAMAGED_SAVE.at(Span::at(0), message).into());
        }
        self.converter(flavour, start).convert(metadata, &mut text)?;
        let measured = line.of_text(text.len() - start);
        text.splice(..start, measured);
        self.converter(flavour, start + metadata.len()).convert(rest, &mut text)?;
        Ok(text.into())
    }

    /// The same as a stream, in which a newer game's first line gives no length of the metadata.
    pub fn stream<'s>(&'s self, mut part: impl Read + 's) -> Result<Box<dyn Read + 's>, Errors> {
        let mut first = Vec::new();
        part.by_ref().take(HEADER_BYTES).read_to_end(&mut first).map_err(damaged)?;
        let Some((header, start, flavour)) = self.header(&first) else {
            return Ok(Box::new(std::io::Cursor::new(first).chain(part)));
        };
        let tokens = std::io::Cursor::new(first.split_off(start)).chain(part);
        Ok(Box::new(TextStream::new(header, tokens, self.converter(flavour, start))))
    }

    /// For a binary `part`: the header of its text, where its tokens start, and how they store numbers.
    fn header(&self, part: &[u8]) -> Option<(Vec<u8>, usize, Flavour)> {
        match (HEADERS.iter().find(|(binary, ..)| part.starts_with(binary)), Line::read(part)) {
            (Some(&(binary, text, flavour)), _) => Some((text.into(), binary.len(), flavour)),
            (None, Some(line)) if line.is_binary() => {
                Some((line.of_text(0), line.0.len(), self.flavour.unwrap_or(Flavour::Newer)))
            }
            (None, Some(_)) => None,
            (None, None) => Some((Vec::new(), 0, self.flavour?)),
        }
    }

    fn converter(&self, flavour: Flavour, offset: usize) -> Converter<'_> {
        Converter::new(self.options, flavour, &self.lookup, offset)
    }
}

/// Whether `part`, a plain save or a member, says that it is binary.
pub(super) fn is_binary(part: &[u8]) -> bool {
    HEADERS.iter().any(|(binary, ..)| part.starts_with(binary))
        || Line::read(part).is_some_and(Line::is_binary)
        || is_bare(part)
}

/// Whether `part` starts with a name and `=` in binary, as a newer game's member does once it is unpacked.
fn is_bare(part: &[u8]) -> bool {
    matches!(part, [_, _, 1, 0, ..])
}

/// Whether the game in `packed` says that it is binary.
pub(super) fn holds_binary(packed: &Packed<'_>) -> bool {
    let (mut zip, mut first) = (packed.zip.clone(), Vec::new());
    let member = zip.by_index(packed.gamestate).ok();
    member.is_some_and(|member| member.take(HEADER_BYTES).read_to_end(&mut first).is_ok())
        && is_binary(&first)
}

/// The strings of a `string_lookup`. One that is cut short is left out, and is missed only if it is used.
fn strings(lookup: &[u8]) -> Result<Vec<Box<[u8]>>, Errors> {
    let (mut rest, mut strings) = (lookup.get(LOOKUP_HEADER..).unwrap_or_default(), Vec::new());
    while let Some((&length, after)) = rest.split_first_chunk()
        && let Some((string, after)) = after.split_at_checked(u16::from_le_bytes(length).into())
    {
        if strings.len() == LOOKUP_STRINGS {
            let message =
                format!("this save has more than the limit of {LOOKUP_STRINGS} strings by index");
            return Err(rules::LIMIT.at(Span::at(0), message).into());
        }
        strings.push(string.into());
        rest = after;
    }
    Ok(strings)
}
