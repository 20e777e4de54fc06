//! The scope that an event is fired from, which its script calls `from`.
//!
//! Only other files show its type, so both ends are taken down here and brought together when the mod is judged.

use smol_str::SmolStr;

use super::Inspector;
use super::guide::Support;
use super::inspector::Site;
use crate::expand::Node;
use crate::index::{Mention, Mode};
use crate::profile::Kind;

/// An effect that fires an event.
pub(crate) struct Firing {
    pub event: Mention,
    pub sender: Sender,
}

#[derive(PartialEq)]
pub(crate) enum Sender {
    Known(SmolStr),
    /// It stands in a scripted effect, and is taken down again with each call.
    Caller,
    Unknown,
}

/// A trigger or effect inside `from`, which works only in some scopes.
pub(crate) struct UseOfSender {
    pub event: SmolStr,
    /// Its kind is `trigger` or `effect`.
    pub name: Mention,
    pub works_in: Vec<SmolStr>,
    pub fails_in: Vec<SmolStr>,
}

impl<'a> Inspector<'a> {
    pub(super) fn note_firing(&mut self, site: &Site<'_>) {
        let id = || site.node.get("id").map_or(site.node.word(), Node::word);
        let Some(id) = (self.is_checked && site.name.ends_with("_event")).then(id).flatten() else {
            return;
        };
        let is_given = site.node.get("scopes").is_some();
        let sender = match site.scopes().get(clausewitz_cwt::Slot::Root) {
            Some(root) if root.is_sure() && !is_given && self.event.is_some() => {
                Sender::Known(self.guide.scope_name(root).into())
            }
            None if self.is_in_scripted_effects && !is_given => Sender::Caller,
            _ => Sender::Unknown,
        };
        let event = Mention::new(&Kind::EVENT, Mode::Uses, id, &[]);
        self.observations.firings.push(Firing { event, sender });
    }

    pub(super) fn note_use_of_sender(
        &mut self,
        site: &Site<'_>,
        noun: &'static str,
        support: Support<'a>,
    ) {
        let Some(event) =
            self.event.clone().filter(|_| self.is_checked && site.scopes().is_in_sender())
        else {
            return;
        };
        let works_in = self.guide.supported_names(support);
        let may_fall_back =
            self.guide.profile.naming.falls_back_to_owner && works_in.contains(&"country");
        if works_in.is_empty()
            || may_fall_back
            || site.word.origin().is_doubtful()
            || super::statements::is_guarded(site.trail.blocks)
        {
            return;
        }
        let failing =
            self.guide.each_scope().filter(|&scope| self.guide.objector(support, scope).is_some());
        self.observations.uses_of_senders.push(UseOfSender {
            event,
            name: Mention::new(&Kind::fixed(noun), Mode::Uses, site.word, site.trail.calls),
            works_in: works_in.into_iter().map(SmolStr::from).collect(),
            fails_in: failing.map(|scope| self.guide.scope_name(scope).into()).collect(),
        });
    }
}
