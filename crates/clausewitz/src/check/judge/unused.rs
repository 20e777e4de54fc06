//! Definitions that nothing uses.

use modlang_base::text::quoted;

use super::Judge;
use crate::expand::CallKind;
use crate::index::{IndexedFile, Mode, fold};
use crate::profile::Kind;
use crate::rules;

impl Judge<'_> {
    pub(super) fn unused(&mut self, file: &IndexedFile) {
        let called = [CallKind::Effect, CallKind::Trigger].map(Kind::scripted);
        for own in &file.facts.definitions {
            let outcome = match own.mode {
                Mode::DefinesTriggered => "fires",
                Mode::Defines if called.contains(&own.kind) => "calls",
                Mode::Sets if own.kind == Kind::FLAG && own.via.is_none() => "tests",
                _ => continue,
            };
            // Without the base game, only a name of the mod's own is known not to be used there.
            let name = fold(&own.name);
            let is_known = self.has_base() || self.evidence.prefix_in(&name).is_some();
            let uses = || {
                self.total(&name, |own| own.references + own.loose - own.labels + own.key_count())
            };
            if is_known
                && !name.contains(['$', '['])
                && uses() == 0
                && self.in_base(&name).is_none()
            {
                let message = format!("nothing {outcome} the {} {}", own.kind, quoted(&own.name));
                let found = own.report(&rules::UNUSED_DEFINITION, message);
                self.findings
                    .push(found.with_help("use it, or remove it unless another mod needs it"));
            }
        }
    }
}
