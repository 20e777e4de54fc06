//! Doom's picture lumps and PNG files, as pixels.

use std::io::{self, Cursor};

use crate::limits;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const PALETTE_BYTES: usize = 256 * 3;
/// A run that starts after this row ends its column.
const LAST_ROW: u8 = 254;

/// The picture of a sprite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Image {
    /// The pixels in a row.
    pub width: usize,
    /// The rows.
    pub height: usize,
    /// How far its left and top edges lie before the thing's feet.
    pub offset: (i32, i32),
    /// Red, green, blue and opacity, row by row. A clear pixel is four zeros.
    pub pixels: Vec<[u8; 4]>,
    /// How many of its pixels make one of the game's, across and down.
    pub(crate) density: (f32, f32),
}

impl Image {
    /// Decodes a PNG file, or a Doom picture in the first colours of `palette`, the lump `PLAYPAL`.
    pub fn decode(bytes: &[u8], palette: &[u8]) -> io::Result<Self> {
        if bytes.starts_with(PNG_SIGNATURE) {
            Self::from_png(bytes)
        } else {
            Self::from_lump(bytes, palette)
        }
    }

    pub(crate) fn clear(width: usize, height: usize) -> io::Result<Self> {
        if width.max(height) > limits::PICTURE_SIDE {
            return Err(io::Error::other(format!(
                "it passes the limit of {} pixels a side",
                limits::PICTURE_SIDE
            )));
        }
        Ok(Self {
            width,
            height,
            offset: (0, 0),
            pixels: vec![[0; 4]; width * height],
            density: (1.0, 1.0),
        })
    }

    pub(crate) fn mirrored(&self) -> Self {
        let offset = ((self.width as i32).saturating_sub(self.offset.0), self.offset.1);
        Self { offset, ..self.remapped((self.width, self.height), |x, y| (self.width - 1 - x, y)) }
    }

    pub(crate) fn upside_down(&self) -> Self {
        self.remapped((self.width, self.height), |x, y| (x, self.height - 1 - y))
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(&self) -> Self {
        self.remapped((self.height, self.width), |x, y| (y, self.height - 1 - x))
    }

    /// Lays `patch` over this picture, with its corner at `left` and `top`.
    pub(crate) fn paste(&mut self, patch: &Self, left: i64, top: i64) {
        for (index, &pixel) in patch.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) = (left + (index % patch.width) as i64, top + (index / patch.width) as i64);
            if (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y) {
                self.pixels[y as usize * self.width + x as usize] = pixel;
            }
        }
    }

    fn remapped(
        &self,
        (width, height): (usize, usize),
        source: impl Fn(usize, usize) -> (usize, usize),
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let pixels = places
            .map(|(x, y)| source(x, y))
            .map(|(x, y)| self.pixels[y * self.width + x])
            .collect();
        Self { width, height, pixels, ..*self }
    }

    /// A header, an offset for each column, and in each column runs of pixels that start at some row.
    fn from_lump(bytes: &[u8], palette: &[u8]) -> io::Result<Self> {
        let broken =
            || io::Error::new(io::ErrorKind::InvalidData, "it is neither a PNG nor a Doom picture");
        let [width, height, left, top] =
            [0, 2, 4, 6].map(|at| array(bytes, at).map(i16::from_le_bytes));
        let size = |side: Option<i16>| {
            side.and_then(|side| usize::try_from(side).ok())
                .filter(|&side| side > 0 && side <= limits::PICTURE_SIDE)
                .ok_or_else(broken)
        };
        let mut image = Self::clear(size(width)?, size(height)?)?;
        image.offset =
            left.zip(top).map(|(left, top)| (left.into(), top.into())).ok_or_else(broken)?;
        let palette = palette
            .get(..PALETTE_BYTES)
            .ok_or_else(|| io::Error::other("a Doom picture needs the game's `PLAYPAL`"))?;
        for x in 0..image.width {
            let start = array(bytes, 8 + 4 * x).map(u32::from_le_bytes).ok_or_else(broken)?;
            let (mut rest, mut previous) = (bytes.get(start as usize..).ok_or_else(broken)?, None);
            // Runs may overlap, but no sound column has more of them than rows.
            for _ in 0..=image.height {
                let [row @ ..=LAST_ROW, length, _, after @ ..] = rest else { break };
                let run = after.get(..usize::from(*length)).ok_or_else(broken)?;
                // In a tall picture, a row that is not further down counts from the one before.
                let row = usize::from(*row)
                    + previous.filter(|&previous| usize::from(*row) <= previous).unwrap_or(0);
                for (y, &color) in (row..image.height).zip(run) {
                    let [red, green, blue] =
                        array(palette, 3 * usize::from(color)).unwrap_or_default();
                    image.pixels[y * image.width + x] = [red, green, blue, u8::MAX];
                }
                (rest, previous) = (after.get(run.len() + 1..).unwrap_or_default(), Some(row));
            }
        }
        Ok(image)
    }

    fn from_png(bytes: &[u8]) -> io::Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        // Tools that add the offsets often leave a wrong checksum, which the engines ignore.
        decoder.ignore_checksums(true);
        let mut reader = decoder.read_info()?;
        let mut image = Self::clear(reader.info().width as usize, reader.info().height as usize)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let channels = reader.next_frame(&mut samples)?.color_type.samples();
        for (pixel, sample) in image.pixels.iter_mut().zip(samples.chunks_exact(channels)) {
            *pixel = match *sample {
                [_, 0] | [_, _, _, 0] => continue,
                [gray] => [gray, gray, gray, u8::MAX],
                [gray, alpha] => [gray, gray, gray, alpha],
                [red, green, blue] => [red, green, blue, u8::MAX],
                _ => array(sample, 0).unwrap_or_default(),
            };
        }
        image.offset = png_offset(bytes).unwrap_or_default();
        Ok(image)
    }
}

/// What the chunk `grAb` holds.
fn png_offset(bytes: &[u8]) -> Option<(i32, i32)> {
    let mut chunk = bytes.get(8..)?;
    while array(chunk, 4)? != *b"grAb" {
        chunk = chunk.get(u32::from_be_bytes(array(chunk, 0)?) as usize..)?.get(12..)?;
    }
    Some((i32::from_be_bytes(array(chunk, 8)?), i32::from_be_bytes(array(chunk, 12)?)))
}

fn array<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}
