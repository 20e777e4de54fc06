//! Scripted variables.

use std::sync::Arc;

use indexmap::IndexMap;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, Span, names};
use rustc_hash::FxBuildHasher;

use super::passage::Passage;
use super::{Declaration, Expander, Marks, Word, offer};
use crate::profile::Role;
use crate::{Entry, Operator, Scalar, Value, rules};

/// Of a file's own variables, only this many of the latest are searched for a near name.
const NEAR_LOCALS: usize = 200;

/// By name without the `@`, in the order of their definitions.
pub(crate) type Variables = IndexMap<Box<str>, Variable, FxBuildHasher>;

#[derive(Clone)]
pub(crate) struct Variable {
    pub name: Word,
    pub value: Word,
    /// What `@:insert` puts in, if it is a macro.
    pub text: Option<Arc<Declaration>>,
}

/// The variables of the file that is being read.
#[derive(Default)]
pub(super) struct Locals {
    pub own: Variables,
    /// Those of a definition's file, and how many of them come before its end.
    pub inherited: Option<(Arc<Variables>, usize)>,
    /// Which of the expander's definitions was the last here.
    pub revision: usize,
}

impl Locals {
    /// The same for two sets of variables only if they are the same.
    pub fn identity(&self) -> [usize; 3] {
        let (address, visible) = self
            .inherited
            .as_ref()
            .map_or((0, 0), |(variables, visible)| (Arc::as_ptr(variables).addr(), *visible));
        [address, visible, self.revision]
    }

    fn get(&self, name: &str) -> Option<&Variable> {
        let inherited = self.inherited.as_ref().and_then(|(variables, visible)| {
            let (index, _, variable) = variables.get_full(name)?;
            (index < *visible).then_some(variable)
        });
        self.own.get(name).or(inherited)
    }
}

/// Whether `entry`, whose `key` has been read, has the form `@name = value`.
#[inline]
pub(super) fn is_definition(entry: Entry<'_>, key: Scalar<'_>) -> bool {
    matches!(key.bytes(), [b'@', second, ..] if !b"[\\:".contains(second))
        && !key.is_quoted()
        && entry.operator() == Some(Operator::Equal)
        && matches!(entry.value(), Some(Value::Scalar(_)))
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name)
}

impl Expander<'_> {
    /// `scalar`, or its value if it is a variable or math.
    #[inline]
    pub(super) fn word(&mut self, passage: &Arc<Passage>, scalar: Scalar<'_>) -> Word {
        self.resolve(Word::read(passage, scalar))
    }

    #[inline]
    pub(super) fn resolve(&mut self, word: Word) -> Word {
        if word.has(Marks::DOLLAR.or(Marks::AT)) { self.resolve_marked(word) } else { word }
    }

    #[inline(never)]
    fn resolve_marked(&mut self, word: Word) -> Word {
        if self.is_open && word.has(Marks::DOLLAR) {
            return word.unresolved();
        } else if word.is_quoted() || !word.text().starts_with('@') {
            return word;
        }
        match word.text().as_bytes() {
            [b'@', b'[', ..] => self.math(word, "@[".len()),
            [b'@', b'\\', b'[', ..] => self.math(word, "@\\[".len()),
            _ => self.variable(word),
        }
    }

    /// Reads `@name = value`.
    pub(super) fn define(&mut self, passage: &Arc<Passage>, entry: Entry<'_>) {
        let Some(Value::Scalar(written)) = entry.value() else { return };
        let (name, value) = (Word::read(passage, entry.key()), self.word(passage, written));
        let is_chained = !written.is_quoted() && written.bytes().starts_with(b"@");
        if is_chained && self.rules().pastes_variables && self.role != Role::Variables {
            let message = "Stellaris swallows the word after a variable that is set from another or from math";
            let help = "write the number itself, or use the math where the variable is used";
            let found = rules::CHAINED_VARIABLE.at(Span::at(0), message).with_help(help);
            self.report(&value.origin, found);
        }
        let bare = &name.text()[1..];
        if !is_name(bare) && !bare.contains('$') && self.rules().pastes_variables {
            let message = format!("{} is not a variable's name", quoted(name.text()));
            let help = "start with a letter, and go on with letters, digits and `_`";
            let found = rules::INVALID_VARIABLE_NAME.at(Span::at(0), message).with_help(help);
            self.report(&name.origin, found);
        }
        // Whether an inline script has variables of its own is not established, so it may set them again.
        let is_included = passage.inclusions().next().is_some();
        match self.locals.get(bare) {
            Some(first) if !is_included && first.name.origin.place() != name.origin.place() => {
                let found = first.redefined(&name);
                self.findings.push(found);
            }
            _ => {
                // Now its uses share its text.
                let value = value.moved_to(value.origin.clone());
                self.set_local(bare.into(), Variable { name, value, text: None })
            }
        }
    }

    pub(super) fn set_local(&mut self, name: Box<str>, variable: Variable) {
        self.revisions += 1;
        self.locals.revision = self.revisions;
        self.locals.own.insert(name, variable);
    }

    /// Whether `word` is a plain variable that has no definition so far.
    pub(super) fn is_undefined_variable(&self, word: &Word) -> bool {
        let name = word.text().strip_prefix('@').filter(|name| !word.is_quoted() && is_name(name));
        name.is_some_and(|name| self.look_up(name, word).is_none())
    }

    pub(super) fn look_up(&self, name: &str, word: &Word) -> Option<&Variable> {
        // A definition's file is long closed when an argument completes a name in it.
        let is_built = !self.calls.is_empty()
            && self.rules().pastes_variables
            && word.origin.passage.inclusions().next().is_none()
            && !word.text().contains('[')
            && !word.origin.passage.is_verbatim(word.origin.span);
        let global = self.library.variables.get(name);
        if is_built { global } else { self.locals.get(name).or(global) }
    }

    fn variable(&mut self, word: Word) -> Word {
        let name = &word.text()[1..];
        if let Some(Variable { value, .. }) = self.look_up(name, &word) {
            let is_unresolved = word.is_unresolved || value.is_unresolved;
            let mut value = value.moved_to(word.origin);
            value.is_unresolved = is_unresolved;
            self.spend_bytes(value.text().len(), &value.origin);
            return value;
        }
        // Other games also start flags and directives with `@`.
        if self.rules().pastes_variables || is_name(name) {
            self.undefined(&word, "@");
        }
        word.unresolved()
    }

    /// `used` is a variable's name after `prefix`.
    pub(super) fn undefined(&mut self, used: &Word, prefix: &str) {
        // The file that includes an inline script may define it.
        if self.role == Role::InlineScript && self.calls.is_empty() {
            return;
        }
        // Interface files share their variables.
        if self.role == Role::Interface || self.defers_absence && self.rules().has_global_variables
        {
            let name = used.part(prefix.len()..used.text().len());
            if self.calls.is_empty() && self.role != Role::Interface {
                self.undefined.push((name.text().into(), used.origin.clone()));
            }
            return self.traces.missing_variables.push(name);
        }
        let (library, name) = (self.library, &used.text()[prefix.len()..]);
        let has_globals = self.rules().has_global_variables;
        let severity = if has_globals { library.absence() } else { Severity::Error };
        let message = format!("the variable {} is not defined", quoted(&format!("@{name}")));
        let found = rules::UNDEFINED_VARIABLE.at(Span::at(0), message).with_severity(severity);
        let (locals, mut is_new) = (&self.locals, false);
        self.findings.add(&used.origin, &self.calls, found, |found| {
            is_new = true;
            let own = locals.own.keys().rev().take(NEAR_LOCALS).map(|name| &**name);
            let near = names::within(2, name, own).or_else(|| library.variables.nearest(name));
            let near = near.filter(|near| *near != name).map(|near| format!("{prefix}{near}"));
            offer(found, used.text(), near.as_deref())
        });
        if is_new && self.calls.is_empty() {
            self.undefined.push((name.into(), used.origin.clone()));
        }
    }

    /// At the end of a file, says which undefined variables were merely used too early.
    pub(super) fn report_forward_references(&mut self) {
        for (name, origin) in std::mem::take(&mut self.undefined) {
            let Some(later) = self.locals.own.get(&name) else { continue };
            let (file, span) = later.name.origin.place();
            let message = format!("{} is used before it is defined", quoted(later.name.text()));
            let found = (origin.report(&rules::UNDEFINED_VARIABLE, message))
                .with_related_in(file, span, "it holds from here on")
                .with_help("move the definition up");
            let severity = found.severity.min(self.library.absence().max(Severity::Warning));
            self.findings.push(found.with_severity(severity));
        }
    }
}

impl Variable {
    /// The finding for `again`, a later definition of this variable.
    pub fn redefined(&self, again: &Word) -> Diagnostic {
        let (file, span) = self.name.origin.place();
        let message =
            format!("{} is defined again, and keeps its first value", quoted(again.text()));
        (again.origin.report(&rules::DUPLICATE_VARIABLE, message))
            .with_related_in(file, span, format!("it is {} from here", quoted(self.value.text())))
            .with_help("remove one of the two, or rename it")
    }
}
