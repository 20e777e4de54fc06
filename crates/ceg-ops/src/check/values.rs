//! Lints on the values that are not operator strings.

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Edit, Fix, Span};

use crate::syntax::{before_semicolon, number};
use crate::{Text, rules};

/// Two colours.
const FEWEST_NUMBERS: usize = 8;

pub(super) fn color_map(value: &Text) -> Option<Diagnostic> {
    let text = before_semicolon(value.as_str());
    let (mut count, mut end, mut colors_end) = (0, 0, 0);
    while let Some((_, length)) = number::float(&text[end..]).filter(|(it, _)| it.is_finite()) {
        (count, end) = (count + 1, end + length);
        colors_end = if count % 4 == 0 { end } else { colors_end };
    }
    let from = |start: usize| {
        let rest = text[start..].trim_start();
        Span::new(0, rest.trim_end().len()).shifted(text.len() - rest.len())
    };
    let numbers = counted(count, "number");
    let found = match count {
        // It is the name of a bitmap.
        0 => return None,
        1..FEWEST_NUMBERS => {
            let message =
                format!("a colour map needs two colours of four numbers, and this has {numbers}");
            rules::SHORT_COLOR_MAP.at(value.whole(), message).with_label("the effect fails to load")
        }
        _ if text[end..].contains(|character: char| character.is_ascii_digit()) => {
            rules::COLOR_MAP_REMAINDER
                .at(from(end), format!("the engine stops reading here, after {numbers}"))
        }
        _ if colors_end < end => {
            let message = format!(
                "this colour map has {numbers}, so the engine drops the last {}",
                count % 4
            );
            let found = rules::COLOR_MAP_REMAINDER.at(from(colors_end), message);
            found.with_help("each colour has four: red, green, blue and alpha")
        }
        _ => return None,
    };
    let commas = text.match_indices(',').map(|(at, _)| Edit::replace(Span::new(at, at + 1), " "));
    Some(
        value.locate(match text[end..].trim_start().starts_with(',') {
            true => (found.with_help("the numbers of a colour map are separated by blanks"))
                .with_fix(Fix::guess("replace the commas by blanks", commas)),
            false => found,
        }),
    )
}

/// `count` and the values of `groundflash` take no operators.
pub(super) fn plain_number(name: &str, value: &Text) -> Option<Diagnostic> {
    value.number().is_none().then(|| {
        let message = format!(
            "`{name}` takes a plain number, so the engine reads {} as 0",
            quoted(value.as_str())
        );
        value.finding(&rules::PLAIN_VALUE, message).with_help("only `properties` can use operators")
    })
}

pub(super) fn flag(name: &str, value: &Text) -> Option<Diagnostic> {
    value.truth().is_none().then(|| {
        let message = format!(
            "`{name}` takes a number, `true` or `false`, so {} leaves it off",
            quoted(value.as_str())
        );
        let found = rules::PLAIN_VALUE.at(value.whole(), message);
        let word = value.as_str().trim().to_ascii_lowercase();
        let is_yes = ["yes", "on", "true"].contains(&word.as_str());
        let fix = is_yes.then(|| Fix::safe("write `1`", [Edit::replace(value.whole(), "1")]));
        value.locate(fix.into_iter().fold(found, Diagnostic::with_fix))
    })
}
