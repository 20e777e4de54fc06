//! The modlang language server: diagnostics, quick fixes, formatting, symbols, definitions,
//! completion and hover for all five languages. `modlang lsp` runs it.

#![forbid(unsafe_code)]

mod convert;
mod requests;
mod server;
mod text;
mod workspace;

use lsp_server::Connection;
use modlang_check::Settings;

/// Why the server stopped before the editor told it to.
#[derive(Debug, thiserror::Error)]
#[error("the language server stopped: {0}")]
pub struct Error(String);

/// Serves one editor over standard input and output, until it leaves.
pub fn serve(settings: Settings) -> Result<(), Error> {
    let (connection, threads) = Connection::stdio();
    server::run(&connection, settings)?;
    // The writing thread ends when its last sender is gone.
    drop(connection);
    threads.join().map_err(Error::new)
}

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
