//! Script values that are called and that nothing defines.

use modlang_base::Span;
use modlang_base::text::quoted;

use super::walk::Walker;
use crate::expand::{CallKind, ValueCall, Word, offer};
use crate::index::Mode;
use crate::profile::Kind;
use crate::rules;

impl Walker<'_, '_> {
    pub fn check_script_value(&mut self, word: &Word) {
        let library = &self.mods.library;
        // Where the game is not known, `value:` may mean something else.
        if !self.profile.expansion.has_value_calls || library.game.is_none() {
            return;
        }
        let Some(call) = ValueCall::read(word.text()) else { return };
        let (values, name) = (library.definitions(CallKind::Value), word.part(call.name));
        if values.get(name.text()).is_some() || name.text().contains('$') {
            return;
        }
        if self.defers_absence {
            self.gatherer.mention(&Kind::scripted(CallKind::Value), Mode::Uses, &name, &self.calls);
        } else {
            let message = format!("there is no script value {}", quoted(name.text()));
            let found =
                rules::UNKNOWN_NAME.at(Span::at(0), message).with_severity(library.absence());
            self.report(&name, found, |found| {
                offer(found, name.text(), values.nearest(name.text()))
            });
        }
    }
}
