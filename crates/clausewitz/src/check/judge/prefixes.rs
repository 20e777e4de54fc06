//! A saved scope, a variable or a country that is named without its `scope:`, `var:` or `c:`.

use modlang_base::text::quoted;
use modlang_base::{Edit, Fix, Severity, Source, Span};

use super::Judge;
use super::evidence::first_word;
use crate::check::walk::is_tag;
use crate::index::{KeyUse, LooseRole, LooseWord, Mention, Mode, Shape, fold};
use crate::profile::Kind;
use crate::rules;

impl<'i> Judge<'i> {
    /// Judges a key among triggers or effects. Gives whether it lacks a prefix.
    pub(super) fn key_without_prefix(&mut self, key: &KeyUse, file: &Source) -> bool {
        let head = key.name.split(['.', '?']).next().unwrap_or_default();
        let is_scope = key.shape == Shape::Block || head.len() < key.name.len();
        let kind =
            if is_scope && is_tag(head) && self.profile.meaning(&fold(head)).keyword.is_none() {
                self.profile.kind_after("c").filter(|_| self.profile.loading.needs_tag_prefix)
            } else if is_scope || key.shape == Shape::Comparison {
                self.set_kind(head, file, is_scope)
            } else {
                None
            };
        kind.inspect(|kind| self.missing_prefix(kind, head, key.span, file)).is_some()
    }

    pub(super) fn value_without_prefix(&mut self, word: &LooseWord, file: &Source) {
        let head = word.name.split('.').next().unwrap_or_default();
        let habit = self.evidence.habits.get(&word.key).filter(|habit| habit.fits(&word.name));
        let is_scope = word.role == LooseRole::Scope;
        let kind = match habit {
            Some(habit) if !self.profile.meaning(&fold(head)).is_link => Some(&habit.kind),
            _ if is_scope => self.set_kind(head, file, true),
            _ => None,
        };
        if let Some(kind) = kind {
            self.missing_prefix(kind, head, word.span, file);
        }
    }

    /// `used` names a variable that is only set as `other`, which may be of another reach.
    pub(super) fn other_variable(&mut self, used: &Mention, other: &Mention) {
        let name = fold(&used.name);
        let is_variable = |own: &Mention| {
            own.kind.name().ends_with("variable") && own.kind != Kind::INTERFACE_VARIABLE
        };
        if !is_variable(used)
            || !is_variable(other)
            || self.in_base(&name).is_some_and(|own| own.references > 0)
        {
            return;
        }
        let (kind, name_shown) = (&used.kind, quoted(&used.name));
        let message = format!("{name_shown} is read as a {kind}, but only set as a {}", other.kind);
        let found = (used.report(&rules::NEVER_SET, message))
            .with_related_in(&other.file, other.span, "it is set here")
            .with_help(
                "the three kinds of variable are kept apart: set and read it as the same kind",
            );
        let is_sure = self.has_base() || self.looks_own(&name) || other.file == used.file;
        self.findings.push(if is_sure { found } else { found.with_severity(Severity::Note) });
    }

    /// The kind of `name`, if the mod saves a scope or sets a variable of that name, and it can be nothing else.
    fn set_kind(&self, name: &str, file: &Source, is_scope: bool) -> Option<&'i Kind> {
        let name = fold(name);
        let tally = self.index.table.tally(&name).filter(|tally| tally.is_defined())?;
        let is_games_own = self.profile.meaning(&name).is_link
            || self.in_base(&name).is_some_and(|own| own.key_count() > 0)
            || tally.key_count() > 3 * tally.references.max(1);
        let settings = || self.index.defined(&name).map(|own| own.mention).take(100);
        if is_games_own || settings().any(|own| own.mode != Mode::Sets) {
            return None;
        }
        let fits = |own: &&Mention| {
            let is_variable = own.kind.name().ends_with("variable");
            let is_near = self.looks_own(&name) || !is_variable && own.file == *file;
            is_near && (is_scope || is_variable) && self.prefix_of(&own.kind).is_some()
        };
        settings().find(fits).map(|own| &own.kind)
    }

    fn looks_own(&self, name: &str) -> bool {
        self.evidence.prefix_in(name).is_some()
            || name.contains('_') && self.evidence.likely_prefixes.contains(first_word(name))
    }

    fn prefix_of(&self, kind: &Kind) -> Option<&'static str> {
        self.profile.kind_rules(kind)?.prefix
    }

    fn missing_prefix(&mut self, kind: &Kind, name: &str, span: Span, file: &Source) {
        let Some(prefix) = self.prefix_of(kind) else { return };
        let message = format!("the {kind} {} is named without `{prefix}:`", quoted(name));
        let advice = format!("write {}", quoted(&format!("{prefix}:{name}")));
        let fix = Fix::guess(&advice, [Edit::insert(span.start(), format!("{prefix}:"))]);
        let found = rules::MISSING_PREFIX.at(span, message).in_file(file);
        self.findings.push(found.with_help(advice).with_fix(fix));
    }
}
