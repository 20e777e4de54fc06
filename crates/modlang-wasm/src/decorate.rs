//! `decorate.table`, `decorate.run` and `decorate.things`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use modlang::decorate::{Class, Dialect, RunOptions, limits};
use modlang::{Diagnostic, Source};
use modlang_check::{Language, Settings};
use modlang_commands::Error;
use modlang_commands::decorate::{self, Loaded, Resolved};
use serde::Deserialize;
use serde_json::json;

use crate::host::Host;
use crate::reply::{Reply, reply};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Request {
    path: PathBuf,
    thing: Option<String>,
    dialect: Option<DialectName>,
    base: Option<PathBuf>,
    mods: Vec<PathBuf>,
    label: Option<String>,
    tics: Option<usize>,
    fast: bool,
    seed: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum DialectName {
    Eternity,
    Zdoom,
}

impl Request {
    pub fn things(self, host: &Host) -> Result<String> {
        let loaded = self.load(host)?;
        let describe = |class: Class<'_>| {
            let labels: Vec<_> = class.labels().map(|label| &label.name).collect();
            json!({ "name": class.name(), "labels": labels, "start": decorate::first_label(class) })
        };
        reply(&Vec::from_iter(loaded.classes().into_iter().map(describe)), &loaded.diagnostics)
    }

    pub fn table(self, host: &Host) -> Result<String> {
        let file = Source::new(self.path.to_string_lossy(), host.storage().read(&self.path)?);
        if self.thing.is_none() && decorate::is_bare_block(&file) {
            let table = decorate::block_table(&file, false, self.dialect_of_block());
            return reply(&table.result, &table.diagnostics);
        }
        let loaded = self.load(host)?;
        match loaded.class(self.thing.as_deref()) {
            Ok(class) => reply(&Resolved(class.table()), &loaded.diagnostics_of(&[class])),
            Err(problem) => give_up(problem, &loaded.causes(None)),
        }
    }

    pub fn run(self, host: &Host) -> Result<String> {
        let mut options = RunOptions::new().with_fast(self.fast);
        if let Some(tics) = self.tics {
            ensure!(
                tics <= limits::TIMELINE_TICS,
                "at most {} tics are played",
                limits::TIMELINE_TICS
            );
            options = options.with_tics(tics);
        }
        let loaded = self.load(host)?;
        let class = match loaded.class(self.thing.as_deref()) {
            Ok(class) => class,
            Err(problem) => return give_up(problem, &loaded.causes(None)),
        };
        let label = self.label.as_deref().unwrap_or_else(|| decorate::first_label(class));
        let played = match decorate::play(class, label, &options, self.seed) {
            Ok(played) => played,
            Err(problem) => return give_up(problem, &loaded.causes(Some(class))),
        };
        let diagnostics = [loaded.diagnostics_of(&[class]), played.diagnostics].concat();
        let tics = decorate::tics_json(&loaded.states, &played.tree, class.is_weapon());
        Reply::new(tics, &diagnostics)
            .with(json!({ "summary": decorate::summary(&played.tree) }))
            .to_json()
    }

    fn load(&self, host: &Host) -> Result<Loaded> {
        let mut settings = Settings::default();
        settings.base.clone_from(&self.base);
        settings.mods.clone_from(&self.mods);
        let (file, game_mod) = host.open_in_mod(&self.path, Language::Decorate, settings)?;
        Ok(Loaded::new(file, game_mod, self.thing.as_deref(), None, self.dialect_of_block()))
    }

    fn dialect_of_block(&self) -> Dialect {
        match self.dialect {
            Some(DialectName::Eternity) => Dialect::Eternity,
            Some(DialectName::Zdoom) => Dialect::ZDoom,
            None => Dialect::of_path(&self.path.to_string_lossy()).unwrap_or_default(),
        }
    }
}

/// If the file's errors explain why there is nothing to work on, they are the reply.
fn give_up(problem: Error, causes: &[Diagnostic]) -> Result<String> {
    ensure!(causes.iter().any(Diagnostic::is_error), problem);
    reply(&(), causes)
}
