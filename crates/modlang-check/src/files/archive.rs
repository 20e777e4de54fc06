//! A zip archive, seen as a folder at the archive's own path.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use modlang::base::paths;
use zip::ZipArchive;

use crate::limits::{PACKED_DEPTH, PACKED_FILE_BYTES, PACKED_MOD_BYTES};

/// An archive's bytes, in a file or in memory.
pub(super) trait Packed: Read + Seek + Send {}

impl<T: Read + Seek + Send> Packed for T {}

pub(super) struct Archive {
    members: BTreeMap<PathBuf, usize>,
    reader: Mutex<Reader>,
}

struct Reader {
    zip: ZipArchive<Box<dyn Packed>>,
    /// A member counts towards `unpacked` once, however many files include it.
    counted: Vec<bool>,
    unpacked: u64,
}

impl Archive {
    pub(super) fn open(path: &Path, bytes: Box<dyn Packed>) -> io::Result<Self> {
        let zip = ZipArchive::new(bytes)?;
        let mut members = BTreeMap::new();
        for (index, name) in zip.file_names().enumerate() {
            let name = name?;
            if name.split(['/', '\\']).count() > PACKED_DEPTH {
                let message = format!("a path in it passes the limit of {PACKED_DEPTH} folders");
                return Err(io::Error::other(message));
            }
            let is_file = !name.ends_with(['/', '\\']);
            if let Some(inner) = paths::join("", &name).filter(|inner| is_file && !inner.is_empty())
            {
                members.insert(path.join(inner), index);
            }
        }
        let reader = Reader { counted: vec![false; zip.len()], zip, unpacked: 0 };
        Ok(Self { members, reader: Mutex::new(reader) })
    }

    /// Each file's place in the archive, by its whole path.
    pub(super) fn members(&self) -> &BTreeMap<PathBuf, usize> {
        &self.members
    }

    pub(super) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let index = *self.members.get(path).ok_or(io::ErrorKind::NotFound)?;
        let reader = &mut *self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let member = reader.zip.by_index(index)?;
        let size = member.size();
        if size > PACKED_FILE_BYTES {
            return Err(too_large("it unpacks", PACKED_FILE_BYTES));
        }
        if !reader.counted[index] {
            if reader.unpacked + size > PACKED_MOD_BYTES {
                return Err(too_large("the archive unpacks", PACKED_MOD_BYTES));
            }
            reader.counted[index] = true;
            reader.unpacked += size;
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        if member.take(size + 1).read_to_end(&mut bytes)? as u64 > size {
            return Err(io::Error::other(format!(
                "it unpacks past its stated limit of {size} bytes"
            )));
        }
        Ok(bytes)
    }
}

fn too_large(what: &str, limit: u64) -> io::Error {
    io::Error::other(format!("{what} to more than the limit of {} MiB", limit >> 20))
}
