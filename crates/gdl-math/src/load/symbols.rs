//! The forms that bind symbols.

use modlang_base::{Diagnostic, Edit, Fix, Severity};

use super::Loader;
use crate::eval::{Run, Term, Text, Value};
use crate::game::{ENGINE, Property, is_internal};
use crate::rules;

impl Loader<'_, '_> {
    /// Binds the symbol `name`, unless it is a constant.
    pub(super) fn bind(&mut self, name: &Term, value: &Term) {
        let Some(text) = name.text() else { return };
        if self.evaluator.scope.is_constant(text.as_bytes()) {
            let message = format!("{} is a constant, and keeps its value", text.quoted());
            let found =
                name.place.finding(&rules::CONSTANT, message).with_help("choose another name");
            self.evaluator.report(found);
        } else {
            self.evaluator.scope.bind(text, value.at(&name.place));
        }
    }

    fn named_symbol(&mut self, form: &Term) -> Option<(Term, Text)> {
        let name = form.item(1);
        let Some(text) = name.symbol().cloned() else {
            self.syntax(&name, "a symbol");
            return None;
        };
        Some((name, text))
    }

    pub(super) fn define(&mut self, form: &Term) -> Run {
        let Some((name, text)) = self.named_symbol(form) else { return Ok(()) };
        self.ignore_values(form, 3);
        let value = self.evaluator.eval(&form.item(2))?;
        if let Some(mut found) = self.redefinition(&name, &text) {
            let can_be_set = !self.evaluator.scope.is_constant(text.as_bytes())
                && !ENGINE.globals.contains_key(text.as_bytes());
            let set = Edit::replace(form.item(0).place.span, "set");
            found.fix = can_be_set.then(|| Fix::guess("change it with `set`", [set]));
            self.evaluator.report(found);
        }
        self.bind(&name, &value);
        Ok(())
    }

    /// The finding for binding `name`, if it has a value already.
    fn redefinition(&self, name: &Term, text: &Text) -> Option<Diagnostic> {
        let scope = &self.evaluator.scope;
        if !scope.is_bound(text.as_bytes()) {
            return None;
        }
        let message = format!("{} already has a value", text.quoted());
        let found = name.place.finding(&rules::REDEFINITION, message);
        Some(match scope.definition(text.as_bytes()) {
            Some(earlier) => earlier.explaining(found, "it got that here"),
            // `gdl/constant` says what matters.
            None if scope.is_constant(text.as_bytes()) => found.with_severity(Severity::Note),
            None => found,
        })
    }

    pub(super) fn set(&mut self, form: &Term) -> Run {
        let Some((name, text)) = self.named_symbol(form) else { return Ok(()) };
        self.ignore_values(form, 3);
        let value = self.evaluator.eval(&form.item(2))?;
        if let Some(global) = ENGINE.globals.get(text.as_bytes()) {
            if let Some(value) = self.accepted(global, &value, &form.place, |number| number)? {
                self.settings.globals.insert(global.name, value);
            }
        } else if self.evaluator.scope.is_bound(text.as_bytes()) {
            self.bind(&name, &value);
        } else if !is_internal(text.as_bytes()) {
            let message = format!("{} is neither a global nor a defined symbol", text.quoted());
            let near =
                self.evaluator.near_symbol(&text, Property::globals().map(|global| global.name));
            let found = name.place.finding(&rules::SET_UNKNOWN, message);
            self.evaluator
                .report(found.with_help("a new symbol needs `define`").with_near_name(near));
        }
        Ok(())
    }

    pub(super) fn undefine(&mut self, form: &Term) {
        if let Some((_, text)) = self.named_symbol(form) {
            self.evaluator.scope.unbind(&text);
        }
    }

    pub(super) fn bind_own_name(&mut self, form: &Term, value: fn(Text) -> Value) {
        let name = form.item(1);
        if let Some(text) = name.symbol() {
            self.bind(&name, &Term::new(value(text.clone()), &name.place));
        }
    }

    /// `(side [number] [symbol] properties...)`. A symbol that has a number names a side that exists.
    pub(super) fn side(&mut self, form: &Term) {
        let first = form.item(1);
        let known =
            first.symbol().and_then(|name| self.evaluator.scope.get(name.as_bytes(), &first.place));
        let given = known.as_ref().unwrap_or(&first).value.as_number();
        let number = given.unwrap_or(self.sides.saturating_add(1));
        self.sides = self.sides.max(number);
        if number > 0 {
            self.trail.sides.entry(number).or_insert_with(|| form.item(0).place);
        }
        let name = if given.is_some() { form.item(2) } else { first };
        if let Some(text) = name.symbol() {
            if let Some(found) = self.redefinition(&name, text) {
                self.evaluator.report(found);
            }
            self.bind(&name, &Term::new(number, &name.place));
        }
    }
}
