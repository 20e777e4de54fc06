//! What holds for any mod.

use clausewitz::{Diagnostic, Game, LoadOptions, MemoryFiles, load};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{check, expanded};

const PIECES: &[&str] = &[
    " ",
    "\n",
    " = ",
    " = ",
    "{ ",
    " }",
    "\"",
    "\\",
    "\\\"",
    "$A$",
    "$A|1$",
    "$",
    "A",
    "[[A]",
    "[[!A]",
    "[",
    "]",
    "@v",
    "@v = 2 ",
    "@[ v ",
    "@\\[",
    "%",
    "-(",
    "|",
    "0",
    "é",
    "# ",
    ";",
    "e",
    "e = yes ",
    "e = { A = ",
    "value:e|A|",
    "else = { }",
    "inline_script = i ",
    "inline_script = { script = i A = ",
    "a.b",
    "root.",
    "trigger = { ",
    "x_event = { id = ",
];

const PATHS: [&str; 4] = [
    "common/scripted_effects/a.txt",
    "common/script_values/a.txt",
    "common/inline_scripts/i.txt",
    "events/a.txt",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..24).prop_map(|pieces| pieces.concat())
}

fn game() -> impl Strategy<Value = LoadOptions<'static>> {
    let games =
        [None, Some(Game::Stellaris), Some(Game::Stellaris), Some(Game::Eu4), Some(Game::Ck3)];
    select(games.to_vec()).prop_map(|game| LoadOptions::new().with_game(game))
}

fn mod_of(texts: &[String; 4], save: impl Fn(String) -> String) -> MemoryFiles {
    PATHS
        .into_iter()
        .zip(texts)
        .map(|(path, text)| (path, save(format!("e = {{ {text} }}\n"))))
        .collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), cases: 300, failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_place_lies_in_its_file(texts in [text(), text(), text(), text()], options in game()) {
        for found in check(&mod_of(&texts, |text| text), &options) {
            let related = found.related.iter().map(|label| (label.file.as_ref().or(found.file.as_ref()), label.span));
            let edits = found.fix.iter().flat_map(|fix| &fix.edits).map(|edit| (found.file.as_ref(), edit.span));
            for (file, span) in related.chain(edits).chain([(found.file.as_ref(), found.span)]) {
                prop_assert!(span.end() <= file.unwrap().bytes().len(), "{found}");
            }
        }
    }

    #[test]
    fn a_bom_and_crlf_change_no_finding(texts in [text(), text(), text(), text()]) {
        let summary = |found: &Diagnostic| {
            let file = found.file.as_ref().unwrap();
            (found.code(), found.severity, file.path().to_owned(), file.position(found.span.start()).line)
        };
        let findings = |files| check(&files, &crate::stellaris()).iter().map(summary).collect::<Vec<_>>();
        let from_windows = mod_of(&texts, |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
        prop_assert_eq!(findings(mod_of(&texts, |text| text)), findings(from_windows));
    }

    #[test]
    fn math_on_small_whole_numbers_is_exact(a in -99..99_i32, b in -99..99_i32, c in 1..99_i32) {
        let mods = load(&[], &crate::stellaris()).tree;
        let text = format!("@a = {a} v = @[ |a - {b}| * {c} + a % {c} ] ");
        prop_assert_eq!(expanded(&mods, &text), format!("v = {}", (a - b).abs() * c + a % c));
    }
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_inline_scripts_arguments_go_in_one_after_the_other(
        script in "[$$ab_ ]{0,14}",
        arguments in prop::collection::vec((select(&["a", "b", "ab", "_"][..]), "[$ab]{0,3}"), 0..20),
    ) {
        let replace = |text: String, (name, value): &(&str, String)| text.replace(&format!("${name}$"), value);
        let replaced = arguments.iter().fold(script.clone(), replace);
        let given: String = arguments.iter().map(|(name, value)| format!("{name} = \"{value}\" ")).collect();
        let own = MemoryFiles::from_iter([("common/inline_scripts/s.txt", format!("x = \"{script}\""))]);
        let mods = load(&[&own], &LoadOptions::new().with_game(Game::Stellaris)).tree;
        let text = expanded(&mods, &format!("inline_script = {{ script = s {given}}}"));
        prop_assert_eq!(text, format!("x = \"{replaced}\""));
    }
}
