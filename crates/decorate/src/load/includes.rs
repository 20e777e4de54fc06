//! Finding the file that an include names.

use std::io;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, paths};

use super::gather::{Gatherer, Includer};
use crate::read::{Name, lump_name};
use crate::syntax::ast::Dialect;
use crate::{limits, rules};

impl Gatherer<'_> {
    /// Reads the file that an include names, or says why not.
    pub fn include(&mut self, function: &str, name: &Name, here: &Includer) -> Option<Diagnostic> {
        if self.open.len() > limits::INCLUDE_DEPTH {
            self.gathered.has_gaps = true;
            return Some(rules::limit(name.span, limits::INCLUDE_DEPTH, "nested includes"));
        }
        let is_standard = function == "stdinclude";
        if is_standard && self.base.is_none() {
            let message = format!("{} is in the engine's base folder", quoted(&name.text));
            let found = rules::INCLUDE.at(name.span, message).with_severity(Severity::Note);
            return Some(found.with_help("supply that folder as the base to check against it"));
        }
        let mut outcome = Err(io::Error::other("it lies outside the mod"));
        for path in self.candidates(function, &name.text, here) {
            if self.gathered.dialect == Dialect::ZDoom && self.is_open(&path, here) {
                let message = format!("{} includes itself, without end", quoted(&name.text));
                return Some(rules::INCLUDE.at(name.span, message));
            }
            outcome = self.enter(&path, here.from_base || is_standard, here.is_alfheim);
            if !outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
                break;
            }
        }
        let error = outcome.err().filter(|_| function != "userinclude")?;
        self.gathered.has_gaps = true;
        let is_absent = error.kind() == io::ErrorKind::NotFound;
        Some(unreadable(name, &error).with_severity(match self.gathered.dialect {
            // Its path starts at the root of a mod that is only partly here.
            Dialect::ZDoom if is_absent && !self.is_rooted => Severity::Note,
            // It may be in another WAD that is loaded with this one.
            Dialect::Eternity if is_absent && function == "lumpinclude" => Severity::Warning,
            _ => Severity::Error,
        }))
    }

    /// The paths that an include may mean, best first.
    fn candidates(&mut self, function: &str, written: &str, here: &Includer) -> Vec<String> {
        let beside = paths::join(paths::folder(here.file.path()), written);
        let from_root = paths::join("", written);
        let mut candidates: Vec<_> = match (self.gathered.dialect, function) {
            // The mod's root may be any folder above a loose file.
            (Dialect::ZDoom, _) if !self.is_rooted => {
                let path = here.file.path();
                let folders = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]);
                from_root
                    .into_iter()
                    .chain(folders.filter_map(|folder| paths::join(folder, written)))
                    .collect()
            }
            (Dialect::ZDoom, _) => from_root.into_iter().chain(beside).collect(),
            (_, "stdinclude" | "lumpinclude") => from_root.into_iter().collect(),
            _ => beside.into_iter().collect(),
        };
        if !here.from_base && function != "stdinclude" && !written.contains(['/', '\\', '.']) {
            let own = self.own;
            let lumps = self.lumps.get_or_insert_with(|| {
                let mut all = own.list("");
                all.sort_by_key(|path| !path.contains('/'));
                all.into_iter().map(|path| (lump_name(&path), path)).collect()
            });
            candidates.splice(..0, lumps.get(&written.to_ascii_lowercase()).cloned());
        }
        candidates
    }

    fn is_open(&self, path: &str, here: &Includer) -> bool {
        !here.from_base && self.open.iter().any(|file| file.path().eq_ignore_ascii_case(path))
    }
}

pub(super) fn unreadable(name: &Name, error: &io::Error) -> Diagnostic {
    let shown = quoted(&name.text);
    let message = match error.kind() {
        io::ErrorKind::NotFound => format!("there is no file {shown}"),
        _ => format!("{shown} cannot be read: {error}"),
    };
    rules::INCLUDE.at(name.span, message)
}
