//! The built-in functions, properties, flags, constants, sprites and sounds.

use std::sync::LazyLock;

use super::{Ports, Table};

pub(crate) static FUNCTIONS: LazyLock<Table<Function>> = LazyLock::new(|| {
    Table::read(
        include_str!("../../data/functions.tsv"),
        |[name, class, types, required, ports, kind]| Function {
            member: Member::new(name, class, ports),
            types,
            required: required.parse().unwrap_or(0),
            is_special: kind == "special",
        },
    )
});

pub(crate) static PROPERTIES: LazyLock<Table<Property>> = LazyLock::new(|| {
    Table::read(include_str!("../../data/properties.tsv"), |[name, class, shape, names, ports]| {
        Property { member: Member::new(name, class, ports), shape, names: Parameter::new(names) }
    })
});

pub(crate) static FLAGS: LazyLock<Table<Member>> = LazyLock::new(|| {
    Table::read(include_str!("../../data/flags.tsv"), |[name, class, ports]| {
        Member::new(name, class, ports)
    })
});

pub(crate) static CONSTANTS: LazyLock<Table<Member>> = LazyLock::new(|| {
    Table::read(include_str!("../../data/constants.tsv"), |[name, class, ports]| {
        Member::new(name, class, ports)
    })
});

pub(crate) static SPRITES: LazyLock<Table<StockSprite>> = LazyLock::new(|| {
    Table::read(include_str!("../../data/sprites.tsv"), |[name, doom, built_in]| StockSprite {
        name,
        doom,
        built_in,
    })
});

pub(crate) static SOUNDS: LazyLock<Table<StockSound>> = LazyLock::new(|| {
    Table::read(include_str!("../../data/sounds.tsv"), |[name, kind]| StockSound {
        name,
        is_lump: kind == "lump",
    })
});

/// A name that a class and its descendants have, in some ports.
#[derive(Debug)]
pub(crate) struct Member {
    pub name: &'static str,
    pub class: &'static str,
    pub ports: Ports,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub member: Member,
    pub required: usize,
    /// Whether it is a line special, whose name is also a constant.
    pub is_special: bool,
    types: &'static str,
}

#[derive(Debug)]
pub(crate) struct Property {
    pub member: Member,
    pub shape: &'static str,
    /// What its strings stand for.
    pub names: Parameter,
}

/// What a function or a property takes in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parameter {
    Number,
    State,
    Sound,
    /// The name of a class that descends from this one.
    Class(&'static str),
    /// Any other string.
    Text,
    /// Something that only ZScript can write.
    Other,
}

#[derive(Debug)]
pub(crate) struct StockSprite {
    pub name: &'static str,
    /// Its frames in Doom II.
    doom: &'static str,
    /// The frames that built-in actors of any game show.
    built_in: &'static str,
}

#[derive(Debug)]
pub(crate) struct StockSound {
    pub name: &'static str,
    pub is_lump: bool,
}

impl Member {
    fn new(name: &'static str, class: &'static str, ports: &str) -> Self {
        Self {
            name,
            class: if class.is_empty() { "Actor" } else { class },
            ports: Ports::listed(ports),
        }
    }
}

impl Function {
    /// How many arguments it takes at most, unless there is no end to them.
    pub fn most(&self) -> Option<usize> {
        (!self.types.ends_with("...")).then(|| self.types.split_whitespace().count())
    }

    pub fn parameters(&self) -> impl Iterator<Item = Parameter> + use<> {
        let listed = self.types.trim_end_matches("...").split_whitespace().map(Parameter::new);
        let repeated = listed.clone().next_back().filter(|_| self.most().is_none());
        listed.chain(repeated.into_iter().cycle())
    }
}

impl Parameter {
    fn new(written: &'static str) -> Self {
        match written {
            "int" | "float" | "bool" | "fixed_t" | "angle_t" | "EMorphFlags" => Self::Number,
            "state" => Self::State,
            "sound" => Self::Sound,
            "string" | "name" | "color" => Self::Text,
            _ => (written.strip_prefix("class<").and_then(|rest| rest.strip_suffix('>')))
                .map_or(Self::Other, Self::Class),
        }
    }
}

impl StockSprite {
    /// Of the games other than Doom II, only the frames that actors show are known.
    pub fn is_known_in_full(&self) -> bool {
        !self.doom.is_empty()
    }

    pub fn has(&self, frame: char) -> bool {
        self.doom.contains(frame) || self.built_in.contains(frame)
    }
}
