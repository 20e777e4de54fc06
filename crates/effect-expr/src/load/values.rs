//! The text between an attribute's quotes to its value.

use std::sync::Arc;

use modlang_base::text::{counted, quoted};
use modlang_base::{Span, names};

use super::Reader;
use super::model::{Color, Formula, Value};
use super::schema::Shape;
use super::tags::Slice;
use crate::rules;
use crate::syntax::parse_with;

impl Reader<'_> {
    /// `None` for plain text that is not of its shape, which is reported.
    pub(super) fn value(&mut self, name: &str, shape: Shape, written: Slice<'_>) -> Option<Value> {
        Some(match shape {
            Shape::Expression => Value::Formula(self.formula(written)),
            Shape::List(wanted) => Value::List(self.list(name, wanted, written)),
            Shape::Colors => {
                Value::Colors(items(written).flat_map(|item| self.colors(item)).collect())
            }
            Shape::Number => Value::Number(self.number(name, written)?),
            Shape::Flag => Value::Flag(self.flag(name, written.trim())?),
            Shape::Text => Value::Text(written.text.to_owned()),
        })
    }

    /// The text of a `<frame>`.
    pub(super) fn rectangle(&mut self, written: Slice<'_>) -> Option<[f32; 4]> {
        let numbers: Option<Vec<_>> =
            written.text.split_ascii_whitespace().map(plain_number).collect();
        let rectangle = numbers.and_then(|numbers| numbers.try_into().ok());
        if rectangle.is_none() && !self.has_gaps {
            let message = format!("{} is not four plain numbers", quoted(written.text));
            let found = rules::BAD_VALUE.at(written.span, message);
            self.report(found.with_help(
                "write x, y, width and height; expressions go in `x`, `y`, `w` and `h`",
            ));
        }
        rectangle
    }

    fn formula(&mut self, written: Slice<'_>) -> Formula {
        let parsed = parse_with(written.text, &self.syntax);
        let formula = Formula {
            expression: parsed.tree,
            is_sound: parsed.diagnostics.is_empty(),
            offset: written.span.start(),
            map: Arc::clone(&self.map),
        };
        self.findings.extend(parsed.diagnostics.into_iter().map(|found| formula.locate(found)));
        formula
    }

    fn list(&mut self, name: &str, wanted: usize, written: Slice<'_>) -> Vec<Formula> {
        let formulas: Vec<_> = items(written).map(|item| self.formula(item)).collect();
        if formulas.len() != wanted {
            let message =
                format!("`{name}` takes {}, not {}", counted(wanted, "value"), formulas.len());
            self.report(
                rules::LIST_LENGTH
                    .at(written.trim().span, message)
                    .with_help("put `;` between the values"),
            );
        }
        formulas
    }

    fn colors(&mut self, written: Slice<'_>) -> Vec<Color> {
        let channels = channels(written);
        if channels.first().is_some_and(|first| first.text.starts_with('#')) {
            return channels.into_iter().filter_map(|hex| self.hex_color(hex)).collect();
        }
        let formulas: Vec<_> = channels.into_iter().map(|channel| self.formula(channel)).collect();
        if !matches!(formulas.len(), 3 | 4) && formulas.iter().all(|formula| formula.is_sound) {
            let message = format!("this colour has {}", counted(formulas.len(), "value"));
            let found = rules::LIST_LENGTH.at(written.trim().span, message);
            self.report(
                found.with_help("write red, green, blue and alpha, with blanks between them"),
            );
        }
        vec![Color::Formulas(formulas)]
    }

    fn hex_color(&mut self, written: Slice<'_>) -> Option<Color> {
        let is_hex = |digits: &&str| {
            matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        };
        let Some(digits) = written.text.strip_prefix('#').filter(is_hex) else {
            let found = rules::BAD_VALUE
                .at(written.span, format!("{} is not a colour", quoted(written.text)));
            self.report(found.with_help("write `#rrggbb` or `#rrggbbaa`"));
            return None;
        };
        let bytes =
            (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).ok());
        bytes.collect::<Option<_>>().map(Color::Hex)
    }

    fn number(&mut self, name: &str, written: Slice<'_>) -> Option<f32> {
        let number = plain_number(written.text.trim_ascii());
        // A missing include may have held a `%replace` for it.
        if number.is_none() && !self.has_gaps {
            let message =
                format!("`{name}` takes a plain number, and {} is not one", quoted(written.text));
            self.report(
                rules::BAD_VALUE
                    .at(written.span, message)
                    .with_help("the game works out no expression here"),
            );
        }
        number
    }

    fn flag(&mut self, name: &str, written: Slice<'_>) -> Option<bool> {
        let flag = match written.text.to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        };
        if flag.is_none() && !self.has_gaps {
            let message = format!("`{name}` is `true` or `false`, not {}", quoted(written.text));
            let near = names::nearest(written.text, ["true", "false"]);
            self.report(rules::BAD_VALUE.at(written.span, message).with_near_name(near));
        }
        flag
    }
}

fn plain_number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

/// The parts between `;`. One may follow the last.
fn items(written: Slice<'_>) -> impl Iterator<Item = Slice<'_>> {
    let text = written.text.trim_ascii_end();
    text.strip_suffix(';').unwrap_or(text).split(';').map(move |item| written.part(item))
}

/// Splits at blanks, but for those inside brackets or on both sides of an operator.
fn channels(written: Slice<'_>) -> Vec<Slice<'_>> {
    let mut channels: Vec<Span> = Vec::new();
    let (mut depth, mut wants_more) = (0, false);
    for word in written.text.split_ascii_whitespace() {
        let span = Slice { span: Span::at(0), ..written }.part(word).span;
        let continues =
            depth > 0 || wants_more || word.starts_with(['*', '/']) || matches!(word, "+" | "-");
        match channels.last_mut() {
            Some(channel) if continues => *channel = channel.cover(span),
            _ => channels.push(span),
        }
        depth = (depth + word.matches('(').count()).saturating_sub(word.matches(')').count());
        wants_more = word.ends_with(['+', '-', '*', '/']);
    }
    channels.into_iter().map(|span| written.part(&written.text[span.range()])).collect()
}
