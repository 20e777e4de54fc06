//! `check`, `fix` and `format`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use modlang::base::paths::has_extension;
use modlang::base::text::counted;
use modlang::{Safety, clausewitz, decorate, gdl_math};
use modlang_check::{Findings, Language, Project, Selector, Settings};
use modlang_commands::check::Checked;
use serde::Deserialize;
use serde_json::json;

use crate::excerpt::Excerpt;
use crate::host::Host;
use crate::named::Named;
use crate::reply::Reply;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Request {
    paths: Option<Vec<PathBuf>>,
    language: Option<Named<Language>>,
    game: Option<Named<clausewitz::Game>>,
    dialect: Option<Named<gdl_math::Dialect>>,
    port: Option<Named<decorate::Port>>,
    base: Option<PathBuf>,
    mods: Vec<PathBuf>,
    libraries: Vec<PathBuf>,
    script_docs: Option<PathBuf>,
    schemas: Option<PathBuf>,
    select: Vec<Named<Selector>>,
    ignore: Vec<Named<Selector>>,
    isolated: bool,
    excerpts: bool,
    unsafe_fixes: bool,
    line_width: Option<std::num::NonZeroU16>,
}

/// The files to check, and how many of them have been read.
#[derive(Default)]
struct Progress {
    unread: HashSet<PathBuf>,
    total: usize,
}

impl Request {
    pub fn check(self, host: &Host) -> Result<String> {
        let project = self.discover(host, self.settings())?;
        self.reply(&project, &project.check()).to_json()
    }

    pub fn fix(self, host: &Host) -> Result<String> {
        let project = self.discover(host, self.settings())?;
        let boldest = if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        let mut count = 0;
        let mut left = Vec::new();
        for game_mod in project.mods() {
            let fixed = game_mod.fix(boldest);
            fixed.rewrites.iter().for_each(|new| host.write(new.file.name(), &new.bytes));
            count += fixed.count;
            left.push(fixed.findings);
        }
        let mut reply = self.reply(&project, &project.gather(left));
        reply.extras.get_or_insert_default()["fixes"] = json!(count);
        reply.to_json()
    }

    pub fn format(self, host: &Host) -> Result<String> {
        let mut settings = self.settings();
        settings.skip_archives = true;
        let project = self.discover(host, settings)?;
        let formatted = modlang_commands::format::format(&project);
        let mut changed = Vec::new();
        for (_, file, bytes) in &formatted.result.changes {
            host.write(file.name(), bytes);
            changed.push(file.name());
        }
        let result = json!({ "files": formatted.result.files, "changed": changed });
        let remarks = json!({ "remarks": project.preface().remarks });
        Reply::new(result, &formatted.diagnostics).with(remarks).to_json()
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.language = self.language.map(Named::value);
        settings.game = self.game.map(Named::value);
        settings.dialect = self.dialect.map(Named::value);
        settings.port = self.port.map(Named::value);
        settings.base.clone_from(&self.base);
        settings.mods.clone_from(&self.mods);
        settings.libraries.clone_from(&self.libraries);
        settings.script_docs.clone_from(&self.script_docs);
        settings.schemas.clone_from(&self.schemas);
        settings.select.extend(self.select.iter().cloned().map(Named::value));
        settings.ignore.extend(self.ignore.iter().cloned().map(Named::value));
        settings.isolated = self.isolated;
        settings.line_width = self.line_width.map(u16::from);
        settings.notes = true;
        settings
    }

    /// The mods among the files of `host`, which hears of each that is read from then on.
    fn discover(&self, host: &Host, mut settings: Settings) -> Result<Project> {
        let progress = Arc::new(Mutex::new(Progress::default()));
        let (shared, listener) = (Arc::clone(&progress), host.clone());
        settings.storage = Some(host.storage().observed(move |path| {
            let mut progress = shared.lock().unwrap_or_else(PoisonError::into_inner);
            if progress.unread.remove(path) {
                listener.progress(progress.total - progress.unread.len(), progress.total);
            }
        }));
        let project = Project::discover(self.paths.as_deref().unwrap_or(&[".".into()]), &settings)?;

        let unread: HashSet<_> = (project.mods().iter())
            .flat_map(|own| own.selected().iter().map(|path| own.files().root().join(path)))
            .collect();
        *progress.lock().unwrap_or_else(PoisonError::into_inner) =
            Progress { total: unread.len(), unread };
        Ok(project)
    }

    fn reply(&self, project: &Project, findings: &Findings) -> Reply<Checked> {
        let mut reply = Reply::new(Checked::new(project.mods(), findings), &findings.diagnostics);
        if self.excerpts {
            for (object, diagnostic) in reply.diagnostics.iter_mut().zip(&findings.diagnostics) {
                object["excerpt"] = json!(Excerpt::around(diagnostic));
            }
        }
        let unchecked = lua_files(project);
        let mut remarks = Vec::from_iter(findings.remarks.iter().cloned());
        if unchecked > 0 {
            // Each of them has only a note, which is easy to overlook.
            let files = counted(unchecked, "Lua file");
            remarks.insert(0, format!("{files} could not be checked, since Lua does not run in WebAssembly; the modlang command checks Lua effects."));
        }
        reply.with(json!({ "remarks": remarks, "unchecked": unchecked }))
    }
}

fn lua_files(project: &Project) -> usize {
    let games = project.mods().iter().filter(|own| own.language() == Language::Ceg);
    games.flat_map(|own| own.selected()).filter(|path| has_extension(path, "lua")).count()
}
