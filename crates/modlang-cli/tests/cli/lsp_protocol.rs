//! The language server's lifecycle, and its hold on the editor's text.

use serde_json::{Value, json};

use crate::editor::Editor;

const SCRIPT: &str = "common/buildings/a.txt";
const STELLARIS: [(&str, &str); 2] = [("modlang.toml", "game = 'stellaris'"), (SCRIPT, "")];

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn requests_out_of_turn_are_refused() {
    let mut editor = Editor::spawn(&[]);
    assert_eq!(editor.ask("shutdown", Value::Null)["error"]["code"], -32002);
    assert!(editor.ask("initialize", json!({}))["result"].is_object());
    assert_eq!(editor.ask("initialize", json!({}))["error"]["code"], -32600);
    editor.ask("shutdown", Value::Null);
    editor.tell("$/cancelRequest", json!({ "id": 1 }));
    assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.exit_status(), Some(0));
}

#[test]
fn exit_without_shutdown_has_status_1() {
    assert_eq!(Editor::start(&[]).exit_status(), Some(1));
    assert_eq!(Editor::spawn(&[]).exit_status(), Some(1));
}

#[test]
fn a_malformed_message_costs_only_itself() {
    let mut editor = Editor::start(&STELLARIS);
    for (body, code) in [("{\"jsonrpc\":", -32700), ("[1]", -32600), ("", -32700)] {
        editor.send(body);
        assert_eq!(editor.wait(|it| it.get("error").is_some())["error"]["code"], code, "{body}");
    }
    editor.send_bytes(b"noise\n\nContent-Length: many\r\n\r\n\xff{}");
    let document = json!({ "uri": editor.uri(SCRIPT), "languageId": "", "version": 1, "text": "a={b=\"HALF\"}" });
    let opened =
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } });
    editor.send(&opened.to_string().replace("HALF", "\\ud83d"));
    assert_eq!(editor.format(SCRIPT).unwrap(), "a = { b = \"\u{fffd}\" }\n");
}

#[test]
fn text_that_may_be_out_of_date_is_not_formatted() {
    let mut editor = Editor::start(&STELLARIS);
    editor.open(SCRIPT, "a={b=1}", "");
    let document = json!({ "uri": editor.uri(SCRIPT), "version": 9 });
    editor.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": 1 }));
    assert_eq!(editor.format(SCRIPT), None);
}

#[test]
fn an_old_revision_does_not_stand_in_for_the_file() {
    let mut editor = Editor::start(&STELLARIS);
    editor.open(SCRIPT, "new={b=1}", "clausewitz");
    let revision = editor.uri(SCRIPT).replace("file://", "git:") + "?HEAD";
    assert!(editor.open(&revision, "old={b=1, c}", "clausewitz").is_empty());
    assert_eq!(editor.format(SCRIPT).unwrap(), "new = { b = 1 }\n");
    assert_eq!(editor.open("untitled:One", "a = { b, c }", "clausewitz"), ["clausewitz/comma"]);
}

#[test]
fn a_lone_cr_ends_a_line() {
    let mut editor = Editor::start(&STELLARIS);
    editor.open(SCRIPT, "a = 1\rb = 2\nc = { x, y, z }\n", "");
    let found = &editor.published[&editor.uri(SCRIPT)];
    let comma = found.iter().find(|found| found["code"] == "clausewitz/comma").unwrap();
    assert_eq!(comma["range"], range(2, 7, 8));
    let last_first =
        [range(2, 10, 11), range(2, 7, 8)].map(|it| json!({ "range": it, "text": "" }));
    assert!(!editor.change(SCRIPT, json!(last_first)).contains(&"clausewitz/comma".into()));
}

#[test]
fn text_in_windows_1252_is_shown_placed_and_formatted_as_typed() {
    let mut editor = Editor::start(&[("modlang.toml", "game = 'eu4'")]);
    editor.sandbox.write(SCRIPT, b"caf\xe9 = { a = 1 }\n");
    editor.open(SCRIPT, "café={é, €}", "");
    assert_eq!(editor.published[&editor.uri(SCRIPT)][0]["range"], range(0, 7, 8));
    let outline = editor.ask_at("documentSymbol", SCRIPT, (0, 0), json!({}));
    assert_eq!(outline["result"][0]["name"], "café");
    for (typed, formatted) in
        [("café={a=€}", "café = { a = € }\n"), ("a={b=日}", "a = { b = 日 }\n")]
    {
        editor.change(SCRIPT, json!([{ "text": typed }]));
        assert_eq!(editor.format(SCRIPT).unwrap(), formatted);
    }
}
