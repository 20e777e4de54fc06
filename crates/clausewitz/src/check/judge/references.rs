//! Names that are used and that nothing defines.

use std::collections::BTreeSet;

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Rule, Severity, Source};

use super::evidence::first_word;
use super::{Evidence, Judge, Survey};
use crate::check::walk::{event_scope, is_tag};
use crate::expand::{CallKind, offer};
use crate::index::{LooseRole, LooseWord, Mention, Mode, Place, fold};
use crate::profile::{Kind, KindRules};
use crate::rules;

/// A name that is used more often than this is no slip.
pub(super) const RARE: u32 = 2;

pub(in crate::check) const ASK_FOR_BASE: &str =
    "the base game may have them: give `--base` to have them checked";

/// How many of the names that were not judged their note shows.
const SHOWN_NAMES: usize = 3;

/// What keeps flags apart from each other: `set_country_flag` sets none that `has_global_flag` sees.
const FLAG_HOLDERS: [&str; 6] = ["global", "country", "planet", "province", "state", "star"];

/// The names of one kind that only the base game could settle.
pub(super) struct Unjudged<'i> {
    first: &'i Mention,
    pub names: BTreeSet<&'i str>,
}

/// Why a name that the mod lacks is not the base game's either.
pub(super) enum Reason {
    /// It is one slip from this name of the mod's, or is that without the mod's prefix.
    Meant(String),
    Prefix(String),
    /// The mod replaces this folder or file, which holds all of the base game's.
    Replaced(&'static str),
}

impl<'i> Judge<'i> {
    pub(super) fn reference(&mut self, used: &'i Mention) {
        let (kind, no_rules) = (&used.kind, KindRules::default());
        let rules = self.profile.kind_rules(kind).unwrap_or(&no_rules);
        if *kind == Kind::EVENT && !self.index.is_whole {
            return self.event_of_part(used);
        }
        if !self.index.is_whole {
            return;
        }
        if let Some(called) = kind.call_kind() {
            // Only a script value is taken for a call while it has no definition.
            if called == CallKind::Value && !self.index.mods.defines(called, &used.name) {
                self.unknown(used, &fold(&used.name), rules);
            }
            return;
        }
        let name = fold(&used.name);
        let mut defined = self.index.defined(&name).map(|own| own.mention).peekable();
        let other = defined.peek().copied();
        let mut fitting = defined.filter(|own| own.kind == *kind).peekable();
        match (fitting.peek().copied(), other) {
            (Some(event), _) if *kind == Kind::EVENT => self.event_type(used, event),
            (Some(_), _) if rules.is_set => self.flag_holder(used, fitting),
            (Some(_), _) => {}
            (None, Some(other)) if rules.is_set => self.other_variable(used, other),
            (None, Some(other)) if other.mode != Mode::Sets => {}
            (None, _) if self.may_be_defined(&name, kind, rules) => {}
            (None, _) => self.unknown(used, &name, rules),
        }
    }

    /// An `@` variable that its own file lacks.
    pub(super) fn missing_variable(&mut self, used: &'i Mention) {
        let name = fold(&used.name);
        let is_defined =
            |survey: &Survey| survey.names(&used.kind).is_some_and(|own| own.get(&name).is_some());
        // A scripted variable that some file has is missing here only if it comes too late.
        if !self.surveys().any(is_defined) {
            self.unknown(used, &name, &KindRules::default());
        }
    }

    /// A value that the profile knows nothing about, judged by what the mod's other uses of its key teach.
    pub(super) fn loose_word(&mut self, word: &LooseWord, file: &Source) {
        self.value_without_prefix(word, file);
        let taught =
            self.evidence.taught_kinds.get(&word.key).filter(|_| word.role == LooseRole::Value);
        let Some(kind) = taught else { return };
        let name = fold(&word.name);
        let is_named = name.contains(['$', '@', '.', ':'])
            || self.in_base(&name).is_some()
            || self.index.table.tally(&name).is_none_or(|tally| {
                tally.is_defined()
                    || tally.labels + tally.references + tally.key_count() > 0
                    || tally.loose > RARE
            });
        if !is_named
            && let Some(reason) =
                self.reason(kind, &name).filter(|own| !matches!(own, Reason::Replaced(_)))
        {
            let found = rules::UNKNOWN_REFERENCE.at(word.span, absence(kind, false, &word.name));
            self.findings.push(explained(found.in_file(file), &word.name, reason));
        }
    }

    /// Adds one note for each kind of which some names could not be judged.
    pub(super) fn fold_unjudged(&mut self) {
        for (kind, Unjudged { first, names }) in std::mem::take(&mut self.unjudged) {
            let is_set = self.profile.kind_rules(kind).is_some_and(|rules| rules.is_set);
            let mut message = absence(kind, is_set, &first.name) + " in this mod";
            let others: Vec<_> = names.iter().filter(|name| **name != first.name).collect();
            if !others.is_empty() {
                let shown: Vec<_> =
                    others.iter().take(SHOWN_NAMES).map(|name| quoted(name)).collect();
                let such_as = if others.len() > SHOWN_NAMES { ", such as" } else { ":" };
                message += &format!(
                    ", nor {}{such_as} {}",
                    counted(others.len(), "other"),
                    shown.join(", ")
                );
            }
            let help = if self.has_base() {
                "the game itself may supply such names"
            } else {
                ASK_FOR_BASE
            };
            let found = first.report(rule_for(kind, is_set), message).with_help(help);
            self.findings.push(found.with_severity(Severity::Note));
        }
    }

    /// What the mod itself shows against the folded `name`, of which it has no definition.
    pub(super) fn reason(&self, kind: &Kind, name: &str) -> Option<Reason> {
        let evidence = self.evidence;
        let uses =
            |name: &str| self.total(name, |own| own.references + own.loose + own.key_count());
        let (names, is_rare) = (evidence.survey.names(kind), uses(name) <= RARE);
        let prefix = evidence.prefix_in(name);
        let slip = names
            .filter(|_| is_rare || prefix.is_some())
            .and_then(|own| self.slip_among(own, name));
        let prefixed = names.filter(|_| is_rare && prefix.is_none()).and_then(|names| {
            let mut prefixed = self.with_prefix(name);
            prefixed.find(|full| names.get(full).is_some() && uses(full) > RARE * uses(name))
        });
        if let Some(meant) = slip.map(String::from).or(prefixed) {
            let spelt = self.index.defined(&meant).next().map(|own| own.mention.name.to_string());
            return Some(Reason::Meant(spelt.unwrap_or(meant)));
        }
        let replaced = || Evidence::replaced_place(self.index, kind).map(Reason::Replaced);
        let reason = prefix.map(|prefix| Reason::Prefix(prefix.into())).or_else(replaced);
        reason.filter(|_| !evidence.crowded.contains(kind))
    }

    /// `name` with one of the mod's prefixes before each of its words in turn.
    fn with_prefix(&self, name: &str) -> impl Iterator<Item = String> {
        let starts =
            std::iter::once(0).chain(name.match_indices('_').map(|(at, _)| at + 1)).take(3);
        starts.flat_map(move |at| {
            let prefixes = self.evidence.prefixes.iter();
            prefixes.map(move |prefix| format!("{}{prefix}_{}", &name[..at], &name[at..]))
        })
    }

    /// Whether something that the profile does not describe may define the folded `name`.
    fn may_be_defined(&self, name: &str, kind: &Kind, rules: &KindRules) -> bool {
        let is_vague = |start: &str| {
            self.evidence.prefixes.iter().any(|own| own == start.trim_end_matches('_'))
        };
        let is_field = |place| !matches!(place, Place::Triggers | Place::Effects);
        // What the base game uses itself, its engine supplies.
        self.in_base(name).is_some_and(|tally| tally.references > 0 && *kind != Kind::EVENT)
            || if rules.is_set {
                self.total(name, |own| own.loose) > 0
                    || self.surveys().any(|survey| survey.may_build(name, is_vague))
            } else {
                *kind != Kind::EVENT
                    && self.total(name, |own| own.labels + own.keys_in(is_field)) > 0
            }
    }

    fn unknown(&mut self, used: &'i Mention, name: &str, rules: &KindRules) {
        let (kind, rule) = (&used.kind, rule_for(&used.kind, rules.is_set));
        // A tag starts the base game's names too, so only a spelling that the mod also tests is sure.
        let is_sure = |reason: &Reason| match reason {
            Reason::Meant(meant) if rules.is_set && is_tag(first_word(&used.name)) => {
                self.total(&fold(meant), |own| own.references) > 0
            }
            _ => true,
        };
        let found = || {
            let found = used.report(rule, absence(kind, rules.is_set, &used.name));
            found.with_severity(Severity::Warning)
        };
        match self.reason(kind, name).filter(is_sure) {
            Some(Reason::Prefix(_)) if rules.is_set && is_set_from_outside(name) => {
                self.leave_unjudged(used)
            }
            Some(reason) if self.is_missed_again(used, &reason) => {}
            Some(reason) => self.findings.push(explained(found(), &used.name, reason)),
            // Expanding has reported it.
            None if *kind == Kind::INLINE_SCRIPT && self.has_base() => {}
            // Each of these leaves a value unknown, which explains the notes that follow from it.
            None if *kind == Kind::SCRIPTED_VARIABLE => {
                let name = quoted(&format!("@{}", used.name));
                let found = used.report(rule, format!("the variable {name} is not defined"));
                self.findings.push(found.with_severity(Severity::Note));
            }
            None if self.has_base() && !rules.is_open && (rules.is_set || self.has_any(kind)) => {
                let mut names = self.surveys().filter_map(|survey| survey.names(kind));
                let near = names.find_map(|names| names.nearest(name));
                let spelt = near.and_then(|near| self.index.defined(near).next());
                self.findings.push(offer(found(), &used.name, spelt.map(|own| own.mention.name())));
            }
            None => self.leave_unjudged(used),
        }
    }

    /// A name that is missing altogether is one cause, however often a file uses it.
    pub(super) fn is_missed_again(&mut self, used: &'i Mention, reason: &Reason) -> bool {
        matches!(reason, Reason::Prefix(_) | Reason::Replaced(_))
            && !self.missed.insert((&used.file, &used.kind, &used.name))
    }

    /// Where no file defines any name of a kind, they come from somewhere that was not given.
    fn has_any(&self, kind: &Kind) -> bool {
        self.surveys().any(|survey| survey.names(kind).is_some())
    }

    pub(super) fn leave_unjudged(&mut self, used: &'i Mention) {
        if self.index.is_own(&used.file) {
            let new = || Unjudged { first: used, names: BTreeSet::new() };
            self.unjudged.entry(&used.kind).or_insert_with(new).names.insert(&used.name);
        }
    }

    /// Judges an event where only the loaded events are known.
    fn event_of_part(&mut self, used: &'i Mention) {
        let events = &self.index.mods.events().tree;
        let own = self.index.defined(&fold(&used.name)).find(|own| own.mention.kind == Kind::EVENT);
        let loaded = events.get(&used.name).map(|event| Mention {
            key: Some(event.name.text().into()),
            ..Mention::new(
                &Kind::EVENT,
                Mode::Defines,
                event.id.as_ref().unwrap_or(&event.name),
                &[],
            )
        });
        match loaded.as_ref().or(own.map(|own| own.mention)) {
            Some(event) => self.event_type(used, event),
            // The newer games' ids are numbers, which the loaded events are not listed by.
            None if self.profile.loading.keys_events_by_id || !used.name.contains('.') => {}
            None if self.has_base() => {
                let found =
                    used.report(&rules::UNKNOWN_NAME, absence(&used.kind, false, &used.name));
                let found = found.with_severity(Severity::Warning);
                self.findings.push(offer(found, &used.name, events.within(1, &used.name)));
            }
            None => self.leave_unjudged(used),
        }
    }

    fn event_type(&mut self, used: &Mention, event: &Mention) {
        let (Some(fired), Some(declared)) = (&used.key, &event.key) else { return };
        let is_typed = |name: &str| {
            self.profile.meaning(name).fires_typed_event && event_scope(name).is_some()
        };
        if fired.eq_ignore_ascii_case(declared)
            || !is_typed(&fold(fired))
            || !is_typed(&fold(declared))
        {
            return;
        }
        let (name, declared) = (quoted(&used.name), quoted(declared));
        let message = format!("{name} is a {declared}, but is fired as a {}", quoted(fired));
        let found = (used.report(&rules::WRONG_EVENT_TYPE, message))
            .with_related_in(&event.file, event.span, "it is defined here")
            .with_help(format!("fire it with {declared}, from a scope of that type"));
        self.findings.push(found);
    }

    /// Checks that one of `settings` puts a flag where `used` looks for it.
    fn flag_holder(&mut self, used: &Mention, settings: impl Iterator<Item = &'i Mention>) {
        let holder = |own: &Mention| {
            let key = own.key.as_deref()?.strip_suffix("_flag")?;
            FLAG_HOLDERS.into_iter().find(|holder| key.rsplit('_').next() == Some(holder))
        };
        let Some(wanted) = holder(used) else { return };
        let mut last = None;
        for setting in settings.take(100) {
            let Some(own) = holder(setting).filter(|own| *own != wanted) else { return };
            last = Some((setting, own));
        }
        let name = fold(&used.name);
        let rules = self.profile.kind_rules(&used.kind).cloned().unwrap_or_default();
        let Some((setting, own)) = last.filter(|_| !self.may_be_defined(&name, &used.kind, &rules))
        else {
            return;
        };
        let is_sure = self.has_base() || self.evidence.prefix_in(&name).is_some();
        let message = format!(
            "{} is tested as a {wanted} flag, but only set as a {own} flag",
            quoted(&used.name)
        );
        let found = (used.report(&rules::NEVER_SET, message))
            .with_related_in(&setting.file, setting.span, "it is set here")
            .with_help("set and test it on the same kind of thing");
        self.findings.push(if is_sure { found } else { found.with_severity(Severity::Note) });
    }
}

/// Whether a flag is named as those are that the console sets, or another mod to say that it is there.
fn is_set_from_outside(name: &str) -> bool {
    let words =
        ["debug", "test", "testing", "cheat", "dev", "enabled", "installed", "loaded", "active"];
    name.split('_').any(|word| words.contains(&word))
}

fn rule_for(kind: &Kind, is_set: bool) -> &'static Rule {
    match kind {
        _ if [Kind::INTERFACE_VARIABLE, Kind::SCRIPTED_VARIABLE].contains(kind) => {
            &rules::UNDEFINED_VARIABLE
        }
        _ if *kind == Kind::INLINE_SCRIPT => &rules::UNKNOWN_INLINE_SCRIPT,
        _ if *kind == Kind::EVENT || kind.call_kind().is_some() => &rules::UNKNOWN_NAME,
        _ if is_set => &rules::NEVER_SET,
        _ => &rules::UNKNOWN_REFERENCE,
    }
}

pub(super) fn absence(kind: &Kind, is_set: bool, name: &str) -> String {
    if is_set {
        format!("nothing sets the {kind} {}", quoted(name))
    } else {
        format!("there is no {kind} {}", quoted(name))
    }
}

/// `found`, about the name `written`, with the help that `reason` gives.
pub(super) fn explained(found: Diagnostic, written: &str, reason: Reason) -> Diagnostic {
    match reason {
        Reason::Meant(meant) => offer(found, written, Some(&meant)),
        Reason::Prefix(prefix) => found.with_help(format!(
            "names with {} are this mod's own, so the base game does not have it",
            quoted(&prefix)
        )),
        Reason::Replaced(place) => found.with_help(format!(
            "this mod replaces {}, so the base game's do not count",
            quoted(place)
        )),
    }
}
