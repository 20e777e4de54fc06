//! Script inside an event's `from`, held against the scope that every firing of the event comes from.

use std::borrow::Cow;

use modlang_base::Severity;
use modlang_base::text::quoted;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Judge;
use crate::check::schema::{Firing, Sender, UseOfSender};
use crate::index::{IndexedFile, Mode, fold};
use crate::rules;

impl<'i> Judge<'i> {
    pub(super) fn senders(&mut self, files: &[&'i IndexedFile]) {
        let uses = files.iter().flat_map(|file| &file.facts.observations.uses_of_senders);
        let mut firings: FxHashMap<Cow<'_, str>, Vec<&Firing>> =
            uses.clone().map(|own| (fold(&own.event), Vec::new())).collect();
        if firings.is_empty() || !self.index.is_whole {
            return;
        }
        for firing in
            self.index.table.read_files().flat_map(|file| &file.facts.observations.firings)
        {
            firings.get_mut(&fold(&firing.event.name)).into_iter().for_each(|own| own.push(firing));
        }
        let senders: FxHashMap<_, _> = firings
            .iter()
            .filter_map(|(id, firings)| Some((id, self.only_sender(id, firings)?)))
            .collect();
        for UseOfSender { event, name, works_in, fails_in } in uses {
            let Some(&(scope, firing)) = senders.get(&fold(event)) else { continue };
            if fails_in.iter().any(|own| own == scope) {
                let message = format!(
                    "the {} {} does not work in {scope} scope",
                    name.kind,
                    quoted(&name.name)
                );
                let found =
                    (name.report(&rules::WRONG_SCOPE, message).with_severity(Severity::Warning))
                        .with_related_in(
                            &firing.event.file,
                            firing.event.span,
                            format!("`from` is the {scope} that fires it here"),
                        )
                        .with_help(format!("it works in: {}", works_in.join(", ")));
                self.findings.push(found);
            }
        }
    }

    /// The one type of scope that fires the event with the folded `id`, if `firings` are all that do.
    fn only_sender(&self, id: &str, firings: &[&'i Firing]) -> Option<(&'i str, &'i Firing)> {
        let places: FxHashSet<_> =
            firings.iter().map(|own| (&own.event.file, own.event.span)).collect();
        let is_all = self.in_base(id).is_none()
            && self.total(id, |tally| tally.references + tally.loose - tally.labels) as usize
                <= places.len()
            && self.index.defined(id).all(|own| own.mention.mode == Mode::DefinesTriggered);
        let mut direct = firings.iter().copied().filter(|own| own.sender != Sender::Caller);
        let first = direct.next()?;
        let Sender::Known(scope) = &first.sender else { return None };
        (is_all && direct.all(|own| own.sender == first.sender)).then_some((scope, first))
    }
}
