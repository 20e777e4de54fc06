//! Files on disk, in a packed mod or in memory.

mod archive;
mod folder;
mod links;
mod listing;
#[cfg(not(target_family = "wasm"))]
mod replace;
mod stamps;
mod store;
mod write;

use std::ffi::OsStr;
use std::fmt::{Display, Write};
use std::path::Path;

use modlang::{Diagnostic, Source, Span};

pub use self::folder::Folder;
pub(crate) use self::links::{LEADS_OUT, Trail};
pub(crate) use self::listing::{Entry, Kind, Listing};
pub use self::store::Storage;
pub(crate) use self::store::Store;
pub(crate) use self::write::open_for_writing;
pub use self::write::{exit_between_writes, write_atomically};
use crate::rules;

/// The extension of `path` if it is one of `extensions`, whatever its case.
pub(crate) fn extension_among(path: &Path, extensions: &[&'static str]) -> Option<&'static str> {
    let own = path.extension()?;
    extensions.iter().copied().find(|extension| own.eq_ignore_ascii_case(extension))
}

/// `path` as messages show it, with `/` on every platform.
pub(crate) fn shown(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    spelt(path.as_os_str()).replace(std::path::MAIN_SEPARATOR, "/")
}

/// A name as text. A byte that is not UTF-8 becomes `%E9`, so that two such names stay apart.
fn spelt(name: &OsStr) -> String {
    let mut spelt = String::with_capacity(name.len());
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        spelt.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(spelt, "%{byte:02X}");
        }
    }
    spelt
}

/// The finding for a file, folder or archive that is there but was not read.
pub(crate) fn unreadable(file: &Source, cause: &dyn Display) -> Diagnostic {
    rules::UNREADABLE_FILE.at(Span::at(0), format!("this cannot be read: {cause}")).in_file(file)
}

/// A configuration or baseline as text, or why it is none.
pub(crate) fn utf8_text(bytes: &[u8]) -> Result<&str, &'static str> {
    let text = str::from_utf8(bytes).map_err(|_| "this file is not saved as UTF-8")?;
    Ok(text.strip_prefix('\u{feff}').unwrap_or(text))
}
