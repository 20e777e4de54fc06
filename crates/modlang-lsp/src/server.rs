//! The conversation with the editor.

use std::collections::VecDeque;

use lsp_server::{Connection, Message, Notification, Request};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{RegisterCapability, Request as _};
use lsp_types::{self as lsp, Url};
use modlang_check::Settings;
use serde_json::{Value, json};

use crate::workspace::Workspace;
use crate::{Error, convert, requests};

struct Server<'c> {
    connection: &'c Connection,
    workspace: Workspace,
    /// The documents whose diagnostics are out of date, the one being typed in first.
    stale: VecDeque<Url>,
}

pub(crate) fn run(connection: &Connection, settings: Settings) -> Result<(), Error> {
    let mut server =
        Server { connection, workspace: Workspace::new(settings), stale: VecDeque::new() };
    server.initialize()?;
    loop {
        // Checking waits for a pause, so that a burst of keystrokes is checked once.
        if connection.receiver.is_empty() && server.publish_next()? {
            continue;
        }
        match connection.receiver.recv() {
            Ok(Message::Request(asked)) => {
                // A script that sends its messages in one go still hears about each document.
                while asked.method == lsp::request::Shutdown::METHOD && server.publish_next()? {}
                if connection.handle_shutdown(&asked).map_err(Error::new)? {
                    return Ok(());
                }
                let response = requests::answer(&mut server.workspace, asked);
                server.send(response)?;
            }
            Ok(Message::Notification(told)) => server.hear(told)?,
            Ok(Message::Response(_)) => {}
            Err(_) => return Ok(()),
        }
    }
}

impl Server<'_> {
    fn initialize(&self) -> Result<(), Error> {
        let (id, params) = self.connection.initialize_start().map_err(Error::new)?;
        let about = json!({ "name": "modlang", "version": env!("CARGO_PKG_VERSION") });
        let result = json!({ "capabilities": requests::capabilities(), "serverInfo": about });
        self.connection.initialize_finish(id, result).map_err(Error::new)?;

        let can_watch =
            params.pointer("/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration");
        if can_watch != Some(&Value::Bool(true)) {
            return Ok(());
        }
        let watch = json!({
            "id": "files",
            "method": notification::DidChangeWatchedFiles::METHOD,
            "registerOptions": { "watchers": [{ "globPattern": "**/*" }] },
        });
        let params = json!({ "registrations": [watch] });
        self.send(Request::new(0.into(), RegisterCapability::METHOD.into(), params))
    }

    fn hear(&mut self, told: Notification) -> Result<(), Error> {
        use notification::*;
        let mut outcome = Ok(());
        if let Some(opened) = params::<DidOpenTextDocument>(&told) {
            let uri = opened.text_document.uri.clone();
            outcome = self.workspace.open(opened.text_document);
            self.stale.push_front(uri);
        } else if let Some(changed) = params::<DidChangeTextDocument>(&told) {
            let uri = changed.text_document.uri;
            self.workspace.change(&uri, changed.text_document.version, &changed.content_changes);
            self.stale.extend(self.workspace.neighbours(&uri));
            self.stale.push_front(uri);
        } else if let Some(closed) = params::<DidCloseTextDocument>(&told) {
            let uri = closed.text_document.uri;
            self.stale.extend(self.workspace.neighbours(&uri));
            outcome = self.workspace.close(&uri);
            self.stale.push_front(uri);
        } else if self.changes_the_disk(&told) {
            outcome = self.workspace.reload();
            self.stale.extend(self.workspace.uris());
        }
        let Err(problem) = outcome else { return Ok(()) };
        let message = lsp::ShowMessageParams {
            typ: lsp::MessageType::ERROR,
            message: format!("modlang: {problem}"),
        };
        self.notify::<ShowMessage>(message)
    }

    /// Whether a file has changed whose text is not known from an open document.
    fn changes_the_disk(&self, told: &Notification) -> bool {
        let saved =
            params::<notification::DidSaveTextDocument>(told).map(|saved| saved.text_document.uri);
        let watched = params::<notification::DidChangeWatchedFiles>(told)
            .into_iter()
            .flat_map(|all| all.changes);
        watched.map(|change| change.uri).chain(saved).any(|uri| {
            let is_unseen =
                self.workspace.document(&uri).is_none() && !uri.path().contains("/.git/");
            is_unseen || uri.path().ends_with("/modlang.toml")
        })
    }

    /// Publishes one stale document's diagnostics, and says whether there was one.
    fn publish_next(&mut self) -> Result<bool, Error> {
        let Some(uri) = self.stale.pop_front() else { return Ok(false) };
        self.stale.retain(|other| *other != uri);
        let found = self.workspace.diagnostics(&uri);
        let document = self.workspace.document(&uri);
        let diagnostics = document.iter().flat_map(|document| {
            found.iter().map(|found| convert::diagnostic(&self.workspace, &document.text, found))
        });
        let (diagnostics, version) =
            (diagnostics.collect(), document.map(|document| document.version));
        self.notify::<notification::PublishDiagnostics>(lsp::PublishDiagnosticsParams {
            uri,
            diagnostics,
            version,
        })?;
        Ok(true)
    }

    fn notify<N: notification::Notification>(&self, params: N::Params) -> Result<(), Error> {
        self.send(Notification::new(N::METHOD.into(), params))
    }

    fn send(&self, message: impl Into<Message>) -> Result<(), Error> {
        self.connection.sender.send(message.into()).map_err(Error::new)
    }
}

/// The parameters of `told`, if it is a well-formed `N`.
fn params<N: notification::Notification>(told: &Notification) -> Option<N::Params> {
    (told.method == N::METHOD).then(|| serde::Deserialize::deserialize(&told.params).ok())?
}
