//! Names that the docs and schemas leave open, held against all that is defined.

use std::collections::BTreeMap;

use clausewitz_cwt::Place;
use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use super::Judge;
use super::breaches::{STALE, stale};
use super::references::{absence, explained};
use crate::check::schema::{Candidate, Doubt, Subject};
use crate::expand::offer;
use crate::index::{Defined, IndexedFile, Mention, Mode, fold};
use crate::rules;

/// A field that names so many undefined things probably takes another type than its schema says.
const UNDEFINED_NAMES: usize = 10;

impl<'i> Judge<'i> {
    pub(super) fn doubts(&mut self, files: &[&'i IndexedFile]) {
        let mut by_line = BTreeMap::<_, Vec<_>>::new();
        for file in files.iter().filter(|file| file.hidden_by.is_none()) {
            let observations = &file.facts.observations;
            observations.unique.iter().for_each(|(own, place)| self.namesake(own, place, file));
            for doubt in &observations.doubts {
                if let Some(found) = self.doubt(doubt) {
                    by_line.entry((&doubt.place, found.code())).or_default().push((doubt, found));
                }
            }
        }
        for mut references in by_line.into_values() {
            let names: FxHashSet<_> =
                references.iter().map(|(doubt, _)| &doubt.mention.name).collect();
            let most = if references[0].1.rule == &rules::WRONG_REFERENCE {
                STALE
            } else {
                UNDEFINED_NAMES
            };
            if names.len() < most {
                references.into_iter().for_each(|(_, found)| self.push_unless_said(found));
            } else {
                let count = names.len();
                let (_, mut found) = references.swap_remove(0);
                found.message += &format!(", and likewise {}", counted(count - 1, "other name"));
                self.findings.push(stale(found, false));
            }
        }
    }

    /// Gives the finding, if it is about a reference and so rests on one line of a schema.
    fn doubt(&mut self, doubt: &'i Doubt) -> Option<Diagnostic> {
        let has = |wanted: &Candidate, subtype| {
            self.index
                .defined(&fold(&wanted.name))
                .any(|own| own.mention.has_type(&wanted.kind, subtype))
        };
        let is_met = doubt.candidates.iter().any(|own| has(own, own.subtype.as_ref()));
        let name = fold(&doubt.mention.name);
        // What the base game uses itself, its engine supplies.
        let is_supplied = || self.in_base(&name).is_some_and(|tally| !tally.is_defined());
        if is_met || is_supplied() {
            return None;
        }
        if let Some(wanted) = doubt.candidates.iter().find(|own| has(own, None)) {
            self.other_subtype(doubt, wanted);
            return None;
        }
        match (doubt.subject, self.index.defined(&name).next()) {
            (Subject::Reference, Some(other)) => self.other_type(doubt, &name, other.mention),
            (_, Some(_)) => None,
            (Subject::Reference, None) if doubt.typo_of.is_none() => {
                self.missing_definition(doubt, &name)
            }
            (_, None) => {
                self.unknown_word(doubt);
                None
            }
        }
    }

    /// Reports `own`, a definition in `file`, if the mod has an earlier one of the same type and name.
    fn namesake(&mut self, own: &Mention, place: &Place, file: &IndexedFile) {
        // The profile knows which of two wins, and says so.
        let is_rival = |other: &Defined<'_>| {
            other.file.layer == file.loaded.layer
                && other.mention.has_type(&own.kind, None)
                && self
                    .profile
                    .kind_rules(&other.mention.kind)
                    .is_none_or(|rules| rules.winner.is_none())
        };
        let first = self.index.defined(&fold(&own.name)).find(is_rival).map(|first| first.mention);
        if let Some(first) = first.filter(|first| {
            first.name == own.name && (&first.file, first.span) != (&own.file, own.span)
        }) {
            let message =
                format!("the {} {} is defined twice (schema {place})", own.kind, quoted(&own.name));
            let found =
                own.report(&rules::DUPLICATE_DEFINITION, message).with_severity(Severity::Warning);
            self.findings.push(found.with_related_in(
                &first.file,
                first.span,
                "it is first defined here",
            ));
        }
    }

    fn unknown_word(&mut self, doubt: &'i Doubt) {
        let Doubt { mention, subject, typo_of, .. } = doubt;
        let is_certain = matches!(subject, Subject::Statement { is_certain: true, .. });
        let is_absent = match subject {
            Subject::Statement { is_no_call: true, .. } => true,
            Subject::Modifier => false,
            _ => self.has_base(),
        };
        if typo_of.is_none() && !is_absent {
            if self
                .findings
                .severity_at(&rules::UNKNOWN_NAME, Some(&mention.file), mention.span)
                .is_none()
            {
                self.leave_unjudged(mention);
            }
            return;
        }
        let rule = match subject {
            Subject::Field => &rules::UNKNOWN_FIELD,
            Subject::Reference => &rules::WRONG_VALUE,
            Subject::Statement { .. } | Subject::Link | Subject::Modifier => &rules::UNKNOWN_NAME,
        };
        let severity =
            if is_certain && self.has_base() { Severity::Error } else { Severity::Warning };
        let found = doubt
            .report(rule, absence(&mention.kind, false, &mention.name))
            .with_severity(severity);
        let near = typo_of.as_deref().or(doubt.near.as_deref());
        self.push_unless_said(offer(found, &mention.name, near));
    }

    fn missing_definition(&mut self, doubt: &'i Doubt, name: &str) -> Option<Diagnostic> {
        let used = &doubt.mention;
        let is_unjudged =
            self.unjudged.get(&used.kind).is_some_and(|own| own.names.contains(&*used.name));
        if !self.index.is_whole || is_unjudged && !self.has_base() {
            return None;
        }
        let found =
            || doubt.report(&rules::UNKNOWN_REFERENCE, absence(&used.kind, false, &used.name));
        let indexed_as =
            |own: &'i Candidate| self.surveys().find_map(|survey| survey.indexed_as(&own.kind));
        let mut kinds = doubt.candidates.iter().filter_map(indexed_as);
        if let Some(reason) = kinds.clone().find_map(|kind| self.reason(kind, name)) {
            if !self.is_missed_again(used, &reason) {
                self.push_unless_said(explained(found(), &used.name, reason));
            }
        } else if self.has_seen_all(doubt) {
            let near = |kind| self.surveys().find_map(|survey| survey.names(kind)?.nearest(name));
            return Some(offer(found(), &used.name, kinds.find_map(near)));
        } else {
            self.leave_unjudged(used);
        }
        None
    }

    /// Whether every definition that could settle `doubt` has been read.
    fn has_seen_all(&self, doubt: &Doubt) -> bool {
        let is_found = |kind| self.surveys().any(|survey| survey.indexed_as(kind).is_some());
        self.has_base()
            && doubt.candidates.iter().all(|own| own.is_in_script)
            && doubt.candidates.iter().any(|own| is_found(&own.kind))
    }

    /// The schemas tell subtypes apart only roughly, so this is a note.
    fn other_subtype(&mut self, doubt: &Doubt, wanted: &Candidate) {
        let Some(subtype) = wanted.subtype.as_ref().filter(|_| doubt.subject == Subject::Reference)
        else {
            return;
        };
        let message = format!(
            "the {} {} is not of the subtype {}",
            wanted.kind,
            quoted(&wanted.name),
            quoted(subtype)
        );
        self.findings
            .push(doubt.report(&rules::WRONG_REFERENCE, message).with_severity(Severity::Note));
    }

    /// `other` has the name that `doubt` looks for, but not its type.
    fn other_type(
        &mut self,
        doubt: &'i Doubt,
        name: &str,
        other: &'i Mention,
    ) -> Option<Diagnostic> {
        let is_typed = |own: &Mention| own.mode != Mode::Sets && !own.types.is_empty();
        let is_sure = self.index.is_whole
            && self.index.defined(name).all(|own| is_typed(own.mention))
            && (self.has_seen_all(doubt) || self.evidence.prefix_in(name).is_some());
        if !is_sure {
            self.leave_unjudged(&doubt.mention);
            return None;
        }
        let (written, wanted) = (quoted(&doubt.mention.name), &doubt.mention.kind);
        let message = format!("{written} is defined as {}, but not as {wanted}", other.kind);
        let found = doubt.report(&rules::WRONG_REFERENCE, message);
        Some(found.with_related_in(&other.file, other.span, "it is defined here"))
    }
}

impl Doubt {
    fn report(&self, rule: &'static modlang_base::Rule, message: String) -> Diagnostic {
        match &self.place {
            Some(place) => self.mention.report(rule, format!("{message} (schema {place})")),
            None => self.mention.report(rule, message),
        }
    }
}
