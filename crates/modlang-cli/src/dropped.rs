//! Mods that are dropped on the program in a file manager.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// The arguments of a check, if the program was given nothing but whole paths that exist.
pub fn as_check(arguments: &[OsString]) -> Option<Vec<OsString>> {
    let (program, paths) = arguments.split_first()?;
    let is_dropped = |path: &OsString| Path::new(path).is_absolute() && Path::new(path).exists();
    (!paths.is_empty() && paths.iter().all(is_dropped))
        .then(|| [&[program.clone(), "check".into()], paths].concat())
}

/// The window that was opened for the program closes when it ends.
pub fn keep_window_open() {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        // If the terminal has gone, so has the reader.
        let _ = writeln!(io::stdout(), "Press Enter to close.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}
