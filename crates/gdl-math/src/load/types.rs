//! Declaring types, and setting their properties.

use modlang_base::text::counted;
use modlang_base::{Diagnostic, Severity};

use super::Loader;
use crate::eval::{Kind, Place, Run, Term, Type, Value};
use crate::game::{ENGINE, Property, is_internal};
use crate::{limits, rules};

impl Loader<'_, '_> {
    /// `(unit-type name (property value)...)`, and its like.
    pub(super) fn declare_type(&mut self, kind: Kind, form: &Term) -> Run {
        let name = form.item(1);
        let Some(text) = name.symbol() else {
            self.wrong_type(&name, &form.place, "a type's name is a symbol");
            return Ok(());
        };
        if self.evaluator.scope.types(kind).len() == limits::TYPES {
            let excess = format!("this game has more {kind} types");
            return Err(self.evaluator.limit(&name.place, &excess, limits::TYPES));
        }
        if let Some(closer) = &self.closed_by[kind as usize] {
            let message = format!("the {kind} type {} is declared too late", text.quoted());
            let found = (name.place.finding(&rules::LATE_TYPE, message)).with_help(
                "declare every type before the first table and the first variant that is applied",
            );
            self.evaluator
                .report(closer.explaining(found, format!("this fixed the number of {kind} types")));
        }
        let declared = self.evaluator.scope.add_type(kind, text);
        let value = Term::new(Value::Type(declared.clone()), &name.place);
        self.bind(&name, &value);
        self.store(&declared, "name", Value::String(text.clone()));
        if kind == Kind::Unit {
            self.store(&declared, "name-internal", Value::String(text.clone()));
        }
        for binding in form.items_from(2) {
            let Some((_, setting)) = self.property_binding(binding) else { break };
            let Some(property) = self.property(kind, &binding.item(0)) else { continue };
            self.ignore_values(binding, 2);
            self.set_property(&declared, property, &setting, &binding.place)?;
        }
        if let (Kind::Unit, Some(Value::String(alias))) = (kind, self.stored(&declared, "name"))
            && alias != text
        {
            self.bind(&Term::new(Value::Symbol(alias.clone()), &name.place), &value);
        }
        Ok(())
    }

    /// `(add types property values)`
    pub(super) fn add(&mut self, form: &Term) -> Run {
        let [_, types, name, values, extra @ ..] = form.items() else {
            let message = "`add` takes types, a property and a value";
            self.evaluator.report(form.place.finding(&rules::SYNTAX, message));
            return Ok(());
        };
        let types = self.evaluator.eval(types)?;
        if name.symbol().is_none() {
            self.syntax(name, "the name of a property");
            return Ok(());
        }
        let values =
            if is_quoted(values) { values.clone() } else { self.evaluator.eval(values)? };
        self.extra_junk(extra, "`add`");
        let Some(Value::Type(first)) = types.spread().first().map(|first| &first.value) else {
            let culprit = types.spread().first().unwrap_or(&types);
            let message = format!("`add` needs types to change, not {}", culprit.value.described());
            let found = culprit.place.within(&types.place).finding(&rules::NO_TYPES, message);
            self.evaluator.refuse(culprit, found);
            return Ok(());
        };
        self.add_to_each(first.kind, &types, name, &values)
    }

    fn add_to_each(&mut self, kind: Kind, types: &Term, name: &Term, values: &Term) -> Run {
        let several = types.list().is_some();
        let paired = several && !is_quoted(values) && !values.items().is_empty();
        if paired && values.items().len() != types.items().len() {
            self.evaluator.report(clause_length(types, values, &values.place));
            return Ok(());
        }
        let shared = if several && is_quoted(values) { values.item(1) } else { values.clone() };
        let property = self.property(kind, name);
        self.evaluator.spend(types.spread().len(), &types.place)?;
        for (index, owner) in types.spread().iter().enumerate() {
            match (&owner.value, property) {
                (Value::Type(owner), Some(property)) if owner.kind == kind => {
                    let value = if paired { &values.items()[index] } else { &shared };
                    self.set_property(owner, property, value, &values.place)?;
                }
                (Value::Type(owner), None) if owner.kind == kind => {}
                _ => {
                    self.wrong_type(owner, &types.place, &format!("this list is of {kind} types"));
                    break;
                }
            }
        }
        Ok(())
    }

    /// The property that the symbol `name` stands for.
    fn property(&mut self, kind: Kind, name: &Term) -> Option<&'static Property> {
        let text = name.symbol()?;
        let property = ENGINE.properties(kind).get(text.as_bytes());
        if property.is_none() && !is_internal(text.as_bytes()) {
            let message = format!("{kind} types have no property {}", text.quoted());
            let found = name.place.finding(&rules::UNKNOWN_PROPERTY, message);
            let found = if self.settings.table_spec(text.as_bytes()).is_some() {
                found.with_help("that is a table, which a `table` form fills")
            } else {
                let names = Property::of(kind).map(|property| property.name);
                found.with_near_name(self.evaluator.findings.nearest(text, names))
            };
            self.evaluator.report(found);
        }
        property
    }

    fn set_property(
        &mut self,
        owner: &Type,
        property: &'static Property,
        value: &Term,
        outer: &Place,
    ) -> Run {
        let value =
            if property.takes_anything() { value.clone() } else { self.evaluator.eval(value)? };
        if let Some(value) =
            self.accepted(property, &value, outer, |number| (number as i16).into())?
        {
            self.store(owner, property.name, value);
        }
        Ok(())
    }

    fn store(&mut self, owner: &Type, property: &'static str, value: Value) {
        if let (Kind::Unit, "name", Value::String(name)) = (owner.kind, property, &value) {
            self.unit_names.insert(name.clone());
        }
        self.settings.properties.insert((owner.kind, owner.index, property), value);
    }

    fn stored(&self, owner: &Type, property: &'static str) -> Option<&Value> {
        self.settings.properties.get(&(owner.kind, owner.index, property))
    }

    /// What `property` holds when given `value`, if it takes it. Numbers are stored through `narrow`.
    pub(super) fn accepted(
        &mut self,
        property: &Property,
        value: &Term,
        outer: &Place,
        narrow: fn(i32) -> i32,
    ) -> Run<Option<Value>> {
        self.evaluator.spend(value.weight(), outer)?;
        let name = property.name;
        Ok(match (&property.range, value.value.as_stored_number()) {
            (Some(range), Some(number)) => {
                let stored = narrow(number);
                if !range.contains(&number) {
                    let (min, max) = (range.start(), range.end());
                    let message = format!("`{name}` takes {min} to {max}, not {number}");
                    let found = (value.place.within(outer).finding(&rules::OUT_OF_RANGE, message))
                        .with_label(format!("stored as {stored} anyway"))
                        .with_severity(if stored == number {
                            Severity::Warning
                        } else {
                            Severity::Error
                        });
                    self.evaluator.report(found);
                }
                Some(Value::Number(stored))
            }
            (None, _) if property.takes_anything() || matches!(value.value, Value::String(_)) => {
                Some(value.value.clone())
            }
            (range, _) => {
                let sort = if range.is_some() { "number" } else { "string" };
                self.wrong_type(value, outer, &format!("`{name}` takes a {sort}"));
                None
            }
        })
    }

    /// Reports "`need`, not `culprit`".
    pub(super) fn wrong_type(&mut self, culprit: &Term, outer: &Place, need: &str) {
        let message = format!("{need}, not {}", culprit.value.described());
        self.evaluator
            .refuse(culprit, culprit.place.within(outer).finding(&rules::WRONG_TYPE, message));
    }

    pub(super) fn extra_junk(&mut self, extra: &[Term], owner: &str) {
        if let (Some(first), Some(last)) = (extra.first(), extra.last()) {
            let place = Place::new(&first.place.file, first.place.span.cover(last.place.span));
            let found = place
                .finding(
                    &rules::EXTRA_JUNK,
                    format!("{owner} has three parts, and the engine drops the rest"),
                )
                .with_help("several types or values go in a list of their own");
            self.evaluator.report(found);
        }
    }
}

pub(super) fn clause_length(types: &Term, values: &Term, outer: &Place) -> Diagnostic {
    let (type_count, value_count) =
        (counted(types.items().len(), "type"), counted(values.items().len(), "value"));
    let found = (values.place.within(outer))
        .finding(&rules::CLAUSE_LENGTH, format!("this gives {value_count} for {type_count}"))
        .with_label(value_count)
        .with_help("give one value for each type, or a single one for all");
    types.place.explaining(found, type_count)
}

fn is_quoted(term: &Term) -> bool {
    term.head() == Some(b"quote")
}
