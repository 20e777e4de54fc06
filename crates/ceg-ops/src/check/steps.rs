//! Lints on single steps, and on two that stand side by side.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix};

use super::Subject;
use super::components::is_word;
use crate::eval::Instruction;
use crate::{Component, Operator, Step, StepKind, rules};

pub(super) fn check(string: Subject<'_>, report: &mut Report) {
    for component in string.expression.written().iter().filter(|it| !is_word(string, it)) {
        let mut is_still_zero = true;
        for (position, step) in component.steps.iter().enumerate() {
            let previous = component.steps[..position].last();
            let next = component.steps.get(position + 1);
            if step.lacks_operand() {
                // Beside a faulty character, the fault is the cause and has been reported.
                let is_explained = previous.into_iter().chain(next).any(is_faulty);
                if !is_explained && !report.is_full(&rules::MISSING_OPERAND, None) {
                    report.push(missing_operand(string, component, position));
                }
            } else {
                report.extend(previous.and_then(|previous| split_number(string, previous, step)));
                report.extend(hexadecimal(string, step).or_else(|| idle_index(string, step)));
            }
            match Instruction::of(step, component) {
                Some(Instruction::Yank(_)) => is_still_zero = true,
                Some(Instruction::Add(0.0)) | None => {}
                Some(instruction) if is_still_zero && reshapes(instruction) => {
                    report.push(still_zero(string, step));
                    is_still_zero = false;
                }
                Some(_) => is_still_zero = false,
            }
        }
    }
}

fn is_faulty(step: &Step) -> bool {
    matches!(step.kind, StepKind::Unknown(_) | StepKind::BrokenNumber)
}

/// Whether it works on the running value, where the others add to it.
fn reshapes(instruction: Instruction) -> bool {
    use Instruction::{Discretize, MultiplySlot, Power, PowerSlot, Sawtooth, Sine};
    matches!(
        instruction,
        Sawtooth(_) | Discretize(_) | Sine(_) | Power(_) | PowerSlot(_) | MultiplySlot(_)
    )
}

fn missing_operand(string: Subject<'_>, component: &Component, position: usize) -> Diagnostic {
    let step = &component.steps[position];
    let letter = string.slice(step.span);
    let label = if component.drops(step) { "the engine drops it" } else { "the engine takes 0" };
    let found = rules::MISSING_OPERAND.at(step.span, format!("{} has no operand", quoted(letter)));
    let found = found.with_label(label).with_help("an operand follows its operator, as in `r3`");
    let fix = component.steps[..position].last().and_then(|number| swap(string, number, step));
    fix.into_iter().fold(found, Diagnostic::with_fix)
}

/// `3r` reads like a product, and probably means `r3`.
fn swap(string: Subject<'_>, number: &Step, operator: &Step) -> Option<Fix> {
    let (before, after) =
        (&string.text[..number.span.start()], &string.text[operator.span.end()..]);
    let is_product = matches!(number.kind, StepKind::Number(_))
        && number.span.end() == operator.span.start()
        && matches!(string.slice(operator.span), "r" | "i" | "d")
        && (before.is_empty() || before.ends_with([' ', ',']));
    is_product.then(|| {
        let swapped = [operator, number].map(|step| string.slice(step.span)).concat();
        // Without a blank, `0` and a following `x1` would become one hexadecimal number.
        let gap = if after.is_empty() || after.starts_with([' ', ',']) { "" } else { " " };
        let edit = Edit::replace(number.span.cover(operator.span), format!("{swapped}{gap}"));
        Fix::guess(format!("write {}", quoted(&swapped)), [edit])
    })
}

/// A dot that cannot continue a number starts another, which is added.
fn split_number(string: Subject<'_>, previous: &Step, step: &Step) -> Option<Diagnostic> {
    let (head, tail) = (string.slice(previous.span), string.slice(step.span));
    let is_attached = previous.span.end() == step.span.start() && tail.starts_with('.');
    if !is_attached || is_faulty(step) || is_faulty(previous) {
        return None;
    }
    let span = previous.span.cover(step.span);
    let reading = format!("the engine reads {}, then adds {}", quoted(head), quoted(tail));
    Some(match previous.kind {
        StepKind::Slot(..) => (rules::FRACTIONAL_SLOT
            .at(span, format!("a slot is a whole number, so {reading}")))
        .with_help("to multiply by a number, put it in a slot first, as in `0.1 y0 d1 x0`"),
        _ => {
            let fix = Fix::guess("remove the second dot", [Edit::replace(step.span, &tail[1..])]);
            rules::TWO_DOTS
                .at(span, format!("this number has two dots, so {reading}"))
                .with_fix(fix)
        }
    })
}

fn hexadecimal(string: Subject<'_>, step: &Step) -> Option<Diagnostic> {
    let (StepKind::Number(value) | StepKind::Operator(_, Some(value))) = step.kind else {
        return None;
    };
    let written = string.slice(step.span);
    let (before, after) = written.split_once('x')?;
    // Six or eight digits are a packed colour, and no slot has a letter in its number.
    let slot = after.split('x').next().filter(|slot| slot.len() <= 2)?.parse::<u8>().ok()?;
    let message = format!("the engine reads {} as the hexadecimal number {value}", quoted(written));
    let edit = Edit::insert(step.span.start() + before.len(), " ");
    let fix = Fix::guess(format!("multiply by slot {slot}"), [edit]);
    Some(rules::HEXADECIMAL.at(step.span, message).with_fix(fix))
}

fn idle_index(string: Subject<'_>, step: &Step) -> Option<Diagnostic> {
    let is_index = matches!(step.kind, StepKind::Operator(Operator::Index, _));
    (is_index && string.count == Some(1)).then(|| {
        (rules::IDLE_INDEX.at(step.span, "the spawner's `count` is 1, so the index is always 0"))
            .with_help("`i` counts the spawner's runs, not its `numparticles`")
    })
}

fn still_zero(string: Subject<'_>, step: &Step) -> Diagnostic {
    let message =
        format!("{} works on the running value, which is still 0", quoted(string.slice(step.span)));
    (rules::STILL_ZERO.at(step.span, message))
        .with_help("put a value before it; `y` and a comma both set the running value to 0")
}
