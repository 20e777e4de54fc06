//! The game's files as Lua code sees them.

use std::collections::BTreeSet;
use std::io::ErrorKind;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Files, Source, Span, paths};

use crate::load::refusal;
use crate::rules;

/// The path in the game that `written` names. A failure has no place yet.
pub(super) fn resolve(written: &str) -> Result<String, Box<Diagnostic>> {
    let is_absolute = written.starts_with(['/', '\\', '~']) || written.contains(':');
    paths::join("", written).filter(|_| !is_absolute).ok_or_else(|| {
        let message = format!("{} lies outside the game, so it is not read", quoted(written));
        let found = rules::OUTSIDE_GAME.at(Span::at(0), message);
        Box::new(found.with_help("name a file from the game's root, without `..`"))
    })
}

/// The file at `path`. A failure has no place yet, unless it lies in that file.
pub(super) fn read(files: &dyn Files, path: &str) -> Result<Source, Box<Diagnostic>> {
    let file = files.read(path).map_err(|error| {
        let problem = match error.kind() {
            ErrorKind::NotFound => "is not in this game's folder".into(),
            _ => format!("cannot be read: {error}"),
        };
        (rules::MISSING_FILE.at(Span::at(0), format!("{} {problem}", quoted(path))))
            .with_help("this file's effects are not checked")
    })?;
    refusal(&file).map_or(Ok(file), |found| Err(Box::new(found)))
}

/// Of `paths`, which lie under `folder`, those directly in it.
pub(super) fn own_files(folder: &str, mut paths: Vec<String>) -> Vec<String> {
    paths.retain(|path| paths::under(folder, path).is_some_and(|rest| !rest.contains('/')));
    paths
}

/// The folders directly in `folder` that hold any of `paths`, each with a final `/`.
pub(super) fn own_folders(folder: &str, paths: &[String]) -> Vec<String> {
    let folders = paths.iter().filter_map(|path| {
        let (_, below) = paths::under(folder, path)?.split_once('/')?;
        Some(path[..path.len() - below.len()].to_owned())
    });
    folders.collect::<BTreeSet<_>>().into_iter().collect()
}
