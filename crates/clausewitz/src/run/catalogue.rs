//! What script names at run time, and so cannot be expanded beforehand.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::machine::Machine;
use super::{Event, World};
use crate::Mods;
use crate::expand::{CallKind, Node};

/// The mods, and what has been expanded from them so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Catalogue<'m> {
    mods: Option<&'m Mods>,
    events: FxHashMap<String, Event>,
    bodies: FxHashMap<(CallKind, String), Arc<[Node]>>,
}

impl<'m> Catalogue<'m> {
    pub fn of(mods: &'m Mods) -> Self {
        Self { mods: Some(mods), ..Self::default() }
    }
}

impl<W: World> Machine<'_, '_, W> {
    pub(super) fn event(&mut self, id: &str) -> Option<Event> {
        if let Some(event) = self.catalogue.events.get(id) {
            return Some(event.clone());
        }
        let event = Event::new(self.absorb(self.catalogue.mods?.event(id)?));
        self.catalogue.events.insert(id.to_owned(), event.clone());
        Some(event)
    }

    /// What a definition comes to without arguments.
    pub(super) fn definition(&mut self, kind: CallKind, name: &str) -> Option<Arc<[Node]>> {
        let mods = self.catalogue.mods.filter(|mods| mods.defines(kind, name))?;
        let key = (kind, name.to_owned());
        if let Some(body) = self.catalogue.bodies.get(&key) {
            return Some(Arc::clone(body));
        }
        let body = self.absorb(mods.call(kind, name, &[])?);
        self.catalogue.bodies.insert(key, Arc::clone(&body));
        Some(body)
    }
}
