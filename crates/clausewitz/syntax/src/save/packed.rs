//! The zip in a save.

use std::io::{self, Cursor, Read, Write};

use modlang_base::text::quoted;
use modlang_base::{Errors, Span};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::limits::UNPACKED_BYTES;
use crate::rules;

pub(super) const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

#[derive(Clone, Debug)]
pub(super) struct Packed<'a> {
    pub zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The newer games put their first line and metadata before the zip.
    pub start: usize,
    pub names: Vec<String>,
    pub gamestate: usize,
}

impl<'a> Packed<'a> {
    pub fn open(file: &'a [u8], start: usize) -> Result<Self, Errors> {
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

    pub fn index(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|member| member == name)
    }

    pub fn unpack(&self, index: usize) -> Result<Vec<u8>, Errors> {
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

    /// The whole file: `before`, then the zip with new texts for the members at some indices.
    pub fn repack(&self, before: &[u8], texts: &[(usize, &[u8])]) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.clone();
        // The zip's offsets count from its own start or from the file's, as they did before.
        let (uncounted, counted) =
            before.split_at(if zip.offset() == 0 { 0 } else { before.len() });
        let mut packed = Cursor::new(Vec::new());
        packed.write_all(counted)?;
        let mut writer = ZipWriter::new(packed);
        writer.set_raw_comment(zip.comment().into())?;
        for (index, name) in self.names.iter().enumerate() {
            let member = zip.by_index_raw(index)?;
            if let Some((_, text)) = texts.iter().find(|(replaced, _)| *replaced == index) {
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

pub(super) fn damaged(cause: impl std::fmt::Display) -> Errors {
    (rules::DAMAGED_SAVE.at(Span::at(0), format!("this zip is truncated or damaged: {cause}")))
        .with_help("copy the save again, once the game has finished writing it")
        .into()
}
