//! The picture of each frame, decoded or put together.

use std::io;

use modlang_base::text::quoted;

use super::Resources;
use super::image::Image;
use super::lumps::Lump;
use super::sprites::Origin;
use super::textures::Patch;
use crate::limits;
use crate::resolve::state::Sprite;

pub(crate) struct Gallery<'r> {
    resources: &'r Resources<'r>,
    palette: Vec<u8>,
    /// How many pixels have been decoded or pasted.
    work: usize,
}

impl<'r> Gallery<'r> {
    pub fn new(resources: &'r Resources<'r>) -> Self {
        let palette =
            resources.lumps.scripts("playpal").last().map(|(_, file)| file.bytes().into());
        Self { resources, palette: palette.unwrap_or_default(), work: 0 }
    }

    /// The frame as it is seen at a `rotation` from 1 to 8, if it has a picture.
    pub fn view(&mut self, sprite: Sprite, frame: char, rotation: u8) -> Option<io::Result<Image>> {
        let view = self.resources.sprites.frames.get(&sprite)?.get(&frame)?.view(rotation)?;
        if self.work > limits::FILM_PIXELS {
            return Some(Err(too_much()));
        }
        let image = match view.origin {
            Origin::Lump(index) => self.decode(&self.resources.lumps.all[index]),
            Origin::Texture(index) => self.compose(index, 0),
        };
        Some(image.map(|image| if view.is_mirrored { image.mirrored() } else { image }))
    }

    fn decode(&mut self, lump: &Lump) -> io::Result<Image> {
        let image = self
            .resources
            .lumps
            .read(lump)
            .and_then(|file| Image::decode(file.bytes(), &self.palette));
        let image = image
            .map_err(|problem| io::Error::other(format!("{}: {problem}", quoted(&lump.path))))?;
        self.count(image)
    }

    fn compose(&mut self, index: usize, depth: usize) -> io::Result<Image> {
        let texture = &self.resources.sprites.textures[index];
        let [width, height] = [texture.size.0, texture.size.1].map(|side| side.max(1) as usize);
        let mut image = self.count(Image::clear(width, height)?)?;
        for patch in &texture.patches {
            let part = self.patch(patch, index, depth)?;
            let (left, top) = if patch.uses_offsets { part.offset } else { (0, 0) };
            image.paste(
                &part,
                i64::from(patch.at.0) - i64::from(left),
                i64::from(patch.at.1) - i64::from(top),
            );
        }
        let density = |scale: f32| if scale.is_normal() { scale.abs() } else { 1.0 };
        Ok(Image {
            offset: texture.offset,
            density: (density(texture.scale.0), density(texture.scale.1)),
            ..image
        })
    }

    /// A patch is a lump, or a texture that stands before the one at index `of`.
    fn patch(&mut self, patch: &Patch, of: usize, depth: usize) -> io::Result<Image> {
        let resources = self.resources;
        let earlier = || {
            resources.sprites.textures[..of].iter().rposition(|texture| texture.name == patch.name)
        };
        let mut image = match resources.lumps.find(&patch.name) {
            Some(lump) => self.decode(lump)?,
            None => match earlier().filter(|_| depth < limits::INCLUDE_DEPTH) {
                Some(index) => self.compose(index, depth + 1)?,
                None => {
                    return Err(io::Error::other(format!(
                        "there is no patch {}",
                        quoted(&patch.name)
                    )));
                }
            },
        };
        if patch.flips.0 {
            image = image.mirrored();
        }
        if patch.flips.1 {
            image = image.upside_down();
        }
        Ok((0..patch.turns).fold(image, |image, _| image.turned()))
    }

    fn count(&mut self, image: Image) -> io::Result<Image> {
        self.work += image.pixels.len() + self.resources.sprites.textures.len();
        if self.work > limits::FILM_PIXELS {
            return Err(too_much());
        }
        Ok(image)
    }
}

fn too_much() -> io::Error {
    io::Error::other(format!(
        "the pictures together pass the limit of {} pixels",
        limits::FILM_PIXELS
    ))
}
