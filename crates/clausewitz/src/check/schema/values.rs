//! The value of an item whose key is known.

use clausewitz_cwt::{Field, Form, Level, Member, Value};
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity};
use smallvec::SmallVec;

use super::fit::{Fit, Misfit, is_bool};
use super::inspector::{Finding, Site, is_settled, saying};
use super::{Breach, Demand, Expected, Grounds, Inspector, Subject, typos};
use crate::check::walk::lowered;
use crate::expand::{Content, Word, offer};
use crate::rules;

const FEW_WORDS: usize = 32;

impl<'a> Inspector<'a> {
    /// Judges the value of `site` as one of `fields`, and gives what its block takes.
    pub(super) fn value(
        &mut self,
        site: &Site<'_>,
        fields: &[&'a Field],
        outer: Expected,
    ) -> Expected {
        match &site.node.content {
            Content::Word(word) if is_settled(word) => self.word(site, word, fields),
            Content::Block(items) if self.takes_shape(site, fields) => {
                let within = self.choose_block(items, fields, outer);
                self.check_counts(site, items, within);
                return within;
            }
            Content::Block(items) if !items.is_empty() => {
                self.misfit(site, site.word, fields, fields[0], Misfit::Shape);
            }
            _ => {}
        }
        Expected::only(outer.scopes.lost())
    }

    /// Whether the item has a block, or a word that may fit one of `fields`.
    pub(super) fn takes_word(&self, site: &Site<'_>, fields: &[&'a Field]) -> bool {
        let Some(word) = site.node.word().filter(|word| is_settled(word)) else { return true };
        let (text, at) = (lowered(word), self.standpoint(site.scopes()));
        forms(fields).any(|form| !matches!(self.guide.fit(&text, form, at), Fit::No(_)))
    }

    fn word(&mut self, site: &Site<'_>, word: &Word, fields: &[&'a Field]) {
        let (text, at) = (lowered(word), self.standpoint(site.scopes()));
        let mut members: SmallVec<[&Member; 4]> = SmallVec::new();
        let mut open_field = None;
        let mut nearest = (Misfit::Shape, fields[0]);
        for &field in fields {
            let Value::Word(form) = &field.value else { continue };
            match self.guide.fit(&text, form, at) {
                Fit::Yes if matches!(form, Form::Scope(_) | Form::Number(_)) => {
                    return self.check_chain(site, word, &text);
                }
                Fit::Yes => return,
                Fit::Maybe(member) => {
                    members.push(member);
                    open_field = open_field.or(Some(field));
                }
                Fit::No(misfit) if misfit > nearest.0 => nearest = (misfit, field),
                Fit::No(_) => {}
            }
        }
        let is_number = super::fit::number(&text).is_some();
        match (open_field, nearest) {
            // No definition is named like a number that is merely out of range.
            (Some(_), (Misfit::Range | Misfit::Fraction, field)) => {
                self.misfit(site, word, fields, field, nearest.0);
            }
            (Some(_), _) if matches!(&*text, "" | "yes" | "no" | "none" | "random" | "list") => {}
            (Some(_), _) if text.contains(':') => self.check_chain(site, word, &text),
            (Some(field), _) => {
                let is_reference = !self.guide.is_modifier_set(members[0].set)
                    && self
                        .guide
                        .follow(&text, site.scopes(), &self.saved)
                        .is_none_or(|_| text.contains('.'));
                if is_reference && self.is_new_doubt(word, site.trail, field) {
                    let may_be_typo =
                        !is_number && fields.iter().any(|field| self.has_few_words(field));
                    let typo_of = may_be_typo.then(|| self.mistyped_word(&text, fields)).flatten();
                    self.doubt_members(
                        word,
                        site.trail,
                        Subject::Reference,
                        &members,
                        typo_of,
                        &field.place,
                    );
                }
            }
            (None, (misfit, field)) => self.misfit(site, word, fields, field, misfit),
        }
    }

    /// Whether `field` takes one of a few listed words. Among many, a name is often one letter from another.
    fn has_few_words(&self, field: &Field) -> bool {
        match (&field.value, self.guide.schema()) {
            (Value::Word(Form::Literal(_)), _) => true,
            (Value::Word(Form::Member(member)), Some(schema)) => {
                (1..=FEW_WORDS).contains(&schema.set(member.set).listed.len())
            }
            _ => false,
        }
    }

    fn mistyped_word(&self, text: &str, fields: &[&'a Field]) -> Option<&'a str> {
        let takes_scope = forms(fields).any(|form| matches!(form, Form::Scope(_)));
        let link = || self.guide.mistyped_link(text).filter(|_| takes_scope);
        typos::among(text, self.guide.listed_words(fields)).or_else(link)
    }

    /// Reports `word`, which comes nearest to fitting `field` of all `fields`.
    fn misfit(
        &mut self,
        site: &Site<'_>,
        word: &Word,
        fields: &[&'a Field],
        field: &'a Field,
        misfit: Misfit,
    ) {
        let text = lowered(word);
        let is_value = site.node.word().is_some();
        let words = if is_value { self.guide.listed_words(fields) } else { Vec::new() };
        let typo_of = self.mistyped_word(&text, fields).filter(|_| is_value);
        let is_switch = !words.is_empty() && words.iter().all(|word| is_bool(word));
        let is_garbled = is_value
            && matches!(misfit, Misfit::Form | Misfit::Unlisted)
            && is_garbled(&text, is_switch, fields);
        let is_evident = typo_of.is_some() || is_garbled;
        // The schemas list the words that the base game uses, and write `yes` where `no` works too.
        let is_merely_unlisted = misfit == Misfit::Unlisted && (!is_switch || is_bool(&text));
        let is_mild = !is_evident && is_merely_unlisted || field.level == Some(Level::Info);

        let wanted = self.guide.wanted(fields);
        let target =
            self.guide.follow(&text, site.scopes(), &self.saved).and_then(|route| route.target);
        let written = match (misfit, target) {
            _ if !is_value => "a block".into(),
            (Misfit::Scope, Some(scope)) => {
                format!("{}, which is a {}", quoted(word.text()), self.guide.scope_name(scope))
            }
            _ => quoted(word.text()),
        };
        let build = |found: Diagnostic| {
            let key = site.node.key.as_ref().or(site.trail.owner);
            let key = key.map_or("this list".into(), |key| quoted(key.text()));
            let found =
                saying(found, format!("{key} takes {wanted}, not {written}"), Some(&field.place));
            let found =
                found.with_severity(if is_mild { Severity::Note } else { Severity::Warning });
            offer(found, word.text(), typo_of)
        };
        let name = if is_evident { &*text } else { "" };
        let demand = Some(Demand::new(Some(&field.place), Breach::Value(misfit), name));
        // Schemas tend to start a range at 1 where 0 works too.
        let grounds = match misfit {
            _ if is_evident => Grounds::Evident,
            Misfit::Range if text == "0" => Grounds::Weak,
            Misfit::Fraction | Misfit::Unlisted | Misfit::Scope if !is_switch => Grounds::Weak,
            _ => Grounds::Firm,
        };
        let rule = if misfit == Misfit::Scope { &rules::WRONG_SCOPE } else { &rules::WRONG_VALUE };
        self.report(word, site.trail, Finding { rule, demand, grounds, build: &build });
    }
}

pub(super) fn forms<'a>(fields: &[&'a Field]) -> impl Iterator<Item = &'a Form> {
    fields.iter().filter_map(|field| match &field.value {
        Value::Word(form) => Some(form),
        _ => None,
    })
}

/// In quotes, many such fields also take the text itself.
pub(super) fn takes_only_text(site: &Site<'_>, fields: &[&Field]) -> bool {
    let mut forms = forms(fields).peekable();
    site.node.word().is_some_and(|word| !word.is_quoted())
        && forms.peek().is_some()
        && forms.all(|form| matches!(form, Form::Localisation))
}

/// Whether `text` is plainly meant as the `yes`, `no` or number that is wanted, as `yesT` and `0,5` are.
fn is_garbled(text: &str, is_switch: bool, fields: &[&Field]) -> bool {
    let takes_number = forms(fields).any(|form| matches!(form, Form::Number(_)));
    let starts_as_number =
        text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    is_switch && !is_bool(text) && modlang_base::names::within(1, text, ["yes", "no"]).is_some()
        || takes_number && starts_as_number && super::fit::number(text).is_none()
}
