//! Telling top-level forms apart.

use super::Loader;
use crate::eval::{Kind, Run, Term, Text, Type, Value, function_names};
use crate::rules;

/// The fewest cells across and down that the engine takes.
const SMALLEST_AREA: i32 = 3;

#[derive(Clone, Copy)]
enum Keyword {
    Add,
    Area,
    Define,
    Doctrine,
    Else,
    EndIf,
    GameModule,
    If,
    Include,
    Namer,
    Scorekeeper,
    Set,
    Side,
    Table,
    Type(Kind),
    Undefine,
    Unit,
    /// A valid form that changes no symbol, property or table.
    Other,
}

static KEYWORDS: [(&str, Keyword); 29] = [
    ("add", Keyword::Add),
    ("advance-type", Keyword::Type(Kind::Advance)),
    ("area", Keyword::Area),
    ("define", Keyword::Define),
    ("doctrine", Keyword::Doctrine),
    ("else", Keyword::Else),
    ("end-if", Keyword::EndIf),
    ("evt", Keyword::Other),
    ("exu", Keyword::Other),
    ("game-module", Keyword::GameModule),
    ("if", Keyword::If),
    ("imf", Keyword::Other),
    ("include", Keyword::Include),
    ("independent-units", Keyword::Other),
    ("material-type", Keyword::Type(Kind::Material)),
    ("namer", Keyword::Namer),
    ("player", Keyword::Other),
    ("print", Keyword::Other),
    ("scorekeeper", Keyword::Scorekeeper),
    ("set", Keyword::Set),
    ("side", Keyword::Side),
    ("side-defaults", Keyword::Other),
    ("table", Keyword::Table),
    ("terrain-type", Keyword::Type(Kind::Terrain)),
    ("undefine", Keyword::Undefine),
    ("unit", Keyword::Unit),
    ("unit-defaults", Keyword::Other),
    ("unit-type", Keyword::Type(Kind::Unit)),
    ("world", Keyword::Other),
];

impl Loader<'_, '_> {
    pub(super) fn run_form(&mut self, form: &Term) -> Run {
        self.evaluator.spend(1, &form.place)?;
        let head = form.head().unwrap_or_default();
        let Some(&(_, keyword)) = KEYWORDS.iter().find(|(name, _)| name.as_bytes() == head) else {
            return self.place_unit(form);
        };
        match keyword {
            Keyword::Add => self.add(form)?,
            Keyword::Area => self.area(form)?,
            Keyword::Define => self.define(form)?,
            Keyword::Doctrine => self.bind_own_name(form, Value::String),
            Keyword::Else => self.reading = !self.reading,
            Keyword::EndIf => self.reading = true,
            Keyword::GameModule => self.game_module(form)?,
            Keyword::If => self.start_condition(form)?,
            Keyword::Include => self.include(form)?,
            Keyword::Namer => self.bind_own_name(form, Value::Namer),
            Keyword::Scorekeeper => self.scorekeeper(form),
            Keyword::Set => self.set(form)?,
            Keyword::Side => self.side(form),
            Keyword::Table => self.table(form)?,
            Keyword::Type(kind) => self.declare_type(kind, form)?,
            Keyword::Undefine => self.undefine(form),
            Keyword::Unit => self.need_types(Kind::Unit, form)?,
            Keyword::Other => {}
        }
        Ok(())
    }

    /// Reports that the engine wanted `expected` in place of `culprit`.
    pub(super) fn syntax(&mut self, culprit: &Term, expected: &str) {
        let message =
            format!("the engine expects {expected} here, not {}", culprit.value.described());
        self.evaluator.report(culprit.place.finding(&rules::SYNTAX, message));
    }

    /// Warns if `form` has more than `used` items.
    pub(super) fn ignore_values(&mut self, form: &Term, used: usize) {
        if let Some(extra) = form.items().get(used) {
            let found = (extra.place.within(&form.place))
                .finding(
                    &rules::IGNORED_VALUE,
                    "the engine takes one value here, and ignores the rest",
                )
                .with_help("several values go in a list of their own");
            self.evaluator.report(found);
        }
    }

    /// The name and the value of a `(name value)` list.
    pub(super) fn property_binding<'t>(&mut self, binding: &'t Term) -> Option<(&'t Text, Term)> {
        let name = binding.items().first().and_then(Term::symbol);
        if name.is_none() {
            self.syntax(binding, "a `(property value)` list");
        }
        Some((name?, binding.item(1)))
    }

    /// `(scorekeeper [number] properties...)`
    fn scorekeeper(&mut self, form: &Term) {
        let numbered = form.item(1).value.as_number().is_some();
        for binding in form.items_from(1 + usize::from(numbered)) {
            if self.property_binding(binding).is_none() {
                break;
            }
        }
    }

    /// `(area [width [height]] layers...)`
    fn area(&mut self, form: &Term) -> Run {
        let mut size =
            form.items_from(1).iter().map_while(|side| Some((side, side.value.as_number()?)));
        if let Some((side, cells)) = size.find(|&(_, cells)| cells < SMALLEST_AREA) {
            let message =
                format!("an area is at least {SMALLEST_AREA} cells each way, not {cells}");
            self.evaluator.report(side.place.finding(&rules::UNPLAYABLE, message));
        }
        if form.items().iter().any(|layer| layer.head() == Some(b"terrain")) {
            self.need_types(Kind::Terrain, form)?;
        }
        Ok(())
    }

    /// A form that starts with no keyword places a unit, or else does nothing.
    fn place_unit(&mut self, form: &Term) -> Run {
        let head = form.item(0);
        let Some(name) = head.text() else {
            self.useless(form, &format!("{} is not a form", form.value.described()), None);
            return Ok(());
        };
        self.need_types(Kind::Unit, form)?;
        let bound = self.evaluator.scope.get(name.as_bytes(), &head.place).map(|term| term.value);
        if self.unit_names.contains(name)
            || matches!(bound, Some(Value::Type(Type { kind: Kind::Unit, .. })))
        {
            return Ok(());
        }
        if function_names().any(|function| function.as_bytes() == name.as_bytes()) {
            self.useless(form, "an expression on its own is not evaluated", None);
            return Ok(());
        }
        let units = self.evaluator.scope.types(Kind::Unit).iter().map(|unit| unit.name.to_str());
        let candidates = KEYWORDS.iter().map(|&(keyword, _)| keyword.into()).chain(units);
        let near = self.evaluator.findings.nearest(name, candidates);
        self.useless(
            &head,
            &format!("{} is neither a keyword nor a unit type", name.quoted()),
            near,
        );
        Ok(())
    }

    fn useless(&mut self, culprit: &Term, why: &str, near: Option<String>) {
        let found =
            culprit.place.finding(&rules::USELESS_FORM, format!("{why}, so the engine skips it"));
        let found = match culprit.symbol() {
            Some(name) if name.as_bytes().is_empty() => found.with_help(
                "the engine reads an empty symbol after this `|#`; start a new line there",
            ),
            _ => found.with_near_name(near),
        };
        self.evaluator.refuse(culprit, found);
    }
}
