//! A whole mod: its names, its base game, and edits to it.

use clausewitz::{
    BaseGame, CheckOptions, Diagnostic, Files, Game, Index, MemoryFiles, ModOptions, Severity,
    Source, check_mod,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{files, kinds};

const PATHS: [&str; 6] = [
    "common/scripted_effects/tdw.txt",
    "common/inline_scripts/mark.txt",
    "common/scripted_variables/tdw.txt",
    "common/edicts/a.txt",
    "common/edicts/b.txt",
    "events/tdw.txt",
];

const LINES: &[&str] = &[
    "tdw_flood = { set_country_flag = $FLAG$ }\n",
    "tdw_drain = { inline_script = mark }\n",
    "set_country_flag = tdw_dikes_built\n",
    "@tdw_price = 5\n",
    "dikes = { cost = @tdw_price }\n",
    "dikes = { allow = { has_country_flag = tdw_dikes_biult has_edict = sluice_gaets } }\n",
    "sluice_gates = { effect = { inline_script = mark tdw_flood = { FLAG = tdw_dikes_biult } } }\n",
    "mills = { potential = { tdw_drain = yes } effect = { country_event = { id = tdw.1 } } }\n",
    "country_event = { id = tdw.1 immediate = { tdw_flood = yes } }\n",
    "namespace = tdw\n",
    "broken = {\n",
];

fn stellaris() -> ModOptions<'static> {
    ModOptions::new().with_game(Game::Stellaris)
}

fn described(findings: &[Diagnostic]) -> Vec<String> {
    let mut lines: Vec<_> =
        findings.iter().map(|found| format!("{found} {:?}", found.help)).collect();
    lines.sort();
    lines
}

fn shown(files: &MemoryFiles, options: &ModOptions<'_>) -> Vec<Diagnostic> {
    let mut findings = check_mod(files, options).diagnostics;
    findings.retain(|found| found.severity > Severity::Note);
    findings
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(LINES), 0..4).prop_map(|lines| lines.concat())
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_series_of_edits_equals_a_fresh_load(
        texts in prop::collection::vec(text(), PATHS.len()),
        edits in prop::collection::vec((select(&PATHS[..]), text()), 1..5),
        starts_refreshing: bool,
    ) {
        let mut files: MemoryFiles = PATHS.into_iter().zip(texts).collect();
        let mut index = Index::new(&files, &stellaris());
        for (path, text) in edits {
            let edited = Source::new(path, text);
            prop_assert!(index.update(&edited, &CheckOptions::new()));
            index.findings_in(&edited);
            files.insert(edited);
            if starts_refreshing {
                index.refresh_in_part(&CheckOptions::new());
            }
        }
        index.refresh(&CheckOptions::new());
        prop_assert_eq!(described(&index.findings()), described(&Index::new(&files, &stellaris()).findings()));
    }
}

#[test]
fn a_file_that_is_checked_alone_sees_the_rest_of_its_mod() {
    let own = files(&[
        ("common/buildings/a.txt", "mill = { }\n"),
        ("common/buildings/b.txt", "mill = { }\n"),
    ]);
    let selection = ["common/buildings/b.txt".to_owned()];
    assert_eq!(
        kinds(&shown(&own, &stellaris().with_selection(&selection))),
        ["duplicate-definition"]
    );
}

#[test]
fn one_base_game_serves_mods_that_add_to_it_and_mods_that_hide_it() {
    let game = files(&[
        ("common/scripted_effects/m.txt", "pay = { add = $SUM$ }\n"),
        ("common/edicts/m.txt", "old_edict = { }\n"),
    ]);
    let base = BaseGame::load(&game, Game::Stellaris, &CheckOptions::new());
    let user = (
        "common/edicts/z.txt",
        "z = { allow = { has_edict = old_edict } effect = { pay = yes } }\n",
    );
    let found = |more: &[_]| {
        kinds(&shown(&files(&[&[user], more].concat()), &stellaris().with_base(&base)))
    };

    assert_eq!(found(&[]), ["missing-argument"]);
    assert_eq!(found(&[("common/scripted_effects/z.txt", "pay = { }\n")]), [""; 0]);
    assert_eq!(
        found(&[("common/scripted_effects/a.txt", "pay = { }\n")]),
        ["missing-argument", "duplicate-definition"]
    );
    assert_eq!(
        found(&[("common/scripted_effects/m.txt", ""), ("common/edicts/m.txt", "")]),
        ["unknown-reference"]
    );
}

#[test]
fn names_that_only_the_base_game_can_settle_are_one_note_for_each_kind() {
    let text = "a = { allow = { has_edict = b has_edict = c has_technology = d } }\n";
    let checked = check_mod(&files(&[("common/edicts/a.txt", text)]), &stellaris());
    assert_eq!(kinds(&checked.diagnostics), ["unknown-reference", "unknown-reference"]);
    assert!(
        checked.misses_base && checked.diagnostics.iter().all(|own| own.severity == Severity::Note)
    );
}

#[test]
fn a_mod_that_replaces_a_whole_folder_knows_all_its_names() {
    let focuses = ("common/national_focus/a.txt", "focus_tree = { focus = { id = dig } }\n");
    let user = ("common/scripted_triggers/a.txt", "t = { has_completed_focus = GER_rhineland }\n");
    let descriptor = ("descriptor.mod", "replace_path = \"common/national_focus\"\n");
    let options = ModOptions::new().with_game(Game::Hoi4);
    assert_eq!(shown(&files(&[focuses, user]), &options), []);
    assert_eq!(
        kinds(&shown(&files(&[focuses, user, descriptor]), &options)),
        ["unknown-reference"]
    );
}

#[test]
fn many_events_may_make_the_same_large_call() {
    let level = |n| format!("e{n} = {{ {} }}\n", format!("e{} = yes ", n + 1).repeat(60));
    let effects = (1..4).map(level).collect::<String>() + "e4 = { add_prestige = 1 }\n";
    let event = |n| format!("country_event = {{ id = a.{n} immediate = {{ e1 = yes }} }}\n");
    let events = "namespace = a\n".to_owned() + &(1..40).map(event).collect::<String>();
    let own = files(&[("common/scripted_effects/a.txt", &effects), ("events/a.txt", &events)]);
    assert_eq!(shown(&own, &ModOptions::new().with_game(Game::Eu4)), []);
}

#[test]
fn the_oversized_files_are_the_first_in_order() {
    let level = |n| format!("e{n} = {{ {} }}\n", format!("e{} = yes ", n + 1).repeat(100));
    let effects = (1..5).map(level).collect::<String>() + "e5 = { }\n";
    let mut own = files(&[("common/scripted_effects/z.txt", &effects)]);
    for n in 0..6 {
        own.insert(Source::new(format!("common/a/{n}.txt"), "a = { e1 = { N = 1 } }\n"));
    }
    let findings = shown(&own, &stellaris());
    let is_refused: Vec<_> =
        findings.iter().map(|found| found.message.contains("oversized")).collect();
    assert_eq!(is_refused, [false, false, false, false, true, true, true]);
}

#[test]
fn a_name_is_traced_through_an_argument() {
    let own = files(&[
        (
            "common/scripted_effects/a.txt",
            "mark = { set_country_flag = $FLAG$ set_country_flag = $FLAG$_once }\n",
        ),
        ("common/edicts/a.txt", "a = { effect = { mark = { FLAG = diked } } }\n"),
    ]);
    let index = Index::new(&own, &stellaris());
    let places = |name| {
        let mentions = index.mentions(name).into_iter();
        mentions.map(|own| (own.file().clone(), own.is_literal())).collect::<Vec<_>>()
    };
    assert_eq!(places("DIKED"), [(own.read("common/edicts/a.txt").unwrap(), true)]);
    assert_eq!(places("diked_once"), [(own.read("common/scripted_effects/a.txt").unwrap(), false)]);
}
