//! Keeping a mod's states within the limits.

use modlang_base::report::Report;

use crate::syntax::ast::{Statement, StatementKind};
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
    pub fn take(&mut self, statement: &Statement<'_>, report: &mut Report) -> bool {
        if self.is_spent() {
            return false;
        }
        let (states, action) = match &statement.kind {
            StatementKind::Frames(frames) => (
                frames.letters.text.len(),
                frames.code.as_ref().map_or(0, |code| code.span().len()),
            ),
            _ => (1, 0),
        };
        self.states += states;
        self.action_bytes = self.action_bytes.saturating_add(states.saturating_mul(action));
        if self.states > limits::STATES {
            report.push(rules::limit(
                statement.span,
                limits::STATES,
                "states, labels and keywords",
            ));
        } else if self.is_spent() {
            report.push(rules::limit(statement.span, limits::ACTION_BYTES, "bytes of actions"));
        }
        !self.is_spent()
    }
}
