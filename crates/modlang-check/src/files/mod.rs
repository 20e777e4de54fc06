//! Files on disk or in a packed mod.

mod archive;
mod folder;
mod store;

use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

pub use self::folder::Folder;
pub(crate) use self::store::{Kind, Listing, Store};
use crate::Error;

/// Replaces the file at `path` in one step, keeping its permissions. A link stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let written = AtomicWriteFile::open(target).and_then(|mut file| {
        file.write_all(bytes)?;
        file.commit()
    });
    written.map_err(|cause| Error::Write(path.into(), cause))
}

/// The extension of `path` if it is one of `extensions`, whatever its case.
pub(crate) fn extension_among(path: &Path, extensions: &[&'static str]) -> Option<&'static str> {
    let own = path.extension()?;
    extensions.iter().copied().find(|extension| own.eq_ignore_ascii_case(extension))
}

/// `path` as messages show it, with `/` on every platform.
pub(crate) fn shown(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
