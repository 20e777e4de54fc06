//! Whole paths to folder listings and bytes: on disk, in one archive, or in memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, BufReader, Cursor};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::{fmt, fs};

use modlang::decorate::Wad;
use modlang::{Files, Source};

use super::archive::Archive;
use super::stamps::{Stamp, Stamps};
use super::{Kind, Listing};
use crate::Error;
use crate::limits::FILE_BYTES;

/// Where paths lead: to the disk, or to files in memory. Clones share what has been listed.
///
/// ```
/// use modlang_check::{Project, Settings, Storage};
///
/// let mut settings = Settings::default();
/// settings.storage = Some(Storage::memory([("my-mod/army.g", "(define size 3))")]));
/// let findings = Project::discover(&["my-mod".into()], &settings)?.check();
/// assert_eq!(findings.diagnostics[0].code(), "gdl/extra-close-paren");
/// # Ok::<(), modlang_check::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Storage(pub(crate) Arc<Store>);

/// Each folder is listed once. That finds names whatever their case, and makes a missing file cheap.
pub(crate) struct Store {
    backing: Backing,
    /// An editor's text, which hides that of the backing.
    unsaved: RwLock<BTreeMap<PathBuf, Arc<[u8]>>>,
    listings: RwLock<HashMap<PathBuf, Arc<Listing>>>,
    /// Kept only for an editor.
    stamps: Option<RwLock<Stamps>>,
    observer: Option<Arc<Observer>>,
}

type Observer = dyn Fn(&Path) + Send + Sync;
type Reader = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync;

#[derive(Clone)]
enum Backing {
    Disk,
    /// The disk, as if it held only these files and folders.
    PartOfDisk(Arc<BTreeSet<PathBuf>>),
    Archive(Arc<Archive>),
    Memory(Arc<BTreeMap<PathBuf, Vec<u8>>>),
    /// Each file's path as the caller wrote it, by its whole path.
    OnDemand(Arc<BTreeMap<PathBuf, PathBuf>>, Arc<Reader>),
}

impl Storage {
    /// The disk. Each folder is listed once, so a file that is made later may be missed.
    pub fn disk() -> Self {
        Self(Arc::new(Store::new(Backing::Disk)))
    }

    /// These files and no others. Their paths count from one top folder, which is also the current one.
    pub fn memory<P: AsRef<Path>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (from_top(path.as_ref()), bytes.into()));
        Self(Arc::new(Store::new(Backing::Memory(Arc::new(files.collect())))))
    }

    /// Like [`Self::memory`], but `read` is asked for a file only when it is needed, by its path in `paths`.
    pub fn on_demand(
        paths: impl IntoIterator<Item = PathBuf>,
        read: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        let paths = paths.into_iter().map(|path| (from_top(&path), path)).collect();
        Self(Arc::new(Store::new(Backing::OnDemand(Arc::new(paths), Arc::new(read)))))
    }

    /// The same files. `observer` is told the whole path of each that is read, in packed mods too.
    #[must_use]
    pub fn observed(self, observer: impl Fn(&Path) + Send + Sync + 'static) -> Self {
        let store = Store::new(self.0.backing.clone());
        Self(Arc::new(Store { observer: Some(Arc::new(observer)), ..store }))
    }

    /// `path` from the top and through no link. It need not exist.
    pub fn whole_path(&self, path: &Path) -> Result<PathBuf, Error> {
        self.0.whole_path(path).map_err(Error::reading(path))
    }

    /// The bytes of the file at `path`.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.0.read(&self.whole_path(path)?).map_err(Error::reading(path))
    }
}

impl Store {
    /// The extensions of the packed mods that are read.
    pub(crate) const ARCHIVES: &[&str] = &["pk3", "pke", "sdz", "zip"];

    fn new(backing: Backing) -> Self {
        Self {
            backing,
            unsaved: RwLock::default(),
            listings: RwLock::default(),
            stamps: None,
            observer: None,
        }
    }

    pub(crate) fn part_of_disk(whole_paths: Arc<BTreeSet<PathBuf>>) -> Self {
        Self::new(Backing::PartOfDisk(whole_paths))
    }

    /// The archive at `path`, seen as a folder at that path.
    pub(crate) fn unpack(&self, path: &Path) -> io::Result<Self> {
        let archive = if self.is_on_disk() {
            regular_file(path)?;
            Archive::open(path, Box::new(BufReader::new(fs::File::open(path)?)))?
        } else {
            Archive::open(path, Box::new(Cursor::new(self.read(path)?)))?
        };
        let observer = self.observer.clone();
        Ok(Self { observer, ..Self::new(Backing::Archive(Arc::new(archive))) })
    }

    /// The WAD at `path`, seen as a folder at that path. One among a mod's files is read by its language.
    pub(crate) fn unpack_wad(&self, path: &Path) -> io::Result<Self> {
        let wad = Wad::open(Source::new("", self.read(path)?))?;
        let lumps = wad
            .list("")
            .into_iter()
            .map(|lump| Ok((path.join(&lump), wad.read(&lump)?.bytes().into())));
        Ok(Self::new(Backing::Memory(Arc::new(lumps.collect::<io::Result<_>>()?))))
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        matches!(self.backing, Backing::Disk | Backing::PartOfDisk(_))
    }

    pub(crate) fn is_packed(&self) -> bool {
        matches!(self.backing, Backing::Archive(_))
    }

    /// Every file of an archive.
    pub(crate) fn packed_files(&self) -> Vec<&Path> {
        match &self.backing {
            Backing::Archive(archive) => archive.members().keys().map(PathBuf::as_path).collect(),
            _ => Vec::new(),
        }
    }

    /// `path` from the top and through no link, although its end may not exist yet.
    pub(crate) fn whole_path(&self, path: &Path) -> io::Result<PathBuf> {
        if !self.is_on_disk() {
            return Ok(from_top(path));
        }
        let path = std::path::absolute(path)?;
        let resolved = path.ancestors().find_map(|existing| {
            let rest = path.strip_prefix(existing).ok()?;
            Some(canonical(existing).ok()?.components().chain(rest.components()).collect())
        });
        Ok(resolved.unwrap_or(path))
    }

    /// The whole path of what `path` leads to, which must exist, and whether that is a file or a folder.
    pub(crate) fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Kind)> {
        if self.is_on_disk() {
            let whole = canonical(path)?;
            let kind = if whole.is_dir() { Kind::Folder } else { Kind::File };
            return Ok((whole, kind));
        }
        let whole = from_top(path);
        let is_file = match &self.backing {
            Backing::Memory(files) => files.contains_key(&whole),
            Backing::OnDemand(paths, _) => paths.contains_key(&whole),
            _ => false,
        };
        if is_file {
            Ok((whole, Kind::File))
        } else if whole.parent().is_none() || self.listing(&whole).entries().next().is_some() {
            Ok((whole, Kind::Folder))
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    pub(crate) fn listing(&self, folder: &Path) -> Arc<Listing> {
        if let Some(known) = read(&self.listings).get(folder) {
            return Arc::clone(known);
        }
        let mut listing = Listing::default();
        match &self.backing {
            Backing::Disk => {
                let stamps = self.stamps.as_ref().map(|stamps| (stamps, Stamp::of(folder)));
                listing = Listing::read(folder, |_| true);
                if let Some((stamps, stamp)) = stamps {
                    write(stamps).record(folder, stamp, Some(Arc::new(listing.clone())));
                }
            }
            Backing::PartOfDisk(part) => {
                listing = Listing::read(folder, |entry| leads_to_or_lies_in(entry, part));
            }
            Backing::Archive(archive) => listing.add_from(folder, archive.members()),
            Backing::Memory(files) => listing.add_from(folder, files),
            Backing::OnDemand(paths, _) => listing.add_from(folder, paths),
        }
        listing.add_from(folder, &read(&self.unsaved));
        let listing = Arc::new(listing);
        write(&self.listings).insert(folder.into(), Arc::clone(&listing));
        listing
    }

    pub(crate) fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(file, FILE_BYTES)
    }

    pub(crate) fn read_at_most(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        let admit = |length: u64| match length <= most {
            true => Ok(()),
            false => {
                Err(io::Error::other(format!("it is larger than the limit of {} MiB", most >> 20)))
            }
        };
        let copy = |bytes: &[u8]| admit(bytes.len() as u64).map(|()| bytes.to_vec());
        if let Some(bytes) = read(&self.unsaved).get(file) {
            return copy(bytes);
        }
        if let Some(observer) = &self.observer {
            observer(file);
        }
        match &self.backing {
            Backing::Archive(archive) => archive.read(file),
            Backing::OnDemand(paths, read) => {
                let bytes = read(paths.get(file).ok_or(io::ErrorKind::NotFound)?)?;
                admit(bytes.len() as u64).map(|()| bytes)
            }
            Backing::Memory(files) => copy(files.get(file).ok_or(io::ErrorKind::NotFound)?),
            Backing::Disk | Backing::PartOfDisk(_) => {
                if let Some(stamps) = &self.stamps {
                    let stamp = Stamp::of(file);
                    write(stamps).record(file, stamp, None);
                }
                admit(regular_file(file)?.len())?;
                fs::read(file)
            }
        }
    }
}

/// What an editor needs.
impl Store {
    /// The same files with the same unsaved text, in a store that can tell what has changed on disk.
    pub(crate) fn watched(&self) -> Self {
        let unsaved = RwLock::new(read(&self.unsaved).clone());
        Self { unsaved, stamps: Some(RwLock::default()), ..Self::new(self.backing.clone()) }
    }

    /// Makes `file` read as `bytes`, or with `None` as it is stored.
    pub(crate) fn set_unsaved(&self, file: &Path, bytes: Option<&[u8]>) {
        let was_unsaved = match bytes {
            Some(bytes) => write(&self.unsaved).insert(file.into(), bytes.into()).is_some(),
            None => write(&self.unsaved).remove(file).is_some(),
        };
        if was_unsaved != bytes.is_some() {
            self.forget(file);
        }
    }

    pub(crate) fn is_unsaved(&self, file: &Path) -> bool {
        read(&self.unsaved).contains_key(file)
    }

    /// The file as it is stored, whatever hides it.
    pub(crate) fn read_stored(&self, file: &Path) -> io::Result<Vec<u8>> {
        Self::new(self.backing.clone()).read(file)
    }

    /// Forgets what is known of `path`, and says whether that was a folder.
    pub(crate) fn forget(&self, path: &Path) -> bool {
        let mut listings = write(&self.listings);
        let was_folder = listings.contains_key(path);
        if was_folder {
            listings.retain(|folder, _| !folder.starts_with(path));
        }
        for folder in path.ancestors() {
            listings.remove(folder);
        }
        if let Some(stamps) = &self.stamps {
            write(stamps).forget_file(path);
        }
        was_folder
    }

    /// What has changed on disk since it was read or listed.
    pub(crate) fn take_changes(&self) -> Vec<PathBuf> {
        self.stamps.as_ref().map(|stamps| write(stamps).take_changes()).unwrap_or_default()
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("is_on_disk", &self.is_on_disk()).finish_non_exhaustive()
    }
}

/// The whole path of what exists. On Windows it is spelt as people and editors spell it, without `\\?\`.
fn canonical(path: &Path) -> io::Result<PathBuf> {
    let whole = path.canonicalize()?;
    let mut parts = whole.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return Ok(whole) };
    let plain = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => format!("{}:", char::from(letter)),
        Prefix::VerbatimUNC(server, share) => {
            format!(r"\\{}\{}", server.display(), share.display())
        }
        _ => return Ok(whole),
    };
    Ok(Path::new(&plain).components().chain(parts).collect())
}

/// Reading a device or a pipe may never end.
fn regular_file(path: &Path) -> io::Result<fs::Metadata> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() { Ok(metadata) } else { Err(io::Error::other("it is not a plain file")) }
}

fn leads_to_or_lies_in(entry: &Path, paths: &BTreeSet<PathBuf>) -> bool {
    paths.range(entry.to_owned()..).next().is_some_and(|next| next.starts_with(entry))
        || entry.ancestors().any(|outer| paths.contains(outer))
}

/// The whole path of a file in memory.
fn from_top(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => _ = whole.pop(),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    whole
}

fn read<T>(lock: &RwLock<T>) -> RwLockReadGuard<'_, T> {
    lock.read().unwrap_or_else(PoisonError::into_inner)
}

fn write<T>(lock: &RwLock<T>) -> RwLockWriteGuard<'_, T> {
    lock.write().unwrap_or_else(PoisonError::into_inner)
}
