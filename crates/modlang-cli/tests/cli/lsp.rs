//! The language server, driven over standard input and output.

use std::io::BufReader;
use std::process::{Child, ChildStdout};

use lsp_server::{Message, Notification, Request};
use lsp_types::Url;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// An editor with one open document.
struct Editor {
    sandbox: Sandbox,
    server: Child,
    replies: BufReader<ChildStdout>,
    uri: Url,
    text: String,
}

impl Editor {
    /// Opens `path`, which is not stored, in a mod of the `stored` files.
    fn open(path: &str, text: &str, stored: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::with_files(stored);
        let mut server = sandbox.command(&["lsp"]).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let uri = Url::from_file_path(sandbox.path(path)).unwrap();
        let mut editor = Self { sandbox, server, replies, uri, text: text.into() };
        editor.ask("initialize", json!({ "capabilities": {} }));
        editor.tell("initialized", json!({}));
        let document =
            json!({ "uri": editor.uri, "languageId": "text", "version": 1, "text": text });
        editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let request = Request::new(1.into(), method.into(), params);
        Message::from(request).write(self.server.stdin.as_mut().unwrap()).unwrap();
        self.await_message(|message| message.get("method").is_none())["result"].take()
    }

    fn await_message(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let messages = std::iter::from_fn(|| Message::read(&mut self.replies).unwrap());
        messages.map(|message| json!(message)).find(wanted).expect("the server left")
    }

    /// The next diagnostics that are published.
    fn diagnostics(&mut self) -> Vec<Value> {
        let published =
            self.await_message(|message| message["method"] == "textDocument/publishDiagnostics");
        published["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// The place where `needle` last starts, in UTF-16 columns.
    fn position(&self, needle: &str) -> Value {
        let before = &self.text[..self.text.rfind(needle).unwrap()];
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        json!({ "line": before.matches('\n').count(), "character": column })
    }

    fn ask_at(&mut self, method: &str, needle: &str) -> Value {
        let at = self.position(needle);
        let params = json!({
            "textDocument": { "uri": self.uri },
            "position": at,
            "range": { "start": at, "end": at },
            "context": { "diagnostics": [], "triggerKind": 1 },
            "options": { "tabSize": 4, "insertSpaces": false },
        });
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn hover(&mut self, needle: &str) -> String {
        self.ask_at("hover", needle)["contents"]["value"].as_str().unwrap_or_default().into()
    }

    fn names(&mut self, method: &str, needle: &str) -> Vec<String> {
        let reply = self.ask_at(method, needle);
        let names =
            reply.as_array().unwrap().iter().map(|item| item.get("label").unwrap_or(&item["name"]));
        names.map(|name| name.as_str().unwrap().into()).collect()
    }

    /// The one finding is at `needle`, and its quick fix leaves none.
    fn mends(&mut self, needle: &str) {
        let found = self.diagnostics();
        assert_eq!(found.len(), 1, "{found:?}");
        assert_eq!(found[0]["range"]["start"], self.position(needle), "{found:?}");

        let actions = self.ask_at("codeAction", needle);
        let edits = actions[0]["edit"]["changes"][self.uri.as_str()].as_array().unwrap();
        let changes: Vec<_> = edits
            .iter()
            .rev()
            .map(|edit| json!({ "range": edit["range"], "text": edit["newText"] }))
            .collect();
        let document = json!({ "uri": self.uri, "version": 2 });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
        assert_eq!(self.diagnostics(), [] as [Value; 0]);
    }

    /// Where the name at `needle` is defined: the file in the sandbox, and the line.
    fn definition(&mut self, needle: &str) -> (String, u64) {
        let place = self.ask_at("definition", needle);
        let uri = Url::parse(place["uri"].as_str().unwrap_or_else(|| panic!("{needle}: {place}")))
            .unwrap();
        let name = uri.path().rsplit('/').next().unwrap().into();
        (name, place["range"]["start"]["line"].as_u64().unwrap())
    }

    fn leave(mut self) {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

#[test]
fn clausewitz() {
    let text = "@cost = 20\nfarm = {\n\ticon = \"é😀\" tags = { a, b }\n\tcost = @[ cost * 2 ]\n\tupkeep = @upkeep\n}\n";
    let stored = [
        ("modlang.toml", "game = 'stellaris'"),
        ("common/scripted_variables/v.txt", "\n@upkeep = 3\n"),
    ];
    let mut editor = Editor::open("common/buildings/a.txt", text, &stored);
    editor.mends(",");
    assert!(editor.hover("* 2").contains("40"));
    assert_eq!(editor.definition("upkeep\n"), ("v.txt".into(), 1));
    assert!(editor.names("completion", "upkeep\n").iter().any(|name| name.ends_with("upkeep")));
    assert!(editor.names("documentSymbol", "farm").contains(&"farm".into()));
    assert!(
        editor.ask_at("formatting", "farm")[0]["newText"]
            .as_str()
            .unwrap()
            .contains("\n\ttags = { a b }\n")
    );

    editor.sandbox.write("common/scripted_variables/v.txt", "@upkeep = 7\n");
    let changed =
        Url::from_file_path(editor.sandbox.path("common/scripted_variables/v.txt")).unwrap();
    editor.tell(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": changed, "type": 2 }] }),
    );
    assert!(editor.hover("upkeep\n").contains('7'));
    editor.leave();
}

#[test]
fn clausewitz_with_schemas() {
    let rules = "types = { type[lantern] = { path = game/common/lanterns } }\nscopes = { State = { } }\n\
                 ## push_scope = state\nlantern = {\n### How it is cut.\nshape = round\nshape = square\nwicks = int\n}\n";
    let stored =
        [("modlang.toml", "game = \"hoi4\"\nschemas = \"rules\"\n"), ("rules/a.cwt", rules)];
    let text = "paper = {\n\tshape = sqare\n\twicks = 1\n}\n";
    let mut editor = Editor::open("common/lanterns/a.txt", text, &stored);
    assert_eq!(editor.diagnostics()[0]["code"], "clausewitz/wrong-value");
    assert_eq!(editor.names("completion", "wicks"), ["shape", "wicks"]);
    assert_eq!(editor.names("completion", "sqare"), ["round", "square"]);
    let hover = editor.hover("shape");
    assert!(hover.contains("How it is cut.") && hover.contains("Scope: state"), "{hover}");
    editor.leave();
}

#[test]
fn ceg() {
    let text = "[blast] {\n[smoke] { ground=1; [properties] {\n/* é😀 */ sizee=10 r5;\nstartsize=2 r4; } }\n\
                [delayspawner] { ground=1; [properties] { explosiongenerator=custom:puff; } } }\n";
    let mut editor = Editor::open(
        "effects/a.tdf",
        text,
        &[("effects/b.tdf", "\n[puff] { [smoke] { ground=1; } }")],
    );
    editor.mends("sizee");
    assert!(editor.hover("r4").contains('6'));
    assert_eq!(editor.definition("puff"), ("b.tdf".into(), 1));
    assert!(editor.names("completion", "puff").iter().any(|name| name.ends_with("puff")));
    assert_eq!(editor.names("documentSymbol", "blast"), ["blast"]);
    editor.leave();
}

#[test]
fn effect() {
    let text = "<effect>\n<param name=\"radius\" default=\"8\" />\n<!-- é😀 --><sprite angle=\"raduis\"\npos-x=\"radius * 2\" />\n</effect>\n";
    let mut editor = Editor::open("effects/a.effect", text, &[]);
    editor.mends("raduis");
    assert!(editor.hover("* 2").contains("16"));
    assert_eq!(editor.definition("radius *"), ("a.effect".into(), 1));
    assert!(editor.names("completion", "adius *").contains(&"radius".into()));
    assert!(!editor.names("documentSymbol", "sprite").is_empty());
    editor.leave();
}

#[test]
fn gdl() {
    let text =
        "(include \"rules\")\n(define load (* burden 5))\n#| é😀 |# (define twice (* laod 2))\n";
    let mut editor = Editor::open("a.g", text, &[("rules.g", "\n(define burden 40)\n")]);
    editor.mends("laod");
    assert!(editor.hover("load").contains("200"));
    assert_eq!(editor.definition("burden"), ("rules.g".into(), 1));
    assert!(editor.names("completion", "urden").contains(&"burden".into()));
    assert_eq!(editor.names("documentSymbol", "load"), ["load", "twice"]);
    editor.leave();
}

#[test]
fn decorate() {
    let text = "actor Imp {\nstates {\nSpawn:\nTROO AB 10 A_Look\n/* é😀 */ goto Spwan\nSee:\nTROO C   3\ngoto Spawn\n}\n}\n";
    let mut editor = Editor::open("DECORATE", text, &[]);
    editor.mends("Spwan");
    assert!(editor.hover("Spawn:").contains("20"));
    assert_eq!(editor.definition("Spawn\n"), ("DECORATE".into(), 2));
    assert!(editor.names("completion", "pawn\n").contains(&"See".into()));
    assert_eq!(editor.names("documentSymbol", "Imp"), ["Imp"]);
    assert!(!editor.ask_at("formatting", "Imp")[0]["newText"].as_str().unwrap().contains("C   3"));
    editor.leave();
}

#[test]
fn prose_is_left_alone() {
    let mut editor = Editor::open("README.txt", "Hello, {world\n", &[]);
    assert_eq!(editor.diagnostics(), [] as [Value; 0]);
    editor.leave();
}
