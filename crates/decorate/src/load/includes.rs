//! Finding the file that an include names.

use std::io;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Files, Fix, Severity, paths};

use super::gather::{Gatherer, Includer, Origin, Syntax};
use crate::read::{Name, lump_name, within_archive, zdoom_lump_name};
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
            let is_decorate =
                self.gathered.dialect == Dialect::ZDoom && here.syntax == Syntax::Plain;
            if is_decorate && self.entry == 0 && self.has_read(&path, here.origin) {
                let message = format!(
                    "{} is included twice, so all that it defines is too",
                    quoted(&name.text)
                );
                return Some(
                    rules::DUPLICATE_CLASS.at(name.span, message).with_help("remove this line"),
                );
            }
            outcome = self.enter(
                &path,
                if is_standard { Origin::Base } else { here.origin },
                here.syntax,
            );
            if !outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
                break;
            }
        }
        let error = outcome.err().filter(|_| function != "userinclude")?;
        let is_absent = error.kind() == io::ErrorKind::NotFound;
        if is_absent && self.gathered.dialect == Dialect::ZDoom {
            let is_supplied = |files: &&dyn Files| {
                paths::join("", &name.text).is_some_and(|path| files.read(&path).is_ok())
            };
            let mut others = self.base.iter().chain(self.dependencies);
            if others.any(is_supplied) {
                return None;
            } else if let Some(found) = self.include_from_beside(name, here) {
                return Some(found);
            }
        }
        self.gathered.has_gaps = true;
        Some(unreadable(name, &error).with_severity(match self.gathered.dialect {
            // Its path starts at the root of a mod that is only partly here.
            Dialect::ZDoom if is_absent && !self.is_rooted => Severity::Note,
            // It may be in another WAD that is loaded with this one.
            Dialect::Eternity if is_absent && function == "lumpinclude" => Severity::Warning,
            _ => Severity::Error,
        }))
    }

    /// Reads a file that a ZDoom include names from the wrong folder, and says what its path should be.
    fn include_from_beside(&mut self, name: &Name, here: &Includer) -> Option<Diagnostic> {
        let path = paths::join(paths::folder(here.file.path()), &name.text)?;
        self.enter(&path, here.origin, here.syntax).ok()?;
        let message = format!("there is no file {} in the mod's top folder", quoted(&name.text));
        let fix = Fix::guess("write the whole path", [Edit::replace(name.span, path.as_str())]);
        let help = format!("ZDoom's paths start there: write {}", quoted(&path));
        Some(rules::INCLUDE.at(name.span, message).with_help(help).with_fix(fix))
    }

    /// The paths that an include may mean, best first.
    fn candidates(&mut self, function: &str, written: &str, here: &Includer) -> Vec<String> {
        let beside = paths::join(paths::folder(here.file.path()), written);
        let from_root = paths::join("", written);
        let mut candidates: Vec<_> = match (self.gathered.dialect, function) {
            (Dialect::ZDoom, _) if here.syntax == Syntax::ZScript && written.starts_with('.') => {
                beside.into_iter().collect()
            }
            // The mod's root may be any folder above a loose file.
            (Dialect::ZDoom, _) if !self.is_rooted => {
                let path = here.file.path();
                let folders = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]);
                from_root
                    .into_iter()
                    .chain(folders.filter_map(|folder| paths::join(folder, written)))
                    .collect()
            }
            (Dialect::ZDoom, _) => {
                let path = here.file.path();
                let archive = &path[..path.len() - within_archive(path).len()];
                paths::join(archive, written).into_iter().chain(from_root).collect()
            }
            (_, "stdinclude" | "lumpinclude") => from_root.into_iter().collect(),
            _ => beside.into_iter().collect(),
        };
        if function != "stdinclude"
            && !written.contains(['/', '\\', '.'])
            && let Some(files) = self.files_of(here.origin)
        {
            let is_zdoom = self.gathered.dialect == Dialect::ZDoom;
            let lumps = self.lumps.entry(here.origin).or_insert_with(|| {
                let mut all = files.list("");
                all.retain(|path| !is_zdoom || !within_archive(path).contains('/'));
                all.sort_by_key(|path| !path.contains('/'));
                let name = if is_zdoom { zdoom_lump_name } else { lump_name };
                all.into_iter().map(|path| (name(&path), path)).collect()
            });
            candidates.splice(..0, lumps.get(&written.to_ascii_lowercase()).cloned());
        }
        candidates
    }

    fn is_open(&self, path: &str, here: &Includer) -> bool {
        !here.is_foreign() && self.open.iter().any(|file| file.path().eq_ignore_ascii_case(path))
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
