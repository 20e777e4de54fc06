//! The names of a Paradox mod in the editor: references, renaming, search, definition and completion.

use serde_json::{Value, json};

use crate::editor::Editor;

const EDICTS: &str = "mod/common/edicts/dikes.txt";
const EVENTS: &str = "mod/events/floods.txt";
const EDICT: &str = "\
dikes = {
	icon = diked
	allow = { has_technology = tech_pumps has_technology = tech_lasers }
	effect = { set_country_flag = diked raise = { WHAT = sluice } country_event = { id = flood.1 } }
}
";

fn editor() -> Editor {
    let mut editor = Editor::start_in_folder(&[
        ("mod/modlang.toml", "game = 'stellaris'\nbase = '../.base'"),
        (EDICTS, EDICT),
        (
            EVENTS,
            "namespace = flood\ncountry_event = {\n\tid = flood.1\n\ttrigger = { has_country_flag = \"diked\" has_country_flag = sluice_up }\n}\n",
        ),
        ("mod/common/scripted_effects/e.txt", "raise = { set_country_flag = $WHAT$_up }\n"),
        ("mod/common/technology/t.txt", "\ntech_pumps = { }\n"),
        ("mod/localisation/t_l_english.yml", "\u{feff}l_english:\n tech_pumps:0 \"Steam Pumps\"\n"),
        (".base/common/technology/00.txt", "tech_lasers = { }\n"),
    ]);
    editor.open(EDICTS, EDICT, "");
    editor
}

/// Where `needle` last starts in the edict.
fn at(needle: &str) -> (u32, u32) {
    let before = &EDICT[..EDICT.rfind(needle).unwrap()];
    (before.matches('\n').count() as u32, before.rsplit('\n').next().unwrap().len() as u32)
}

/// `file:line:start-end`.
fn place(uri: &str, range: &Value) -> String {
    let (start, end) = (&range["start"], &range["end"]);
    let file = uri.rsplit('/').next().unwrap();
    format!("{file}:{}:{}-{}", start["line"], start["character"], end["character"])
}

fn location(location: &Value) -> String {
    place(location["uri"].as_str().unwrap(), &location["range"])
}

fn rename(editor: &mut Editor, needle: &str, new_name: &str) -> Result<Vec<String>, String> {
    rename_at(editor, EDICTS, at(needle), new_name)
}

fn rename_at(
    editor: &mut Editor,
    path: &str,
    at: (u32, u32),
    new_name: &str,
) -> Result<Vec<String>, String> {
    let response = editor.ask_at("rename", path, at, json!({ "newName": new_name }));
    let refusal = || response["error"]["message"].as_str().unwrap().to_owned();
    let changes = response["result"]["changes"].as_object().ok_or_else(refusal)?;
    let edits = changes.iter().flat_map(|(uri, edits)| {
        edits.as_array().unwrap().iter().map(|edit| place(uri, &edit["range"]))
    });
    let mut edits: Vec<_> = edits.collect();
    edits.sort();
    Ok(edits)
}

#[test]
fn a_flag_is_found_and_renamed_in_closed_files_but_not_where_it_is_an_icon() {
    let mut editor = editor();
    let context = json!({ "context": { "includeDeclaration": false } });
    let references = editor.ask_at("references", EDICTS, at("diked"), context);
    let references: Vec<_> =
        references["result"].as_array().unwrap().iter().map(location).collect();
    assert_eq!(references, ["floods.txt:3:33-38"]);
    assert_eq!(
        rename(&mut editor, "diked", "dry").unwrap(),
        ["dikes.txt:3:31-36", "floods.txt:3:33-38"]
    );
    assert_eq!(rename(&mut editor, "flood.1", "flood.2").unwrap().len(), 2);
}

#[test]
fn a_rename_that_would_change_the_mod_is_refused() {
    let mut editor = editor();
    for (needle, new_name, reason) in [
        ("tech_lasers", "tech_beams", "base game"),
        ("tech_pumps", "tech_lasers", "already a technology"),
        ("diked", "two words", "only letters"),
        ("allow", "permit", "no known name"),
    ] {
        let refusal = rename(&mut editor, needle, new_name).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let text = String::from_utf8(editor.sandbox.read(EVENTS)).unwrap();
    editor.open(EVENTS, &text, "");
    let built = editor.ask_at("rename", EVENTS, (3, 60), json!({ "newName": "open" }));
    assert!(built["error"]["message"].as_str().unwrap().contains("from parts"), "{built}");
}

#[test]
fn any_defined_name_can_be_searched_for_and_gone_to() {
    let mut editor = editor();
    let found = editor.ask("workspace/symbol", json!({ "query": "TPump" }));
    let mut found = found["result"].as_array().unwrap().iter();
    let technology = found.find(|symbol| symbol["containerName"] == "technology").unwrap();
    assert_eq!(location(&technology["location"]), "t.txt:1:0-10");
    for (needle, defined) in [("tech_pumps", "t.txt:1:0-10"), ("tech_lasers", "00.txt:0:0-11")] {
        let definition = editor.ask_at("definition", EDICTS, at(needle), json!({}));
        assert_eq!(location(&definition["result"]), defined);
    }
}

#[test]
fn completion_offers_the_kind_that_fits() {
    let mut editor = editor();
    for (typed, expected) in [
        ("a = { allow = { has_technology = te| } }", &["tech_lasers", "tech_pumps"][..]),
        ("a = { policy_flags = { dry } } b = { policy_flags = { \"|\" } }", &["dry"]),
        ("a = { effect = { give_technology = { tech = | } } }", &["tech_lasers", "tech_pumps"]),
        ("a = { effect = { set_country_flag = dry set_country_flag = d| } }", &["dry"]),
        ("a = { effect = { save_event_target_as = dam event_target:| } }", &["dam"]),
    ] {
        editor.change(EDICTS, json!([{ "text": typed.replace('|', "") }]));
        let cursor = (0, typed.find('|').unwrap() as u32);
        let offered = editor.ask_at("completion", EDICTS, cursor, json!({}));
        let offered = offered["result"].as_array().unwrap().iter();
        let mut labels: Vec<_> = offered.map(|item| item["label"].as_str().unwrap()).collect();
        labels.sort_unstable();
        assert_eq!(labels, expected, "{typed}");
    }
}

#[test]
fn a_key_shows_its_text() {
    let hover = editor().ask_at("hover", EDICTS, at("tech_pumps"), json!({}));
    assert_eq!(hover["result"]["contents"]["value"], "```text\ntech_pumps = \"Steam Pumps\"\n```");
}

#[test]
fn a_variable_is_renamed_as_far_as_it_holds() {
    const VARIABLES: &str = "mod/common/scripted_variables/v.txt";
    const GLOBALS: &str = "@cost = 4\n@tier_1 = 2\n@upkeep = 1\n@shared = 3\n";
    const OWN: &str =
        "a = { b = @cost }\n@cost = 9\n@lent = 1\nc = { d = @cost inline_script = borrow }\n";
    let mut editor = Editor::start_in_folder(&[
        ("mod/modlang.toml", "game = 'stellaris'\nbase = '../.base'"),
        (VARIABLES, GLOBALS),
        (EDICTS, OWN),
        (
            "mod/common/buildings/b.txt",
            "b = { c = @[ cost * 2 ] cost = @cost_2 d = f@cost } # @cost\ne = { inline_script = { script = tier N = 1 } }\n",
        ),
        ("mod/common/inline_scripts/tier.txt", "f = @tier_$N$\n"),
        ("mod/common/inline_scripts/borrow.txt", "g = @lent\n"),
        ("mod/localisation/t_l_english.yml", "\u{feff}l_english:\n b:0 \"$@cost$ @cost\"\n"),
        (".base/common/scripted_variables/00.txt", "@shared = 1\n"),
    ]);
    editor.open(VARIABLES, GLOBALS, "");
    editor.open(EDICTS, OWN, "");
    assert_eq!(
        rename_at(&mut editor, VARIABLES, (0, 0), "price").unwrap(),
        ["b.txt:0:13-17", "dikes.txt:0:11-15", "t_l_english.yml:1:8-12", "v.txt:0:1-5"]
    );
    assert_eq!(
        rename_at(&mut editor, EDICTS, (3, 12), "price").unwrap(),
        ["dikes.txt:1:1-5", "dikes.txt:3:11-15"]
    );
    for (path, line, new_name, reason) in [
        (VARIABLES, 0, "upkeep", "already a variable"),
        (VARIABLES, 0, "2nd", "starts with a letter"),
        (VARIABLES, 1, "first", "b.txt uses `@tier_1` through a parameter"),
        (VARIABLES, 3, "common", "base game"),
        (EDICTS, 2, "given", "inline script"),
    ] {
        let refusal = rename_at(&mut editor, path, (line, 2), new_name).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn only_a_call_has_an_expansion() {
    let mut editor = editor();
    let mut expansion = |needle| {
        let (line, character) = at(needle);
        let position = json!({ "line": line, "character": character });
        let place = json!({ "textDocument": { "uri": editor.uri(EDICTS) }, "position": position });
        editor.ask("modlang/expansion", place)["result"].take()
    };
    assert!(expansion("raise").as_str().unwrap().contains("set_country_flag = sluice_up"));
    assert_eq!(expansion("tech_pumps"), Value::Null);
}

#[test]
fn a_rename_reaches_calls_that_pass_parameters_on_and_script_in_strings() {
    const EFFECTS: &str = "mod/common/scripted_effects/more.txt";
    const MORE: &str = "\
forward = { raise = { WHAT = $WHAT$ } } # raise = { }
later = { of_the_base = { CODE = \"set_country_flag = diked icon = diked country_event = { id = flood.1 }\" } }
";
    let mut editor = editor();
    editor.open(EFFECTS, MORE, "");
    let raised = ["dikes.txt:3:37-42", "e.txt:0:0-5", "more.txt:0:12-17"];
    assert_eq!(rename(&mut editor, "raise", "lift").unwrap(), raised);
    assert_eq!(rename_at(&mut editor, EFFECTS, (0, 13), "lift").unwrap(), raised);
    assert_eq!(rename(&mut editor, "diked", "dry").unwrap()[2..], ["more.txt:1:53-58"]);
    assert_eq!(rename(&mut editor, "flood.1", "flood.2").unwrap()[2..], ["more.txt:1:95-102"]);
}

#[test]
fn a_key_that_the_game_finds_by_a_definition_keeps_its_name() {
    const TEXTS: &str = "mod/localisation/t_l_english.yml";
    let mut editor = editor();
    editor.open(TEXTS, "l_english:\n tech_pumps:0 \"A\"\n tech_pumps_desc:0 \"B\"\n", "");
    for line in [1, 2] {
        let refusal = rename_at(&mut editor, TEXTS, (line, 2), "other").unwrap_err();
        assert!(refusal.contains("common/technology/t.txt:2:1"), "{refusal}");
    }
}

#[test]
fn of_very_many_completions_those_that_match_are_given() {
    let mut editor = editor();
    let variables: String = (0..1000).map(|number| format!("@size_{number} = 1\n")).collect();
    editor.change(EDICTS, json!([{ "text": format!("{variables}a = @size_999") }]));
    let offered = &editor.ask_at("completion", EDICTS, (1000, 13), json!({}))["result"];
    assert_eq!(offered["isIncomplete"], true);
    assert_eq!(offered["items"].as_array().unwrap().len(), 1);
}
