//! The games that read this language.

use std::fmt;
use std::str::FromStr;

use modlang_base::Encoding;
use modlang_base::text::quoted;

/// A Paradox game. Each reads a slightly different language; where none is given, every game's syntax is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Stellaris.
    Stellaris,
    /// Europa Universalis IV.
    Eu4,
    /// Europa Universalis V.
    Eu5,
    /// Hearts of Iron IV.
    Hoi4,
    /// Crusader Kings II.
    Ck2,
    /// Crusader Kings III.
    Ck3,
    /// Victoria 2.
    Vic2,
    /// Victoria 3.
    Vic3,
    /// Imperator: Rome.
    Imperator,
}

/// A name that is not that of a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownGame(String);

impl Game {
    /// Every game.
    pub const ALL: &[Self] = &[
        Self::Stellaris,
        Self::Eu4,
        Self::Eu5,
        Self::Hoi4,
        Self::Ck2,
        Self::Ck3,
        Self::Vic2,
        Self::Vic3,
        Self::Imperator,
    ];

    /// The short name, such as `eu4`, that [`FromStr`] takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stellaris => "stellaris",
            Self::Eu4 => "eu4",
            Self::Eu5 => "eu5",
            Self::Hoi4 => "hoi4",
            Self::Ck2 => "ck2",
            Self::Ck3 => "ck3",
            Self::Vic2 => "vic2",
            Self::Vic3 => "vic3",
            Self::Imperator => "imperator",
        }
    }

    /// The encoding of the game's script and saves.
    pub fn encoding(self) -> Encoding {
        if self.is_older() { Encoding::Windows1252 } else { Encoding::Utf8 }
    }

    /// Whether the game has the engine that came with Imperator.
    #[doc(hidden)]
    pub fn is_newer(self) -> bool {
        matches!(self, Self::Imperator | Self::Ck3 | Self::Vic3 | Self::Eu5)
    }

    /// Whether the game is from before Stellaris.
    #[doc(hidden)]
    pub fn is_older(self) -> bool {
        matches!(self, Self::Eu4 | Self::Ck2 | Self::Vic2)
    }
}

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let game = Self::ALL.iter().find(|game| game.name().eq_ignore_ascii_case(name));
        game.copied().ok_or_else(|| UnknownGame(name.to_owned()))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for UnknownGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Game::ALL.iter().map(|game| game.name()).collect();
        write!(f, "{} is not a game; the games are {}", quoted(&self.0), names.join(", "))
    }
}

impl std::error::Error for UnknownGame {}
