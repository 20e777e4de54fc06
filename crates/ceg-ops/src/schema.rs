//! The engine's particle classes and their properties, as data.

use std::fmt;

use crate::{Options, Store};

/// Every class that a spawner can have.
pub fn classes() -> &'static [Class] {
    CLASSES
}

/// A kind of particle.
#[derive(Debug, PartialEq)]
pub struct Class {
    name: &'static str,
    alias: Option<&'static str>,
    properties: &'static [Properties],
}

/// What a property takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An operator string for one number.
    Scalar(Store),
    /// An operator string for this many floats.
    Vector(usize),
    /// The name of a texture.
    Texture,
    /// Four numbers for each of two or more colours, or the name of a bitmap.
    ColorMap,
    /// The name of another effect, as `custom:NAME`.
    Effect,
}

/// A circumstance in which a spawner fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flag {
    /// On or near the ground.
    Ground,
    /// At the surface of water.
    Water,
    /// Well above the ground.
    Air,
    /// Below the surface of water.
    Underwater,
    /// On the ground of a void map.
    VoidGround,
    /// On the water of a void map.
    VoidWater,
    /// A unit was hit.
    Unit,
    /// No unit was hit.
    NoUnit,
    /// A shield was hit. Only newer engines have it.
    Shield,
    /// The projectile was intercepted. Only newer engines have it.
    Intercepted,
}

impl Class {
    /// The class with this name or alias. Case matters.
    pub fn named(name: &str) -> Option<&'static Self> {
        CLASSES.iter().find(|class| class.names().any(|own| own == name))
    }

    /// The engine's name for it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its name, then its alias if it has one.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.alias)
    }

    /// The lower-case name of each property, and what it takes.
    pub fn properties(&self) -> impl Iterator<Item = (&'static str, Kind)> + use<> {
        let groups = self.properties.iter().flat_map(|properties| properties.iter());
        groups.flat_map(|&(kind, names)| names.iter().map(move |&name| (name, kind)))
    }

    /// What the property `name` takes. Case does not matter.
    pub fn property(&self, name: &str) -> Option<Kind> {
        self.properties().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, kind)| kind)
    }

    /// The particles that one run makes, unless `numparticles` says otherwise.
    pub(crate) fn particles(&self) -> u64 {
        u64::from(![PARTICLE_SYSTEM, DELAY_SPAWNER].iter().any(|own| self.properties.contains(own)))
    }
}

impl Kind {
    /// How to read and store a value of this kind, if it is an operator string.
    pub fn numeric(self) -> Option<(Options, Store)> {
        match self {
            Self::Scalar(store) => Some((Options::new().with_components(1), store)),
            Self::Vector(arity) => Some((Options::new().with_components(arity), Store::Float)),
            Self::Texture | Self::ColorMap | Self::Effect => None,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(Store::Float) => f.write_str("float"),
            Self::Scalar(Store::Int) => f.write_str("int"),
            Self::Scalar(Store::Bool) => f.write_str("bool"),
            Self::Vector(arity) => write!(f, "vector of {arity}"),
            Self::Texture => f.write_str("texture"),
            Self::ColorMap => f.write_str("colour map"),
            Self::Effect => f.write_str("effect"),
        }
    }
}

impl Flag {
    /// Every flag.
    pub const ALL: &[Self] = &[
        Self::Ground,
        Self::Water,
        Self::Air,
        Self::Underwater,
        Self::VoidGround,
        Self::VoidWater,
        Self::Unit,
        Self::NoUnit,
        Self::Shield,
        Self::Intercepted,
    ];

    /// The flag with this key. Case does not matter.
    pub fn named(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|flag| flag.name().eq_ignore_ascii_case(key))
    }

    /// Its key in a spawner.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Water => "water",
            Self::Air => "air",
            Self::Underwater => "underwater",
            Self::VoidGround => "voidground",
            Self::VoidWater => "voidwater",
            Self::Unit => "unit",
            Self::NoUnit => "nounit",
            Self::Shield => "shield",
            Self::Intercepted => "intercepted",
        }
    }
}

/// The keys that the engine reads in a spawner.
pub(crate) fn spawner_keys() -> impl Iterator<Item = &'static str> {
    ["class", "count", "properties"].into_iter().chain(Flag::ALL.iter().map(|flag| flag.name()))
}

/// The keys that it reads in the reserved `groundflash` table.
pub(crate) const GROUND_FLASH_KEYS: [&str; 6] =
    ["ttl", "flashsize", "flashalpha", "circlealpha", "circlegrowth", "color"];

type Properties = &'static [(Kind, &'static [&'static str])];

const FLOAT: Kind = Kind::Scalar(Store::Float);
const INT: Kind = Kind::Scalar(Store::Int);
const BOOL: Kind = Kind::Scalar(Store::Bool);
const VECTOR: Kind = Kind::Vector(3);

const SPAWNABLE: Properties = &[
    (VECTOR, &["pos", "rotparams", "animparams"]),
    (VECTOR, &["animparams1", "animparams2", "animparams3", "animparams4"]),
    (Kind::Vector(4), &["speed"]),
    (BOOL, &["useairlos", "alwaysvisible"]),
];
const PROJECTILE: Properties =
    &[(VECTOR, &["dir"]), (BOOL, &["castshadow"]), (INT, &["draworder"])];
const GROUND_FLASH: Properties = &[(FLOAT, &["size"]), (BOOL, &["depthtest", "depthmask"])];

const PARTICLE_SYSTEM: Properties = &[
    (VECTOR, &["emitvector", "emitmul", "gravity"]),
    (FLOAT, &["emitrot", "emitrotspread", "particlespeed", "particlespeedspread", "airdrag"]),
    (FLOAT, &["particlelife", "particlelifespread", "particlesize", "particlesizespread"]),
    (FLOAT, &["sizegrowth", "sizemod"]),
    (INT, &["numparticles"]),
    (BOOL, &["directional"]),
    (Kind::Texture, &["texture"]),
    (Kind::ColorMap, &["colormap"]),
];
const DELAY_SPAWNER: Properties =
    &[(INT, &["delay"]), (FLOAT, &["damage"]), (Kind::Effect, &["explosiongenerator"])];
const MUZZLE_FLAME: Properties = &[
    (FLOAT, &["size", "length", "sizegrowth", "frontoffset"]),
    (FLOAT, &["particlespeed", "particlespeedspread", "airdrag"]),
    (VECTOR, &["gravity"]),
    (INT, &["ttl"]),
    (BOOL, &["drawsidex", "drawsidey"]),
    (Kind::Texture, &["sidetexture", "fronttexture"]),
    (Kind::ColorMap, &["colormap"]),
];
const HEAT_CLOUD: Properties = &[
    (FLOAT, &["heat", "maxheat", "heatfalloff", "size", "sizegrowth", "sizemod", "sizemodmod"]),
    (Kind::Texture, &["texture"]),
];
const SPIKE: Properties =
    &[(FLOAT, &["length", "width", "alpha", "alphadecay", "lengthgrowth"]), (VECTOR, &["color"])];
const DIRT: Properties = &[
    (FLOAT, &["alpha", "alphafalloff", "size", "sizeexpansion", "slowdown"]),
    (VECTOR, &["color"]),
    (Kind::Texture, &["texture"]),
];
const SMOKE: Properties = &[(FLOAT, &["color", "size", "startsize", "sizeexpansion", "agespeed"])];
const GLOWING_SMOKE: Properties = &[(FLOAT, &["glowfalloff"]), (VECTOR, &["wantedpos"])];
const SPHERE: Properties =
    &[(FLOAT, &["alpha", "expansionspeed"]), (INT, &["ttl"]), (VECTOR, &["color"])];
const TRACER: Properties = &[(FLOAT, &["length"])];
const NANO: Properties = &[(INT, &["deathframe", "color.i"])];
const SIMPLE_FLASH: Properties = &[
    (FLOAT, &["sizegrowth"]),
    (INT, &["ttl"]),
    (Kind::Texture, &["texture"]),
    (Kind::ColorMap, &["colormap"]),
];
const STANDARD_FLASH: Properties =
    &[(FLOAT, &["flashsize", "flashalpha", "circlegrowth", "circlealpha"]), (INT, &["color.i"])];

const fn class(
    name: &'static str,
    alias: Option<&'static str>,
    properties: &'static [Properties],
) -> Class {
    Class { name, alias, properties }
}

#[rustfmt::skip]
static CLASSES: &[Class] = &[
    class("CSimpleParticleSystem", Some("simpleparticlesystem"), &[PARTICLE_SYSTEM, PROJECTILE, SPAWNABLE]),
    class("CSphereParticleSpawner", Some("simpleparticlespawner"), &[PARTICLE_SYSTEM, PROJECTILE, SPAWNABLE]),
    class("CExpGenSpawner", Some("delayspawner"), &[DELAY_SPAWNER, PROJECTILE, SPAWNABLE]),
    class("CBitmapMuzzleFlame", Some("bitmapmuzzleflame"), &[MUZZLE_FLAME, PROJECTILE, SPAWNABLE]),
    class("CHeatCloudProjectile", Some("heatcloud"), &[HEAT_CLOUD, PROJECTILE, SPAWNABLE]),
    class("CExploSpikeProjectile", Some("explspike"), &[SPIKE, PROJECTILE, SPAWNABLE]),
    class("CDirtProjectile", Some("dirt"), &[DIRT, PROJECTILE, SPAWNABLE]),
    class("CSmokeProjectile", Some("smoke"), &[SMOKE, PROJECTILE, SPAWNABLE]),
    class("CSmokeProjectile2", Some("smoke2"), &[SMOKE, GLOWING_SMOKE, PROJECTILE, SPAWNABLE]),
    class("CSpherePartSpawner", Some("explsphere"), &[SPHERE, PROJECTILE, SPAWNABLE]),
    class("CTracerProjectile", Some("tracer"), &[TRACER, PROJECTILE, SPAWNABLE]),
    class("CNanoProjectile", None, &[NANO, PROJECTILE, SPAWNABLE]),
    class("CSimpleGroundFlash", Some("simplegroundflash"), &[SIMPLE_FLASH, GROUND_FLASH, SPAWNABLE]),
    class("CStandardGroundFlash", None, &[STANDARD_FLASH, GROUND_FLASH, SPAWNABLE]),
];
