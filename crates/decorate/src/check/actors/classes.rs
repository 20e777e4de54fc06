//! The classes that an actor names, and what it needs as a whole.

use modlang_base::Severity;
use modlang_base::text::quoted;
use rustc_hash::FxHashMap;

use super::ActorChecker;
use super::members::is_typing_slip;
use crate::check::Checker;
use crate::load::ancestry::NamedClass;
use crate::load::hints::unproven;
use crate::load::lookup::Lookup;
use crate::load::model::PlacedBody;
use crate::read::Name;
use crate::read::body::Form;
use crate::rules;

/// A weapon that has one of these needs them all.
const WEAPON_LABELS: [&str; 4] = ["Ready", "Select", "Deselect", "Fire"];

/// What it means to the engine that a class is not there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Absence {
    Silent,
    Fatal,
    /// Add-ons replace the classes of mods that may not be loaded.
    Common,
}

impl ActorChecker<'_, '_> {
    /// Checks a `name` that should be that of a descendant of `base`.
    pub fn check_class(&mut self, name: &Name, base: &str, absence: Absence) {
        let within = self.class.within;
        if name.text.is_empty() || name.is("None") || name.is("null") {
            return;
        }
        let shown = quoted(&name.text);
        let is_fatal = absence == Absence::Fatal;
        if let Some(class) = within.actor_named(&name.text) {
            if class.descends_from(base) == Some(false) {
                let found = rules::WRONG_CLASS
                    .at(name.span, format!("{shown} does not inherit from `{base}`"));
                self.tell(if is_fatal { found.with_severity(Severity::Error) } else { found });
            }
            return;
        }
        let near = self.checker.hints.nearest(&name.text, || within.actor_names());
        let is_slip = near.as_ref().is_some_and(|near| is_typing_slip(&name.text, near));
        let is_likely =
            self.sees_everything() && (absence != Absence::Common || within.port.is_some());
        let found = rules::UNKNOWN_CLASS.at(name.span, format!("nothing defines {shown}"));
        self.tell(if is_likely && is_fatal {
            let severity = if within.port.is_some() { Severity::Error } else { Severity::Warning };
            found
                .with_severity(severity)
                .with_label("the engine refuses to start")
                .with_near_name(near)
        } else if is_likely || is_slip && self.placed.is_rooted && !within.has_gaps {
            found.with_severity(Severity::Warning).with_near_name(near)
        } else {
            let message = format!("{shown} is not here, but may be in what was not supplied");
            unproven(rules::UNKNOWN_CLASS.at(name.span, message), near)
        });
    }

    pub fn check_replacement(&mut self) {
        let Some(name) = &self.placed.body.replaces else { return };
        let is_decorate = !self.placed.body.is_zscript();
        match self.class.within.actor_named(&name.text) {
            Some(NamedClass::Own(replaced)) if replaced == self.class => {
                self.tell(rules::MALFORMED.at(name.span, "an actor cannot replace itself"));
            }
            Some(NamedClass::Own(replaced))
                if replaced.index > self.class.index && is_decorate && self.placed.is_rooted =>
            {
                let message =
                    format!("{} is defined only later, so it is not replaced", quoted(&name.text));
                let found =
                    rules::UNKNOWN_CLASS.at(name.span, message).with_severity(Severity::Warning);
                self.tell(found.with_related_in(
                    replaced.file(),
                    replaced.name_span(),
                    "defined here",
                ));
            }
            _ => self.check_class(name, "Actor", Absence::Common),
        }
    }

    pub fn check_weapon(&mut self) {
        let class = self.class;
        let is_changed =
            |label: &&str| class.data().labels.contains_key(&label.to_ascii_lowercase());
        if self.placed.body.form == Form::Extension
            || !class.descends_from("Weapon")
            || !WEAPON_LABELS.iter().any(is_changed)
        {
            return;
        }
        let lacking =
            WEAPON_LABELS.into_iter().filter(|label| matches!(class.goto(label), Lookup::Missing));
        let lacking: Vec<_> = lacking.map(|label| format!("`{label}`")).collect();
        if (1..WEAPON_LABELS.len()).contains(&lacking.len()) {
            let message =
                format!("the weapon {} has no {}", quoted(class.name()), lacking.join(" and no "));
            // It is not known whether GZDoom asks the same of an abstract class.
            let severity =
                if self.placed.body.is_abstract { Severity::Note } else { Severity::Error };
            let found = rules::INCOMPLETE_WEAPON
                .at(class.name_span(), message)
                .with_severity(severity)
                .with_label("the engine refuses to start");
            self.tell(found.with_help(
                "a weapon has all of `Ready`, `Select`, `Deselect` and `Fire`, or none",
            ));
        }
    }
}

impl Checker<'_> {
    pub(super) fn check_editor_numbers(&mut self) {
        let mut taken = FxHashMap::<_, &PlacedBody>::default();
        for placed in &self.within.bodies {
            let Some((number @ 1.., span)) = placed.body.editor_number else { continue };
            let game =
                placed.body.property("Game").and_then(|game| game.words.first()).map(Name::key);
            if let Some(earlier) = taken.insert((number, game, placed.entry), placed) {
                let other = self.within.class_at(earlier.class);
                let message =
                    format!("{} has the editor number {number} too", quoted(other.name()));
                let found = rules::DUPLICATE_EDITOR_NUMBER.at(span, message).with_related_in(
                    other.file(),
                    other.name_span(),
                    "maps no longer get this one",
                );
                self.report.push(found.in_file(&placed.file));
            }
        }
    }
}
