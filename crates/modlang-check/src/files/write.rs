//! Replacing a file so that nothing is lost.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::{PoisonError, RwLock};

#[cfg(not(target_family = "wasm"))]
use super::replace::replace;
use crate::Error;

/// Each write holds this for reading while it has a temporary file.
static WRITES: RwLock<()> = RwLock::new(());

/// Replaces the file at `path` in one step, keeping its permissions. A symbolic link stays a link,
/// and a read-only file is refused.
///
/// A file with several hard links is overwritten in place, so that they stay one file. That starts
/// only once a whole copy of the new text is stored beside it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let _writing = WRITES.read().unwrap_or_else(PoisonError::into_inner);
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    replace(&target, bytes).map_err(|cause| Error::Write(path.into(), cause))
}

/// Ends the process once the writes in progress are done, so that no temporary file is left.
pub fn exit_between_writes(status: i32) -> ! {
    let _no_more_writes = WRITES.write().unwrap_or_else(PoisonError::into_inner);
    std::process::exit(status)
}

/// Renaming over a file needs no permission from it, so that is asked first.
pub(crate) fn open_for_writing(path: &Path) -> io::Result<File> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().write(true).open(path)
}

#[cfg(target_family = "wasm")]
fn replace(_path: &Path, _bytes: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
