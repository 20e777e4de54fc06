//! Offsets that leave the frames they count from.

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Severity, Span};

use super::Checker;
use crate::engine::BuiltInLabel;
use crate::load::lookup::Lookup;
use crate::load::model::Mod;
use crate::resolve::action::Destination;
use crate::rules;

impl Checker<'_> {
    pub fn check_offsets(&mut self, index: usize) {
        let within = self.within;
        let placed = &within.placed[index];
        for goto in placed.gotos.iter().filter(|goto| goto.offset != 0) {
            let found = goto.base.state().and_then(|base| {
                stray(within, Count { base, offset: goto.offset, is_jump: false }, goto.span)
            });
            let found =
                found.or_else(|| match within.class_at(placed.class).goto(&goto.label.text) {
                    Lookup::BuiltIn(label) => beyond_built_in(label, goto.offset, goto.span),
                    _ => None,
                });
            found.into_iter().for_each(|found| self.tell(placed, found));
        }
        let mut told = None;
        for (base, state) in self.states_of(index) {
            let jumps = state.action.iter().flat_map(|action| &action.jumps);
            for jump in jumps.filter(|_| told != Some(state.span)).collect::<Vec<_>>() {
                if let Destination::Offset(offset) = jump.to
                    && let Some(found) =
                        stray(within, Count { base, offset, is_jump: true }, jump.span)
                {
                    self.tell(placed, found);
                    told = Some(state.span);
                }
            }
        }
    }
}

/// So many states after `base`.
#[derive(Clone, Copy)]
struct Count {
    base: usize,
    offset: i32,
    is_jump: bool,
}

fn stray(within: &Mod, count: Count, span: Span) -> Option<Diagnostic> {
    let from = within.homes[count.base]?;
    let placed = &within.placed[from.placed];
    let landing = within.offset(count.base, count.offset.into());
    let Some(state) = landing.filter(|state| placed.states.contains(state)) else {
        let owner = quoted(within.class_at(placed.class).name());
        let found =
            rules::OFFSET_RANGE.at(span, format!("this offset leaves the states of {owner}"));
        let (first, last) = (placed.states.start, placed.states.end - 1);
        let (before, after) = (count.base - first, last - count.base);
        let help = format!("offsets from {} to {after} stay inside them", -(before as i64));
        // Global frames are one table, in which an offset may well go further.
        return (!placed.fills_frames || landing.is_none()).then(|| found.with_help(help));
    };
    let to = within.homes[state].filter(|to| to.label_start != from.label_start)?;
    let place = within.name_of(state)?;
    let message = format!("this offset leaves its label, and lands on {}", quoted(&place));
    let is_likely_meant =
        to.run_start == from.run_start || count.is_jump && state == to.label_start;
    let severity = if is_likely_meant { Severity::Note } else { Severity::Warning };
    let found = rules::OFFSET_LEAVES_LABEL.at(span, message).with_severity(severity);
    Some(
        found
            .with_related_in(&placed.file, within.states[state].span, "it lands here")
            .with_help("count again, or name a label at the frame that is meant"),
    )
}

fn beyond_built_in(label: &BuiltInLabel, offset: i32, span: Span) -> Option<Diagnostic> {
    let ((own, to_last), offset) = (label.lengths?, usize::try_from(offset).ok()?);
    let (name, owner) = (quoted(label.name), quoted(label.owner));
    let found = if offset >= to_last {
        rules::OFFSET_RANGE.at(span, format!("this offset leaves the states of {owner}"))
    } else {
        rules::OFFSET_LEAVES_LABEL.at(span, format!("this offset leaves the label {name}"))
    };
    let help = format!("in {owner}, {name} has {}; the first is +0", counted(own, "state"));
    (offset >= own).then(|| found.with_help(help))
}
