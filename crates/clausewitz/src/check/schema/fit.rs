//! Whether a word has the form that a schema asks for: yes, maybe or no.

use clausewitz_cwt::{Form, Member, Number, NumberKind, ScopeId, SetKind};

use super::guide::Guide;
use super::links::SavedScopes;
use super::scopes::{Scope, Scopes};

#[derive(Clone, Copy)]
pub(super) enum Fit<'a> {
    Yes,
    /// If the mod or the base game defines such a member.
    Maybe(&'a Member),
    No(Misfit),
}

/// Why a word does not fit. A later one is nearer to fitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Misfit {
    /// A word stands for a block, or a block for a word.
    Shape,
    /// It is no number, date, scope or `yes` or `no`.
    Form,
    /// It is not among the words that are listed.
    Unlisted,
    /// It leads to another type of scope.
    Scope,
    Fraction,
    Range,
}

/// Where a word stands.
#[derive(Clone, Copy)]
pub(super) struct Standpoint<'s> {
    pub scopes: Scopes,
    pub saved: &'s SavedScopes,
}

impl<'a> Guide<'a> {
    /// `word` must be in lower case.
    pub(super) fn fit(&self, word: &str, form: &'a Form, at: Standpoint<'_>) -> Fit<'a> {
        let demand = |holds: bool, misfit| if holds { Fit::Yes } else { Fit::No(misfit) };
        match form {
            Form::Literal(literal) => demand(literal.eq_ignore_ascii_case(word), Misfit::Unlisted),
            Form::Bool => demand(self.may_be_bool(word), Misfit::Form),
            Form::Number(number) => self.fit_number(word, number),
            Form::Percentage => demand(number(word.trim_end_matches('%')).is_some(), Misfit::Form),
            Form::Date => demand(is_date(word) || word.contains(':'), Misfit::Form),
            Form::Member(member) => self.fit_member(word, member),
            Form::Scope(wanted) => self.fit_scope(word, wanted, at),
            _ => Fit::Yes,
        }
    }

    /// As [`fit`](Self::fit), but a key is no variable or scope unless it shows that it is one.
    pub(super) fn fit_key(&self, key: &str, form: &'a Form, at: Standpoint<'_>) -> Fit<'a> {
        let is_chain = || self.follow(key, at.scopes, at.saved).is_some();
        match form {
            Form::Scope(_) if is_chain() || !self.knows_every_link() => Fit::Yes,
            Form::Number(wanted) if wanted.kind == NumberKind::Plain && number(key).is_none() => {
                Fit::No(Misfit::Form)
            }
            // The weights of a list need not be whole, whatever the schemas say.
            Form::Number(_) => Fit::Yes,
            _ => self.fit(key, form, at),
        }
    }

    /// Where script values exist, a saved scope or a variable can hold `yes` or `no`.
    pub(super) fn may_be_bool(&self, word: &str) -> bool {
        is_bool(word) || self.profile.naming.has_formulas && word.contains(':')
    }

    fn fit_number(&self, word: &str, wanted: &Number) -> Fit<'a> {
        let Some(value) = number(word) else {
            let takes_names = wanted.kind != NumberKind::Plain || self.profile.naming.has_formulas;
            let may_be_number = word.contains(':') || takes_names && may_name_number(word);
            return if may_be_number { Fit::Yes } else { Fit::No(Misfit::Form) };
        };
        if value < wanted.min || value > wanted.max {
            Fit::No(Misfit::Range)
        } else if wanted.is_integer && wanted.kind == NumberKind::Plain && value.fract() != 0.0 {
            Fit::No(Misfit::Fraction)
        } else {
            Fit::Yes
        }
    }

    fn fit_member(&self, word: &str, member: &'a Member) -> Fit<'a> {
        let (Some(name), Some(schema)) = (member.inside(word), self.schema()) else {
            return Fit::No(Misfit::Form);
        };
        let set = schema.set(member.set);
        if set.listed.contains(name) {
            Fit::Yes
        } else if set.is_closed() {
            Fit::No(Misfit::Unlisted)
        } else if matches!(set.kind, SetKind::AliasKeys | SetKind::Values)
            || !set.is_defined && set.name != "modifier"
        {
            Fit::Yes
        } else {
            Fit::Maybe(member)
        }
    }

    fn fit_scope(&self, word: &str, wanted: &[ScopeId], at: Standpoint<'_>) -> Fit<'a> {
        let is_wrong = |target: Scope| self.is_among(target, wanted) == Some(false);
        match self.follow(word, at.scopes, at.saved) {
            Some(route) if route.target.is_some_and(is_wrong) => Fit::No(Misfit::Scope),
            None if !self.may_be_bare_scope(word) => Fit::No(Misfit::Form),
            _ => Fit::Yes,
        }
    }

    /// Whether `word`, which is no known link, may yet be a tag or the like.
    pub(super) fn may_be_bare_scope(&self, word: &str) -> bool {
        self.profile.meaning(word).is_link || !self.knows_every_link() && !is_bool(word)
    }
}

pub(super) fn is_bool(word: &str) -> bool {
    matches!(word, "yes" | "no")
}

/// Reads a number as script writes it. Graphics files may end one in `f`.
pub(super) fn number(word: &str) -> Option<f64> {
    let digits = word.strip_suffix('f').unwrap_or(word);
    let is_plain = digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
    if is_plain { digits.parse().ok() } else { None }
}

/// Whether `word`, which is no number, may be a variable or a script value. `64.name` is one of a state.
pub(super) fn may_name_number(word: &str) -> bool {
    let name = word.rsplit('.').next().unwrap_or(word).trim_start_matches('-');
    let is_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_');
    !is_bool(word) && (is_name || name.contains('_') || word.contains([':', '?', '^', '(']))
}

fn is_date(word: &str) -> bool {
    let mut parts = word.trim_start_matches('-').trim_end_matches('.').split('.');
    parts.clone().count() <= 4 && parts.all(|part| part.parse::<u32>().is_ok())
}
