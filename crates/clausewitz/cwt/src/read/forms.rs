//! One word of a rule to the form that it stands for.

use modlang_base::text::quoted;

use super::{Reader, lowered};
use crate::{Form, Member, Number, NumberKind, SetKind};

/// How a set is named inside a word: what opens it, what closes it, and its kind.
const SET_MARKS: [(&str, char, SetKind); 4] = [
    ("<", '>', SetKind::Type),
    ("enum[", ']', SetKind::Enum),
    ("value[", ']', SetKind::Values),
    ("alias_keys_field[", ']', SetKind::AliasKeys),
];

/// What no literal holds.
const SPECIAL: [char; 9] = ['[', ']', '<', '>', '(', ')', '{', '$', ','];

impl Reader<'_> {
    pub(super) fn form(&mut self, word: &str, line: u32) -> Form {
        let form = self.named_form(word).or_else(|| self.member(word, line));
        if let Some(form) = form {
            return form;
        }
        if word.contains(SPECIAL) || word.starts_with("replace_me") || word == "value_float" {
            self.fault(line, format!("the form {} is not understood", quoted(word)));
            return Form::Any;
        }
        // A variable's name is gone once script is expanded.
        if word.starts_with('@') { Form::Scalar } else { Form::Literal(word.into()) }
    }

    fn named_form(&mut self, word: &str) -> Option<Form> {
        let (head, argument) = match word.split_once('[') {
            Some((head, rest)) => (head, Some(rest.strip_suffix(']')?.trim())),
            None => (word, None),
        };
        Some(match (head, argument) {
            ("ignore_field" | "$any" | "$parameter_value", None) => Form::Any,
            ("scalar" | "$parameter" | "$define_reference", None) => Form::Scalar,
            ("stellaris_name_format" | "name_format", Some(_)) => Form::Scalar,
            ("portrait_dna_field" | "portrait_properties_field", None) => Form::Scalar,
            ("bool", None) => Form::Bool,
            ("int", _) => number(NumberKind::Plain, true, argument)?,
            ("float", _) => number(NumberKind::Plain, false, argument)?,
            ("int_value_field", _) => number(NumberKind::Value, true, argument)?,
            ("value_field", _) => number(NumberKind::Value, false, argument)?,
            ("int_variable_field" | "int_variable_field_32", _) => {
                number(NumberKind::Variable, true, argument)?
            }
            ("variable_field" | "variable_field_32", _) => {
                number(NumberKind::Variable, false, argument)?
            }
            ("percentage_field", _) => Form::Percentage,
            ("date_field" | "datetime_field", _) => Form::Date,
            ("localisation" | "localisation_inline" | "localisation_synced", None) => {
                Form::Localisation
            }
            ("filepath", _) | ("icon" | "filename", Some(_)) => Form::File,
            ("colour_field" | "color_field", _) | ("colour" | "color", Some(_)) => Form::Colour,
            ("scope_field", None) => Form::Scope(Box::default()),
            ("scope", Some(name)) => Form::Scope(self.scope(name).into_iter().collect()),
            ("scope_group", Some(name)) => {
                Form::Scope(self.scope_groups.get(&lowered(name)).cloned().unwrap_or_default())
            }
            ("value_set", Some(name)) => {
                self.define(SetKind::Values, name);
                Form::NewMember(self.set_id(SetKind::Values, name))
            }
            _ => return None,
        })
    }

    fn member(&mut self, word: &str, line: u32) -> Option<Form> {
        let (prefix, name, suffix, kind) = SET_MARKS.iter().find_map(|&(open, close, kind)| {
            let (prefix, rest) = word.split_once(open)?;
            let (name, suffix) = rest.split_once(close)?;
            Some((prefix, name, suffix, kind))
        })?;
        if prefix.contains(SPECIAL) || suffix.contains(SPECIAL) {
            return None;
        }
        let (name, subtype) = match name.split_once('.') {
            Some((name, subtype)) if kind == SetKind::Type => (name, Some(lowered(subtype))),
            _ => (name, None),
        };
        let set = self.set_id(kind, name);
        // The game itself supplies the modifiers.
        let must_be_declared = matches!(kind, SetKind::Type | SetKind::Enum) && name != "modifier";
        // `trigger:<trigger>` is prose for a trigger's value, which the published sets use as a form.
        if must_be_declared && name != "trigger" && !self.schema.set(set).is_defined {
            self.fault(line, format!("nothing defines {}", quoted(word)));
        }
        let member = Member { prefix: lowered(prefix), set, subtype, suffix: lowered(suffix) };
        Some(Form::Member(Box::new(member)))
    }
}

fn number(kind: NumberKind, is_integer: bool, range: Option<&str>) -> Option<Form> {
    let (min, max) = range.unwrap_or("-inf..inf").split_once("..")?;
    let min: f64 = if min == "inf" { f64::NEG_INFINITY } else { min.parse().ok()? };
    let max: f64 = max.parse().ok()?;
    (min <= max).then_some(Form::Number(Number { kind, is_integer, min, max }))
}
