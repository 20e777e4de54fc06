//! Saves in the containers that the games put them in.

use std::borrow::Cow;
use std::io::{self, Cursor, Read, Write};

use modlang_base::text::quoted;
use modlang_base::{Errors, Span};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::limits::UNPACKED_BYTES;
use crate::syntax::header::Header;
use crate::syntax::parse_only;
use crate::{Options, rules};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// Where a newer game's first line has the length of the metadata, as hexadecimal digits.
const METADATA_LENGTH: std::ops::Range<usize> = 15..23;

/// A text save of any game, plain or zipped. Nothing is unpacked until it is asked for.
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
}

#[derive(Clone, Debug)]
struct Packed<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The newer games put their first line and metadata before the zip.
    start: usize,
    names: Vec<String>,
    gamestate: usize,
}

impl<'a> Save<'a> {
    /// Opens a save. Any other script counts as a plain save; a binary save or a damaged zip is refused.
    pub fn open(file: &'a [u8]) -> Result<Self, Errors> {
        let first_line = file.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let start = if file.starts_with(ZIP_SIGNATURE) {
            Some(0)
        } else if is_newer_save(file) {
            Header::read(first_line).map_err(|refusal| *refusal)?;
            memchr::memmem::find(file, ZIP_SIGNATURE)
        } else {
            Header::read(file).map_err(|refusal| *refusal)?;
            None
        };
        Ok(Self { file, packed: start.map(|start| Packed::open(file, start)).transpose()? })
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
            Some(packed) => packed.unpack(packed.gamestate).map(Cow::Owned),
            None => Ok(self.file.into()),
        }
    }

    /// The same text as a stream for a [`Reader`](crate::Reader), whatever its size.
    pub fn stream(&mut self) -> Result<impl Read, Errors> {
        let stream: Box<dyn Read> = match &mut self.packed {
            Some(packed) => Box::new(packed.zip.by_index(packed.gamestate).map_err(damaged)?),
            None => Box::new(self.file),
        };
        Ok(stream)
    }

    /// The short summary that a zipped save keeps beside the game, if it has one.
    pub fn metadata(&self) -> Result<Option<Cow<'a, [u8]>>, Errors> {
        let Some(packed) = &self.packed else { return Ok(None) };
        if let Ok((_, index)) = self.find("meta") {
            return packed.unpack(index).map(|text| Some(text.into()));
        }
        let before_zip = self.file[..packed.start].splitn(2, |&byte| byte == b'\n').nth(1);
        Ok(before_zip.map(Cow::Borrowed))
    }

    /// The text of the member called `name`.
    pub fn member(&self, name: &str) -> Result<Vec<u8>, Errors> {
        self.find(name).and_then(|(packed, index)| packed.unpack(index))
    }

    /// The whole save with `text` as its game. The other members are copied as they are.
    pub fn with_gamestate(&self, text: &[u8]) -> Result<Vec<u8>, Errors> {
        match &self.packed {
            Some(packed) => packed.repack(self.file, packed.gamestate, text).map_err(damaged),
            None => Ok(with_metadata_length(self.file, text).unwrap_or_else(|| text.into())),
        }
    }

    /// The whole save with `text` in place of the member called `name`.
    pub fn with_member(&self, name: &str, text: &[u8]) -> Result<Vec<u8>, Errors> {
        let (packed, index) = self.find(name)?;
        packed.repack(self.file, index, text).map_err(damaged)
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

impl<'a> Packed<'a> {
    fn open(file: &'a [u8], start: usize) -> Result<Self, Errors> {
        let mut zip = ZipArchive::new(Cursor::new(file))
            .map_err(|_| damaged("the list of members at its end is missing"))?;
        let names = zip.file_names().map(|name| name.map(String::from));
        let names: Vec<_> = names.collect::<Result<_, _>>().map_err(damaged)?;
        let largest = || {
            (0..zip.len()).max_by_key(|&index| zip.by_index_raw(index).map_or(0, |raw| raw.size()))
        };
        let gamestate = names.iter().position(|name| name == "gamestate").or_else(largest);
        Ok(Self { gamestate: gamestate.ok_or_else(|| damaged("it is empty"))?, zip, start, names })
    }

    fn unpack(&self, index: usize) -> Result<Vec<u8>, Errors> {
        let name = quoted(&self.names[index]);
        let mut zip = self.zip.clone();
        let mut member = zip.by_index(index).map_err(damaged)?;
        let size = member.size();
        if size > UNPACKED_BYTES as u64 {
            let message =
                format!("{name} unpacks to more than the limit of {} MiB", UNPACKED_BYTES >> 20);
            return Err(rules::LIMIT.at(Span::at(0), message).into());
        }
        let mut text = Vec::with_capacity(size as usize + 1);
        // A member fails as soon as it passes the size that it states.
        member.read_to_end(&mut text).map_err(|cause| {
            damaged(format!("{name} does not unpack to its stated limit of {size} bytes ({cause})"))
        })?;
        Ok(text)
    }

    fn repack(&self, file: &[u8], replaced: usize, text: &[u8]) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.clone();
        // The zip's offsets count from its own start or from the file's, as they did before.
        let (uncounted, counted) =
            file[..self.start].split_at(self.start.min(zip.offset() as usize));
        let mut packed = Cursor::new(Vec::new());
        packed.write_all(counted)?;
        let mut writer = ZipWriter::new(packed);
        writer.set_raw_comment(zip.comment().into())?;
        for (index, name) in self.names.iter().enumerate() {
            let member = zip.by_index_raw(index)?;
            if index == replaced {
                let options = SimpleFileOptions::default()
                    .compression_method(member.compression())
                    .last_modified_time(member.last_modified().unwrap_or_default());
                writer.start_file(name, options)?;
                writer.write_all(text)?;
            } else {
                writer.raw_copy_file(member)?;
            }
        }
        Ok([uncounted, writer.finish()?.get_ref()].concat())
    }
}

fn is_newer_save(file: &[u8]) -> bool {
    file.starts_with(b"SAV")
        && file
            .get(..METADATA_LENGTH.end)
            .is_some_and(|line| line.iter().all(u8::is_ascii_alphanumeric))
}

/// `new` with the length in its first line brought up to date, if that line measured the first entry of `old`.
fn with_metadata_length(old: &[u8], new: &[u8]) -> Option<Vec<u8>> {
    let first_entry_end = |file: &[u8]| {
        let tape = is_newer_save(file).then(|| parse_only(file, &Options::new(), &[]).tree)?;
        Some(tape.root().items().next()?.span().end())
    };
    let (old_end, new_end) = (first_entry_end(old)?, first_entry_end(new)?);
    let length = usize::from_str_radix(str::from_utf8(&old[METADATA_LENGTH]).ok()?, 16).ok()?;
    let metadata_end = memchr::memchr(b'\n', old)? + 1 + length;
    old.get(old_end..metadata_end).filter(|after| after.trim_ascii().is_empty())?;
    let mut file = new.to_vec();
    file.splice(
        METADATA_LENGTH,
        format!("{:08x}", (length + new_end).checked_sub(old_end)?).bytes(),
    );
    Some(file)
}

fn damaged(cause: impl std::fmt::Display) -> Errors {
    (rules::DAMAGED_SAVE.at(Span::at(0), format!("this zip is truncated or damaged: {cause}")))
        .with_help("copy the save again, once the game has finished writing it")
        .into()
}
