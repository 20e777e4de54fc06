//! `modlang.toml`, and `modlang.local.toml` beside it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use modlang::Severity;
use serde::{Deserialize, Deserializer};

use crate::files::{Kind, LEADS_OUT, Store, utf8_text};
use crate::limits::CONFIGURATION_BYTES;
use crate::{Error, Selector, Settings};

pub(crate) const FILE_NAME: &str = "modlang.toml";

/// What holds on one machine only. It has the same keys, and overrides the shared file.
pub(crate) const LOCAL_FILE_NAME: &str = "modlang.local.toml";

/// The configuration that holds for a mod, under the user's own settings.
#[derive(Debug)]
pub(crate) struct Config {
    pub settings: Settings,
    pub levels: BTreeMap<Selector, Level>,
    excluded: Gitignore,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Off,
    Note,
    Warning,
    Error,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    game: Option<Named<modlang::clausewitz::Game>>,
    dialect: Option<Named<modlang::gdl_math::Dialect>>,
    port: Option<Named<modlang::decorate::Port>>,
    base: Option<PathBuf>,
    mods: Vec<PathBuf>,
    libraries: Vec<PathBuf>,
    script_docs: Option<PathBuf>,
    schemas: Option<PathBuf>,
    line_width: Option<std::num::NonZeroU16>,
    #[serde(alias = "excludes")]
    exclude: Vec<String>,
    rules: BTreeMap<Named<Selector>, Level>,
}

/// A value that is written as on the command line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Named<T>(T);

impl Config {
    /// The nearest configuration file at or above `root`.
    pub(crate) fn find(store: &Store, root: &Path) -> Option<PathBuf> {
        let mut files = root.ancestors().map(|folder| folder.join(FILE_NAME));
        files.find(|file| matches!(store.resolve(file), Ok((_, Kind::File))))
    }

    pub(crate) fn load(
        store: &Store,
        file: Option<&Path>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let mut settings = settings.clone();
        let Some(file) = file else {
            return Ok(Self { settings, levels: BTreeMap::new(), excluded: Gitignore::empty() });
        };
        let invalid = |problem: &dyn Display| {
            Error::Invalid(file.into(), problem.to_string().trim_end().into())
        };
        let mut written = Written::load(store, file)?;
        let local = file.with_file_name(LOCAL_FILE_NAME);
        if matches!(store.resolve(&local), Ok((_, Kind::File))) {
            written = Written::load(store, &local)?.over(written);
        }

        let folder = file.parent().unwrap_or(file);
        let beside = |path: PathBuf| folder.join(path);
        settings.game = settings.game.or(written.game.map(|game| game.0));
        settings.port = settings.port.or(written.port.map(|port| port.0));
        settings.dialect = settings.dialect.or(written.dialect.map(|dialect| dialect.0));
        settings.base = settings.base.or(written.base.map(beside));
        settings.script_docs = settings.script_docs.or(written.script_docs.map(beside));
        settings.schemas = settings.schemas.or(written.schemas.map(beside));
        settings.line_width = settings.line_width.or(written.line_width.map(u16::from));
        if settings.mods.is_empty() {
            settings.mods.extend(written.mods.into_iter().map(beside));
        }
        settings.libraries.extend(written.libraries.into_iter().map(beside));

        let mut excluded = GitignoreBuilder::new(folder);
        for pattern in &written.exclude {
            excluded.add_line(None, pattern).map_err(|problem| invalid(&problem))?;
        }
        Ok(Self {
            settings,
            levels: written.rules.into_iter().map(|(rule, level)| (rule.0, level)).collect(),
            excluded: excluded.build().map_err(|problem| invalid(&problem))?,
        })
    }

    pub(crate) fn excludes(&self, file: &Path) -> bool {
        self.excludes_entry(file, false)
    }

    pub(crate) fn excludes_entry(&self, path: &Path, is_folder: bool) -> bool {
        !self.excluded.is_empty()
            && path.starts_with(self.excluded.path())
            && self.excluded.matched_path_or_any_parents(path, is_folder).is_ignore()
    }
}

impl Written {
    fn load(store: &Store, file: &Path) -> Result<Self, Error> {
        let invalid = |problem: &dyn Display| {
            Error::Invalid(file.into(), problem.to_string().trim_end().into())
        };
        let bytes = read(store, file).map_err(Error::reading(file))?;
        let text = utf8_text(&bytes).map_err(|problem| invalid(&problem))?;
        toml::from_str(text).map_err(|problem| invalid(&problem))
    }

    /// These settings, and those of `shared` where these say nothing.
    fn over(self, shared: Self) -> Self {
        let or_shared = |own: Vec<PathBuf>, shared| if own.is_empty() { shared } else { own };
        Self {
            game: self.game.or(shared.game),
            dialect: self.dialect.or(shared.dialect),
            port: self.port.or(shared.port),
            base: self.base.or(shared.base),
            mods: or_shared(self.mods, shared.mods),
            libraries: or_shared(self.libraries, shared.libraries),
            script_docs: self.script_docs.or(shared.script_docs),
            schemas: self.schemas.or(shared.schemas),
            line_width: self.line_width.or(shared.line_width),
            exclude: [shared.exclude, self.exclude].concat(),
            rules: shared.rules.into_iter().chain(self.rules).collect(),
        }
    }
}

/// A faulty line is shown to the user, so a link may lead out of its folder only to another configuration.
fn read(store: &Store, file: &Path) -> io::Result<Vec<u8>> {
    let (target, _) = store.resolve(file)?;
    let folder = store.whole_path(file.parent().unwrap_or(file))?;
    if !target.starts_with(folder) && !target.ends_with(FILE_NAME) {
        return Err(io::Error::other(LEADS_OUT));
    }
    store.read_at_most(&target, CONFIGURATION_BYTES)
}

impl Level {
    pub(crate) fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Note => Some(Severity::Note),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
