//! Keys that are slips for a scripted effect or trigger, or for a key that the mod uses all the time.

use modlang_base::text::quoted;
use modlang_base::{Severity, Source};

use super::Judge;
use super::evidence::first_word;
use super::references::{RARE, Reason, absence, explained};
use super::survey::COMMON_KEY;
use crate::expand::{CallKind, offer};
use crate::index::{KeyUse, Place, Shape, Tally, fold};
use crate::profile::Kind;
use crate::rules;

/// The common key must stand this often in the rare one's place.
const SHARED_PLACE: u32 = 5;

impl Judge<'_> {
    pub(super) fn key(&mut self, key: &KeyUse, file: &Source) {
        let called = match key.place {
            Place::Triggers => Some(CallKind::Trigger),
            Place::Effects => Some(CallKind::Effect),
            _ => None,
        };
        if self.index.is_whole && called.is_some() && self.key_without_prefix(key, file) {
            return;
        }
        let name = fold(&key.name);
        let Some(tally) = self.index.table.tally(&name) else { return };
        let is_own = self.evidence.prefix_in(&name).is_some();
        let is_known =
            tally.is_defined() || self.in_base(&name).is_some() || name.contains(['$', '@', '.']);
        if is_known || tally.key_count() > RARE && !is_own {
            return;
        }
        let is_call = match called {
            Some(kind) => self.unknown_call(kind, key, &name, tally, file),
            None => self.index.is_whole && self.misspelt_call(key, &name, tally, file),
        };
        if !is_call && self.index.is_whole {
            self.rare_key(key, &name, tally, file);
        }
    }

    /// In a block that may hold anything, only a slip for a name with the mod's prefix shows a call.
    fn misspelt_call(&mut self, key: &KeyUse, name: &str, tally: &Tally, file: &Source) -> bool {
        let is_call = matches!(key.shape, Shape::YesOrNo | Shape::Block)
            && tally.key_count() <= RARE
            && tally.loose + tally.references == 0;
        let kinds = [CallKind::Trigger, CallKind::Effect].map(Kind::scripted);
        let slip = kinds.iter().filter(|_| is_call).find_map(|kind| {
            let meant = self.slip_among(self.evidence.survey.names(kind)?, name)?;
            self.evidence.prefix_in(meant).map(|_| (kind, meant.to_owned()))
        });
        let Some((kind, meant)) = slip else { return false };
        let found = rules::UNKNOWN_NAME.at(key.span, absence(kind, false, &key.name)).in_file(file);
        let found = found.with_severity(Severity::Warning);
        self.findings.push(explained(found, &key.name, Reason::Meant(meant)));
        true
    }

    /// Gives whether `key` was reported as a call of something that is not defined.
    fn unknown_call(
        &mut self,
        kind: CallKind,
        key: &KeyUse,
        name: &str,
        tally: &Tally,
        file: &Source,
    ) -> bool {
        let is_call = matches!(key.shape, Shape::YesOrNo | Shape::Block)
            && tally.labels
                + tally.keys_in(|place| !matches!(place, Place::Triggers | Place::Effects))
                == 0
            && !self.index.mods.defines(kind, &key.name);
        if !is_call {
            return false;
        }
        // The game makes triggers and effects from a mod's names, such as `every_tdw_pilot`.
        let is_sure = |reason: &Reason| match reason {
            Reason::Prefix(prefix) => first_word(name) == prefix,
            Reason::Meant(_) => true,
            Reason::Replaced(_) => false,
        };
        let scripted = Kind::scripted(kind);
        let reason =
            self.index.is_whole.then(|| self.reason(&scripted, name)).flatten().filter(is_sure);
        let found = |message| rules::UNKNOWN_NAME.at(key.span, message).in_file(file);
        if let Some(reason) = reason {
            let found =
                found(absence(&scripted, false, &key.name)).with_severity(Severity::Warning);
            self.findings.push(explained(found, &key.name, reason));
            return true;
        }
        let near = if self.index.is_whole {
            self.surveys().find_map(|survey| survey.names(&scripted)?.within(1, name))
        } else {
            self.index.mods.library.definitions(kind).within(1, name)
        };
        if let Some(near) = near.filter(|near| !near.eq_ignore_ascii_case(name)) {
            let message =
                format!("{} is no {kind}, though it may be the game's own", quoted(&key.name));
            self.findings.push(offer(
                found(message).with_severity(Severity::Note),
                &key.name,
                Some(near),
            ));
        }
        false
    }

    fn rare_key(&mut self, key: &KeyUse, name: &str, tally: &Tally, file: &Source) {
        if tally.key_count() > RARE || tally.loose + tally.references > 0 {
            return;
        }
        let is_near =
            |place| place == key.place || place == Place::Anywhere || key.place == Place::Anywhere;
        let is_usual =
            |common: &str| self.total(common, |own| own.keys_in(is_near)) >= SHARED_PLACE;
        let slip = self.surveys().find_map(|survey| self.slip_among(&survey.common_keys, name));
        let meant = slip.map(String::from).or_else(|| self.with_verb(key, name));
        let Some(meant) = meant.filter(|meant| is_usual(meant)) else { return };
        let uses = self.total(&meant, Tally::key_count);
        let message = format!(
            "{} looks like a slip for {}, which is used {uses} times",
            quoted(&key.name),
            quoted(&meant)
        );
        self.findings.push(offer(
            rules::MISSPELT_KEY.at(key.span, message).in_file(file),
            &key.name,
            Some(&meant),
        ));
    }

    /// The common trigger that is `name` after `is_`, where it takes `yes` or `no` as those do.
    fn with_verb(&self, key: &KeyUse, name: &str) -> Option<String> {
        let is_test = key.place == Place::Triggers && key.shape == Shape::YesOrNo;
        let tests = ["is", "has"].iter().filter(|_| is_test).map(|verb| format!("{verb}_{name}"));
        let is_common = |full: &String| {
            self.total(full, |own| own.keys_in(|place| place == Place::Triggers)) >= COMMON_KEY / 4
        };
        tests.into_iter().find(is_common)
    }
}
