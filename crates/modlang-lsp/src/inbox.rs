//! What waits for the server's attention.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

use lsp_server::{Message, RequestId};
use lsp_types::notification::{Cancel, Notification as _};
use serde::Deserialize;

use crate::surveys::Progress;
use crate::transport::Malformed;

pub(crate) enum Event {
    Message(Message),
    Malformed(Malformed),
    /// A request that was cancelled before its turn came.
    Cancelled(RequestId),
    Survey(Progress),
    EditorLeft,
}

pub(crate) struct Inbox {
    arriving: Receiver<Event>,
    waiting: VecDeque<Event>,
}

impl Inbox {
    pub(crate) fn new(arriving: Receiver<Event>) -> Self {
        Self { arriving, waiting: VecDeque::new() }
    }

    /// The next event, if one has arrived.
    pub(crate) fn next(&mut self) -> Option<Event> {
        while let Ok(event) = self.arriving.try_recv() {
            self.admit(event);
        }
        self.waiting.pop_front()
    }

    /// Returns when an event has arrived.
    pub(crate) fn wait(&mut self) {
        self.admit(self.arriving.recv().unwrap_or(Event::EditorLeft));
    }

    fn admit(&mut self, event: Event) {
        match event {
            Event::Message(Message::Notification(told)) if told.method == Cancel::METHOD => {
                let Ok(id) = RequestId::deserialize(&told.params["id"]) else { return };
                let is_meant = |event: &&mut Event| matches!(event, Event::Message(Message::Request(asked)) if asked.id == id);
                if let Some(request) = self.waiting.iter_mut().rfind(is_meant) {
                    *request = Event::Cancelled(id);
                }
            }
            event => self.waiting.push_back(event),
        }
    }
}
