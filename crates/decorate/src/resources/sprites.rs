//! Which frames of which sprites have a picture, a voxel or a model.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::lumps::Lumps;
use super::textures::{self, Texture};
use super::words::Script;
use crate::resolve::state::Sprite;

/// The names of the sixteen rotations, in order round the thing.
const ROTATIONS: &[u8; 16] = b"192A3B4C5D6E7F8G";

#[derive(Default)]
pub(crate) struct Sprites {
    pub(super) frames: FxHashMap<Sprite, BTreeMap<char, Frame>>,
    #[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only drawing needs them"))]
    pub(super) textures: Vec<Texture>,
    /// Whether the mod holds any picture of a sprite.
    pub are_shipped: bool,
}

#[derive(Default)]
pub(super) struct Frame {
    /// Rotation 0.
    all_round: Option<View>,
    rotations: [Option<View>; 16],
}

/// The picture of a frame from one side.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only drawing needs it"))]
pub(super) struct View {
    pub origin: Origin,
    pub is_mirrored: bool,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only drawing needs it"))]
pub(super) enum Origin {
    Lump(usize),
    Texture(usize),
}

impl Sprites {
    pub(super) fn new(lumps: &Lumps<'_>) -> Self {
        let mut sprites = Self::default();
        for (index, lump) in lumps.all.iter().enumerate() {
            if lump.lies_in("sprites") {
                sprites.are_shipped |= sprites.add(&lump.name, Origin::Lump(index)) && lump.is_own;
            } else if lump.lies_in("voxels") {
                sprites.add_solid(&lump.name);
            }
        }
        let textures = textures::read(lumps);
        for (index, texture) in textures.iter().enumerate().filter(|(_, texture)| texture.is_sprite)
        {
            let is_drawn = || {
                texture
                    .patches
                    .iter()
                    .any(|patch| lumps.find(&patch.name).is_some_and(|lump| lump.is_own))
            };
            sprites.are_shipped |=
                sprites.add(&texture.name, Origin::Texture(index)) && texture.is_own && is_drawn();
        }
        sprites.add_models(lumps);
        Self { textures, ..sprites }
    }

    pub fn has_sprite(&self, sprite: Sprite) -> bool {
        self.frames.contains_key(&sprite)
    }

    pub fn has_frame(&self, sprite: Sprite, frame: char) -> bool {
        self.frames.get(&sprite).is_some_and(|frames| frames.contains_key(&frame))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.frames.keys().map(Sprite::as_str)
    }

    /// Each frame that has some rotations, with a list of those that it lacks.
    pub fn incomplete_frames(&self, sprite: Sprite) -> impl Iterator<Item = (char, String)> {
        self.frames.get(&sprite).into_iter().flatten().filter_map(|(&letter, frame)| {
            let lacking = (1..=8).filter(|&rotation| frame.view(rotation).is_none());
            let lacking: Vec<_> = lacking.map(|rotation| rotation.to_string()).collect();
            (1..8).contains(&lacking.len()).then(|| (letter, lacking.join(", ")))
        })
    }

    /// Adds the picture called `name`, and says whether that is the name of a sprite's.
    fn add(&mut self, name: &str, origin: Origin) -> bool {
        let name = name.to_ascii_uppercase();
        let Some(sprite) = name.get(..4).and_then(Sprite::new) else { return false };
        let mut is_added = false;
        for (pair, is_mirrored) in name.as_bytes()[4..].chunks_exact(2).zip([false, true]) {
            let rotation = ROTATIONS.iter().position(|&own| own == pair[1]);
            let Some(letter) =
                frame_letter(pair[0]).filter(|_| rotation.is_some() || pair[1] == b'0')
            else {
                break;
            };
            let frame = self.frames.entry(sprite).or_default().entry(letter).or_default();
            let view = Some(View { origin, is_mirrored });
            match rotation {
                Some(rotation) => frame.rotations[rotation] = view,
                None => *frame = Frame { all_round: view, ..Frame::default() },
            }
            is_added = true;
        }
        is_added
    }

    /// Adds what needs no picture: the frame that `name` ends in, or else every frame of its sprite.
    fn add_solid(&mut self, name: &str) {
        let Some(sprite) = name.get(..4).and_then(Sprite::new) else { return };
        let letters = name.as_bytes().get(4).map_or(b'A'..=b']', |&only| only..=only);
        for letter in letters.filter_map(frame_letter) {
            self.frames.entry(sprite).or_default().entry(letter).or_default();
        }
    }

    fn add_models(&mut self, lumps: &Lumps<'_>) {
        for script in Script::all(lumps, "modeldef") {
            let words: Vec<_> = script.words().collect();
            for entry in
                words.windows(3).filter(|entry| entry[0].is("FrameIndex") || entry[0].is("Frame"))
            {
                entry[2]
                    .text
                    .chars()
                    .for_each(|letter| self.add_solid(&format!("{}{letter}", entry[1].text)));
            }
        }
        for line in Script::all(lumps, "voxeldef").iter().flat_map(|script| &script.lines) {
            let names = line
                .iter()
                .position(|word| word.text == "=")
                .map_or(&[][..], |equals| &line[..equals]);
            names
                .iter()
                .filter(|name| name.text.len() <= 5)
                .for_each(|name| self.add_solid(&name.text));
        }
    }
}

impl Frame {
    /// The picture for a `rotation` from 1 to 8. The one halfway to the next can fill a gap.
    pub fn view(&self, rotation: u8) -> Option<View> {
        let index = usize::from(rotation.clamp(1, 8) - 1) * 2;
        self.rotations[index].or(self.all_round).or(self.rotations[index + 1])
    }
}

fn frame_letter(written: u8) -> Option<char> {
    match written.to_ascii_uppercase() {
        b'^' => Some('\\'),
        letter @ b'A'..=b']' => Some(letter.into()),
        _ => None,
    }
}
