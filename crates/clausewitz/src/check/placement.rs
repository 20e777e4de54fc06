//! Effects among triggers, and the reverse.

use modlang_base::text::quoted;
use modlang_base::{Severity, Span};

use super::walk::{Item, Spot, Walker, lowered};
use crate::expand::{Call, CallKind, Word, offer};
use crate::profile::{Fields, Holds, Keyword, Usage};
use crate::{Operator, rules};

impl Holds {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Triggers => "trigger",
            Self::Weight => "value",
            _ => "effect",
        }
    }

    pub(super) fn opposite(self) -> Self {
        if self == Self::Triggers { Self::Effects } else { Self::Triggers }
    }

    /// What to do with a name of the other kind that stands here.
    pub(super) fn way_out(self) -> &'static str {
        match self {
            Self::Effects => "put it in the `limit` of an `if`",
            _ => "move it to where effects run, such as `immediate` or an `option`",
        }
    }

    pub(super) fn scripted(self) -> CallKind {
        if self == Self::Triggers { CallKind::Trigger } else { CallKind::Effect }
    }
}

impl Walker<'_, '_> {
    /// Judges a trigger or effect by its looks. The docs or schemas have it here if it `is_known`.
    pub fn check_statement(&mut self, item: Item<'_>, spot: Spot, is_known: bool) {
        let Some(key) = item.key() else { return };
        let is_scripted = || self.mods.defines(spot.holds.scripted(), key.text());
        match (item.meaning.usage, spot.holds) {
            (Some(Usage::Effect), Holds::Triggers) | (Some(Usage::Trigger), Holds::Effects)
                if !is_known && !is_scripted() && !self.may_be_defined_elsewhere(item) =>
            {
                self.misplaced(key, spot.holds.opposite().noun(), spot.holds, Severity::Warning)
            }
            (_, Holds::Effects) => self.check_effect(item, key),
            _ => {}
        }
    }

    /// The newer games branch with `if` among effects, and with `trigger_if` among triggers.
    pub fn check_branch_word(&mut self, item: Item<'_>, spot: Spot) {
        let Some(key) = item.key().filter(|_| spot.is_sure) else { return };
        let meant = match (item.meaning.usage, spot.holds) {
            (Some(Usage::Effect), Holds::Triggers) if !self.may_be_formula(item) => {
                format!("trigger_{}", lowered(key))
            }
            (Some(Usage::Trigger), Holds::Effects) => lowered(key).replace("trigger_", ""),
            _ => return,
        };
        let (name, noun) = (quoted(key.text()), spot.holds.noun());
        let message = format!("{name} makes no branch among {noun}s in this game");
        let found = rules::MISPLACED_NAME.at(Span::at(0), message).with_severity(Severity::Warning);
        self.report(key, found, |found| offer(found, key.text(), Some(&meant)));
    }

    /// A trigger may compare with a formula, whose branches are written as those of effects.
    fn may_be_formula(&self, branch: Item<'_>) -> bool {
        let mut keys = branch.node.block().into_iter().flatten().filter_map(|own| own.key.as_ref());
        keys.any(|key| {
            let meaning = self.profile.meaning(&lowered(key));
            key.is("value")
                || meaning.field_of.contains(&Fields::Modifier)
                || meaning.keyword == Some(Keyword::If) && meaning.usage == Some(Usage::Effect)
        })
    }

    pub fn check_call(&mut self, call: &Call, spot: Spot) {
        let is_misplaced = match spot.holds {
            Holds::Triggers | Holds::Effects => {
                call.kind != spot.holds.scripted()
                    && !self.mods.defines(spot.holds.scripted(), call.name.text())
                    && !self.knows(spot.holds, &lowered(&call.name))
            }
            Holds::Weight => {
                call.kind == CallKind::Effect
                    && !self.mods.defines(CallKind::Trigger, call.name.text())
            }
            _ => false,
        };
        if is_misplaced {
            let is_sure = spot.is_sure && spot.is_script();
            let severity = if is_sure { Severity::Error } else { Severity::Warning };
            self.misplaced(&call.name, &call.kind.to_string(), spot.holds, severity);
        }
    }

    pub fn misplaced(&mut self, key: &Word, noun: &str, holds: Holds, severity: Severity) {
        let message = format!("the {noun} {} stands among {}s", quoted(key.text()), holds.noun());
        let found = rules::MISPLACED_NAME.at(Span::at(0), message).with_severity(severity);
        self.report(key, found.with_help(holds.way_out()), |found| found);
    }

    /// A base game's scripted trigger may be named like an effect, and is called with `yes` or `no`.
    fn may_be_defined_elsewhere(&self, item: Item<'_>) -> bool {
        !self.mods.library.has_base
            && item.node.word().is_some_and(|word| word.to_bool().is_some())
            && !item.node.is("always")
    }

    fn check_effect(&mut self, item: Item<'_>, key: &Word) {
        let is_plain =
            matches!(item.node.operator, None | Some(Operator::Equal | Operator::Exists));
        if let Some(operator) = item.node.operator.filter(|_| !is_plain) {
            let message =
                format!("{} is compared with `{operator}` among effects", quoted(key.text()));
            let found = (rules::MISPLACED_NAME.at(Span::at(0), message))
                .with_severity(Severity::Warning)
                .with_help("an effect takes `=`; a comparison belongs in the `limit` of an `if`");
            self.report(key, found, |found| found);
        }
        // -1 stands for a modifier without an end.
        let durations =
            ["days", "weeks", "months", "years"].iter().filter_map(|own| item.node.get(own));
        let is_negative = |word: &&Word| word.to_fixed().is_some_and(|time| time.to_f64() < -1.0);
        let takes_duration = key.text().ends_with("_event")
            || key.text().ends_with("_modifier")
            || key.text().ends_with("_flag")
            || key.text().ends_with("_variable");
        if takes_duration
            && let Some(time) = durations.filter_map(|own| own.word()).find(is_negative)
        {
            let message = format!("a duration of {} has run out before it begins", time.text());
            let found = rules::NEGATIVE_DURATION.at(Span::at(0), message);
            self.report(time, found.with_help("remove the minus"), |found| found);
        }
    }
}
