//! Lints on the use of the buffer.

use modlang_base::report::Report;
use modlang_base::{Diagnostic, Severity};

use super::Subject;
use crate::eval::Instruction;
use crate::syntax::SLOTS;
use crate::{Expression, Step, StepKind, rules};

/// Which slots are written.
#[derive(Clone, Copy, Default)]
pub(super) struct Writes([bool; SLOTS]);

impl Writes {
    pub(super) fn of<'e>(expressions: impl Iterator<Item = &'e Expression>) -> Self {
        let mut writes = Self::default();
        let slots = expressions.flat_map(instructions).filter_map(|(_, step)| step.writes());
        slots.for_each(|slot| writes.0[slot] = true);
        writes
    }
}

pub(super) fn check(string: Subject<'_>, by_other_properties: Writes, report: &mut Report) {
    // A slot that has been reported counts as written, so that it is reported once.
    let mut is_known = [false; SLOTS];
    for (step, instruction) in instructions(string.expression) {
        if let StepKind::Slot(_, Some(slot @ ..0)) = step.kind {
            let message = format!("there is no slot {slot}, so the engine takes slot 0");
            report.push(rules::SLOT_RANGE.at(step.span, message).with_severity(Severity::Warning));
        }
        let read = instruction.reads().filter(|_| !step.lacks_operand());
        if let Some(slot) = read.filter(|&slot| !is_known[slot]) {
            report.push(unwritten(step, slot, by_other_properties.0[slot]));
        }
        read.or(instruction.writes()).into_iter().for_each(|slot| is_known[slot] = true);
    }
}

fn unwritten(step: &Step, slot: usize, is_written_elsewhere: bool) -> Diagnostic {
    let help = format!("write it first in this value, with `y{slot}`");
    if is_written_elsewhere {
        let message = format!(
            "slot {slot} comes from another property, and properties run in no fixed order"
        );
        rules::SHARED_SLOT.at(step.span, message).with_help(help)
    } else {
        let message = format!("nothing has written slot {slot} yet, so it is 0");
        rules::UNSET_SLOT.at(step.span, message).with_help(help)
    }
}

fn instructions(expression: &Expression) -> impl Iterator<Item = (&Step, Instruction)> {
    expression.written().iter().flat_map(|component| {
        component.steps.iter().filter_map(|step| Some((step, Instruction::of(step, component)?)))
    })
}
