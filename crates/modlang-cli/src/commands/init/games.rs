//! Where each Paradox game keeps its files.

use modlang::clausewitz::Game;

pub struct Habits {
    pub game: Game,
    pub title: &'static str,
    pub steam_app: u32,
    /// Its folder under `Paradox Interactive`, among the player's documents.
    pub player_folder: &'static str,
    pub docs: Docs,
    /// The GitHub repository of its schemas.
    pub schemas: &'static str,
}

/// How a player comes by the game's script docs.
#[derive(Clone, Copy)]
pub enum Docs {
    None,
    /// In this folder of the install.
    Shipped(&'static str),
    /// In this folder of the player's, after every start.
    OnStart(&'static str),
    /// In this folder of the player's, after the console command `script_docs`.
    OnCommand(&'static str),
}

pub const GAMES: [Habits; 9] = [
    Habits {
        game: Game::Stellaris,
        title: "Stellaris",
        steam_app: 281_990,
        player_folder: "Stellaris",
        docs: Docs::OnStart("logs/script_documentation"),
        schemas: "cwtools/cwtools-stellaris-config",
    },
    Habits {
        game: Game::Eu4,
        title: "Europa Universalis IV",
        steam_app: 236_850,
        player_folder: "Europa Universalis IV",
        docs: Docs::None,
        schemas: "cwtools/cwtools-eu4-config",
    },
    Habits {
        game: Game::Eu5,
        title: "Europa Universalis V",
        steam_app: 3_450_310,
        player_folder: "Europa Universalis V",
        docs: Docs::OnCommand("docs"),
        schemas: "kaiser-chris/cwtools-eu5-config",
    },
    Habits {
        game: Game::Hoi4,
        title: "Hearts of Iron IV",
        steam_app: 394_360,
        player_folder: "Hearts of Iron IV",
        docs: Docs::Shipped("documentation"),
        schemas: "cwtools/cwtools-hoi4-config",
    },
    Habits {
        game: Game::Ck2,
        title: "Crusader Kings II",
        steam_app: 203_770,
        player_folder: "Crusader Kings II",
        docs: Docs::None,
        schemas: "cwtools/cwtools-ck2-config",
    },
    Habits {
        game: Game::Ck3,
        title: "Crusader Kings III",
        steam_app: 1_158_310,
        player_folder: "Crusader Kings III",
        docs: Docs::OnCommand("logs"),
        schemas: "cwtools/cwtools-ck3-config",
    },
    Habits {
        game: Game::Vic2,
        title: "Victoria II",
        steam_app: 42_960,
        player_folder: "Victoria II",
        docs: Docs::None,
        schemas: "cwtools/cwtools-vic2-config",
    },
    Habits {
        game: Game::Vic3,
        title: "Victoria 3",
        steam_app: 529_340,
        player_folder: "Victoria 3",
        docs: Docs::OnCommand("docs"),
        schemas: "cwtools/cwtools-vic3-config",
    },
    Habits {
        game: Game::Imperator,
        title: "Imperator: Rome",
        steam_app: 859_580,
        player_folder: "Imperator",
        docs: Docs::OnCommand("logs"),
        schemas: "cwtools/cwtools-ir-config",
    },
];

#[test]
fn every_game_is_listed() {
    assert_eq!(GAMES.map(|habits| habits.game), Game::ALL);
}
