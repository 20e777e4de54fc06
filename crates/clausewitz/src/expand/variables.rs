//! Scripted variables, and the inline math that uses them.

use std::sync::Arc;

use indexmap::IndexMap;
use modlang_base::text::quoted;
use modlang_base::{Severity, Span, names};
use rustc_hash::FxBuildHasher;
use smol_str::ToSmolStr;

use super::math::{self, Arithmetic, Unsolvable};
use super::passage::Passage;
use super::{Declaration, Expander, Marks, Word, offer};
use crate::limits::MATH_NESTING;
use crate::profile::Role;
use crate::{Entry, Fixed, Operator, Scalar, Value, rules};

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

/// Whether `entry` has the form `@name = value`.
pub(super) fn is_definition(entry: Entry<'_>) -> bool {
    let key = entry.key();
    matches!(key.bytes(), [b'@', second, ..] if !b"[\\:".contains(second))
        && !key.is_quoted()
        && entry.operator() == Some(Operator::Equal)
        && matches!(entry.value(), Some(Value::Scalar(_)))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name)
}

impl Expander<'_> {
    /// `scalar`, or its value if it is a variable or math.
    pub(super) fn word(&mut self, passage: &Arc<Passage>, scalar: Scalar<'_>) -> Word {
        self.resolve(Word::read(passage, scalar))
    }

    pub(super) fn resolve(&mut self, mut word: Word) -> Word {
        if self.is_open && word.has(Marks::DOLLAR) {
            word.is_unresolved = true;
        } else if !word.is_quoted && word.text.starts_with('@') {
            return match word.text.find('[') {
                Some(bracket) if matches!(&word.text[..bracket], "@" | "@\\") => {
                    self.math(word, bracket + 1)
                }
                _ => self.variable(word),
            };
        }
        word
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
        let bare = &name.text[1..];
        if !is_name(bare) && !bare.contains('$') && self.rules().pastes_variables {
            let message = format!("{} is not a variable's name", quoted(&name.text));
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
            _ => self.set_local(bare.into(), Variable { name, value, text: None }),
        }
    }

    pub(super) fn set_local(&mut self, name: Box<str>, variable: Variable) {
        self.revisions += 1;
        self.locals.revision = self.revisions;
        self.locals.own.insert(name, variable);
    }

    /// Whether `word` is a plain variable that has no definition so far.
    pub(super) fn is_undefined_variable(&self, word: &Word) -> bool {
        let name = word.text.strip_prefix('@').filter(|name| !word.is_quoted && is_name(name));
        name.is_some_and(|name| self.look_up(name, word).is_none())
    }

    pub(super) fn look_up(&self, name: &str, word: &Word) -> Option<&Variable> {
        // A definition's file is long closed when an argument completes a name in it.
        let is_built = !self.calls.is_empty()
            && self.rules().pastes_variables
            && word.origin.passage.inclusions().next().is_none()
            && !word.text.contains('[')
            && !word.origin.passage.is_verbatim(word.origin.span);
        let global = self.library.variables.get(name);
        if is_built { global } else { self.locals.get(name).or(global) }
    }

    fn variable(&mut self, word: Word) -> Word {
        let name = &word.text[1..];
        if let Some(Variable { value, .. }) = self.look_up(name, &word) {
            let is_unresolved = word.is_unresolved || value.is_unresolved;
            let value = Word { origin: word.origin, is_unresolved, ..value.clone() };
            self.spend_bytes(value.text.len(), &value.origin);
            return value;
        }
        // Other games also start flags and directives with `@`.
        if self.rules().pastes_variables || is_name(name) {
            self.undefined(&word, "@");
        }
        Word { is_unresolved: true, ..word }
    }

    /// `used` is a variable's name after `prefix`.
    fn undefined(&mut self, used: &Word, prefix: &str) {
        // The file that includes an inline script may define it.
        if self.role == Role::InlineScript && self.calls.is_empty() {
            return;
        }
        // Interface files share their variables.
        if self.role == Role::Interface || self.defers_absence && self.rules().has_global_variables
        {
            let name = used.part(prefix.len()..used.text.len());
            if self.calls.is_empty() && self.role != Role::Interface {
                self.undefined.push((name.text().into(), used.origin.clone()));
            }
            return self.traces.missing_variables.push(name);
        }
        let (library, name) = (self.library, &used.text[prefix.len()..]);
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
            offer(found, &used.text, near.as_deref())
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
            let message = format!("{} is used before it is defined", quoted(&later.name.text));
            let found = (origin.report(&rules::UNDEFINED_VARIABLE, message))
                .with_related_in(file, span, "it holds from here on")
                .with_help("move the definition up");
            let severity = found.severity.min(self.library.absence().max(Severity::Warning));
            self.findings.push(found.with_severity(severity));
        }
    }

    /// Solves `word`, whose math begins at the byte `start`.
    fn math(&mut self, word: Word, start: usize) -> Word {
        let Some(inside) = word.text[start..].strip_suffix(']') else {
            let found = rules::MATH_SYNTAX.at(Span::at(0), "this math is never closed");
            self.report(&word.origin, found.with_help("add its `]`"));
            return Word { is_unresolved: true, ..word };
        };
        let end = start + inside.strip_suffix('\\').unwrap_or(inside).len();
        let (text, is_complete) = self.paste_variables(&word, start..end);
        let arithmetic = if self.rules().has_fixed_point_math {
            Arithmetic::Stellaris
        } else {
            Arithmetic::Exact
        };
        let solved = math::solve(&text, arithmetic);
        let mut report = |found: modlang_base::Diagnostic| {
            let is_sure = is_complete && !word.origin.passage.lacks_arguments();
            let severity = if is_sure { found.severity } else { Severity::Note };
            if is_complete || self.role != Role::InlineScript {
                self.report(&word.origin, found.with_severity(severity));
            }
        };
        let (nowhere, shown) = (Span::at(0), || quoted(&text));
        match solved {
            Err(Unsolvable::TooDeep) => {
                report(rules::LIMIT.at(
                    nowhere,
                    format!("this math nests deeper than the limit of {MATH_NESTING}"),
                ))
            }
            Err(Unsolvable::Syntax) if !is_complete => {
                report(
                    rules::MATH_SYNTAX
                        .at(nowhere, "this math gives 0 unless its variables are defined"),
                );
            }
            Err(Unsolvable::Syntax) => report(
                (rules::MATH_SYNTAX
                    .at(nowhere, format!("{} cannot be solved, and gives 0", shown())))
                .with_help(if text.contains('@') {
                    "write a variable without its `@` in math"
                } else {
                    "math has numbers, variables, `+ - * / %`, brackets and `|x|`"
                }),
            ),
            Ok(solution) if solution.takes_remainder_of_zero => report(
                rules::DIVISION_BY_ZERO
                    .at(nowhere, format!("{} has `% 0`, which crashes the game", shown()))
                    .with_severity(Severity::Error),
            ),
            Ok(solution) => {
                if solution.divides_by_zero {
                    let message = format!("{} divides by zero, which gives 42949.67295", shown());
                    report(rules::DIVISION_BY_ZERO.at(nowhere, message));
                }
                if solution.drops_minus {
                    let message = "a minus before a bracket is dropped, and the bracket with it";
                    report(rules::MATH_SYNTAX.at(nowhere, message).with_help("write `-1 * ( )`"));
                }
            }
        }
        let value = solved.map_or(Fixed::ZERO, |solution| solution.value);
        let is_unresolved = word.is_unresolved || !is_complete || solved.is_err();
        Word { is_unresolved, ..word.with_text(value.to_smolstr()) }
    }

    /// The part `range` of `word` without blanks and with its variables' text, and whether all were known.
    fn paste_variables(&mut self, word: &Word, range: std::ops::Range<usize>) -> (String, bool) {
        let (mut text, mut is_complete) = (String::with_capacity(range.len()), true);
        let mut at = range.start;
        while let Some(character) = word.text[at..range.end].chars().next() {
            if !character.is_alphabetic() && character != '_' {
                let is_dropped = character == '@' && !self.rules().pastes_variables;
                text.extend((!character.is_whitespace() && !is_dropped).then_some(character));
                at += character.len_utf8();
                continue;
            }
            let rest = &word.text[at..range.end];
            let name = &rest[..rest.find(|next| !is_in_name(next)).unwrap_or(rest.len())];
            let place = at..at + name.len();
            at = place.end;
            match self.look_up(name, word).map(|variable| &variable.value) {
                Some(value) if value.is_unresolved || value.to_fixed().is_some() => {
                    is_complete &= !value.is_unresolved;
                    let length = value.text.len();
                    text += &value.text;
                    if !self.spend_bytes(length, &word.origin) {
                        return (text, false);
                    }
                }
                Some(value) => {
                    let (name, value) = (quoted(name), quoted(&value.text));
                    let message = format!("{name} is {value}, which is no number, and counts as 0");
                    let found = rules::NOT_A_NUMBER.at(Span::at(0), message);
                    self.report(&word.part(place).origin, found);
                    text.push('0');
                }
                None => {
                    self.undefined(&word.part(place), "");
                    is_complete = false;
                }
            }
        }
        (text, is_complete)
    }
}

impl Variable {
    /// The finding for `again`, a later definition of this variable.
    pub fn redefined(&self, again: &Word) -> modlang_base::Diagnostic {
        let (file, span) = self.name.origin.place();
        let message =
            format!("{} is defined again, and keeps its first value", quoted(&again.text));
        (again.origin.report(&rules::DUPLICATE_VARIABLE, message))
            .with_related_in(file, span, format!("it is {} from here", quoted(&self.value.text)))
            .with_help("remove one of the two, or rename it")
    }
}
