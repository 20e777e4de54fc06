//! A client of the language server that can hold several documents, and misbehave.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_types::Url;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    pub sandbox: Sandbox,
    /// The last diagnostics that were published, by URI.
    pub published: HashMap<String, Vec<Value>>,
    server: Child,
    heard: Receiver<Value>,
    count: i32,
}

impl Editor {
    /// A server that has not been initialized.
    pub fn spawn(stored: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::with_files(stored);
        let mut server = sandbox.command(&["lsp"]).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, heard) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length: usize = header["Content-Length:".len()..].trim().parse().unwrap();
                let mut body = vec![0; "\r\n".len() + length];
                output.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        Self { sandbox, published: HashMap::new(), server, heard, count: 0 }
    }

    pub fn start(stored: &[(&str, &str)]) -> Self {
        let mut editor = Self::spawn(stored);
        editor.ask("initialize", json!({ "capabilities": {} }));
        editor.tell("initialized", json!({}));
        editor
    }

    /// An editor that has the sandbox open as a folder, and shows progress.
    pub fn start_in_folder(stored: &[(&str, &str)]) -> Self {
        let mut editor = Self::spawn(stored);
        let capabilities = json!({ "window": { "workDoneProgress": true } });
        editor
            .ask("initialize", json!({ "capabilities": capabilities, "rootUri": editor.uri("") }));
        editor.tell("initialized", json!({}));
        editor
    }

    /// The URI of a path in the sandbox. One that has a scheme stays as it is.
    pub fn uri(&self, path: &str) -> String {
        let uri = Url::parse(path).or_else(|_| Url::from_file_path(self.sandbox.path(path)));
        // VS Code escapes the colon after a drive's letter.
        let uri = uri.unwrap();
        match uri.as_str().strip_prefix("file:///") {
            Some(rest) => format!("file:///{}", rest.replace(':', "%3A")),
            None => uri.into(),
        }
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The whole response.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        self.send(&json!({ "id": id, "method": method, "params": params }).to_string());
        self.wait(|message| message["id"] == id && message.get("method").is_none())
    }

    /// The response to a request about a place in a document. `more` adds parameters.
    pub fn ask_at(&mut self, method: &str, path: &str, at: (u32, u32), mut more: Value) -> Value {
        more["textDocument"] = json!({ "uri": self.uri(path) });
        more["position"] = json!({ "line": at.0, "character": at.1 });
        self.ask(&format!("textDocument/{method}"), more)
    }

    /// The text that formatting would give, if it changes any.
    pub fn format(&mut self, path: &str) -> Option<String> {
        let options = json!({ "options": { "tabSize": 4, "insertSpaces": false } });
        let response = self.ask_at("formatting", path, (0, 0), options);
        response["result"][0]["newText"].as_str().map(String::from)
    }

    pub fn wait(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.heard.recv_timeout(PATIENCE).expect("the server is silent");
            if let Some(diagnostics) = message["params"]["diagnostics"].as_array() {
                let uri = message["params"]["uri"].as_str().unwrap();
                self.published.insert(self.uri(uri), diagnostics.clone());
            }
            if is_wanted(&message) {
                return message;
            }
        }
    }

    /// Opens a document, and gives the codes of its findings.
    pub fn open(&mut self, path: &str, text: &str, language: &str) -> Vec<String> {
        self.count += 1;
        let document = json!({ "uri": self.uri(path), "languageId": language, "version": self.count, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        self.checked(path)
    }

    /// Changes a document, and gives the codes of its findings.
    pub fn change(&mut self, path: &str, changes: Value) -> Vec<String> {
        self.count += 1;
        let document = json!({ "uri": self.uri(path), "version": self.count });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.tell("textDocument/didChange", params);
        self.checked(path)
    }

    pub fn save(&mut self, path: &str, text: &str) {
        self.sandbox.write(path, text);
        self.tell("textDocument/didSave", json!({ "textDocument": { "uri": self.uri(path) } }));
    }

    pub fn close(&mut self, path: &str) {
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(path) } }));
    }

    /// Waits until the findings of a file have these codes.
    pub fn await_codes(&mut self, path: &str, codes: &[&str]) {
        while !self.published.contains_key(&self.uri(path)) || self.codes(path) != codes {
            self.wait(|_| true);
        }
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn checked(&mut self, path: &str) -> Vec<String> {
        let (uri, version) = (self.uri(path), self.count);
        self.wait(|it| it["params"]["uri"] == uri && it["params"]["version"] == version);
        self.codes(path)
    }

    fn codes(&self, path: &str) -> Vec<String> {
        let found = self.published[&self.uri(path)].iter();
        found.map(|found| found["code"].as_str().unwrap().into()).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
