//! How a test came out.

use std::fmt;

use modlang_base::Diagnostic;
use modlang_base::text::{printable, quoted};

use super::facts::Facts;
use crate::expand::Origin;
use crate::rules;
use crate::run::Explanation;
use crate::run::explanation::shortened;

/// How many of the effects that ran a failure lists.
const SHOWN_EFFECTS: usize = 12;

/// How many lines of an explanation a failure shows.
const SHOWN_LINES: usize = 200;

/// Whether a test passed. That of a failed one is displayed as the reasons, and what ran.
#[derive(Clone, Debug)]
pub struct Verdict {
    name: String,
    origin: Origin,
    pub(super) passed: bool,
    pub(super) reasons: Vec<(Reason, Explanation)>,
    effects: Vec<String>,
}

/// The triggers that a failure explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Expectation,
    EventRefused,
    OptionRefused,
}

impl Verdict {
    /// A failure without reasons.
    pub(super) fn new(name: &str, origin: &Origin) -> Self {
        let (name, origin) = (name.to_owned(), origin.clone());
        Self { name, origin, passed: false, reasons: Vec::new(), effects: Vec::new() }
    }

    /// Whether the test passed.
    pub fn passed(&self) -> bool {
        self.passed
    }

    /// The test's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the test was written.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Why it failed: its `expect`, and the triggers that refused its event or option. An error leaves none.
    pub fn explanations(&self) -> impl Iterator<Item = &Explanation> {
        self.reasons.iter().map(|(_, explanation)| explanation)
    }

    /// The failure as a finding at the test, with the reasons as its help.
    pub fn to_diagnostic(&self) -> Option<Diagnostic> {
        (!self.passed).then(|| {
            let message = format!("the test {} failed", quoted(&self.name));
            self.origin.report(&rules::TEST_FAILED, message).with_help(self.to_string())
        })
    }

    pub(super) fn note_effects(&mut self, world: &Facts<'_>) {
        let effects = &world.record.effects;
        let shown = effects.iter().take(SHOWN_EFFECTS).map(|(scope, effect)| {
            format!("{}  {}", shortened(world.objects.name(*scope)), shortened(effect))
        });
        let rest = effects.len().checked_sub(SHOWN_EFFECTS).filter(|&rest| rest > 0);
        self.effects = shown.chain(rest.map(|rest| format!("and {rest} more"))).collect();
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.passed && self.reasons.is_empty() {
            writeln!(f, "stopped by an error")?;
        }
        for (reason, explanation) in &self.reasons {
            let heading = match reason {
                Reason::Expectation => "expected",
                Reason::EventRefused => "the event did not fire",
                Reason::OptionRefused => "the option cannot be chosen",
            };
            writeln!(f, "{heading}:")?;
            let text = explanation.to_string();
            let mut lines = text.lines();
            lines.by_ref().take(SHOWN_LINES).try_for_each(|line| writeln!(f, "  {line}"))?;
            if let rest @ 1.. = lines.count() {
                writeln!(f, "  and {rest} more")?;
            }
        }
        if !self.effects.is_empty() {
            writeln!(f, "ran:")?;
        }
        self.effects.iter().try_for_each(|effect| writeln!(f, "  {}", printable(effect)))
    }
}
