//! Where expanded text was written.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Rule, Severity, Source, Span};

use super::Word;
use super::passage::Passage;

/// A longer chain of calls is shown by its two ends.
const SHOWN_STEPS: usize = 8;

/// Where a word was written, and the inline scripts through which it came.
#[derive(Clone)]
pub struct Origin {
    pub(super) passage: Arc<Passage>,
    pub(super) span: Span,
}

impl Origin {
    /// The file and the place in it. Text that was passed as an argument is traced to where it was typed.
    pub fn place(&self) -> (&Source, Span) {
        self.passage.trace(self.span)
    }

    /// A finding of `rule` here, which shows the inline scripts that lead here.
    pub fn report(&self, rule: &'static Rule, message: impl Into<String>) -> Diagnostic {
        self.locate(rule.at(self.span, message), &[])
    }

    /// Moves `found` here, and adds the chain of inline scripts and of `calls`, whose last is the innermost.
    pub(crate) fn locate(&self, mut found: Diagnostic, calls: &[Word]) -> Diagnostic {
        let (file, span) = self.place();
        found.span = span;
        found.file = Some(file.clone());
        if self.is_doubtful() {
            found.severity = Severity::Note;
        }
        let mut steps: Vec<_> = self.passage.inclusions().map(|name| ("included", name)).collect();
        for call in calls.iter().rev() {
            steps.push(("called", call));
            steps.extend(call.origin.passage.inclusions().map(|name| ("included", name)));
        }
        // A cycle is shown once.
        let mut places = HashSet::from([(file, span)]);
        steps.retain(|(_, name)| places.insert(name.origin.place()));
        let hidden = steps.len().saturating_sub(SHOWN_STEPS);
        if hidden > 0 {
            steps.drain(SHOWN_STEPS / 2..SHOWN_STEPS / 2 + hidden);
        }
        for (index, (verb, name)) in steps.into_iter().enumerate() {
            let mut message = format!("{} is {verb} here", quoted(name.text()));
            if hidden > 0 && index == SHOWN_STEPS / 2 {
                message += &format!(", {hidden} steps further out");
            }
            let (file, span) = name.origin.place();
            found = found.with_related_in(file, span, message);
        }
        found
    }

    /// Whether no inline script and none of `calls` leads here.
    pub(crate) fn is_direct(&self, calls: &[Word]) -> bool {
        calls.is_empty() && self.passage.inclusions().next().is_none()
    }

    /// Whether all of it is its file's own text, and none an argument.
    pub(crate) fn is_verbatim(&self) -> bool {
        self.passage.is_verbatim(self.span)
    }

    /// The outermost inclusion or of `calls` that leads here.
    pub(crate) fn outermost<'w>(&'w self, calls: &'w [Word]) -> Option<&'w Word> {
        let inner = calls.first().map_or(self, Word::origin);
        inner.passage.inclusions().last().or(calls.first())
    }

    /// Whether the text around it was built from a value that is not known.
    pub(crate) fn is_doubtful(&self) -> bool {
        self.passage.is_doubtful || self.passage.is_unresolved(self.span)
    }

    /// The part of this place that lies `range` bytes from its start.
    pub(crate) fn part(&self, range: std::ops::Range<usize>) -> Self {
        let span = Span::from(range).shifted(self.span.start());
        let span = if span.end() <= self.span.end() { span } else { self.span };
        Self { passage: Arc::clone(&self.passage), span }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, span) = self.place();
        write!(f, "{}:{}", file.name(), file.position(span.start()))
    }
}
