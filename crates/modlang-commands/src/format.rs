//! `modlang format`.

use modlang::Source;
use modlang_check::{Formatted, Mod, Project};
use rayon::prelude::*;

use crate::Reply;

/// What formatting would do. Nothing has been written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reformatted<'p> {
    /// The number of files that have a formatter.
    pub files: usize,
    /// How many of them have syntax errors.
    pub refused: usize,
    /// Each file that changes, after its mod and before its new bytes.
    pub changes: Vec<(&'p Mod, Source, Vec<u8>)>,
}

/// Lays out the files of every mod.
pub fn format(project: &Project) -> Reply<Reformatted<'_>> {
    let formatted: Vec<_> = project.mods().par_iter().map(Mod::format).collect();
    let mut outcome = Reformatted::default();
    let mut diagnostics = project.preface().diagnostics.clone();
    for (game_mod, formatted) in project.mods().iter().zip(formatted) {
        diagnostics.extend(game_mod.take_unreadable());
        for Formatted { file, result, .. } in formatted {
            outcome.files += 1;
            match result {
                Ok(bytes) if bytes == file.bytes() => {}
                Ok(bytes) => outcome.changes.push((game_mod, file, bytes)),
                Err(errors) => {
                    outcome.refused += 1;
                    diagnostics.extend(errors.into_iter().map(|error| error.in_file(&file)));
                }
            }
        }
    }
    Reply { result: outcome, diagnostics }
}
