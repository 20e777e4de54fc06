//! The steps of replacing a file on disk.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::open_for_writing;

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
