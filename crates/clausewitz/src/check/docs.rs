//! The logs in which Stellaris lists its triggers, effects and links.

use std::fmt;

use indexmap::IndexSet;
use modlang_base::text::bom_len;
use modlang_base::{Encoding, Files, paths};

use crate::expand::Names;

/// The game's own list of triggers, effects and links, each with the scopes that it works in.
///
/// Stellaris writes it to `logs/script_documentation` on every start.
#[derive(Default)]
pub struct ScriptDocs {
    pub(super) triggers: Names<Documented>,
    pub(super) effects: Names<Documented>,
    pub(super) links: Names<Documented>,
    scope_names: IndexSet<String>,
}

/// A type of scope that the logs name, such as `planet`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeType(u32);

#[derive(Default)]
pub(super) struct Documented {
    /// Empty if it works in all.
    pub scopes: Vec<ScopeType>,
    /// Where a link leads, if that is always one type.
    pub output: Option<ScopeType>,
}

#[derive(Clone, Copy)]
enum Section {
    Triggers,
    Effects,
    Links,
}

impl ScriptDocs {
    /// Reads every `.log` among `files`. `None` if they list no trigger or no effect.
    pub fn read(files: &dyn Files) -> Option<Self> {
        let mut docs = Self::default();
        let logs = files.list("").into_iter().filter(|path| paths::has_extension(path, "log"));
        for log in logs.filter_map(|path| files.read(&path).ok()) {
            docs.read_log(&Encoding::Utf8.decode(&log.bytes()[bom_len(log.bytes())..]));
        }
        let is_complete = docs.triggers.iter().next().and(docs.effects.iter().next()).is_some();
        is_complete.then_some(docs)
    }

    /// An entry is `name - description`, any lines of usage, and `Supported Scopes: ...`.
    fn read_log(&mut self, log: &str) {
        let (mut section, mut name) = (None, None);
        let mut lines = log.lines().map(str::trim_end).peekable();
        while let Some(line) = lines.next() {
            if line.contains("== ") && line.ends_with(" DOCUMENTATION ==") {
                let titles = [
                    ("TRIGGER", Section::Triggers),
                    ("EFFECT", Section::Effects),
                    ("SCOPE", Section::Links),
                ];
                section =
                    titles.iter().find(|(title, _)| line.contains(title)).map(|&(_, own)| own);
                name = None;
            } else if let Some(scopes) = line.strip_prefix("Supported Scopes:") {
                let output = lines.peek().and_then(|next| next.strip_prefix("Output Scope:"));
                if let (Some(section), Some(name)) = (section, name.take()) {
                    self.add(section, name, scopes, output.map(str::trim));
                }
            } else if name.is_none() {
                let first = line.split_once(" -").map(|(first, _)| first);
                name =
                    first.filter(|first| !first.is_empty() && !first.contains(char::is_whitespace));
            }
        }
    }

    fn add(&mut self, section: Section, name: &str, scopes: &str, output: Option<&str>) {
        let is_open = |scope: &str| matches!(scope, "all" | "any" | "various");
        let mut intern =
            |scope: &str| ScopeType(self.scope_names.insert_full(scope.into()).0 as u32);
        let mut documented = Documented::default();
        if !scopes.split_whitespace().any(is_open) {
            documented.scopes = scopes.split_whitespace().map(&mut intern).collect();
        }
        documented.output = output.filter(|scope| !is_open(scope)).map(intern);
        let names = match section {
            Section::Triggers => &mut self.triggers,
            Section::Effects => &mut self.effects,
            Section::Links => &mut self.links,
        };
        names.insert(name.to_ascii_lowercase(), documented);
    }

    pub(super) fn scope(&self, name: &str) -> Option<ScopeType> {
        self.scope_names.get_index_of(name).map(|index| ScopeType(index as u32))
    }

    pub(super) fn scope_name(&self, scope: ScopeType) -> &str {
        &self.scope_names[scope.0 as usize]
    }
}

impl fmt::Debug for ScriptDocs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("ScriptDocs").field("triggers", &self.triggers.iter().count()))
            .field("effects", &self.effects.iter().count())
            .field("links", &self.links.iter().count())
            .finish()
    }
}
