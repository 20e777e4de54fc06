//! What a mod holds besides its definitions: archives, sprites and sounds.

mod archive;
#[cfg(feature = "pictures")]
pub(crate) mod gallery;
#[cfg(feature = "pictures")]
pub(crate) mod image;
mod lumps;
mod sounds;
mod sprites;
mod textures;
mod wad;
mod words;

use modlang_base::Files;

pub(crate) use self::archive::Archive;
use self::lumps::Lumps;
use self::sounds::Sounds;
use self::sprites::Sprites;
pub use self::wad::Wad;

/// The sprites and sounds of a mod and of what it builds on.
pub(crate) struct Resources<'f> {
    pub lumps: Lumps<'f>,
    pub sprites: Sprites,
    pub sounds: Sounds,
}

impl<'f> Resources<'f> {
    /// `archives` are in load order, so the mod's own is the last.
    pub fn new(archives: Vec<&'f dyn Files>) -> Self {
        let lumps = Lumps::new(archives);
        Self { sprites: Sprites::new(&lumps), sounds: Sounds::new(&lumps), lumps }
    }
}
