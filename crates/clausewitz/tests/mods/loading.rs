//! Load order, overrides, and looking things up.

use clausewitz::expand::{CallKind, Printed};
use clausewitz::{DefinitionKind, Game, LoadOptions, Source, load};

use crate::{check, expanded, files, kinds, stellaris};

const EFFECTS: &str = "common/scripted_effects/a.txt";

#[test]
fn a_later_file_of_the_same_path_replaces_the_whole_file() {
    let base = files(&[(EFFECTS, "pay = { a = 1 } gone = { }")]);
    let own = files(&[("Common/Scripted_Effects/A.txt", "pay = { a = 2 }")]);
    let mods = load(&[&own], &stellaris().with_base(&base)).into_result().unwrap();
    assert_eq!(expanded(&mods, "pay = yes"), "a = 2");
    assert!(!mods.defines(CallKind::Effect, "gone"));
}

#[test]
fn file_names_decide_between_definitions_whichever_mod_has_them() {
    let base =
        files(&[("common/scripted_effects/m.txt", "early = { a = base } late = { a = base }")]);
    let own = files(&[
        (EFFECTS, "early = { a = own }"),
        ("common/scripted_effects/z.txt", "late = { a = own }"),
    ]);
    let loaded = load(&[&own], &stellaris().with_base(&base));
    assert_eq!(expanded(&loaded.tree, "early = yes late = yes"), "a = base a = own");
    assert_eq!(kinds(&loaded.diagnostics), ["duplicate-definition"]);
    assert!(loaded.diagnostics[0].message.contains("`early`"));
}

#[test]
fn replace_path_hides_only_earlier_files_in_that_folder() {
    let first =
        files(&[(EFFECTS, "hidden = { }"), ("common/scripted_triggers/a.txt", "kept = { }")]);
    let second = files(&[
        ("descriptor.mod", "replace_path = \"common/scripted_effects/\""),
        ("common/scripted_effects/b.txt", "own = { }"),
    ]);
    let third = files(&[("common/scripted_effects/c.txt", "later = { }")]);
    let mods = load(&[&first, &second, &third], &stellaris()).tree;
    let effects = mods.definitions(DefinitionKind::Scripted(CallKind::Effect));
    assert_eq!(effects.iter().map(|effect| effect.name()).collect::<Vec<_>>(), ["own", "later"]);
    assert!(mods.defines(CallKind::Trigger, "kept"));
}

#[test]
fn the_first_event_wins_and_sees_its_files_variables() {
    let own = files(&[
        (
            "events/a.txt",
            "@days = 5\nplanet_event = { id = e.1 days = @days }\ninline_script = { script = make N = 2 }",
        ),
        ("events/b.txt", "country_event = { id = e.1 }"),
        ("common/inline_scripts/make.txt", "ship_event = { id = e.$N$ }"),
    ]);
    let mods = load(&[&own], &stellaris()).tree;
    let event = mods.event("e.1").unwrap().into_result().unwrap();
    assert!(event.is("planet_event"));
    assert_eq!(event.get("days").and_then(|days| days.word()).unwrap().text(), "5");
    assert_eq!(mods.event_ids().collect::<Vec<_>>(), ["e.1", "e.2"]);
}

#[test]
fn an_inline_script_can_make_definitions() {
    let own = files(&[
        (EFFECTS, "inline_script = { script = make NAME = pay }"),
        ("common/inline_scripts/make.txt", "$NAME$ = { by = $NAME$ cost = $COST$ }"),
    ]);
    let mods = load(&[&own], &stellaris()).tree;
    let body = mods.call(CallKind::Effect, "pay", &[("COST", "3")]).unwrap().tree;
    assert_eq!(Printed(&body).to_string(), "by = pay\ncost = 3\n");
    let (file, span) = body[0].word().unwrap().origin().place();
    assert_eq!((file.path(), &*file.text(span)), (EFFECTS, "pay"));
}

#[test]
fn a_remembered_inline_script_follows_the_variables_that_it_sees() {
    let own = files(&[
        (EFFECTS, "@n = 1\npay = { inline_script = show }"),
        ("common/inline_scripts/show.txt", "n = @n\n"),
    ]);
    let mods = load(&[&own], &stellaris()).tree;
    let text =
        "a = { inline_script = show @n = 2 inline_script = show pay = yes inline_script = show }";
    assert_eq!(expanded(&mods, text), "a = { n = @n n = 2 n = 1 n = 2 }");
}

#[test]
fn the_same_slip_passed_twice_is_found_twice() {
    let own = files(&[
        ("common/inline_scripts/outer.txt", "inline_script = { script = inner CODE = \"$CODE$\" }"),
        ("common/inline_scripts/inner.txt", "$CODE$"),
        (
            "common/a/a.txt",
            &"a = { inline_script = { script = outer CODE = \"b = @[ 1 % 0 ]\" } }\n".repeat(2),
        ),
    ]);
    assert_eq!(kinds(&check(&own, &stellaris())), ["division-by-zero"; 2]);
}

#[test]
fn an_update_takes_the_place_of_a_loaded_file() {
    let mut mods = load(&[&files(&[(EFFECTS, "pay = { a = 1 }")])], &stellaris()).tree;
    assert!(mods.update(&Source::new(EFFECTS, "pay = { a = 2 }")));
    assert_eq!(expanded(&mods, "pay = yes"), "a = 2");
    assert!(!mods.update(&Source::new("common/scripted_effects/new.txt", "")));
}

#[test]
fn folders_tell_the_game() {
    let game = |path| load(&[&files(&[(path, "")])], &LoadOptions::new()).tree.game();
    assert_eq!(game("common/inline_scripts/jobs/a.txt"), Some(Game::Stellaris));
    assert_eq!(game("common/technology/a.txt"), Some(Game::Stellaris));
    assert_eq!(game("common/technology/technologies/a.txt"), Some(Game::Vic3));
    assert_eq!(game("common/national_focus/a.txt"), Some(Game::Hoi4));
    assert_eq!(game(EFFECTS), None);
}

#[test]
fn accents_survive_a_call_between_files_of_different_encodings() {
    let own = files(&[(EFFECTS, "\u{feff}name = { set = \"é$N$\" }")]);
    let mods = load(&[&own], &LoadOptions::new().with_game(Game::Eu4)).tree;
    let nodes = mods.expand(&Source::new("a.txt", *b"name = { N = \xe8 }")).tree;
    assert_eq!(nodes[0].call().unwrap().body[0].word().unwrap().text(), "éè");
}
