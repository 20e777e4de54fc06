//! The conversation with the editor.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{self as lsp, Url};
use modlang_check::Settings;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::Client;
use crate::convert::{self, Locator};
use crate::documents::Documents;
use crate::inbox::{Event, Inbox};
use crate::surveys::{self, Progress, Surveyed};
use crate::{Error, requests};

const INTERNAL_ERROR: &str = "an internal error occurred; the server's log has its place";

pub(crate) struct Server<W> {
    client: Client<W>,
    phase: Phase,
    documents: Documents,
    answer: fn(&mut Documents, Request) -> Response,
    surveyed: Surveyed,
    is_surveying: bool,
    events: Sender<Event>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Uninitialized,
    Serving,
    ShutDown,
}

impl<W: Write> Server<W> {
    pub(crate) fn new(output: W, events: Sender<Event>, settings: Settings) -> Self {
        Self {
            client: Client::new(output),
            phase: Phase::Uninitialized,
            documents: Documents::new(settings),
            answer: requests::answer,
            surveyed: Surveyed::default(),
            is_surveying: false,
            events,
        }
    }

    pub(crate) fn run(mut self, mut inbox: Inbox) -> Result<(), Error> {
        loop {
            match inbox.next() {
                Some(Event::Message(Message::Notification(told)))
                    if told.method == notification::Exit::METHOD =>
                {
                    let is_expected = self.phase == Phase::ShutDown;
                    return if is_expected { Ok(()) } else { Err(Error::early_exit()) };
                }
                Some(Event::EditorLeft) => return Ok(()),
                Some(event) => self.handle(event)?,
                // Checking waits for a pause, so that a burst of keystrokes is checked once.
                None if self.phase == Phase::Serving && self.catch_up()? => {}
                None => inbox.wait(),
            }
        }
    }

    fn handle(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Message(Message::Request(asked)) => {
                let response = self.respond(asked)?;
                self.client.send(response)
            }
            Event::Cancelled(id) => {
                let code = ErrorCode::RequestCanceled as i32;
                self.client.send(Response::new_err(id, code, "cancelled".into()))
            }
            Event::Malformed(malformed) => self.client.reject(malformed),
            _ if self.phase != Phase::Serving => Ok(()),
            Event::Message(Message::Notification(told)) => self
                .guarded(|server| server.hear(&told))
                .unwrap_or_else(|| self.client.complain(INTERNAL_ERROR)),
            Event::Survey(progress) => self.hear_from_survey(progress),
            Event::Message(Message::Response(_)) | Event::EditorLeft => Ok(()),
        }
    }

    fn respond(&mut self, asked: Request) -> Result<Response, Error> {
        let id = asked.id.clone();
        let refusal =
            |code: ErrorCode, why: &str| Response::new_err(id.clone(), code as i32, why.into());
        Ok(match (self.phase, asked.method.as_str()) {
            (Phase::Uninitialized, Initialize::METHOD) => {
                Response::new_ok(asked.id, self.initialize(asked.params))
            }
            (Phase::Uninitialized, _) => {
                refusal(ErrorCode::ServerNotInitialized, "not initialized")
            }
            (Phase::ShutDown, _) => refusal(ErrorCode::InvalidRequest, "already shut down"),
            (_, Initialize::METHOD) => refusal(ErrorCode::InvalidRequest, "already initialized"),
            (_, Shutdown::METHOD) => {
                // A script that sends its messages in one go still hears about each document.
                while self.publish_next()? {}
                self.client.end_progress()?;
                self.phase = Phase::ShutDown;
                Response::new_ok(asked.id, ())
            }
            _ => self
                .guarded(|server| (server.answer)(&mut server.documents, asked))
                .unwrap_or_else(|| refusal(ErrorCode::InternalError, INTERNAL_ERROR)),
        })
    }

    /// The result of `work`, or `None` if it panicked. What it may have left half done is dropped.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self))).ok();
        if outcome.is_none() {
            self.documents.forget_analyses();
        }
        outcome
    }

    fn initialize(&mut self, params: Value) -> Value {
        let listed = params["workspaceFolders"].as_array().into_iter().flatten();
        let mut folders: Vec<_> =
            listed.filter_map(|it| Url::deserialize(&it["uri"]).ok()).collect();
        if folders.is_empty() {
            folders.extend(Url::deserialize(&params["rootUri"]).ok());
        }
        self.documents.change_folders(&folders, &[]);
        self.client.set_capabilities(params["capabilities"].clone());
        self.phase = Phase::Serving;
        let about = json!({ "name": "modlang", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": requests::capabilities(), "serverInfo": about })
    }

    fn hear(&mut self, told: &Notification) -> Result<(), Error> {
        use notification::*;
        let documents = &mut self.documents;
        if told.method == Initialized::METHOD {
            self.client.ask_to_watch_files()?;
        } else if let Some(opened) = params::<DidOpenTextDocument>(told) {
            documents.open(opened.text_document);
        } else if let Some(changed) = params::<DidChangeTextDocument>(told) {
            let lsp::VersionedTextDocumentIdentifier { uri, version } = changed.text_document;
            documents.change(&uri, version, changed.content_changes);
        } else if told.method == DidChangeTextDocument::METHOD {
            self.lose_track(&told.params["textDocument"]["uri"])?;
        } else if let Some(closed) = params::<DidCloseTextDocument>(told) {
            self.close(closed.text_document.uri)?;
        } else if let Some(saved) = params::<DidSaveTextDocument>(told) {
            documents.workspace.changed_on_disk(documents.whole_path(&saved.text_document.uri));
            documents.workspace.notice_changes_on_disk();
        } else if let Some(watched) = params::<DidChangeWatchedFiles>(told) {
            let paths = watched.changes.iter().filter_map(|it| documents.whole_path(&it.uri));
            let paths: Vec<_> = paths.collect();
            documents.workspace.changed_on_disk(paths);
        } else if let Some(changed) = params::<DidChangeWorkspaceFolders>(told) {
            let [added, removed] = [changed.event.added, changed.event.removed]
                .map(|folders| folders.into_iter().map(|it| it.uri).collect::<Vec<_>>());
            documents.change_folders(&added, &removed);
        }
        Ok(())
    }

    fn close(&mut self, uri: Url) -> Result<(), Error> {
        let path = self.documents.close(&uri);
        let stored = path.map(|path| self.surveyed.in_file(&path)).unwrap_or_default();
        self.client.publish(uri, stored, None)
    }

    /// After a change that was not understood, an edit from the server could undo the user's own.
    fn lose_track(&mut self, uri: &Value) -> Result<(), Error> {
        let Ok(uri) = Url::deserialize(uri) else { return Ok(()) };
        self.client
            .complain(&format!("a change to {uri} was not understood; close and reopen it"))?;
        self.close(uri)
    }

    /// Does one piece of the work that is due, and says whether there was any.
    fn catch_up(&mut self) -> Result<bool, Error> {
        for problem in self.documents.workspace.take_problems() {
            self.client.complain(&problem.to_string())?;
        }
        if self.publish_next()? {
            return Ok(true);
        }
        match self.guarded(|server| server.documents.workspace.catch_up()) {
            Some(false) => {}
            Some(true) => return Ok(true),
            None => return self.client.complain(INTERNAL_ERROR).map(|()| true),
        }
        if !self.is_surveying
            && let Some(survey) = self.documents.workspace.take_survey()
        {
            self.is_surveying = true;
            let events = self.events.clone();
            // A send fails only when the server has ended.
            let tell = move |progress| _ = events.send(Event::Survey(progress));
            let thread = std::thread::Builder::new().name("survey".into());
            thread.spawn(move || surveys::run(&survey, tell)).map_err(Error::new)?;
        }
        Ok(false)
    }

    /// Publishes one stale document's diagnostics, and says whether there was one.
    fn publish_next(&mut self) -> Result<bool, Error> {
        let Some(uri) = self.documents.next_stale() else { return Ok(false) };
        let checked = self.guarded(|server| {
            let is_a_copy = server.documents.is_a_copy(&uri);
            let opened = server.documents.get(&uri)?;
            let version = opened.version;
            let found =
                if is_a_copy { Vec::new() } else { opened.workspace.diagnostics(opened.path) };
            let mut locator = Locator::of(&server.documents, Some(&uri));
            let converted =
                found.iter().filter_map(|found| convert::diagnostic(&mut locator, found));
            Some((converted.collect(), version))
        });
        match checked {
            Some(Some((diagnostics, version))) => {
                self.client.publish(uri, diagnostics, Some(version))?
            }
            Some(None) => {}
            None => self.client.complain(INTERNAL_ERROR)?,
        }
        Ok(true)
    }

    fn hear_from_survey(&mut self, progress: Progress) -> Result<(), Error> {
        self.is_surveying = matches!(progress, Progress::Checking { .. } | Progress::Checked(..));
        match progress {
            Progress::Checking { name, done, total } => {
                self.client.show_progress(&name, 100 * done / total)
            }
            Progress::Checked(game_mod, findings) => {
                let changed =
                    self.surveyed.update(&self.documents, &game_mod, &findings.diagnostics);
                self.publish_closed(changed)
            }
            Progress::Ended(mods) => {
                let changed = self.surveyed.remove(|_, key| !mods.contains(key));
                self.publish_closed(changed)?;
                self.client.end_progress()
            }
            Progress::Failed(reason) => {
                self.client.complain(&reason)?;
                self.client.end_progress()
            }
        }
    }

    /// An open document has newer findings than a survey's.
    fn publish_closed(&mut self, paths: Vec<PathBuf>) -> Result<(), Error> {
        for path in paths.iter().filter(|path| !self.documents.is_open(path)) {
            if let Some(uri) = self.documents.uri_of(path) {
                self.client.publish(uri, self.surveyed.in_file(path), None)?;
            }
        }
        Ok(())
    }
}

/// The parameters of `told`, if it is a well-formed `N`.
fn params<N: notification::Notification>(told: &Notification) -> Option<N::Params> {
    (told.method == N::METHOD).then(|| Deserialize::deserialize(&told.params).ok())?
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// The error code of each response, when all `messages` have arrived before the first is read.
    fn error_codes(messages: Vec<Message>) -> Vec<Option<i64>> {
        let (events, arriving) = mpsc::channel();
        let initialize = Request::new(0.into(), Initialize::METHOD.into(), json!({})).into();
        let all = [initialize].into_iter().chain(messages).map(Event::Message);
        all.chain([Event::EditorLeft]).for_each(|event| events.send(event).unwrap());

        let mut output = Vec::new();
        let mut server = Server::new(&mut output, events, Settings::default());
        server.answer = |_, asked| {
            assert_ne!(asked.method, "crash");
            Response::new_ok(asked.id, ())
        };
        server.run(Inbox::new(arriving)).unwrap();
        let mut output = output.as_slice();
        let responses = std::iter::from_fn(|| Message::read(&mut output).unwrap());
        responses.skip(1).map(|response| json!(response)["error"]["code"].as_i64()).collect()
    }

    fn request(id: i32, method: &str) -> Message {
        Request::new(id.into(), method.into(), ()).into()
    }

    #[test]
    fn a_panic_costs_one_request() {
        assert_eq!(
            error_codes(vec![request(1, "crash"), request(2, "other")]),
            [Some(-32603), None]
        );
    }

    #[test]
    fn a_cancelled_request_is_not_worked_on() {
        let cancel = Notification::new("$/cancelRequest".into(), json!({ "id": 2 })).into();
        let messages = vec![request(1, "other"), request(2, "crash"), cancel];
        assert_eq!(error_codes(messages), [None, Some(-32800)]);
    }
}
