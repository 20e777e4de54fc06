//! Doom's own archive: a header, the lumps, and a directory of their names.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use modlang_base::{Files, Source, paths};
use rustc_hash::FxHashMap;

use crate::limits;

const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = 16;

/// A WAD, as [`Files`].
///
/// A lump's path is its name, under `sprites/` if it lies between `S_START` and `S_END`. Where a name
/// comes again, the later lumps end in `.000002` and so on, which keeps them in order.
///
/// ```
/// use decorate::{Files, Source, Wad};
///
/// let bytes = [b"PWAD\x01\0\0\0\x0e\0\0\0", &b"{}"[..], b"\x0c\0\0\0\x02\0\0\0DECORATE"].concat();
/// let wad = Wad::open(Source::new("lamp.wad", bytes))?;
/// assert_eq!(wad.list(""), ["DECORATE"]);
/// assert_eq!(wad.read("decorate")?.bytes(), b"{}");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Wad {
    file: Source,
    /// Each lump's path and bytes, by that path in lower case.
    lumps: BTreeMap<String, (String, Range<usize>)>,
}

impl Wad {
    /// Reads the directory of `file`. The error says how it is broken, or which limit it passes.
    pub fn open(file: Source) -> io::Result<Self> {
        let bytes = file.bytes();
        let (mut lumps, mut counts, mut total) =
            (BTreeMap::new(), FxHashMap::<_, usize>::default(), 0);
        let mut folder = "";
        for entry in directory(bytes)?.chunks_exact(ENTRY_BYTES) {
            let (name, start, size) = (lump_name(&entry[8..]), number(entry, 0), number(entry, 4));
            match name.as_str() {
                "S_START" | "SS_START" => folder = "sprites/",
                "VX_START" => folder = "voxels/",
                "S_END" | "SS_END" | "VX_END" => folder = "",
                _ if size == 0 || name.is_empty() => {}
                _ if start.saturating_add(size) > bytes.len() => {
                    return Err(broken(format!(
                        "the lump {} runs past the end of the file",
                        modlang_base::text::quoted(&name)
                    )));
                }
                _ => {
                    let count = counts
                        .entry((folder, name.clone()))
                        .and_modify(|count| *count += 1)
                        .or_insert(1);
                    let path = if *count == 1 {
                        format!("{folder}{name}")
                    } else {
                        format!("{folder}{name}.{count:06}")
                    };
                    lumps.insert(path.to_ascii_lowercase(), (path, start..start + size));
                    total += size as u64;
                }
            }
        }
        if total > (bytes.len() + limits::WAD_SHARED_BYTES) as u64 {
            return Err(broken(format!(
                "its lumps overlap by more than the limit of {} MiB",
                limits::WAD_SHARED_BYTES >> 20
            )));
        }
        Ok(Self { file, lumps })
    }

    /// The path as it is spelt, and the bytes, of the lump at `path`.
    pub(super) fn lump(&self, path: &str) -> io::Result<(&str, &[u8])> {
        let (path, range) =
            self.lumps.get(&path.to_ascii_lowercase()).ok_or(io::ErrorKind::NotFound)?;
        Ok((path, &self.file.bytes()[range.clone()]))
    }

    pub(super) fn file(&self) -> &Source {
        &self.file
    }
}

impl Files for Wad {
    fn read(&self, path: &str) -> io::Result<Source> {
        self.lump(path).map(|(path, bytes)| Source::under(self.file.name(), path, bytes))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let all = self.lumps.values().map(|(path, _)| path);
        let mut found: Vec<_> =
            all.filter(|path| paths::under(folder, path).is_some()).cloned().collect();
        found.sort_unstable();
        found
    }
}

fn directory(bytes: &[u8]) -> io::Result<&[u8]> {
    if bytes.len() < HEADER_BYTES || !matches!(&bytes[..4], b"IWAD" | b"PWAD") {
        return Err(broken("it does not start with the header of an `IWAD` or a `PWAD`".into()));
    }
    let (count, start) = (number(bytes, 4), number(bytes, 8));
    if count > limits::WAD_LUMPS {
        return Err(broken(format!("it has more than the limit of {} lumps", limits::WAD_LUMPS)));
    }
    let directory = bytes.get(start..).and_then(|rest| rest.get(..count * ENTRY_BYTES));
    directory.ok_or_else(|| {
        broken("its directory runs past the end of the file, which may be cut short".into())
    })
}

fn number(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]) as usize
}

/// The name as a file would have it: `\` becomes `^`, and what a path cannot hold becomes `_`.
fn lump_name(padded: &[u8]) -> String {
    let name = padded.iter().take_while(|&&byte| byte != 0);
    let character = |&byte: &u8| match byte {
        b'\\' => '^',
        b'/' | b'.' | ..=b' ' | 127.. => '_',
        _ => byte.to_ascii_uppercase().into(),
    };
    name.map(character).collect()
}

fn broken(problem: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, problem)
}
