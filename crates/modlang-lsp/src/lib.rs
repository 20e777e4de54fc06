//! The modlang language server: diagnostics, quick fixes, formatting, symbols, definitions,
//! references, renaming, completion and hover. `modlang lsp` runs it.

#![forbid(unsafe_code)]

mod actions;
mod client;
mod convert;
mod documents;
mod inbox;
mod lines;
mod mods;
mod requests;
mod server;
mod surveys;
mod transport;

use std::io;
use std::sync::mpsc::{self, Sender};

use modlang_check::Settings;

use self::inbox::{Event, Inbox};
use self::server::Server;

/// Why the server stopped otherwise than by the protocol's `shutdown` and `exit`.
#[derive(Debug, thiserror::Error)]
#[error("the language server stopped: {cause}")]
pub struct Error {
    cause: String,
    is_early_exit: bool,
}

/// Serves one editor over standard input and output, until it leaves.
pub fn serve(settings: Settings) -> Result<(), Error> {
    let (events, arriving) = mpsc::channel();
    let server = Server::new(io::stdout(), events.clone(), settings);
    std::thread::spawn(move || listen(&events));
    server.run(Inbox::new(arriving))
}

/// Reads ahead of the server, so that it learns of a cancellation in time.
fn listen(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    let messages = std::iter::from_fn(|| transport::read(&mut input));
    let heard = messages.map(|read| read.map_or_else(Event::Malformed, Event::Message));
    // A send fails only when the server has ended.
    let _ = heard.chain([Event::EditorLeft]).try_for_each(|event| events.send(event).ok());
}

impl Error {
    /// Whether the editor sent `exit` without `shutdown`. The protocol then asks for exit status 1.
    pub fn is_early_exit(&self) -> bool {
        self.is_early_exit
    }

    fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), is_early_exit: false }
    }

    fn early_exit() -> Self {
        Self { is_early_exit: true, ..Self::new("`exit` came before `shutdown`") }
    }
}
