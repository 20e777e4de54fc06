//! Telling the game from a mod's metadata, folders and descriptor.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use modlang_base::{Files, paths};

use crate::Game::{self, Ck2, Ck3, Eu4, Eu5, Hoi4, Imperator, Stellaris, Vic3};
use crate::descriptor::{descriptor_values, game_id};

/// The folders into which EU5 divides one mod.
const STAGES: &[&str] = &["in_game", "main_menu", "loading_screen"];

/// Words that only some games' events have.
const EVENT_WORDS: &[(&str, &[Game])] =
    &[("add_namespace", &[Hoi4]), ("hide_window", &[Stellaris, Ck2])];

/// The files of events that are searched for those words.
const EVENT_FILES: usize = 8;

/// The games that have each folder.
static FOLDERS: LazyLock<HashMap<String, Vec<Game>>> = LazyLock::new(|| {
    let mut folders = HashMap::new();
    for row in include_str!("layout.tsv").lines().filter(|row| !row.starts_with('#')) {
        let [games, parent, names] = row.split('\t').collect::<Vec<_>>()[..] else {
            unreachable!("a row of the table has three columns")
        };
        let games: Vec<Game> =
            games.split(' ').map(|name| name.parse().expect("the table names games")).collect();
        let paths = names.split(' ').filter_map(|name| paths::join(parent, name));
        folders.extend(paths.map(|path| (path.trim_start_matches("./").into(), games.clone())));
    }
    folders
});

impl Game {
    /// The game that a mod or a base game is laid out for, if its metadata, folders or descriptor tell.
    pub fn of_mod(files: &dyn Files) -> Option<Self> {
        let metadata = files.read(".metadata/metadata.json").ok();
        if let Some(game) = metadata.as_ref().and_then(|file| of_id(&game_id(file.bytes())?)) {
            return Some(game);
        }
        if STAGES.iter().any(|stage| !files.list(stage).is_empty()) {
            return Some(Eu5);
        }
        let mut clues = folder_clues(files);
        match files.read("descriptor.mod") {
            Ok(_) => {
                clues.extend([&[Stellaris, Eu4, Hoi4, Ck2, Ck3, Imperator], version_clue(files)])
            }
            // Victoria 3's metadata was the first, and names no game.
            Err(_) if metadata.is_some() => clues.extend([&[Vic3][..]; 2]),
            Err(_) => {}
        }
        likeliest(&clues).or_else(|| {
            clues.extend(event_clues(files));
            likeliest(&clues)
        })
    }
}

fn of_id(id: &str) -> Option<Game> {
    match id {
        "victoria3" => Some(Vic3),
        "imperator_rome" => Some(Imperator),
        _ => id.parse().ok(),
    }
}

/// The one game that fits more of the `clues` than any other.
fn likeliest(clues: &[&[Game]]) -> Option<Game> {
    let fits = |game: Game| clues.iter().filter(|games| games.contains(&game)).count();
    let most = Game::ALL.iter().map(|&game| fits(game)).max()?;
    let best: Vec<_> = Game::ALL.iter().copied().filter(|&game| fits(game) == most).collect();
    match best[..] {
        // Without its stage folders, a mod is EU5's only if nothing else fits as well.
        [game] | [Eu5, game] | [game, Eu5] => Some(game),
        _ => None,
    }
}

/// For each known folder that the mod has, the games that have it.
fn folder_clues(files: &dyn Files) -> Vec<&'static [Game]> {
    let roots: BTreeSet<_> = FOLDERS.keys().filter_map(|path| path.split('/').next()).collect();
    let listed: Vec<_> = roots.into_iter().flat_map(|root| files.list(root)).collect();
    let folders: BTreeSet<_> = listed.iter().map(|path| paths::folder(path)).collect();
    let known: HashMap<_, _> = (folders.into_iter())
        .filter_map(|folder| {
            let folder = folder.to_ascii_lowercase();
            let mut outwards = std::iter::successors(Some(&*folder), |&inner| {
                Some(paths::folder(inner)).filter(|outer| !outer.is_empty())
            });
            outwards.find_map(|folder| FOLDERS.get_key_value(folder))
        })
        .collect();
    known.into_values().map(Vec::as_slice).collect()
}

/// The games that have had the version which the descriptor names.
fn version_clue(files: &dyn Files) -> &'static [Game] {
    let Some(version) = descriptor_values(files, "supported_version").pop() else { return &[] };
    let mut parts = version.trim_start_matches('v').split('.').map(|part| part.parse::<u32>().ok());
    match (parts.next().flatten(), parts.next().flatten()) {
        (Some(3..), _) => &[Stellaris],
        (Some(2), _) => &[Stellaris, Imperator],
        (Some(1), Some(25..)) => &[Eu4],
        (Some(1), Some(10..)) => &[Eu4, Hoi4, Ck3],
        _ => &[Stellaris, Eu4, Hoi4, Ck3, Imperator],
    }
}

fn event_clues(files: &dyn Files) -> impl Iterator<Item = &'static [Game]> {
    let paths = files.list("events");
    let events: Vec<_> =
        paths.iter().take(EVENT_FILES).filter_map(|path| files.read(path).ok()).collect();
    EVENT_WORDS.iter().filter_map(move |&(word, games)| {
        let has = |text: &[u8]| memchr::memmem::find(text, word.as_bytes()).is_some();
        events.iter().any(|file| has(file.bytes())).then_some(games)
    })
}
