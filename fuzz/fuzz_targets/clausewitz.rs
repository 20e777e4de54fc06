#![no_main]

use modlang::clausewitz::json::{Document, Tree};
use modlang::clausewitz::{
    self, CheckOptions, Editor, Game, LoadOptions, ModOptions, Options, Reader, Save, Schemas,
    data, run,
};
use modlang::{MemoryFiles, Source};
use modlang_check::Language;

const PATHS: [&str; 3] =
    ["events/a.txt", "common/scripted_effects/a.txt", "common/inline_scripts/a.txt"];

const MORE_PATHS: [&str; 3] =
    ["common/buildings/a.txt", "localisation/a_l_english.yml", "localization/a_l_english.yml"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let game = [None, Some(Game::Stellaris), Some(Game::Hoi4), Some(Game::Ck3)][bytes.len() % 4];
    let options = Options::new().with_game(game);
    let tree = |text| {
        serde_json::to_string(&Tree::new(clausewitz::parse_with(text, &options).tree.root())).ok()
    };
    let formatted = clausewitz::format_with(bytes, &options);
    if let Ok(formatted) = &formatted {
        assert_eq!(tree(bytes), tree(formatted), "formatting changed the tree");
    }
    let _ =
        serde_json::to_string(&Document::new(clausewitz::parse_with(bytes, &options).tree.root()));
    let _ = data::from_slice_with::<serde_json::Value>(bytes, &options);
    let _ = Reader::with_options(bytes, &options).enter("a");
    let _ = Save::open(bytes).map(|save| save.gamestate());
    if let Ok(mut editor) = Editor::new(bytes, &options) {
        let _ = (editor.set("*/a", "b c"), editor.insert("*/b", 1), editor.remove("*/*/*"));
    }

    // As every kind of file at once, so that its tests and events can call its own definitions.
    let files = MemoryFiles::from_iter(PATHS.map(|path| (path, bytes)));
    let mods = clausewitz::load(&[&files], &LoadOptions::new().with_game(game)).tree;
    for test in run::tests(&mods, &Source::new("tests/a.txt", bytes)).tree.iter().take(3) {
        let _ = test.run();
    }
    let whole = MemoryFiles::from_iter(PATHS.iter().chain(&MORE_PATHS).map(|&path| (path, bytes)));
    let schemas = Schemas::read(&MemoryFiles::from_iter([("a.cwt", bytes)]));
    let checks =
        CheckOptions::new().with_schemas(schemas.as_ref().filter(|_| bytes.len() % 5 == 0));
    let any_game = Game::ALL[bytes.len() % Game::ALL.len()];
    clausewitz::check_mod(&whole, &ModOptions::new().with_game(any_game).with_checks(checks));
    modlang_fuzz::as_file(Language::Clausewitz, PATHS[bytes.len() % 3], bytes);
});
