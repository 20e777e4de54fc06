//! `(table name [add] item...)`

use modlang_base::{Edit, Fix, Severity};

use super::Loader;
use super::clause::{Clause, Fault, Outcome};
use super::types::clause_length;
use crate::eval::{Place, Run, Term, Text, Value, Working};
use crate::game::{Effect, Entry, History, TableSpec, is_internal};
use crate::rules;

/// A form that wrote to a table.
pub(super) struct Filling {
    /// The table's name in it.
    place: Place,
    /// The variant's clause that it is in.
    clause: Option<Place>,
}

impl Loader<'_, '_> {
    pub(super) fn table(&mut self, form: &Term) -> Run {
        let name = form.item(1);
        let Some((text, spec)) = self.fillable(&name) else { return Ok(()) };
        for kind in [spec.rows, spec.columns] {
            self.closed_by[kind as usize].get_or_insert_with(|| name.place.clone());
        }
        let adds = form.item(2).symbol().is_some_and(|word| word.as_bytes() == b"add");
        let mut entries = Vec::new();
        if !adds {
            self.report_wipe(&text, &name.place);
            let head = Place::new(&name.place.file, form.item(0).place.span.cover(name.place.span));
            entries.push(Entry { place: head, effect: Effect::Reset, working: Working::default() });
        }
        let ending = self.table_items(&spec, form.items_from(2 + usize::from(adds)), &mut entries);
        if entries.len() > usize::from(!adds) {
            let filling = Filling { place: name.place.clone(), clause: self.clause.clone() };
            self.fillings.insert(text.clone(), filling);
        }
        let history =
            self.settings.tables.entry(text).or_insert(History { spec, entries: Vec::new() });
        history.entries.append(&mut entries);
        ending
    }

    /// The table that `name` stands for, if a form can fill it now.
    fn fillable(&mut self, name: &Term) -> Option<(Text, TableSpec)> {
        let Some(text) = name.symbol() else {
            self.wrong_type(name, &name.place, "a table's name is a symbol");
            return None;
        };
        let Some(spec) = self.settings.table_spec(text.as_bytes()) else {
            if !is_internal(text.as_bytes()) {
                let names = self.settings.table_specs().map(|spec| &spec.name);
                let near = self.evaluator.findings.nearest(text, names);
                let found = name
                    .place
                    .finding(&rules::UNKNOWN_TABLE, format!("there is no table {}", text.quoted()));
                self.evaluator.report(found.with_near_name(near));
            }
            return None;
        };
        let scope = &self.evaluator.scope;
        if let Some(kind) =
            [spec.rows, spec.columns].into_iter().find(|&kind| scope.types(kind).is_empty())
        {
            let message =
                format!("{} is indexed by {kind} types, and there are none yet", text.quoted());
            self.evaluator.report(name.place.finding(&rules::EMPTY_INDEX_KIND, message));
            return None;
        }
        Some((text.clone(), spec.clone()))
    }

    fn report_wipe(&mut self, table: &Text, place: &Place) {
        let Some(earlier) = self.fillings.remove(table) else { return };
        let message =
            format!("without `add`, this discards what was written to {}", table.quoted());
        let found = (place.finding(&rules::TABLE_WIPED, message))
            .with_fix(Fix::guess("keep it, with `add`", [Edit::insert(place.span.end(), " add")]));
        let mut found = earlier.place.explaining(found, "written here");
        if earlier.place.file != place.file || earlier.clause != self.clause {
            found.severity = Severity::Note;
        }
        self.evaluator.report(found);
    }

    fn table_items(&mut self, spec: &TableSpec, items: &[Term], entries: &mut Vec<Entry>) -> Run {
        for item in items {
            self.evaluator.spend(1, &item.place)?;
            match &item.value {
                Value::String(_) => {}
                Value::List(list) if list.is_empty() => {}
                Value::List(_) => entries.push(self.table_clause(spec, item)?),
                _ => match self.table_fill(spec, item)? {
                    Some(entry) => entries.push(entry),
                    None => break,
                },
            }
        }
        Ok(())
    }

    /// A fault here abandons the rest of the form.
    fn table_fill(&mut self, spec: &TableSpec, item: &Term) -> Run<Option<Entry>> {
        let (value, working) = self.evaluator.eval_showing_work(item)?;
        let mut outcome = Outcome::default();
        let cell = match value.value {
            Value::Number(_) => outcome.accept(spec, &value),
            _ => Err(Fault::NotANumber(&value)),
        };
        let effect = cell.map(Effect::Fill).map_err(|fault| outcome.fault = Some(fault)).ok();
        self.report_outcome(spec, &outcome, [&item.place; 3]);
        Ok(effect.map(|effect| Entry { place: item.place.clone(), effect, working }))
    }

    fn table_clause(&mut self, spec: &TableSpec, item: &Term) -> Run<Entry> {
        let (rows, columns) =
            (self.evaluator.eval(&item.item(0))?, self.evaluator.eval(&item.item(1))?);
        let (values, working) = self.evaluator.eval_showing_work(&item.item(2))?;
        self.extra_junk(item.items_from(3), "a clause");
        let clause = Clause { rows, columns, values };
        self.evaluator.spend(clause.cost(), &item.place)?;
        let outcome = clause.outcome(spec);
        let parts = [&clause.rows, &clause.columns, &clause.values]
            .map(|part| part.place.within(&item.place));
        self.report_outcome(spec, &outcome, parts);
        Ok(Entry { place: item.place.clone(), effect: Effect::Clause(outcome.strokes), working })
    }

    fn report_outcome(
        &mut self,
        spec: &TableSpec,
        outcome: &Outcome<'_>,
        [rows, columns, values]: [&Place; 3],
    ) {
        let name = || modlang_base::text::quoted(&spec.name);
        if let Some(dice) = outcome.dice.filter(|_| !spec.dice) {
            let message = format!(
                "{} does not roll dice, and takes this for the number {}",
                name(),
                dice.value
            );
            self.evaluator
                .report(dice.place.within(values).finding(&rules::MISPLACED_DICE, message));
        }
        let mut wrong_index = |culprit: &Term, outer, axis, kind| {
            let message = format!(
                "the {axis} index of {} takes {kind} types, not {}",
                name(),
                culprit.value.described()
            );
            self.evaluator
                .refuse(culprit, culprit.place.within(outer).finding(&rules::WRONG_INDEX, message));
        };
        match outcome.fault {
            None => {}
            Some(Fault::Row(culprit)) => wrong_index(culprit, rows, "first", spec.rows),
            Some(Fault::Column(culprit)) => wrong_index(culprit, columns, "second", spec.columns),
            Some(Fault::Length { types, values: given }) => {
                self.evaluator.report(clause_length(types, given, values));
            }
            Some(Fault::NotANumber(culprit)) => {
                self.wrong_type(culprit, values, "a cell takes one number")
            }
            Some(Fault::OutOfRange(culprit, number)) => {
                let (min, max) = (spec.range.start(), spec.range.end());
                let given = if culprit.is_dice { "dice".to_owned() } else { number.to_string() };
                let message = format!("{} takes {min} to {max}, not {given}", name());
                self.evaluator
                    .report(culprit.place.within(values).finding(&rules::OUT_OF_RANGE, message));
            }
        }
    }
}
