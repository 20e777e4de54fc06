//! Telling the game from a mod.

use clausewitz_syntax::Game;
use modlang_base::MemoryFiles;

fn game(paths: &str, written: &[(&str, &str)]) -> Option<Game> {
    let files = paths.split_whitespace().map(|path| (path, "")).chain(written.iter().copied());
    Game::of_mod(&files.collect::<MemoryFiles>())
}

#[test]
fn folders_tell_each_game() {
    for (paths, expected) in [
        ("common/technology/a.txt", Game::Stellaris),
        ("missions/a.txt common/estates/a.txt", Game::Eu4),
        ("in_game/common/on_action/a.txt", Game::Eu5),
        ("common/National_Focus/a.txt", Game::Hoi4),
        ("common/landed_titles/a.txt localisation/a.csv", Game::Ck2),
        ("common/landed_titles/a.txt localization/english/a.yml", Game::Ck3),
        ("poptypes/a.txt decisions/a.txt", Game::Vic2),
        ("common/technology/technologies/a.txt", Game::Vic3),
        ("common/production_methods/a.txt", Game::Vic3),
        ("common/on_action/a.txt setup/countries/a.txt", Game::Imperator),
    ] {
        assert_eq!(game(paths, &[]), Some(expected), "{paths}");
    }
}

#[test]
fn folders_that_games_share_tell_nothing() {
    for paths in ["", "common/buildings/a.txt events/a.txt", "common/on_action/a.txt"] {
        assert_eq!(game(paths, &[]), None, "{paths}");
    }
}

#[test]
fn metadata_names_the_game() {
    let of = |json| game("common/buildings/a.txt", &[(".metadata/metadata.json", json)]);
    assert_eq!(
        of("\u{feff}{\r\n\"name\":\"#1 \\\"mod\\\"\",\"game_id\":\"eu5\"}"),
        Some(Game::Eu5)
    );
    assert_eq!(of("{ \"game_id\" : \"victoria3\" }"), Some(Game::Vic3));
    assert_eq!(of("{ \"name\": \"a\" }"), Some(Game::Vic3));
}

#[test]
fn the_version_and_the_events_settle_a_doubt() {
    let version =
        |text| game("common/cultures/a.txt localization/a.yml", &[("descriptor.mod", text)]);
    assert_eq!(version("supported_version=\"2.0.*\""), Some(Game::Imperator));
    assert_eq!(
        game("", &[("descriptor.mod", "supported_version=\"v4.0.*\"")]),
        Some(Game::Stellaris)
    );
    assert_eq!(game("", &[("events/a.txt", "add_namespace = a")]), Some(Game::Hoi4));
}
