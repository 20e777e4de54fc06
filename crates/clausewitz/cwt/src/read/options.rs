//! The `##` comments of an item.

use super::{Reader, lowered};
use crate::syntax::Item;
use crate::{Cardinality, Level, ScopeChange, Slot};

impl Reader<'_> {
    pub(super) fn cardinality(&mut self, item: &Item<'_>) -> Cardinality {
        let option = item.option(&["cardinality"]);
        if let Some(cardinality) = option.and_then(Item::word).and_then(read_cardinality) {
            return cardinality;
        }
        if option.is_some() || item.has_flag("cardinality") {
            self.fault(item.line, "the cardinality is not written as `= min..max`");
            return Cardinality::ANY;
        }
        Cardinality::ONCE
    }

    pub(super) fn scope_changes(&self, item: &Item<'_>) -> Vec<ScopeChange> {
        let scope = |item: &Item<'_>| self.scope(item.word()?);
        let replaced = item.option(&["replace_scope", "replace_scopes"]);
        let replacements = replaced.into_iter().flat_map(Item::items).filter_map(|part| {
            Some(ScopeChange::Replace(Slot::named(&lowered(part.key?))?, scope(part)))
        });
        let pushed = item.option(&["push_scope"]).map(|push| ScopeChange::Push(scope(push)));
        pushed.into_iter().chain(replacements).collect()
    }
}

fn read_cardinality(text: &str) -> Option<Cardinality> {
    let (min, max) = text.split_once("..")?;
    let max = max.trim_start_matches('~');
    Some(Cardinality {
        min: min.trim_start_matches('~').parse().ok()?,
        max: if max.eq_ignore_ascii_case("inf") { None } else { Some(max.parse().ok()?) },
        is_written: true,
        is_soft: min.starts_with('~'),
    })
}

pub(super) fn level(word: &str) -> Option<Level> {
    match word {
        "info" | "information" | "hint" => Some(Level::Info),
        "warning" => Some(Level::Warning),
        "error" => Some(Level::Error),
        _ => None,
    }
}
