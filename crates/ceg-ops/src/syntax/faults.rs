//! What the engine itself stumbles on in a string, and how to mend it.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::ast::{Component, Operator, Step, StepKind};
use super::{SLOTS, is_direction};
use crate::rules;

pub(super) fn report(text: &str, component: &Component, report: &mut Report) {
    let written = &text[component.span.range()];
    if is_direction(written) {
        return report.push(dir_misuse(component.span));
    }
    if let Some(word) = misread_word(written, component.span) {
        return report.push(word);
    }
    let mut rest = &component.steps[..];
    let mut wants_operand = false;
    for run in component.steps.chunk_by(are_skipped_together) {
        let span = run[0].span.cover(run[run.len() - 1].span);
        rest = &rest[run.len()..];
        match run[0].kind {
            StepKind::BrokenNumber if !report.is_full(&rules::ENGINE_HANG, None) => {
                report.push(hang(text, span, rest.first()));
            }
            StepKind::Unknown(_) if !report.is_full(&rules::UNKNOWN_CHARACTER, None) => {
                report.push(skipped(&text[span.range()], span, wants_operand));
            }
            StepKind::Slot(_, Some(slot)) if slot >= SLOTS as i32 => report.push(
                (rules::SLOT_RANGE.at(span, format!("there is no slot {slot}")))
                    .with_help("use a slot from 0 to 15"),
            ),
            _ => {}
        }
        wants_operand = run[0].lacks_operand();
    }
}

pub(super) fn dir_misuse(span: Span) -> Diagnostic {
    (rules::DIR_MISUSE.at(span, "`dir` can only be the whole value of a vector"))
        .with_label("the effect fails to load")
}

fn are_skipped_together(left: &Step, right: &Step) -> bool {
    matches!((left.kind, right.kind), (StepKind::Unknown(_), StepKind::Unknown(_)))
        && left.span.end() == right.span.start()
}

/// A word that looks like a value gets one finding, rather than one for each of its letters.
fn misread_word(written: &str, component: Span) -> Option<Diagnostic> {
    let word = written.trim_matches(' ');
    let meanings = [("true", "1"), ("false", "0"), ("dir", "dir")];
    let (_, meant) = meanings.into_iter().find(|(known, _)| word.eq_ignore_ascii_case(known))?;
    let message = format!("the engine reads {} letter by letter, which gives 0", quoted(word));
    let (title, edits) = (format!("write `{meant}`"), [Edit::replace(component, meant)]);
    let fix = if meant == "dir" { Fix::guess(title, edits) } else { Fix::safe(title, edits) };
    // The letters of a lower-case `dir` are all operators, so the engine skips none of them.
    (word != "dir").then(|| rules::UNKNOWN_CHARACTER.at(component, message).with_fix(fix))
}

fn hang(text: &str, span: Span, next: Option<&Step>) -> Diagnostic {
    let sign = &text[span.range()];
    let found = rules::ENGINE_HANG
        .at(span, format!("this {} starts no number, so the engine hangs", quoted(sign)))
        .with_label("it allocates here until memory runs out");
    match next.filter(|_| sign == "-").and_then(|next| move_minus(text, span, next)) {
        Some(fix) => found.with_help("a `-` must stand directly before its digits").with_fix(fix),
        None => found.with_fix(Fix::guess("remove it", [Edit::replace(span, " ")])),
    }
}

/// `5 - 2` means `5 -2`, and `1-r2` means `1 r-2`.
fn move_minus(text: &str, minus: Span, next: &Step) -> Option<Fix> {
    let adds = [Operator::Random, Operator::Index, Operator::Damage];
    let operator_length = match next.kind {
        StepKind::Number(_) => 0,
        StepKind::Operator(operator, Some(_)) if adds.contains(&operator) => 1,
        _ => return None,
    };
    let (operator, digits) = text[next.span.range()].split_at(operator_length);
    let digits = digits.trim_start();
    let before = &text[..minus.start()];
    let gap = if before.is_empty() || before.ends_with([' ', ',']) { "" } else { " " };
    digits.starts_with(|first: char| first.is_ascii_digit() || first == '.').then(|| {
        let mended = format!("{operator}-{digits}");
        let edit = Edit::replace(minus.cover(next.span), format!("{gap}{mended}"));
        Fix::safe(format!("write {}", quoted(&mended)), [edit])
    })
}

fn skipped(characters: &str, span: Span, wants_operand: bool) -> Diagnostic {
    let found =
        rules::UNKNOWN_CHARACTER.at(span, format!("the engine skips {}", quoted(characters)));
    let write = |text: &str| Fix::guess(format!("write `{text}`"), [Edit::replace(span, text)]);
    match characters {
        "R" | "I" | "D" | "M" | "K" | "S" | "P" | "Y" | "A" | "X" | "Q" => found
            .with_help("operators are lower-case")
            .with_fix(write(&characters.to_ascii_lowercase())),
        "−" | "–" => found.with_help("this is not the ASCII minus sign").with_fix(write("-")),
        "*" | "/" => {
            found.with_help("numbers are added; multiply through a slot, as in `2 y0 3 x0`")
        }
        "^" => found.with_help("`p` raises to a power").with_fix(write("p")),
        "," => found.with_help("a comma only separates the components of a vector, one at a time"),
        // A space would let the operator before it take the next number, and change the value.
        _ if !wants_operand && characters.chars().all(|c| c == '+' || c.is_whitespace()) => {
            found.with_fix(Fix::safe("write a space", [Edit::replace(span, " ")]))
        }
        _ => found,
    }
}
