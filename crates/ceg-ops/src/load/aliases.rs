//! The names by which spawners choose their class.

use std::collections::BTreeMap;

use super::table::Table;
use crate::{Class, classes};

pub(super) const TDF_LIST: &str = "gamedata/explosion_alias.tdf";

/// A game's own names for classes. They replace the engine's aliases, and do not add to them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases(Option<BTreeMap<String, &'static Class>>);

impl Aliases {
    /// Those in the `projectiles` of a game's list.
    pub(super) fn listed(list: Table) -> Self {
        let entries = list.into_inner("projectiles").unwrap_or_default().into_entries();
        let own = entries
            .into_iter()
            .filter_map(|alias| Some((alias.name, Class::named(alias.value.text()?.as_str())?)));
        Self(Some(own.collect()))
    }

    pub(super) fn class(&self, name: &str) -> Option<&'static Class> {
        let Some(own) = &self.0 else { return Class::named(name) };
        own.get(name).copied().or_else(|| classes().iter().find(|class| class.name() == name))
    }

    /// Every name that [`class`](Self::class) knows.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let of_class = if self.0.is_some() { 1 } else { usize::MAX };
        let own = self.0.iter().flat_map(BTreeMap::keys).map(String::as_str);
        own.chain(
            classes()
                .iter()
                .flat_map(move |class| class.names().take(of_class).map(|name| name as &str)),
        )
    }
}
