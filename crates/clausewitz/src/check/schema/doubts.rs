//! Names that only the index can settle.

use clausewitz_cwt::{Member, Place, SetId};

use super::fit::number;
use super::inspector::Site;
use super::observations::Candidate;
use super::{Doubt, Guide, Inspector, Subject, Trail, typos};
use crate::expand::Word;
use crate::index::{Mention, Mode};
use crate::profile::Kind;

/// A shorter key is too often one letter from a modifier by chance.
const SHORTEST_MODIFIER: usize = 8;

impl<'a> Guide<'a> {
    /// Whether the set is that of the game's modifiers, or of those that mods add.
    pub(super) fn is_modifier_set(&self, set: SetId) -> bool {
        let names = [
            "modifier",
            "modifier_type",
            "modifier_definition",
            "modifier_type_definition",
            "estate_modifier",
        ];
        self.schema().is_some_and(|schema| names.contains(&schema.set(set).name.as_str()))
    }

    pub(super) fn mistyped_modifier(&self, name: &str) -> Option<&'a str> {
        (self.docs.and_then(|docs| typos::among_names(name, &docs.modifiers)))
            .or_else(|| typos::among_names(name, &self.schemas?.modifiers))
    }
}

impl<'a> Inspector<'a> {
    /// Whether a doubt about `word` is wanted. Text from elsewhere is doubted once for each `reason`.
    pub(super) fn is_new_doubt<T>(&mut self, word: &Word, trail: &Trail<'_>, reason: &T) -> bool {
        let reason = std::ptr::from_ref(reason).cast();
        // What a scripted effect or trigger spells out is doubted where it is defined.
        let is_elsewhere = !trail.calls.is_empty() && word.origin().is_verbatim();
        self.is_checked
            && !is_elsewhere
            && (word.origin().is_direct(trail.calls)
                || self.doubted.insert((word.text().into(), reason)))
            && !word.origin().is_doubtful()
    }

    pub(super) fn doubt_members(
        &mut self,
        word: &Word,
        trail: &Trail<'_>,
        subject: Subject,
        members: &[&Member],
        typo_of: Option<&str>,
        place: &Place,
    ) {
        let candidates = self.candidates(word, members);
        let kind = match (subject, candidates.first()) {
            (Subject::Modifier, _) => Kind::fixed("modifier"),
            (Subject::Reference, Some(first)) => first.kind.clone(),
            _ => Kind::fixed("field"),
        };
        self.observations.doubts.push(Doubt {
            mention: Mention::new(&kind, Mode::Uses, &word.part(0..word.text().len()), trail.calls),
            subject,
            candidates,
            typo_of: typo_of.map(Into::into),
            near: None,
            place: Some(place.clone()),
        });
    }

    pub(super) fn candidates(&self, word: &Word, members: &[&Member]) -> Vec<Candidate> {
        let candidate = |member: &&Member| {
            Some(Candidate {
                kind: self.guide.schemas?.kinds[member.set.index()].clone(),
                is_in_script: self.guide.schemas?.is_in_script[member.set.index()],
                subtype: member.subtype.clone(),
                name: member.inside(word.text())?.into(),
            })
        };
        members.iter().filter_map(candidate).collect()
    }

    /// Judges a number or a switch whose key nothing describes, as what may be a modifier. Gives whether it is one.
    pub(super) fn modifier(&mut self, site: &Site<'_>) -> bool {
        let is_amount = |word: &Word| number(word.text()).is_some() || word.to_bool().is_some();
        if !site.node.word().is_some_and(is_amount) || site.name.len() < SHORTEST_MODIFIER {
            return false;
        } else if self.guide.is_modifier(site.name) {
            return true;
        }
        let has_modifier = |items: &&[crate::expand::Node]| {
            let keys = items.iter().take(16).filter_map(|node| node.key.as_ref());
            keys.map(Word::text).any(|key| self.guide.is_modifier(key))
        };
        let is_among_modifiers =
            site.trail.owner.is_some_and(|owner| owner.text().contains("modifier"))
                || site.trail.blocks.last().is_some_and(has_modifier);
        if is_among_modifiers
            && self.is_new_doubt(site.word, site.trail, &SHORTEST_MODIFIER)
            && let Some(near) = self.guide.mistyped_modifier(site.name)
        {
            self.observations.doubts.push(Doubt {
                mention: Mention::new(
                    &Kind::fixed("modifier"),
                    Mode::Uses,
                    site.word,
                    site.trail.calls,
                ),
                subject: Subject::Modifier,
                candidates: Vec::new(),
                typo_of: Some(near.into()),
                near: None,
                place: None,
            });
        }
        false
    }
}
