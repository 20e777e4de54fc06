//! `script_documentation.json`, of Hearts of Iron IV.

use indexmap::IndexMap;
use serde::Deserialize;

use super::ScriptDocs;
use super::entry::{Entry, Section};
use crate::Game;

#[derive(Deserialize)]
struct Documentation {
    triggers: IndexMap<String, Statement>,
    effects: IndexMap<String, Statement>,
    #[serde(default)]
    modifiers: Vec<Modifier>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Statement {
    supported_scope: Vec<String>,
    description: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Modifier {
    name: Option<String>,
    /// A name with a gap, such as `<Building>_speed`.
    groupname: Option<String>,
    /// What fills the gap.
    modifiers: Vec<String>,
}

/// Other JSON files are passed over.
pub(super) fn read(text: &str, docs: &mut ScriptDocs) {
    let Ok(read) = serde_json::from_str::<Documentation>(text) else { return };
    docs.game = Some(Game::Hoi4);
    for (section, statements) in
        [(Section::Triggers, read.triggers), (Section::Effects, read.effects)]
    {
        for (name, statement) in &statements {
            let Some(mut entry) = Entry::named(name) else { continue };
            entry.text.push(statement.description.trim_start_matches("![MD]").trim_matches('"'));
            entry.scopes.extend(statement.supported_scope.iter().map(String::as_str));
            docs.add(section, entry);
        }
    }
    for name in read.modifiers.iter().flat_map(Modifier::names) {
        docs.modifiers.insert(name.to_ascii_lowercase(), ());
    }
}

impl Modifier {
    fn names(&self) -> impl Iterator<Item = String> {
        let ends = self
            .groupname
            .as_ref()
            .and_then(|group| Some((group.split_once('<')?.0, group.rsplit_once('>')?.1)));
        let filled = ends.into_iter().flat_map(|(start, end)| {
            self.modifiers.iter().map(move |filling| format!("{start}{filling}{end}"))
        });
        self.name.iter().cloned().chain(filled)
    }
}
