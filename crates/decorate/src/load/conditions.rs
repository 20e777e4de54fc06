//! EDF's switches, and the conditions that test them.

use super::Game;
use crate::read::Name;

/// The switches `DOOM` and `HERETIC`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Switches {
    doom: bool,
    heretic: bool,
    game: Game,
}

impl Switches {
    /// Only the game's own is on.
    pub fn new(game: Game) -> Self {
        Self { doom: game == Game::Doom, heretic: game == Game::Heretic, game }
    }

    /// The base is read with both on, since nothing says which game's things a mod builds on.
    pub fn of_base(game: Game) -> Self {
        Self { doom: true, heretic: true, game }
    }

    pub fn set(&mut self, names: &[Name], on: bool) {
        for name in names {
            match name.key().as_str() {
                "doom" => self.doom = on,
                "heretic" => self.heretic = on,
                _ => {}
            }
        }
    }

    pub fn is_on(self, name: &Name) -> bool {
        name.is("doom") && self.doom || name.is("heretic") && self.heretic
    }

    /// Whether the condition holds, or `None` if `function` is not one.
    pub fn test(self, function: &str, names: &[Name]) -> Option<bool> {
        let game = match self.game {
            Game::Doom => "doom",
            Game::Heretic => "heretic",
        };
        let mut on = names.iter().map(|name| self.is_on(name));
        Some(match function {
            "ifenabled" => on.all(|on| on),
            "ifenabledany" => on.any(|on| on),
            "ifdisabled" => on.all(|on| !on),
            "ifdisabledany" => on.any(|on| !on),
            "ifgametype" => names.iter().any(|name| name.is(game)),
            "ifngametype" => !names.iter().any(|name| name.is(game)),
            _ => return None,
        })
    }
}
