//! The pictures that TEXTURES puts together from others.

use super::lumps::Lumps;
use super::words::Script;
use crate::read::Name;

/// `Sprite NAME, width, height { .. }`, or a `Graphic` or other kind that a sprite may use as a patch.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only drawing needs the layout"))]
pub(super) struct Texture {
    /// In lower case.
    pub name: String,
    pub is_sprite: bool,
    pub is_own: bool,
    pub size: (i32, i32),
    pub offset: (i32, i32),
    /// How many of its pixels make one of the game's.
    pub scale: (f32, f32),
    pub patches: Vec<Patch>,
}

#[derive(Debug, Default)]
#[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only drawing needs the layout"))]
pub(super) struct Patch {
    pub name: String,
    pub at: (i32, i32),
    pub flips: (bool, bool),
    /// Clockwise, in quarters of a turn.
    pub turns: i32,
    pub uses_offsets: bool,
}

pub(super) fn read(lumps: &Lumps<'_>) -> Vec<Texture> {
    let mut textures = Vec::<Texture>::new();
    for script in Script::all(lumps, "textures") {
        let (mut words, mut depth) = (script.words(), 0);
        while let Some(word) = words.next() {
            match (word.key().as_str(), textures.last_mut()) {
                ("{", _) => depth += 1,
                ("}", _) => depth = 0.max(depth - 1),
                (kind @ ("sprite" | "graphic" | "texture" | "walltexture" | "flat"), _)
                    if depth == 0 =>
                {
                    let name =
                        words.find(|name| !name.is("optional")).map(Name::key).unwrap_or_default();
                    let (is_sprite, is_own, size) =
                        (kind == "sprite", script.is_own, pair(&mut words));
                    textures.push(Texture {
                        name,
                        is_sprite,
                        is_own,
                        size,
                        scale: (1.0, 1.0),
                        ..Texture::default()
                    });
                }
                (setting, Some(texture)) if depth > 0 => texture.set(setting, &mut words),
                _ => {}
            }
        }
    }
    textures
}

impl Texture {
    fn set<'w>(&mut self, setting: &str, words: &mut impl Iterator<Item = &'w Name>) {
        match (setting, self.patches.last_mut()) {
            ("offset", _) => self.offset = pair(words),
            ("xscale", _) => self.scale.0 = number(words),
            ("yscale", _) => self.scale.1 = number(words),
            ("patch" | "sprite" | "graphic", _) => {
                let name = words.next().map(Name::key).unwrap_or_default();
                self.patches.push(Patch { name, at: pair(words), ..Patch::default() });
            }
            ("flipx", Some(patch)) => patch.flips.0 = true,
            ("flipy", Some(patch)) => patch.flips.1 = true,
            ("rotate", Some(patch)) => patch.turns = (number(words) as i32 / 90).rem_euclid(4),
            ("useoffsets", Some(patch)) => patch.uses_offsets = true,
            _ => {}
        }
    }
}

fn number<'w>(words: &mut impl Iterator<Item = &'w Name>) -> f32 {
    words.next().and_then(|word| word.text.parse().ok()).unwrap_or(0.0)
}

fn pair<'w>(words: &mut impl Iterator<Item = &'w Name>) -> (i32, i32) {
    (number(words) as i32, number(words) as i32)
}
