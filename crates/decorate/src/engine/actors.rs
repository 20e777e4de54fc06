//! The built-in actors, with their labels but without their frames.

use std::sync::{LazyLock, OnceLock};

use super::{Port, Ports, Table};
use crate::syntax::ast::Dialect;

pub(crate) static ACTORS: LazyLock<Table<BuiltInActor>> = LazyLock::new(|| {
    Table::read(
        include_str!("../../data/actors.tsv"),
        |[name, parent, listed, states, ports, marks, other_labels]| BuiltInActor {
            name,
            parent,
            ports: Ports::listed(if ports == "skulltag" { "zandronum" } else { ports }),
            is_optional: ports == "skulltag",
            skips_super: marks == "skip_super",
            states: states.parse().unwrap_or(0),
            listed,
            other_labels,
            labels: OnceLock::new(),
        },
    )
});

#[derive(Debug)]
pub(crate) struct BuiltInActor {
    pub name: &'static str,
    pub ports: Ports,
    /// Whether it is in an archive that a player may not load.
    pub is_optional: bool,
    parent: &'static str,
    skips_super: bool,
    states: usize,
    listed: &'static str,
    other_labels: &'static str,
    labels: OnceLock<Vec<BuiltInLabel>>,
}

#[derive(Debug)]
pub(crate) struct BuiltInLabel {
    pub name: &'static str,
    pub owner: &'static str,
    /// The states from it up to the next label, and up to the actor's last. An alias has neither.
    pub lengths: Option<(usize, usize)>,
    key: String,
    is_removed: bool,
}

impl BuiltInActor {
    pub fn named(name: &str, port: Option<Port>) -> Option<&'static Self> {
        ACTORS.get(name).iter().find(|actor| actor.ports.admit(port))
    }

    /// `Actor`, from which every actor descends.
    pub fn root() -> Option<&'static Self> {
        Self::named("Actor", None)
    }

    /// The actor, then its ancestors.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |actor| Self::named(actor.parent, None))
    }

    pub fn descends_from(&'static self, ancestor: &str) -> bool {
        self.lineage().any(|actor| actor.name.eq_ignore_ascii_case(ancestor))
    }

    /// Its label with this key, whether its own or inherited.
    pub fn label(&'static self, key: &str) -> Option<&'static BuiltInLabel> {
        self.labels().find(|label| label.key == key).filter(|label| !label.is_removed)
    }

    /// What it and its ancestors say of labels, the nearest first.
    pub fn labels(&'static self) -> impl Iterator<Item = &'static BuiltInLabel> {
        let mut inherits = true;
        let lineage = self.lineage().filter(move |actor| {
            let counts = inherits || actor.parent.is_empty();
            inherits &= !actor.skips_super;
            counts
        });
        lineage.flat_map(|actor| actor.labels.get_or_init(|| actor.read_labels()))
    }

    fn read_labels(&self) -> Vec<BuiltInLabel> {
        let label = |name, lengths, is_removed| BuiltInLabel {
            name,
            owner: self.name,
            lengths,
            key: Dialect::ZDoom.label_key(name),
            is_removed,
        };
        let (mut own, mut to_last) = (0, 0);
        let listed = self.listed.split_whitespace().rev().map(|entry| {
            let (name, meaning) = entry.split_once(['=', '>']).unwrap_or((entry, ""));
            let lengths = meaning.parse().ok().map(|count: usize| {
                // A label without states shares those of the next.
                own = if count == 0 { own } else { count };
                to_last += count;
                (own, to_last.min(self.states))
            });
            label(name, lengths, meaning == "-")
        });
        let others = self.other_labels.split_whitespace().map(|name| label(name, None, false));
        listed.chain(others).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_actor_descends_from_the_root() {
        assert!(ACTORS.rows().count() > 1900);
        let orphans: Vec<_> = ACTORS
            .rows()
            .filter(|actor| !actor.descends_from("Actor"))
            .map(|actor| actor.name)
            .collect();
        assert_eq!(orphans, [""; 0]);
    }

    #[test]
    fn labels_know_how_many_states_follow() {
        let imp = BuiltInActor::named("stealthdoomimp", None).unwrap();
        assert_eq!(imp.label("melee").unwrap().lengths, Some((3, 23)));
        assert!(BuiltInActor::named("DeadDoomImp", None).unwrap().label("see").is_none());
    }
}
