//! One entry of the docs, in any game's format.

use super::Takes;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Triggers,
    Effects,
    Links,
    Modifiers,
    OnActions,
}

#[derive(Default)]
pub(super) struct Entry<'t> {
    pub name: &'t str,
    /// The lines of its description.
    pub text: Vec<&'t str>,
    pub scopes: Vec<&'t str>,
    pub outputs: Vec<&'t str>,
    pub takes: Takes,
    pub requires_data: bool,
    /// Whether it describes a kind of word, such as any number, and is no name.
    pub is_wild_card: bool,
}

impl<'t> Entry<'t> {
    /// `None` if `name` is prose.
    pub fn named(name: &'t str) -> Option<Self> {
        let is_name = !name.is_empty() && !name.contains(char::is_whitespace);
        is_name.then(|| Self { name, ..Self::default() })
    }

    /// From the line `name - description`.
    pub fn headed(line: &'t str) -> Option<Self> {
        let (name, text) = line.split_once(" -").unwrap_or((line.trim_end_matches(':'), ""));
        Some(Self { text: vec![text.trim()], ..Self::named(name)? })
    }

    /// Takes a line of the newer games: a fact such as `Supported Scopes: a, b`, or else description.
    pub fn add_line(&mut self, line: &'t str) {
        let (label, value) = line.split_once(':').unwrap_or_default();
        let value = value.trim();
        let list = || value.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        match label.trim_matches(['*', ' ']) {
            "Supported Scopes" | "Input Scopes" | "Expected Scope" => self.scopes = list(),
            "Supported Targets" | "Output Scopes" => self.outputs = list(),
            "Requires Data" => self.requires_data = value == "yes",
            "Wild Card" => self.is_wild_card = value == "yes",
            "Global Link" | "From Code" => {}
            "Traits" if value == "yes/no" => self.takes = Takes::Bool,
            "Traits" if value.starts_with('<') => self.takes = Takes::Number,
            "Traits" if value.ends_with(" scope") || value.ends_with(" target") => {
                self.takes = Takes::Scope;
            }
            _ => self.text.push(line),
        }
    }
}
