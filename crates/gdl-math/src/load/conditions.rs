//! `if`, `else` and `end-if`: three separate forms that switch one flag in the reader.

use super::Loader;
use crate::eval::{List, Place, Run, Term, Value};
use crate::rules;

impl Loader<'_, '_> {
    /// Takes one form from a file, in which the `if` forms at `open` have not ended yet.
    pub(super) fn read_form(&mut self, form: &Term, open: &mut Vec<Place>) -> Run {
        self.match_condition(form, open);
        if self.reading || matches!(form.head(), Some(b"else" | b"end-if")) {
            self.run_form(form)?;
        }
        Ok(())
    }

    pub(super) fn start_condition(&mut self, form: &Term) -> Run {
        if self.clause.is_some() {
            let message =
                "a variant's forms have been read before they run, so this `if` skips none";
            self.evaluator.report(form.place.finding(&rules::NESTED_IF, message));
        }
        self.ignore_values(form, 2);
        self.reading = self.evaluator.eval(&form.item(1))?.value == Value::Number(1);
        Ok(())
    }

    pub(super) fn report_unended(&mut self, open: &[Place]) {
        for place in open {
            let found =
                place.finding(&rules::UNMATCHED_IF, "this `if` has no `end-if` in its file");
            self.evaluator.report(found.with_help("`(if test)` and `(end-if)` are separate forms"));
        }
    }

    /// Pairs the forms as their author would, whether or not the engine reads them.
    fn match_condition(&mut self, form: &Term, open: &mut Vec<Place>) {
        match (form.head(), open.last()) {
            (Some(b"if"), outer) => {
                if let Some(outer) = outer {
                    let message =
                        "conditions do not nest: the `end-if` of this one ends the outer one too";
                    let found = (form.place.finding(&rules::NESTED_IF, message))
                        .with_help("end the outer condition first, and test `(= 1 a b)` for both");
                    self.evaluator.report(outer.explaining(found, "the outer condition"));
                }
                open.push(form.place.clone());
            }
            (Some(b"else" | b"end-if"), None) => {
                let message = format!("{} has no `if` before it in its file", form.value.quoted());
                self.evaluator.report(form.place.finding(&rules::UNMATCHED_IF, message));
            }
            (Some(b"end-if"), Some(_)) => drop(open.pop()),
            _ => {}
        }
    }
}

/// `form` as the engine reads it while the flag is off.
pub(super) fn blanked(form: &Term) -> Term {
    match form.symbol() {
        Some(name) if matches!(name.as_bytes(), b"else" | b"end-if") => form.clone(),
        _ => {
            let items: Vec<_> = form.items().iter().map(blanked).collect();
            Term::new(Value::List(List::new(items)), &form.place)
        }
    }
}
