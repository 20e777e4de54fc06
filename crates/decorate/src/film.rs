//! A timeline as pictures.

use indexmap::IndexMap;
use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Files, Parsed, Span};

use crate::resources::Archive;
use crate::resources::gallery::Gallery;
use crate::resources::image::Image;
use crate::whole_mod::setup::Foundation;
use crate::{CheckOptions, Mod, Sprite, Timeline, rules};

/// The screen that a weapon is drawn on.
const SCREEN: Area = Area { left: 0.0, top: 0.0, right: 320.0, bottom: 200.0 };
/// Doom's pixels are shown this much taller than wide.
const TALLNESS: f32 = 1.2;
/// At five times the size, those are whole numbers both ways.
const LARGEST_ZOOM: f32 = 5.0;
const LONGEST_SIDE: f32 = 640.0;
/// The game's pixels around a thing.
const MARGIN: f32 = 4.0;
const BACKDROP: [u8; 3] = [0x3b, 0x42, 0x4d];

/// From where a [`Film`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// At a thing, from this rotation: 1 faces the viewer, and each of 2 to 8 is 45° further round.
    Rotation(u8),
    /// Over the weapon in the player's hands.
    Player,
}

/// The pictures of a [`Timeline`], all of one size.
#[derive(Clone, Debug)]
pub struct Film {
    shots: Vec<Shot>,
    images: IndexMap<(Sprite, char), Option<Image>>,
    area: Area,
    zoom: f32,
}

/// What stays on the screen for some tics.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The sprite and its frame, or `None` if nothing is drawn.
    pub frame: Option<(Sprite, char)>,
    /// Where a weapon is. In a tic in which it glides, that is halfway.
    pub position: (f32, f32),
    /// For how long.
    pub tics: usize,
}

/// A rectangle in the game's pixels.
#[derive(Clone, Copy, Debug)]
struct Area {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl Film {
    /// Finds the picture of each tic of a `timeline` of `states`, in the mod's `files` and in what it
    /// builds on. The diagnostics tell of frames that have none, which are left empty.
    pub fn new(
        files: &dyn Files,
        options: &CheckOptions<'_>,
        states: &Mod,
        timeline: &Timeline,
        viewpoint: Viewpoint,
    ) -> Parsed<Self> {
        let (foundation, own) = (Foundation::new(options), Archive::whole(files));
        let resources = foundation.resources(&own);
        let (mut gallery, mut report) = (Gallery::new(&resources), Report::new());
        report
            .extend(foundation.archives().chain([&own]).flat_map(|archive| archive.faults.clone()));
        let rotation = if let Viewpoint::Rotation(rotation) = viewpoint { rotation } else { 1 };
        let (mut shots, mut images) = (Vec::<Shot>::new(), IndexMap::new());
        for &(state, picture) in &timeline.pictures {
            let named = picture
                .sprite
                .filter(|&sprite| sprite != Sprite::INVISIBLE)
                .map(|sprite| (sprite, picture.frame));
            let frame = named.filter(|&(sprite, letter)| {
                let find = || {
                    let view = gallery.view(sprite, letter, rotation);
                    let problem = match view {
                        Some(Ok(image)) => return Some(image),
                        Some(Err(problem)) => format!("cannot be drawn: {problem}"),
                        None => "has no picture".into(),
                    };
                    let span = states.states().get(state).map_or(Span::at(0), |state| state.span);
                    let found = rules::MISSING_SPRITE.at(
                        span,
                        format!("frame {letter} of {} {problem}", quoted(sprite.as_str())),
                    );
                    report.extend(states.file_of(state).map(|file| found.in_file(file)));
                    None
                };
                images.entry((sprite, letter)).or_insert_with(find).is_some()
            });
            let is_moved = viewpoint == Viewpoint::Player && frame.is_some();
            let position = if is_moved { picture.position_at(0.5) } else { (0.0, 0.0) };
            match shots.last_mut() {
                Some(last) if (last.frame, last.position) == (frame, position) => last.tics += 1,
                _ => shots.push(Shot { frame, position, tics: 1 }),
            }
        }
        let area = if viewpoint == Viewpoint::Player {
            SCREEN
        } else {
            Area::around(images.values().flatten())
        };
        let fitting =
            LONGEST_SIDE / (area.right - area.left).max((area.bottom - area.top) * TALLNESS);
        let zoom = if fitting < 1.0 { fitting } else { fitting.floor().min(LARGEST_ZOOM) };
        report.finish(Self { shots, images, area, zoom })
    }

    /// What is shown, in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The width and the height of each picture.
    pub fn size(&self) -> (usize, usize) {
        let Area { left, top, right, bottom } = self.area;
        let pixels = |length: f32| ((length * self.zoom).round() as usize).max(1);
        (pixels(right - left), pixels((bottom - top) * TALLNESS))
    }

    /// The red, green and blue of each pixel of a `shot`, row by row, on a plain backdrop.
    pub fn draw(&self, shot: &Shot) -> Vec<[u8; 3]> {
        let (width, height) = self.size();
        let mut canvas = vec![BACKDROP; width * height];
        let Some(Some(image)) = shot.frame.and_then(|frame| self.images.get(&frame)) else {
            return canvas;
        };
        // The image's column or row that the middle of each of the canvas's falls on.
        let samples =
            |count: usize, zoom: f32, start: f32, density: f32, offset: i32, side: usize| {
                let sample =
                    |at: usize| ((at as f32 + 0.5) / zoom + start) * density + offset as f32;
                let inside = (0..count)
                    .map(|at| (at, sample(at)))
                    .filter(|(_, own)| (0.0..side as f32).contains(own));
                inside.map(|(at, own)| (at, own as usize)).collect::<Vec<_>>()
            };
        let columns = samples(
            width,
            self.zoom,
            self.area.left - shot.position.0,
            image.density.0,
            image.offset.0,
            image.width,
        );
        let rows = samples(
            height,
            self.zoom * TALLNESS,
            self.area.top - shot.position.1,
            image.density.1,
            image.offset.1,
            image.height,
        );
        for (y, row) in rows {
            for &(x, column) in &columns {
                canvas[y * width + x] = over_backdrop(image.pixels[row * image.width + column]);
            }
        }
        canvas
    }
}

impl Area {
    /// The area that holds all `images`, each at its offset.
    fn around<'i>(images: impl Iterator<Item = &'i Image>) -> Self {
        let areas = images.map(|image| {
            let (left, top) = (
                -(image.offset.0 as f32) / image.density.0,
                -(image.offset.1 as f32) / image.density.1,
            );
            Self {
                left,
                top,
                right: left + image.width as f32 / image.density.0,
                bottom: top + image.height as f32 / image.density.1,
            }
        });
        let both = |a: Self, b: Self| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        };
        let Self { left, top, right, bottom } = areas.reduce(both).unwrap_or(SCREEN);
        Self {
            left: left.floor() - MARGIN,
            top: top.floor() - MARGIN,
            right: right.ceil() + MARGIN,
            bottom: bottom.ceil() + MARGIN,
        }
    }
}

fn over_backdrop([color @ .., alpha]: [u8; 4]) -> [u8; 3] {
    let share = |channel: u8, alpha: u8| u16::from(channel) * u16::from(alpha);
    std::array::from_fn(|index| {
        ((share(color[index], alpha) + share(BACKDROP[index], !alpha)) / 255) as u8
    })
}
