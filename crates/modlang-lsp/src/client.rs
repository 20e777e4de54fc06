//! What the server says to the editor.

use std::io::Write;

use lsp_server::{Message, Notification, Request};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{self as lsp, Url};
use serde_json::{Value, json};

use crate::Error;
use crate::transport::Malformed;

pub(crate) struct Client<W> {
    output: W,
    capabilities: Value,
    requests_sent: i32,
    /// The token of the progress that is being shown.
    progress: Option<String>,
    last_complaint: String,
}

impl<W: Write> Client<W> {
    pub(crate) fn new(output: W) -> Self {
        let (capabilities, last_complaint) = (Value::Null, String::new());
        Self { output, capabilities, requests_sent: 0, progress: None, last_complaint }
    }

    pub(crate) fn set_capabilities(&mut self, capabilities: Value) {
        self.capabilities = capabilities;
    }

    pub(crate) fn send(&mut self, message: impl Into<Message>) -> Result<(), Error> {
        message.into().write(&mut self.output).map_err(Error::new)
    }

    /// `Response` cannot have the null id that this may need.
    pub(crate) fn reject(
        &mut self,
        Malformed { id, code, message }: Malformed,
    ) -> Result<(), Error> {
        let error = json!({ "code": code as i32, "message": message });
        let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len())
            .and_then(|()| self.output.flush())
            .map_err(Error::new)
    }

    pub(crate) fn publish(
        &mut self,
        uri: Url,
        diagnostics: Vec<lsp::Diagnostic>,
        version: Option<i32>,
    ) -> Result<(), Error> {
        let params = lsp::PublishDiagnosticsParams { uri, diagnostics, version };
        self.notify::<notification::PublishDiagnostics>(params)
    }

    /// Shows a problem to the user, unless it is the one that was shown last.
    pub(crate) fn complain(&mut self, problem: &str) -> Result<(), Error> {
        if self.last_complaint == problem {
            return Ok(());
        }
        problem.clone_into(&mut self.last_complaint);
        let (typ, message) = (lsp::MessageType::ERROR, format!("modlang: {problem}"));
        self.notify::<notification::ShowMessage>(lsp::ShowMessageParams { typ, message })
    }

    pub(crate) fn ask_to_watch_files(&mut self) -> Result<(), Error> {
        if !self.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            return Ok(());
        }
        let watch = json!({
            "id": "files",
            "method": notification::DidChangeWatchedFiles::METHOD,
            "registerOptions": { "watchers": [{ "globPattern": "**/*" }] },
        });
        self.request(request::RegisterCapability::METHOD, json!({ "registrations": [watch] }))
    }

    pub(crate) fn show_progress(&mut self, message: &str, percentage: usize) -> Result<(), Error> {
        if !self.can("/window/workDoneProgress") {
            return Ok(());
        }
        let mut value = json!({ "kind": "report", "message": message, "percentage": percentage });
        if self.progress.is_none() {
            let token = format!("modlang/{}", self.requests_sent);
            self.request(request::WorkDoneProgressCreate::METHOD, json!({ "token": token }))?;
            self.progress = Some(token);
            value["kind"] = "begin".into();
            value["title"] = "Checking mods".into();
        }
        let params = json!({ "token": self.progress, "value": value });
        self.send(Notification::new(notification::Progress::METHOD.into(), params))
    }

    pub(crate) fn end_progress(&mut self) -> Result<(), Error> {
        let Some(token) = self.progress.take() else { return Ok(()) };
        let params = json!({ "token": token, "value": { "kind": "end" } });
        self.send(Notification::new(notification::Progress::METHOD.into(), params))
    }

    fn can(&self, capability: &str) -> bool {
        self.capabilities.pointer(capability) == Some(&Value::Bool(true))
    }

    fn request(&mut self, method: &str, params: Value) -> Result<(), Error> {
        self.requests_sent += 1;
        self.send(Request::new(self.requests_sent.into(), method.into(), params))
    }

    fn notify<N: notification::Notification>(&mut self, params: N::Params) -> Result<(), Error> {
        self.send(Notification::new(N::METHOD.into(), params))
    }
}
