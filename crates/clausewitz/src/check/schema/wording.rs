//! What a field takes, in plain words.

use clausewitz_cwt::{Field, Form, Number, Value};
use modlang_base::text::quoted;

use super::Guide;
use super::values::forms;

/// How many of the words that a field takes are shown.
const SHOWN_WORDS: usize = 8;

impl<'a> Guide<'a> {
    /// The words that `fields` list.
    pub(super) fn listed_words(&self, fields: &[&'a Field]) -> Vec<&'a str> {
        let mut words = Vec::new();
        for form in forms(fields) {
            match (form, self.schema()) {
                (Form::Literal(word), _) => words.push(word.as_str()),
                (Form::Bool, _) => words.extend(["yes", "no"]),
                (Form::Member(member), Some(schema)) if member.is_whole() => {
                    words.extend(schema.set(member.set).listed.iter().map(|word| word.as_str()));
                }
                _ => {}
            }
        }
        words.sort_unstable();
        words.dedup();
        words
    }

    /// What `fields` take, in words.
    pub(super) fn wanted(&self, fields: &[&'a Field]) -> String {
        let words = self.listed_words(fields);
        let mut kinds: Vec<String> = Vec::new();
        for kind in fields.iter().filter_map(|field| self.kind_of(&field.value)) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        kinds.extend(words.iter().take(SHOWN_WORDS).map(|word| quoted(word)));
        if words.len() > SHOWN_WORDS {
            kinds.push(format!("one of {} more", words.len() - SHOWN_WORDS));
        }
        match kinds.split_last() {
            Some((last, [])) => last.clone(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
            None => "a word".into(),
        }
    }

    /// `None` for a value whose words are listed.
    fn kind_of(&self, value: &Value) -> Option<String> {
        let Value::Word(form) = value else { return Some("a block".into()) };
        let schemas = self.schemas?;
        Some(match form {
            Form::Literal(_) | Form::Bool => return None,
            Form::Member(member)
                if member.is_whole() && schemas.schema.set(member.set).is_closed() =>
            {
                return None;
            }
            Form::Member(member) => format!("a name of {}", schemas.kinds[member.set.index()]),
            Form::Number(number) => range(number),
            Form::Percentage => "a percentage".into(),
            Form::Date => "a date".into(),
            Form::Scope(scopes) if scopes.is_empty() || scopes.len() > SHOWN_WORDS => {
                "a scope".into()
            }
            Form::Scope(scopes) => {
                let names =
                    scopes.iter().map(|scope| schemas.schema.scopes()[scope.index()].name.as_str());
                format!("a {} scope", names.collect::<Vec<_>>().join("/"))
            }
            Form::Localisation => "a localisation key".into(),
            Form::File => "a file".into(),
            Form::Colour => "a colour".into(),
            _ => "a word".into(),
        })
    }
}

fn range(number: &Number) -> String {
    let noun = if number.is_integer { "a whole number" } else { "a number" };
    match (number.min.is_finite(), number.max.is_finite()) {
        (true, true) => format!("{noun} from {} to {}", number.min, number.max),
        (true, false) => format!("{noun} of at least {}", number.min),
        (false, true) => format!("{noun} of at most {}", number.max),
        (false, false) => noun.into(),
    }
}
