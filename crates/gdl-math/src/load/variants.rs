//! Variants: the settings that a player or an including module chooses, and the forms that each runs.

use modlang_base::Source;

use super::Loader;
use crate::eval::{Place, Run, Term, Text, Value};
use crate::rules;

/// The variants that the engine acts on by itself, and the global that each sets. Their clauses never run.
const BUILT_IN: [(&str, Option<&str>); 8] = [
    ("world-seen", Some("terrain-seen")),
    ("see-all", Some("see-all")),
    ("sequential", Some("use-side-priority")),
    ("people", Some("people")),
    ("economy", Some("economy")),
    ("supply", Some("supply")),
    ("world-size", None),
    ("real-time", None),
];

#[derive(Clone)]
pub(super) struct Variant {
    id: Text,
    /// The whole `(["title"] id ["help"] [default] (value form...)...)`.
    form: Term,
    default: Option<Term>,
    /// The index of its first clause in `form`.
    first_clause: usize,
    applied: bool,
}

/// A value that is given for a variant.
pub(super) struct Setting {
    pub(super) id: Text,
    pub(super) place: Place,
    pub(super) value: Value,
}

/// Another value for one variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Flip {
    pub(crate) id: Text,
    /// The whole variant.
    pub(crate) place: Place,
    pub(crate) value: i32,
}

impl Variant {
    fn read(form: &Term) -> Option<Self> {
        let items = form.spread();
        let title = items.first().filter(|first| matches!(first.value, Value::String(_)));
        let symbol = items.get(usize::from(title.is_some())).filter(|id| id.symbol().is_some());
        let id = symbol.or(title)?.text()?.clone();
        let mut next = usize::from(title.is_some()) + usize::from(symbol.is_some());
        next +=
            usize::from(items.get(next).is_some_and(|help| matches!(help.value, Value::String(_))));
        let default = items.get(next).filter(|default| default.items().is_empty()).cloned();
        let first_clause = next + usize::from(default.is_some());
        Some(Self { id, form: form.clone(), default, first_clause, applied: false })
    }
}

impl Loader<'_, '_> {
    /// `(variants variant...)`
    pub(super) fn declare_variants(&mut self, binding: &Term) -> Run {
        self.evaluator.spend(binding.items().len(), &binding.place)?;
        for form in binding.items_from(1) {
            match Variant::read(form) {
                Some(variant) => self.variants_of(&binding.place.file).push(variant),
                None => self.syntax(form, "a variant"),
            }
        }
        Ok(())
    }

    /// The `(variant value)` lists of an `include`.
    pub(super) fn settings_of(&mut self, forms: &[Term]) -> Run<Vec<Setting>> {
        let mut settings = Vec::new();
        for form in forms {
            let name = form.item(0);
            let Some(id) = name.text().cloned() else {
                self.syntax(form, "a `(variant value)` list");
                break;
            };
            settings.push(Setting {
                id,
                place: name.place,
                value: self.evaluator.eval(&form.item(1))?.value,
            });
        }
        Ok(settings)
    }

    /// Applies the `given` settings, then the defaults of the variants that have never been applied.
    pub(super) fn apply_variants(
        &mut self,
        module: &Source,
        given: Vec<Setting>,
        cause: &Place,
    ) -> Run {
        let count = self.variants_of(module).len();
        self.evaluator.spend(count.saturating_mul(1 + given.len()), cause)?;
        for setting in given {
            match self.variants_of(module).iter().position(|variant| variant.id == setting.id) {
                Some(index) => self.apply(module, index, Some(setting.value), cause)?,
                None => self.unknown_variant(module, &setting),
            }
        }
        for index in 0..count {
            if !self.variants_of(module)[index].applied {
                self.apply(module, index, None, cause)?;
            }
        }
        Ok(())
    }

    fn variants_of(&mut self, module: &Source) -> &mut Vec<Variant> {
        &mut self.modules.entry(module.clone()).or_default().variants
    }

    fn apply(&mut self, module: &Source, index: usize, given: Option<Value>, cause: &Place) -> Run {
        let variant = &mut self.variants_of(module)[index];
        variant.applied = true;
        let variant = variant.clone();
        let closer = if cause.span.is_empty() { &variant.form.place } else { cause };
        for closed_by in &mut self.closed_by {
            closed_by.get_or_insert_with(|| closer.clone());
        }
        let built_in = BUILT_IN.iter().find(|(id, _)| id.as_bytes() == variant.id.as_bytes());
        let flipped = self.plan.flip.filter(|flip| flip.place == variant.form.place);
        let setting = match (flipped.map(|flip| flip.value.into()).or(given), &variant.default) {
            (Some(setting), _) => setting,
            (None, Some(default)) => self.evaluator.eval(default)?.value,
            (None, None) => Value::Number(0),
        };
        match built_in {
            Some((_, global)) => {
                self.settings.globals.extend(global.map(|global| (global, setting)))
            }
            None => self.run_clauses(&variant, &setting)?,
        }
        Ok(())
    }

    fn run_clauses(&mut self, variant: &Variant, setting: &Value) -> Run {
        // A checkbox can be unticked even if no clause is for that.
        let mut others = vec![0];
        for clause in variant.form.items_from(variant.first_clause) {
            let key = self.evaluator.eval(&clause.item(0))?;
            self.evaluator.spend(key.weight(), &clause.place)?;
            others.extend(key.value.as_number());
            if key.value == *setting {
                let outer = self.clause.replace(clause.place.clone());
                for form in clause.items_from(1) {
                    self.evaluator.spend(form.items().len(), &form.place)?;
                    let ending = self.run_form(form);
                    self.survive(ending)?;
                }
                self.clause = outer;
            }
        }
        let flips = others.into_iter().filter(|&other| Some(other) != setting.as_number());
        let flip =
            |value| Flip { id: variant.id.clone(), place: variant.form.place.clone(), value };
        self.trail.flips.extend(flips.map(flip));
        Ok(())
    }

    fn unknown_variant(&mut self, module: &Source, setting: &Setting) {
        let ids: Vec<_> =
            self.variants_of(module).iter().map(|variant| variant.id.to_string()).collect();
        let message = format!(
            "{} has no variant {}",
            Text::from(module.path()).quoted(),
            setting.id.quoted()
        );
        let mut found = setting.place.finding(&rules::UNKNOWN_VARIANT, message);
        if !ids.is_empty() {
            let listed: Vec<_> =
                ids.iter().take(20).map(|id| modlang_base::text::quoted(id)).collect();
            found = found.with_help(format!("it has {}", listed.join(", ")));
        }
        found = found.with_near_name(self.evaluator.findings.nearest(&setting.id, &ids));
        // A setting that the caller gave is written nowhere.
        found.fix.take_if(|_| setting.place.span.is_empty());
        self.evaluator.report(found);
    }
}
