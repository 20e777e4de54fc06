//! The language server's view of whole mods.

use serde_json::json;

use crate::editor::Editor;

const SCRIPT: &str = "mod/common/buildings/a.txt";
const USES_NEW: &str = "a = { b = @new }\n";
const UNDEFINED: &str = "clausewitz/undefined-variable";

fn over_a_dependency() -> Editor {
    Editor::start(&[
        ("mod/modlang.toml", "game = 'stellaris'\nbase = '../base'\nmods = ['../other']"),
        (SCRIPT, USES_NEW),
        ("base/common/.keep", ""),
        ("other/common/scripted_variables/v.txt", "@old = 1\n"),
    ])
}

#[test]
fn a_dependency_is_seen_as_it_is_typed_saved_and_closed() {
    let (mut editor, theirs) = (over_a_dependency(), "other/common/scripted_variables/v.txt");
    assert_eq!(editor.open(SCRIPT, USES_NEW, ""), [UNDEFINED]);
    editor.open(theirs, "@new = 1\n", "");
    editor.await_codes(SCRIPT, &[]);
    editor.close(theirs);
    editor.await_codes(SCRIPT, &[UNDEFINED]);

    editor.open(theirs, "@new = 1\n", "");
    editor.save(theirs, "@new = 1\n");
    editor.close(theirs);
    assert!(editor.change(SCRIPT, json!([{ "text": USES_NEW }])).is_empty());
}

#[test]
fn saving_notices_what_no_watcher_reported() {
    let mut editor = over_a_dependency();
    editor.open(SCRIPT, USES_NEW, "");
    for made in ["mod/common/scripted_variables/w.txt", "other/common/scripted_variables/v.txt"] {
        editor.sandbox.write(made, "@new = 1234\n");
        editor.save(SCRIPT, USES_NEW);
        editor.await_codes(SCRIPT, &[]);
        std::fs::remove_file(editor.sandbox.path(made)).unwrap();
        editor.save(SCRIPT, USES_NEW);
        editor.await_codes(SCRIPT, &[UNDEFINED]);
    }
}

#[test]
fn every_mod_in_the_folder_is_checked_with_progress() {
    let mut editor = Editor::start_in_folder(&[(SCRIPT, "a = { b, c }\n"), ("army/a.g", ")")]);
    editor.wait(|message| message["params"]["value"]["kind"] == "begin");
    editor.wait(|message| message["params"]["value"]["kind"] == "end");
    assert_eq!(editor.published[&editor.uri(SCRIPT)][0]["code"], "clausewitz/comma");
    assert_eq!(editor.published[&editor.uri("army/a.g")][0]["code"], "gdl/extra-close-paren");

    assert!(editor.open(SCRIPT, "a = { b c }\n", "").is_empty());
    editor.close(SCRIPT);
    editor.await_codes(SCRIPT, &["clausewitz/comma"]);

    std::fs::remove_dir_all(editor.sandbox.path("army")).unwrap();
    let deleted = json!({ "uri": editor.uri("army"), "type": 3 });
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [deleted] }));
    editor.await_codes("army/a.g", &[]);
}

#[test]
fn without_a_folder_the_mod_of_an_open_file_is_checked() {
    let mut editor = Editor::start(&[(SCRIPT, "a = { b, c }\n")]);
    editor.open("mod/common/buildings/new.txt", "", "");
    editor.await_codes(SCRIPT, &["clausewitz/comma"]);
}

#[test]
fn fix_all_mends_the_unsaved_text() {
    let mut editor = over_a_dependency();
    editor.open(SCRIPT, "a = { b, c }\nd = { e, f }\n", "");
    let start = json!({ "line": 0, "character": 0 });
    let context = json!({ "diagnostics": [], "only": ["source.fixAll"] });
    let params = json!({ "range": { "start": start, "end": start }, "context": context });
    let actions = editor.ask_at("codeAction", SCRIPT, (0, 0), params);
    let edit = &actions["result"][0]["edit"]["changes"][editor.uri(SCRIPT)][0];
    assert_eq!(edit["newText"], "a = { b c }\nd = { e f }\n");
}

#[test]
fn an_editor_can_ask_which_files_are_in_a_mod() {
    let mut editor = over_a_dependency();
    let mut mods_of =
        |path| editor.ask("modlang/mods", json!({ "uri": editor.uri(path) }))["result"].take();
    assert_eq!(mods_of("mod/README.txt"), json!([]));
    let described = &mods_of(SCRIPT)[0];
    assert_eq!((&described["game"], &described["hasBase"]), (&json!("stellaris"), &json!(true)));
    assert!(editor.open("tool.lua", "print(os.time())", "lua").is_empty());
}

#[test]
fn a_saved_definition_changes_the_findings_of_its_closed_callers() {
    let effects = "mod/common/scripted_effects/e.txt";
    let (plain, with_parameter) = ("raise = { a = 1 }\n", "raise = { a = $HEIGHT$ }\n");
    let mut editor = Editor::start_in_folder(&[
        ("mod/modlang.toml", "game = 'stellaris'"),
        (effects, plain),
        (SCRIPT, "a = { on_built = { hidden_effect = { raise = { HIGHT = 1 } } } b = { c, d } }\n"),
    ]);
    editor.wait(|message| message["params"]["value"]["kind"] == "end");
    let before = editor.published[&editor.uri(SCRIPT)].clone();
    editor.open(effects, plain, "");
    for (text, is_as_before) in [(with_parameter, false), (plain, true)] {
        editor.change(effects, json!([{ "text": text }]));
        editor.save(effects, text);
        editor.wait(|message| message["params"]["value"]["kind"] == "end");
        assert_eq!(editor.published[&editor.uri(SCRIPT)] == before, is_as_before, "{text}");
    }
}
