//! Keeping a mod's states within the limits.

use modlang_base::report::Report;

use crate::syntax::ast::{Code, Dialect, Statement, StatementKind};
use crate::{limits, rules};

/// How much of the limits a mod has used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    states: usize,
    action_bytes: usize,
}

impl Room {
    pub fn new() -> Self {
        Self { states: 0, action_bytes: 0 }
    }

    pub fn is_spent(self) -> bool {
        self.states > limits::STATES || self.action_bytes > limits::ACTION_BYTES
    }

    /// Counts `statement`, and says whether it fits. The first one that does not is reported.
    pub fn take(
        &mut self,
        statement: &Statement<'_>,
        dialect: Dialect,
        report: &mut Report,
    ) -> bool {
        if self.is_spent() {
            return false;
        }
        let (states, code) = match &statement.kind {
            StatementKind::Frames(frames) => (frames.letters.text.len(), frames.code.as_ref()),
            _ => (1, None),
        };
        let calls = code.map_or(&[][..], Code::calls).iter().filter(|call| !call.args.is_empty());
        let jumps = calls.filter_map(|call| {
            let positions = &dialect.action(call.name.text)?.state_args;
            Some((positions.start..positions.end.min(call.args.len())).len())
        });
        let action = code.map_or(0, |code| code.span().len());
        self.states = self.states.saturating_add(states.saturating_mul(1 + jumps.sum::<usize>()));
        self.action_bytes = self.action_bytes.saturating_add(states.saturating_mul(action));
        if self.states > limits::STATES {
            report.push(rules::limit(
                statement.span,
                limits::STATES,
                "states, labels, keywords and jumps",
            ));
        } else if self.is_spent() {
            report.push(rules::limit(statement.span, limits::ACTION_BYTES, "bytes of actions"));
        }
        !self.is_spent()
    }
}
