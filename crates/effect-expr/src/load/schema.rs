//! Which attributes each element takes. The game publishes no list: this is what its own effects,
//! its editor grammar and published mods use.

/// What an attribute holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Expression,
    /// This many expressions, with `;` between them.
    List(usize),
    Colors,
    Number,
    Flag,
    Text,
}

/// The names of an element's attributes, by what they hold.
#[derive(Clone, Copy)]
pub(super) struct Schema(&'static [(Shape, &'static [&'static str])]);

use Shape::{Colors, Expression, Flag, List, Number, Text};

const COLOR: (Shape, &[&str]) = (Expression, &["color-r", "color-g", "color-b", "color-a"]);

pub(super) const NONE: Schema = Schema(&[]);

pub(super) const EFFECT: Schema = Schema(&[
    (Flag, &["looping", "random-start"]),
    (Number, &["wpos-track"]),
    (Text, &["layer", "bounds", "material"]),
]);

pub(super) const PARAM: Schema = Schema(&[(Text, &["name"]), (Number, &["default"])]);

pub(super) const GROUP: Schema = Schema(&[(Text, &["name"])]);

pub(super) const SPRITE: Schema = Schema(&[
    (Expression, &["angle", "pos-x", "pos-y", "scale-x", "scale-y", "num-sprites"]),
    COLOR,
    (Flag, &["looping", "random-start"]),
    (Number, &["start", "delay", "loopback"]),
    (Text, &["texture", "material", "origin", "pos", "layer", "ulayer", "mask", "masked"]),
]);

pub(super) const FRAME: Schema =
    Schema(&[(Expression, &["x", "y", "w", "h"]), (Number, &["time"])]);

pub(super) const LIGHT: Schema = Schema(&[
    (Expression, &["pos-x", "pos-y", "scale-x", "scale-y"]),
    (List(2), &["scale"]),
    (Number, &["start"]),
    (Text, &["pos", "origin"]),
]);

/// Children such as `<size value="80" />`.
pub(super) const LIGHT_CHILDREN: Schema = Schema(&[
    (Expression, &["size", "angle", "length", "shadow-cast-pos-x", "shadow-cast-pos-y"]),
    COLOR,
    (Flag, &["looping", "overlay"]),
    (Text, &["overbright", "cast-shadows", "shadow-cast-pos", "shadow-cast-pos-jitter"]),
]);

pub(super) const TRAIL: Schema =
    Schema(&[(Text, &["texture", "material", "origin", "layer", "ulayer"])]);

pub(super) const TRAIL_CHILDREN: Schema = Schema(&[
    (Expression, &["pos-x", "pos-y", "segments", "size", "length", "angle"]),
    (Expression, &["uv-l-x", "uv-l-y", "uv-r-x", "uv-r-y"]),
    COLOR,
    (Flag, &["looping"]),
    (Text, &["uv-x", "uv-y"]),
]);

pub(super) const SPAWNER: Schema = Schema(&[
    (
        Expression,
        &["angle", "ttl", "spawn-rate", "num-particles", "min-particles", "length", "layer"],
    ),
    (
        Expression,
        &["rot-speed", "rot-damping", "force-damping", "curl-speed", "curl-scale", "wind-speed"],
    ),
    (List(3), &["pos"]),
    (List(4), &["color-mul"]),
    (Colors, &["color"]),
    (Flag, &["looping"]),
    (Number, &["start"]),
]);

pub(super) const PARTICLE: Schema = Schema(&[(Text, &["src"])]);

pub(super) const BEHAVIORS: &[(&str, Schema)] = &[
    ("spread_range", Schema(&[(Expression, &["radius"])])),
    ("spread_line", Schema(&[(List(3), &["offset"])])),
    ("force_toward", Schema(&[(List(3), &["pos", "point"]), (Expression, &["mul"])])),
    ("force_dir", Schema(&[(List(3), &["dir"]), (Expression, &["mul"])])),
    ("fade_to", Schema(&[(Expression, &["r", "g", "b", "a"])])),
];

/// What an effect, and each group in it, holds.
pub(super) const EFFECT_CHILDREN: &[&str] = &[
    "param",
    "sprite",
    "light",
    "trail",
    "particle_spawner",
    "variation",
    "scene",
    "shadow",
    "data",
];

impl Schema {
    pub fn find(self, name: &str) -> Option<(&'static str, Shape)> {
        self.0
            .iter()
            .find_map(|&(shape, names)| Some((*names.iter().find(|known| **known == name)?, shape)))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().flat_map(|(_, names)| names.iter().copied())
    }
}

/// Whether `child` could be meant to lie inside `parent`.
pub(super) fn can_hold(parent: &str, child: &str) -> bool {
    match parent {
        "effect" | "variation" | "scene" | "shadow" => parent != child,
        "sprite" => child == "frame",
        "light" if child == "sprite" => true,
        "light" | "trail" | "particle_spawner" | "data" => !EFFECT_CHILDREN.contains(&child),
        "behaviors" => child != "particle",
        _ => false,
    }
}
