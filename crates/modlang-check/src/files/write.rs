//! Replacing a file so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{PoisonError, RwLock};

use atomic_write_file::AtomicWriteFile;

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

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let linked = match open_for_writing(path) {
        Ok(old) => (hard_links(&old)? > 1).then_some(old),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    let mut copy = AtomicWriteFile::open(path)?;
    copy.write_all(bytes)?;
    let Some(linked) = linked else { return copy.commit() };
    copy.sync_all()?;
    match overwrite(linked, bytes) {
        Ok(()) => copy.discard(),
        Err(cause) => {
            copy.commit()?;
            Err(io::Error::other(format!("its other hard links may be damaged: {cause}")))
        }
    }
}

fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

#[cfg(unix)]
fn hard_links(file: &File) -> io::Result<u64> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?))
}

#[cfg(windows)]
fn hard_links(file: &File) -> io::Result<u64> {
    Ok(winapi_util::file::information(file)?.number_of_links())
}

#[cfg(not(any(unix, windows)))]
fn hard_links(_file: &File) -> io::Result<u64> {
    Ok(1)
}
